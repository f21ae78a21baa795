"""One run of a bot: start it, collect its lines against the clock, kill it.

Both engines get a bot's lines from here, so they cannot disagree on what came in time. The clock is
perf_counter, because on Windows monotonic ticks only every 15.6 ms.
"""

import os
import re
import threading
import time
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from riflemen.arena.memory import Scales
from riflemen.errors import InputError
from riflemen.host import children, system
from riflemen.refereeing import MAX_LINE_BYTES, Limits
from riflemen.results import Silence, Transcript

MEMORY_MB = 768
STDERR_KEPT = 4096  # bytes from the start, and as many from the end
LAST_WORDS_SECONDS = 0.1
_TICK = 0.1  # seconds between looks at the memory, and at whether to give up
_LINE = re.compile(rb"([^\r\n]{0,%d})(\r\n?|\n)" % (MAX_LINE_BYTES - 1))


class Cancelled(Exception):
    """The caller no longer wants this game."""


def record(
    command: Sequence[str], text: str, count: int, limits: Limits, **probe: bool
) -> Transcript:
    """Send `text` to a new bot, and read up to `count` lines."""
    with running(command, text, None, None, **probe) as bot:
        return bot.listen(count, limits)


@contextmanager
def running(
    command: Sequence[str],
    text: str,
    cancel: threading.Event | None,
    settings: Mapping[str, str] | None = None,
    *,
    end_stdin: bool = False,
    terminal: bool = False,
) -> Iterator["Listener"]:
    """A new bot that is being sent `text`, and is killed at the end.

    `settings` are added to its environment. The other options are probes.
    """
    # A view, because `children.start` takes a variable out of the environment.
    env = ChainMap(dict(settings), os.environ) if settings else None
    with ExitStack() as stack:
        with ExitStack() as bots_ends:
            stdin, feed = os.pipe()
            stdout, bots_stdout = (terminal and system.open_terminal()) or os.pipe()
            stderr, bots_stderr = os.pipe()
            for end in (stdin, bots_stdout, bots_stderr):
                bots_ends.callback(os.close, end)
            (bots_ends if end_stdin else stack).callback(os.close, feed)
            pipes = system.Pipes(stdout, stderr)
            stack.callback(pipes.close)
            system.feed(feed, text.encode())
            try:
                child = children.start(
                    command, stdin=stdin, stdout=bots_stdout, stderr=bots_stderr, env=env
                )
            except OSError as error:
                raise InputError(f"cannot start {command[0]}: {error.strerror}") from None
            stack.callback(children.stop, child)
        yield Listener(child, pipes, stdout, cancel)


class Listener:
    def __init__(
        self,
        child: children.Child,
        pipes: system.AnyPipes,
        stdout: int,
        cancel: threading.Event | None,
    ) -> None:
        self._child, self._pipes, self._stdout, self._cancel = child, pipes, stdout, cancel
        self._unread = b""
        self._after_cr = False
        self._stdout_open = True
        self._stderr = bytearray()
        self._stderr_dropped = 0
        self._next_look = time.perf_counter() + _TICK
        self._scales = Scales(child.pid)

    def listen(self, count: int, limits: Limits) -> Transcript:
        lines: list[str] = []
        waits: list[float] = []
        silence = None
        since = time.perf_counter()
        while len(lines) < count and silence is None:
            heard = self._next_line(since, limits.next_ms if lines else limits.first_ms)
            now = time.perf_counter()
            waits.append((now - since) * 1000)
            since = now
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
        while self._child.poll() is None and (left := deadline - time.perf_counter()) > 0:
            self._pump(min(left, 0.001))
        return self._completed(transcript)

    def _completed(self, transcript: Transcript) -> Transcript:
        for _ in range(4):  # what is already in the pipes, but not a flood
            if not self._pump(0):
                break
        gap = f"\n[{self._stderr_dropped:,} bytes left out]\n" if self._stderr_dropped else ""
        stderr = self._stderr[:STDERR_KEPT] + gap.encode() + self._stderr[STDERR_KEPT:]
        # After a silence, what is left is its `begun`, or came too late.
        unread = b"" if transcript.silence else self._rest()[:STDERR_KEPT]
        return transcript._replace(
            stderr=stderr.decode(errors="replace"), unread=unread.decode(errors="replace")
        )

    def _next_line(self, since: float, limit_ms: int) -> bytes | Silence:
        late = False
        while (line := self._take_line()) is None:
            ended = (late or not self._stdout_open) and self._child.poll() is not None
            if ended or late:
                ending = system.describe_exit(self._child.returncode) if ended else ""
                return Silence(limit_ms, ending, self._unread.decode(errors="replace"))
            now = time.perf_counter()
            if now > self._next_look:
                self._next_look = now + _TICK
                if self._cancel and self._cancel.is_set():
                    raise Cancelled
                if self._scales.resident_bytes() > MEMORY_MB << 20:
                    return Silence(limit_ms, f"was stopped for using more than {MEMORY_MB} MB")
            # A busy judge may wake late, so the pipe gets one more look after the deadline.
            left = since + limit_ms / 1000 - now
            late = left <= 0
            self._pump(max(0, min(left, _TICK if self._stdout_open else 0.001)))
        return line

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
            if pipe != self._stdout:
                self._stderr += data
                self._stderr_dropped += max(0, len(self._stderr) - 2 * STDERR_KEPT)
                del self._stderr[STDERR_KEPT:-STDERR_KEPT]
            else:
                self._unread += data if len(self._unread) <= MAX_LINE_BYTES else b""
                self._stdout_open = bool(data)
        return any(data for _, data in chunks)
