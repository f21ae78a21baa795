"""The player: the judge's side of one running bot. It alone writes, reads and keeps the clock.

The clock is perf_counter, because on Windows monotonic ticks only every 15.6 ms.
"""

import re
import threading
from contextlib import ExitStack
from time import perf_counter
from typing import BinaryIO

from riflemen.host import system
from riflemen.judge.batch import Match
from riflemen.judge.caps import GAME, POLL_SECONDS
from riflemen.judge.process import Cancelled, Process, start
from riflemen.judge.turn_log import STDERR_KEPT, Stderr, TurnLog, cut
from riflemen.kit.player import LineTooLong, NoAnswer
from riflemen.kit.results import Cap, Silence, Transcript, Turn

LAST_WORDS_SECONDS = 0.1
# A winner that is sent text turn by turn waits for another turn, and will not exit.
_LOOPING_WINNER_SECONDS = 0.005
# A game may end between two polls, so in the sandbox an answer that took this long gets a look too.
_ANSWER_LOOK_SECONDS = 0.002
_LINE_END = re.compile(rb"\r\n?|\n")


class BotPlayer:
    """The bot starts at the first `ask`, and closing `stack` kills it."""

    _process: Process

    def __init__(
        self, match: Match, max_line_bytes: int, stack: ExitStack, cancel: threading.Event | None
    ) -> None:
        self._match, self._max_line = match, max_line_bytes
        self._stack, self._cancel = stack, cancel
        self._limits, self._is_sandboxed = match.bot.limits, match.bot.sandbox is not None
        self.time_scale, self.last_ms, self.asked = self._limits.scale, 0.0, 0
        self.is_waiting = False  # for the bot, or for a core to start it on
        self.fault: Exception | None = None  # the judge's own, which no game may swallow
        self._has_started = self._after_cr = False
        self._stdout_open = self._stderr_open = True
        self._unread, self._printed_bytes, self._texts_sent = bytearray(), 0, 0
        self._stop: NoAnswer | LineTooLong | None = None
        self._log, self._stderr, self._time_ms = TurnLog(), Stderr(), 0.0
        self._input: BinaryIO | None = None
        self._looked = self._next_look = 0.0
        # The latest turn stays open for `show`, and for stderr that comes after its answer.
        self._sent = self._sent_since = self._shown = ""
        self._lines: list[str] = []
        self._turn_stderr: Stderr | None = None

    def ask(self, text: str | None = None, *, lines: int = 1, ms: int | None = None) -> list[str]:
        if lines < 0 or (ms is not None and not ms > 0):
            raise ValueError(f"ask takes lines >= 0 and ms > 0, not lines={lines} and ms={ms}")
        if self._stop:
            if lines:
                raise self._stop.with_traceback(None)
            return []
        sent = "" if text is None else f"{text}\n"
        self.is_waiting = bool(lines) or not self._has_started
        try:
            self._send(sent)
            if not lines:
                self._sent_since = cut(self._sent_since + sent)
                return []
            self._begin_turn(sent)
            if ms is None:
                self._read(lines, self._limits.next_ms if self.asked > 1 else self._limits.first_ms)
            else:
                self._read(lines, round(ms * self.time_scale))
        except Cancelled as cancelled:
            self.fault = cancelled
            raise
        finally:
            self.is_waiting = False
        if self._stop:
            raise self._stop
        return self._lines.copy()

    def show(self, picture: str) -> None:
        self._shown = cut(f"{self._shown}\n{picture}") if self._shown else str(picture)

    def stop_if_cancelled(self) -> None:
        """For whoever waits during a match, for the bot or for a referee."""
        if self._cancel and self._cancel.is_set():
            raise Cancelled

    def wait_for_last_words(self, *, has_won: bool) -> None:
        """Once the game is over, a bot may have more to print, until it exits or for a moment."""
        if self._has_started and not isinstance(self._stop, NoAnswer):
            loops = has_won and self._texts_sent > 1
            deadline = perf_counter() + (_LOOPING_WINNER_SECONDS if loops else LAST_WORDS_SECONDS)
            while self._process.poll() is None and (left := deadline - perf_counter()) > 0:
                self._pump(min(left, 0.001))
            self._read_to_the_end(deadline)

    def transcript(self) -> Transcript:
        """Once the game is over."""
        for _ in range(4):  # what is already in the pipes, but not a flood
            if not (self._has_started and self._pump(0)):
                break
        self._close_turn()
        silence = self._stop.silence if isinstance(self._stop, NoAnswer) else None
        # After a silence, what is left is its `begun`, or came too late.
        unread = "" if silence else self._rest()[:STDERR_KEPT].decode(errors="replace")
        stderr = self._match.bot.in_own_name(self._stderr.text)
        return Transcript(self._log.turns, self.asked, self._time_ms, silence, stderr, unread)

    def latest_turn(self) -> Transcript:
        """For another thread, while the game goes on."""
        turn = Turn(self.asked, cut(self._sent), tuple(self._lines), self.last_ms)
        return Transcript((turn,) if self.asked else (), self.asked, self._time_ms)

    def _send(self, text: str) -> None:
        data = text.encode(errors="replace")
        self._texts_sent += bool(data)
        if not self._has_started:
            self._start(data)
        elif data:
            self._process.stdin.write(data)
        if self._input:
            self._input.write(data)

    def _start(self, data: bytes) -> None:
        match, stack = self._match, self._stack
        try:
            if match.input_copy:
                self._input = stack.enter_context(match.input_copy.open("wb"))
            self._process = start(match.bot, data, stack, self._cancel, match.probe)
        except Exception as error:
            self.fault = error
            raise
        self._has_started, self._next_look = True, perf_counter() + POLL_SECONDS

    def _begin_turn(self, sent: str) -> None:
        self._close_turn()
        self.asked += 1
        self._sent, self._sent_since = self._sent_since + sent, ""
        self._lines, self._shown, self._turn_stderr = [], "", None

    def _close_turn(self) -> None:
        if self.asked or self._shown:
            stderr = self._match.bot.in_own_name(s.text) if (s := self._turn_stderr) else ""
            lines = tuple(self._lines)
            self._log.add(Turn(self.asked, self._sent, lines, self.last_ms, stderr, self._shown))

    def _read(self, count: int, limit_ms: int) -> None:
        """Fills the turn's lines, or sets `_stop`."""
        began, silence = perf_counter(), None
        while len(self._lines) < count and not (silence or self._stop):
            silence = self._wait_for_a_line(began + limit_ms / 1000, limit_ms)
        now = perf_counter()
        self.last_ms = (now - began) * 1000
        self._time_ms += self.last_ms
        # A full disk can be the cause of a crash.
        is_due = self._is_sandboxed and (silence or now > self._looked + _ANSWER_LOOK_SECONDS)
        if is_due and (cap := self._passed_cap()):
            silence = Silence(limit_ms, cap=cap)
            del self._lines[count - 1 :]
        if silence:
            self._stop = NoAnswer(silence, self._lines, crash_text(silence))

    def _wait_for_a_line(self, deadline: float, limit_ms: int) -> Silence | None:
        late = False
        while not (self._unread and self._take_line()):
            status = self._process.poll() if late or not self._stdout_open else None
            if status is not None:
                self._read_to_the_end(perf_counter() + LAST_WORDS_SECONDS)
                if _LINE_END.search(self._rest()):  # it answered too late, and then left
                    return Silence(limit_ms)
            if late or status is not None:
                return Silence(limit_ms, self._unread.decode(errors="replace"), status)
            now = perf_counter()
            if now > self._next_look:
                self._next_look = now + POLL_SECONDS
                self.stop_if_cancelled()
                if cap := self._passed_cap():
                    return Silence(limit_ms, cap=cap)
            # A busy judge may wake late, so the pipe gets one more look after the deadline.
            late = now >= deadline
            self._pump(
                0 if late else min(deadline - now, POLL_SECONDS if self._stdout_open else 0.001)
            )
        return None

    def _take_line(self) -> bool:
        unread, most = self._rest(), self._max_line
        found = _LINE_END.search(unread, 0, most)
        if not found and len(unread) < most:
            return False
        end, rest = found.span() if found else (most, most)
        self._lines.append(unread[:end].decode(errors="replace"))
        self._after_cr = unread[end:rest] == b"\r"
        del unread[:rest]
        if not found:
            self._stop = LineTooLong(self._lines[-1], most)
        return True

    def _rest(self) -> bytearray:
        if self._after_cr and self._unread:  # the two halves of a CRLF can arrive apart
            del self._unread[: self._unread.startswith(b"\n")]
            self._after_cr = False
        return self._unread

    def _passed_cap(self) -> Cap | None:
        floods = self._is_sandboxed and self._printed_bytes > GAME.output_mb << 20
        cap = Cap.OUTPUT if floods else self._process.watcher.passed_cap()
        self._looked = perf_counter()
        return cap

    def _read_to_the_end(self, deadline: float) -> None:
        """On Windows, what a bot printed may come through a thread after the bot has exited."""
        while (self._stdout_open or self._stderr_open) and (left := deadline - perf_counter()) > 0:
            self._pump(left)

    def _pump(self, seconds: float) -> bool:
        """Whether anything came."""
        before = self._printed_bytes
        for pipe, data in self._process.outputs.read(seconds):
            self._printed_bytes += len(data)
            if pipe == self._process.stdout:
                if len(self._unread) <= self._max_line:  # longer only once the game is over
                    self._unread += data
                self._stdout_open = bool(data)
            elif data:
                self._turn_stderr = self._turn_stderr or Stderr()
                self._turn_stderr.add(data)
                self._stderr.add(data)
            else:
                self._stderr_open = False
        return self._printed_bytes > before


def crash_text(silence: Silence) -> str:
    """Completes "The bot ...". It is empty if the bot still runs."""
    if silence.cap:
        return GAME.excess(silence.cap)
    return "" if silence.exit_status is None else system.describe_exit(silence.exit_status)
