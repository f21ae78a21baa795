"""Waiting for an editor to save a file."""

import time
from collections.abc import Iterator
from pathlib import Path

_POLL_SECONDS = 0.1


def saves(path: Path) -> Iterator[None]:
    """Yields at once, then after each save. One made while the caller was busy counts too."""
    seen = _stamp(path)
    while True:
        yield
        # An editor may rename a new file over the old, or empty it first: wait until it is still.
        last, now = seen, _stamp(path)
        while now in (seen, None) or now != last:
            time.sleep(_POLL_SECONDS)
            last, now = now, _stamp(path)
        seen = now


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
