"""stdout and stderr that may be full, closed or unable to show a character."""

import io
import os
import sys
from typing import Any, TextIO

from riflemen.errors import ToolError


class _Guarded:
    """Losing the results ends the command. Losing its diagnostics does not."""

    def __init__(self, stream: TextIO, *, holds_results: bool) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        self._stream, self._holds_results = stream, holds_results

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())  # or exit flushes again
        if self._holds_results and isinstance(error, BrokenPipeError):
            raise error
        if self._holds_results:
            raise ToolError(f"cannot write to stdout: {error.strerror}") from None


def guard_streams() -> None:
    sys.stderr = _Guarded(sys.stderr or io.StringIO(), holds_results=False)
    if sys.stdout is None:
        raise ToolError("cannot write to stdout: it is closed")
    sys.stdout = _Guarded(sys.stdout, holds_results=True)
