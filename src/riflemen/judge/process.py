"""One run of a bot: start it, collect its lines against the clock, kill it.

Both engines get a bot's lines from here, so they cannot disagree on what came in time. The clock is
perf_counter, because on Windows monotonic ticks only every 15.6 ms.
"""

import os
import re
import threading
import time
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

from riflemen.errors import InputError
from riflemen.host import children, cores, system
from riflemen.judge.caps import GAME, POLL_SECONDS, GroupWatcher, SandboxWatcher
from riflemen.judge.sandbox import Sandbox
from riflemen.kit.refereeing import MAX_LINE_BYTES, Limits
from riflemen.kit.results import Cap, Silence, Transcript

STDERR_KEPT = 4096  # bytes from the start, and as many from the end
LAST_WORDS_SECONDS = 0.1
_CORE_WAIT_SECONDS = 0.01
_LINE = re.compile(rb"([^\r\n]{0,%d})(\r\n?|\n)" % (MAX_LINE_BYTES - 1))


class Cancelled(Exception):
    """The caller no longer wants this game."""


class _Process(NamedTuple):
    poll: Callable[[], int | None]  # its exit status, once it has ended
    watcher: GroupWatcher | SandboxWatcher


def record(
    command: Sequence[str], text: str, count: int, limits: Limits, **options: Any
) -> Transcript:
    """Send `text` to a new bot, and read up to `count` lines. The options are `running`'s."""
    with running(command, text, None, **options) as bot:
        return bot.listen(count, limits)


@contextmanager
def running(
    command: Sequence[str],
    text: str,
    cancel: threading.Event | None,
    settings: Mapping[str, str] | None = None,
    *,
    sandbox: Sandbox | None = None,
    one_core: bool = False,
    end_stdin: bool = False,
    terminal: bool = False,
) -> Iterator["Listener"]:
    """A new bot that is being sent `text`, and is killed at the end.

    `settings` are added to its environment. With `one_core` it waits for a free core, and is held
    to that. `end_stdin` and `terminal` are probes, to learn why a bot is silent.
    """

    def wait_for_a_core() -> None:
        if (cancel or threading.Event()).wait(_CORE_WAIT_SECONDS):
            raise Cancelled

    with ExitStack() as stack:
        core = stack.enter_context(cores.claimed(wait_for_a_core)) if one_core else None
        with ExitStack() as bots_ends:
            stdin, feed = os.pipe()
            stdout, bots_stdout = (terminal and system.open_terminal()) or os.pipe()
            stderr, bots_stderr = os.pipe()
            streams = (stdin, bots_stdout, bots_stderr)
            for end in streams:
                bots_ends.callback(os.close, end)
            (bots_ends if end_stdin else stack).callback(os.close, feed)
            pipes = system.Pipes(stdout, stderr)
            stack.callback(pipes.close)
            system.feed(feed, text.encode())
            if sandbox is None:
                start = _unconfined(command, streams, settings, core)
            else:
                start = _sandboxed(sandbox, command, streams, settings, core)
            process = stack.enter_context(start)
        yield Listener(process, pipes, stdout, cancel, sandboxed=sandbox is not None)


@contextmanager
def _unconfined(
    command: Sequence[str],
    streams: Sequence[int],
    settings: Mapping[str, str] | None,
    core: int | None,
) -> Iterator[_Process]:
    # A view, because `children.start` takes a variable out of the environment.
    env = ChainMap(dict(settings), os.environ) if settings else None
    stdin, stdout, stderr = streams
    try:
        child = children.start(
            command, core=core, stdin=stdin, stdout=stdout, stderr=stderr, env=env
        )
    except OSError as error:
        raise InputError(f"cannot start {command[0]}: {error.strerror}") from None
    try:
        yield _Process(child.poll, GroupWatcher(child.pid, core))
    finally:
        children.stop(child)


@contextmanager
def _sandboxed(
    sandbox: Sandbox,
    command: Sequence[str],
    streams: Sequence[int],
    settings: Mapping[str, str] | None,
    core: int | None,
) -> Iterator[_Process]:
    """It is entered once the sandbox is up, so the bot's clock does not count that."""
    from riflemen.judge.sandbox.bubblewrap import prepared  # slow to import

    with prepared(sandbox, command, streams, GAME, settings=settings, core=core) as bot:
        bot.release()
        yield _Process(bot.poll, bot.watcher(GAME, core))


class Listener:
    def __init__(
        self,
        process: _Process,
        pipes: system.AnyPipes,
        stdout: int,
        cancel: threading.Event | None,
        *,
        sandboxed: bool,
    ) -> None:
        self._process, self._pipes, self._stdout, self._cancel = process, pipes, stdout, cancel
        self._sandboxed = sandboxed
        self._unread = b""
        self._after_cr = False
        self._stdout_open = self._stderr_open = True
        self._stderr = bytearray()
        self._stderr_dropped = self._printed = 0
        self._next_look = time.perf_counter() + POLL_SECONDS

    def listen(self, count: int, limits: Limits) -> Transcript:
        lines: list[str] = []
        waits: list[float] = []
        silence = None
        since = time.perf_counter()
        while len(lines) < count and silence is None:
            limit_ms = limits.next_ms if lines else limits.first_ms
            heard = self._next_line(since, limit_ms)
            now = time.perf_counter()
            waits.append((now - since) * 1000)
            since = now
            # A game can be over between two polls, and a full disk can be the cause of a crash.
            is_over = isinstance(heard, Silence) or len(lines) + 1 == count
            if self._sandboxed and is_over and (stopped := self._stopped_at_a_cap(limit_ms)):
                heard = stopped
            if isinstance(heard, Silence):
                silence = heard
            else:
                lines.append(heard.decode(errors="replace"))
                if len(heard) >= MAX_LINE_BYTES:
                    break
        return self._completed(Transcript(tuple(lines), silence, tuple(waits)))

    def last_words(self, transcript: Transcript) -> Transcript:
        """With what the bot prints after its last line, until it exits or for a moment."""
        deadline = time.perf_counter() + (0 if transcript.silence else LAST_WORDS_SECONDS)
        while self._process.poll() is None and (left := deadline - time.perf_counter()) > 0:
            self._pump(min(left, 0.001))
        self._read_to_the_end(deadline)
        return self._completed(transcript)

    def _read_to_the_end(self, deadline: float) -> None:
        """On Windows, what a bot printed may come through a thread after the bot has exited."""
        while self._stdout_open or self._stderr_open:
            if (left := deadline - time.perf_counter()) <= 0:
                return
            self._pump(left)

    def _completed(self, transcript: Transcript) -> Transcript:
        for _ in range(4):  # what is already in the pipes, but not a flood
            if not self._pump(0):
                break
        gap = f"...\n[{self._stderr_dropped:,} bytes left out]\n" if self._stderr_dropped else ""
        stderr = self._stderr[:STDERR_KEPT] + gap.encode() + self._stderr[STDERR_KEPT:]
        # After a silence, what is left is its `begun`, or came too late.
        unread = b"" if transcript.silence else self._rest()[:STDERR_KEPT]
        return transcript._replace(
            stderr=stderr.decode(errors="replace"), unread=unread.decode(errors="replace")
        )

    def _next_line(self, since: float, limit_ms: int) -> bytes | Silence:
        late = False
        while (line := self._take_line()) is None:
            status = self._process.poll() if late or not self._stdout_open else None
            if status is not None:
                self._read_to_the_end(time.perf_counter() + LAST_WORDS_SECONDS)
                if _LINE.match(self._rest()):  # it answered too late, and then left
                    return Silence(limit_ms)
            if late or status is not None:
                return Silence(limit_ms, self._unread.decode(errors="replace"), status)
            now = time.perf_counter()
            if now > self._next_look:
                self._next_look = now + POLL_SECONDS
                if self._cancel and self._cancel.is_set():
                    raise Cancelled
                if stopped := self._stopped_at_a_cap(limit_ms):
                    return stopped
            # A busy judge may wake late, so the pipe gets one more look after the deadline.
            left = since + limit_ms / 1000 - now
            late = left <= 0
            self._pump(max(0, min(left, POLL_SECONDS if self._stdout_open else 0.001)))
        return line

    def _stopped_at_a_cap(self, limit_ms: int) -> Silence | None:
        floods = self._sandboxed and self._printed > GAME.output_mb << 20
        cap = Cap.OUTPUT if floods else self._process.watcher.passed_cap()
        return Silence(limit_ms, cap=cap) if cap else None

    def _rest(self) -> bytes:
        if self._after_cr and self._unread:  # the two halves of a CRLF can arrive apart
            self._unread, self._after_cr = self._unread.removeprefix(b"\n"), False
        return self._unread

    def _take_line(self) -> bytes | None:
        if found := _LINE.match(self._rest()):
            self._unread, self._after_cr = self._unread[found.end() :], found[2] == b"\r"
            return found[1]
        if len(self._unread) < MAX_LINE_BYTES:
            return None
        line, self._unread = self._unread[:MAX_LINE_BYTES], self._unread[MAX_LINE_BYTES:]
        return line

    def _pump(self, seconds: float) -> bool:
        chunks = self._pipes.read(seconds)
        for pipe, data in chunks:
            self._printed += len(data)
            if pipe != self._stdout:
                self._stderr += data
                self._stderr_open = bool(data)
                self._stderr_dropped += max(0, len(self._stderr) - 2 * STDERR_KEPT)
                del self._stderr[STDERR_KEPT:-STDERR_KEPT]
            else:
                self._unread += data if len(self._unread) <= MAX_LINE_BYTES else b""
                self._stdout_open = bool(data)
        return any(data for _, data in chunks)
