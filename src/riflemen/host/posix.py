"""Children in process groups of their own, with a watchdog for when this process is killed."""

import atexit
import contextlib
import os
import resource
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from riflemen.host import watchdog

_MARK = 2**61 + int.from_bytes(os.urandom(7))
_lock = threading.Lock()
_watchdog: list[subprocess.Popen[bytes]] = []  # started with the first child


def watch() -> None:
    """Whatever is started from now on dies with this process."""
    with _lock:
        if _watchdog:
            return
        _mark(_MARK)  # first, or the watchdog of our own parent would take ours for a stray
        process = subprocess.Popen(
            [sys.executable, "-I", "-S", watchdog.__file__, str(_MARK), str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        _watchdog.append(process)
        atexit.register(process.communicate)


def _mark(value: int) -> None:
    if sys.platform == "linux":
        with contextlib.suppress(OSError, ValueError):
            _, hard = resource.getrlimit(watchdog.MARKED_LIMIT)
            resource.setrlimit(watchdog.MARKED_LIMIT, (value, hard))


@contextlib.contextmanager
def left_running() -> Iterator[None]:
    """The watchdog knows our descendants by a mark that they inherit, so take it off meanwhile."""
    _mark(resource.RLIM_INFINITY)
    try:
        yield
    finally:
        if _watchdog:
            _mark(_MARK)


def start(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    # In a session of its own, Ctrl-C does not reach it, and it can be killed whole.
    child = subprocess.Popen(command, start_new_session=True, **options)
    if pipe := _watchdog[0].stdin:
        with contextlib.suppress(OSError, ValueError):
            pipe.write(b"%d\n" % child.pid)
    return child


def kill(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
