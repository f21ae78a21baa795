"""Writing to a pipe without ever waiting for its reader."""

import os
import queue
import threading
from contextlib import suppress

from riflemen.host.system import POSIX

MAX_WAITING_BYTES = 32 << 20  # a reader that is this far behind is sent no more


class Feed:
    """It owns the pipe. From the first write that does not fit, a thread does the writing."""

    def __init__(self, pipe: int) -> None:
        self._pipe, self._is_open = pipe, True
        self._waiting: queue.SimpleQueue[bytes] | None = None
        self._queued = self._written = 0
        if POSIX:
            os.set_blocking(pipe, False)

    def write(self, data: bytes) -> None:
        if not self._is_open:
            return
        if POSIX and self._waiting is None:
            try:
                data = data[os.write(self._pipe, data) :]
            except BlockingIOError:
                pass
            except BrokenPipeError:
                return
        if not data:
            return
        if self._queued - self._written > MAX_WAITING_BYTES:
            self.close()
            return
        if self._waiting is None:
            self._waiting = queue.SimpleQueue()
            threading.Thread(target=self._write_all, args=(self._waiting,), daemon=True).start()
        self._queued += len(data)
        self._waiting.put(data)

    def close(self) -> None:
        """The reader still gets what was written."""
        if self._is_open:
            self._is_open = False
            if self._waiting is None:
                os.close(self._pipe)
            else:
                self._waiting.put(b"")

    def _write_all(self, waiting: "queue.SimpleQueue[bytes]") -> None:
        if POSIX:
            os.set_blocking(self._pipe, True)
        with suppress(OSError), os.fdopen(self._pipe, "wb") as file:
            while data := waiting.get():
                file.write(data)
                file.flush()
                self._written += len(data)
