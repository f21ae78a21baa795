"""Calls on cores, command lines and pipes that differ between POSIX and Windows."""

import contextlib
import os
import queue
import select
import shlex
import signal
import subprocess
import threading
from collections.abc import Iterable

POSIX = os.name == "posix"
CHUNK = 65_536
_GLANCE_SECONDS = 0.002


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def split_command(line: str) -> list[str]:
    if POSIX:
        return shlex.split(line)
    return [word.strip('"') for word in shlex.split(line, posix=False)]


def join_command(words: Iterable[str]) -> str:
    return shlex.join(words) if POSIX else subprocess.list2cmdline(words)


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"ended with exit code {status}"
    name = next((f" ({known.name})" for known in signal.Signals if known == -status), "")
    return f"was killed by signal {-status}{name}"


def open_terminal() -> tuple[int, int] | None:
    """The reading and writing ends of a pseudo-terminal, if this system has them."""
    try:
        return os.openpty()
    except (AttributeError, OSError):
        return None


def _read(pipe: int) -> bytes:
    try:
        return os.read(pipe, CHUNK)
    except OSError:  # a pseudo-terminal reports its end as an error
        return b""


class PolledPipes:
    """Reads from several pipes without blocking on any."""

    def __init__(self, *pipes: int) -> None:
        self._pipes = pipes
        self._poll = select.poll()
        for pipe in pipes:
            self._poll.register(pipe, select.POLLIN)

    def read(self, seconds: float) -> list[tuple[int, bytes]]:
        """(pipe, data) for what arrives in time. Empty data, given once, is the pipe's end."""
        chunks = [
            (pipe, _read(pipe))
            for pipe, events in self._poll.poll(seconds * 1000)
            # macOS cannot poll a terminal, and says so at once. To read then would block.
            if not events & select.POLLNVAL or select.select([pipe], [], [], _GLANCE_SECONDS)[0]
        ]
        for pipe, data in chunks:
            if not data:
                self._poll.unregister(pipe)
        return chunks

    def close(self) -> None:
        for pipe in self._pipes:
            os.close(pipe)


class ThreadedPipes:
    """PolledPipes for Windows, which cannot poll a pipe."""

    def __init__(self, *pipes: int) -> None:
        self._chunks: queue.Queue[tuple[int, bytes]] = queue.Queue(maxsize=16)
        self._open = True
        for pipe in pipes:
            threading.Thread(target=self._pump, args=(pipe,), daemon=True).start()

    def _pump(self, pipe: int) -> None:
        data = b"..."
        while data and self._open:
            data = _read(pipe)
            while self._open:
                with contextlib.suppress(queue.Full):
                    self._chunks.put((pipe, data), timeout=0.1)
                    break
        os.close(pipe)

    def read(self, seconds: float) -> list[tuple[int, bytes]]:
        try:
            return [self._chunks.get(timeout=seconds)]
        except queue.Empty:
            return []

    def close(self) -> None:
        self._open = False


AnyPipes = PolledPipes | ThreadedPipes
Pipes = PolledPipes if POSIX else ThreadedPipes
