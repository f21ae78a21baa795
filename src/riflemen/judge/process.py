"""A bot's process: started with its pipes, in the sandbox or outside it, and killed at the end."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.host import children, cores, system
from riflemen.host.feed import Feed
from riflemen.judge.batch import Probe
from riflemen.judge.bot import Bot
from riflemen.judge.caps import GAME, GroupWatcher, SandboxWatcher

_CORE_WAIT_SECONDS = 0.01


class Cancelled(Exception):
    """The caller no longer wants this match."""


_Started = tuple[Callable[[], int | None], GroupWatcher | SandboxWatcher]


class Process(NamedTuple):
    poll: Callable[[], int | None]  # its exit status, once it has ended
    watcher: GroupWatcher | SandboxWatcher
    stdin: Feed
    outputs: system.AnyPipes
    stdout: int  # which of the outputs


def start(
    bot: Bot, text: bytes, stack: ExitStack, cancel: threading.Event | None, probe: Probe | None
) -> Process:
    """A new process that is being sent `text`. Closing `stack` kills it.

    A bot that must have one core waits here for a free one.
    """

    def wait_for_a_core() -> None:
        if (cancel or threading.Event()).wait(_CORE_WAIT_SECONDS):
            raise Cancelled

    core = stack.enter_context(cores.claimed(wait_for_a_core)) if bot.one_core else None
    streams: list[int] = []  # the bot's ends of its pipes
    try:
        its_stdin, end = os.pipe()
        streams.append(its_stdin)
        stdin = Feed(end)
        stack.callback(stdin.close)
        stdout, its_stdout = (probe is Probe.TERMINAL and system.open_terminal()) or os.pipe()
        stderr, its_stderr = os.pipe()
        streams += its_stdout, its_stderr
        outputs = system.Pipes(stdout, stderr)
        stack.callback(outputs.close)
        stdin.write(text)
        if probe is Probe.END_OF_INPUT:
            stdin.close()
        begin = _unconfined if bot.sandbox is None else _sandboxed
        return Process(*begin(bot, streams, core, stack), stdin, outputs, stdout)
    finally:
        for end in streams:
            os.close(end)


def _unconfined(bot: Bot, streams: Sequence[int], core: int | None, stack: ExitStack) -> _Started:
    stdin, stdout, stderr = streams
    try:
        child = children.start(
            bot.command, core=core, stdin=stdin, stdout=stdout, stderr=stderr, env=bot.environment
        )
    except OSError as error:
        raise InputError(f"cannot start {bot.command[0]}: {error.strerror}") from None
    stack.callback(children.stop, child)
    return child.poll, GroupWatcher(child.pid, core)


def _sandboxed(bot: Bot, streams: Sequence[int], core: int | None, stack: ExitStack) -> _Started:
    """It returns once the sandbox is up, so the bot's clock does not count that."""
    from riflemen.judge.sandbox.bubblewrap import prepared  # slow to import

    assert bot.sandbox is not None
    inside = stack.enter_context(
        prepared(bot.sandbox, bot.command, streams, GAME, settings=bot.settings, core=core)
    )
    inside.release()
    return inside.poll, inside.watcher(GAME, core)
