"""Starting and stopping processes, so that none outlives the command."""

import atexit
import contextlib
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from riflemen.errors import ToolError
from riflemen.host import system

Child = subprocess.Popen[bytes]
_MARK = f"RIFLEMEN_RUN_{os.urandom(8).hex().upper()}"


class _Watchdog:
    """Our end of watchdog.py, started with the first child."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: Child | None = None

    def ensure(self) -> None:
        with self._lock:
            if self._process:
                return
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", Path(__file__).with_name("watchdog.py"), _MARK],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                bufsize=0,
                **system.OWN_GROUP,
            )
            atexit.register(self._process.communicate)
            # Set here, not for each child: passing an environment slows every start.
            os.environ[_MARK] = "1"
            # The platform buffers a Python bot's output, so a missing flush must show here too.
            os.environ.pop("PYTHONUNBUFFERED", None)

    def tell(self, news: int) -> None:
        if self._process and self._process.stdin:
            with contextlib.suppress(OSError, ValueError):
                self._process.stdin.write(b"%+d\n" % news)


_watchdog = _Watchdog()


def start(command: Sequence[str], **options: Any) -> Child:
    """Like Popen. The caller must pass the child to `stop`."""
    _watchdog.ensure()
    child: Child = subprocess.Popen(command, **options, **system.OWN_GROUP)
    _watchdog.tell(child.pid)
    return child


def stop(child: Child) -> None:
    """Kill the child and all that it started. There is no grace period to ignore."""
    system.kill_group(child.pid)
    _watchdog.tell(-child.pid)
    child.wait()


@contextlib.contextmanager
def unmarked() -> Iterator[None]:
    """The watchdog spares what is started meanwhile."""
    value = os.environ.pop(_MARK, None)
    try:
        yield
    finally:
        if value:
            os.environ[_MARK] = value


def require(program: str, advice: str) -> str:
    """The path of `program`, or a ToolError that says what to install."""
    path = shutil.which(program)
    if path is None:
        raise ToolError(f"{program} was not found on the PATH: {advice}")
    return path


def run(command: Sequence[str], folder: Path, seconds: float) -> tuple[bool, str]:
    """Run a tool to its end. Returns whether it succeeded, and all that it printed."""
    child = start(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    with child:
        try:
            output, _ = child.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            raise ToolError(f"{Path(command[0]).name} did not finish in {seconds:g} s") from None
        finally:
            stop(child)
    return child.returncode == 0, output.decode(errors="replace")
