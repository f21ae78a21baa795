"""Playing a game in a process of its own, which can be killed if the game's code never ends.

The player runs there too, so a turn costs no more than here. A process plays one match at a time,
and is kept for the next. Requests and replies are pickles, on its stdin and stdout.
"""

import atexit
import os
import pickle
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from riflemen.errors import InputError, ToolError
from riflemen.host import children, system
from riflemen.host.terminal import note
from riflemen.judge import match as here
from riflemen.judge.batch import Match
from riflemen.judge.player import BotPlayer
from riflemen.judge.process import Cancelled
from riflemen.kit.game import Game
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyResult, Ending, Result, Transcript

PATIENCE_SECONDS = 10  # for a game's own code, between two answers
MAX_TURNS = 1_000_000
_TICK_SECONDS = 0.1  # waits are counted in ticks, so a machine that sleeps meanwhile blames nobody
_ALIVE = b""  # a reply that says only that the process still runs


class GameStopped(Exception):
    """Its text completes "The game ...". `frames` say where its code was, if that is known."""

    def __init__(
        self,
        how: str,
        frames: Sequence[traceback.FrameSummary] = (),
        transcript: Transcript | None = None,
    ) -> None:
        super().__init__(how)
        self.frames, self.transcript = frames, transcript or Transcript()


def play(game: Game, match: Match, cancel: threading.Event | None = None) -> AnyResult:
    try:
        result: AnyResult = call(here.play, game, match, None, cancel=cancel)
    except GameStopped as stop:
        own = [frame for frame in stop.frames if frame.filename == str(game.path)]
        where = "".join(traceback.format_list(own))
        ending = Ending(Verdict.ERROR, f"The game {stop}.", traceback=where)
        return Result(match.case, stop.transcript, ending)
    return result


def call(
    function: Callable[..., Any], *values: object, cancel: threading.Event | None = None
) -> Any:
    """`function(*values, on_start)` in such a process. It gives `on_start` any player it makes."""
    try:
        process = _idle.get_nowait()
    except queue.Empty:
        process = _GameProcess()
    try:
        reply = process.ask(pickle.dumps((Path.cwd(), function, values)), cancel)
        if isinstance(reply, GameStopped):
            raise reply
    except BaseException:
        process.stop()
        raise
    _idle.put(process)
    if isinstance(reply, Exception):
        raise reply
    return reply


class _GameProcess:
    def __init__(self) -> None:
        self._child, self._pipes, self._replies = children.start_piped(
            [sys.executable, "-P", "-c", f"import {__name__} as it; it.serve()"],
            env={**os.environ, "PYTHONHASHSEED": "0"},  # or a set's order would change the game
        )
        self._unread, self._printed, self._can_print = bytearray(), b"", True

    def ask(self, request: bytes, cancel: threading.Event | None) -> object:
        assert self._child.stdin
        with suppress(OSError):  # its end is noticed below
            _write(self._child.stdin, request)
        silent = 0
        while not (reply := self._take_reply()):
            if cancel and cancel.is_set():
                raise Cancelled
            chunks = self._read(_TICK_SECONDS)
            if not chunks and (status := self._child.poll()) is not None:
                raise GameStopped(f"ended its own process, which {system.describe_exit(status)}")
            silent = 0 if chunks else silent + 1
            # Code that never lets another thread run, such as 10**10**10, cannot report itself.
            if silent * _TICK_SECONDS > PATIENCE_SECONDS * 1.5:
                raise GameStopped(_stuck())
        self._read(0)
        self._pass_on(b"\n" if self._printed else b"")
        return pickle.loads(reply)

    def stop(self) -> None:
        """Its watchdog then kills its bot, and holds its stderr open until that is done."""
        children.stop(self._child)
        deadline = time.monotonic() + 2
        while self._can_print and time.monotonic() < deadline:
            self._read(_TICK_SECONDS)
        self._pipes.close()
        with suppress(OSError):
            self._child.communicate()

    def _read(self, seconds: float) -> list[tuple[int, bytes]]:
        chunks = self._pipes.read(seconds)
        for pipe, data in chunks:
            if pipe == self._replies:
                self._unread += data
            else:
                self._can_print = bool(data)
                self._pass_on(data)
        return chunks

    def _pass_on(self, data: bytes) -> None:
        """What a game prints may quote its bot, so it goes through `note`, in whole lines."""
        lines, end, self._printed = (self._printed + data).rpartition(b"\n")
        if len(self._printed) > system.CHUNK:
            lines, end, self._printed = lines + end + self._printed, b"\n", b""
        if end:
            note(lines.decode(errors="replace"))

    def _take_reply(self) -> bytes:
        while len(self._unread) >= (end := 8 + int.from_bytes(self._unread[:8])):
            reply = bytes(self._unread[8:end])
            del self._unread[:end]
            if reply != _ALIVE:
                return reply
        return b""


_idle: queue.SimpleQueue[_GameProcess] = queue.SimpleQueue()


@atexit.register
def _stop_the_idle() -> None:
    while not _idle.empty():
        _idle.get().stop()


def _stuck() -> str:
    return f"ran for {PATIENCE_SECONDS} s with no answer asked for, as in a loop that never ends"


def _write(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def serve() -> None:
    """The other process's whole life."""
    del os.environ["PYTHONHASHSEED"]
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    while size := int.from_bytes(requests.read(8)):
        folder, function, values = pickle.loads(requests.read(size))
        os.chdir(folder)
        sys.stdout = sys.stderr
        with _Guard(replies) as guard:
            try:
                reply = function(*values, guard.watch)
            except (InputError, ToolError, OSError) as error:
                reply = error
        sys.stderr.flush()
        _write(replies, pickle.dumps(reply))


class _Guard:
    """While a game runs, a thread says that the process lives, or else that the game is stuck."""

    def __init__(self, replies: IO[bytes]) -> None:
        self._replies, self._is_done = replies, threading.Event()
        self._player: BotPlayer | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> "_Guard":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_done.set()
        self._thread.join()

    def watch(self, player: BotPlayer) -> None:
        self._player = player

    def _run(self) -> None:
        asked = idle = 0
        while not self._is_done.wait(5 * _TICK_SECONDS):
            _write(self._replies, _ALIVE)
            player = self._player
            idle = 0 if player and (player.is_waiting or player.asked > asked) else idle + 5
            asked = player.asked if player else 0
            if asked > MAX_TURNS:
                self._report(f"asked for more than {MAX_TURNS:,} answers, and may never end")
            elif idle * _TICK_SECONDS >= PATIENCE_SECONDS:
                self._report(_stuck())

    def _report(self, how: str) -> None:
        frames = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
        stop = GameStopped(how, frames, self._player.latest_turn() if self._player else None)
        _write(self._replies, pickle.dumps(stop))
        threading.Event().wait()  # to be killed
