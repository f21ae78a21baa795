"""Starting and stopping processes, so that none outlives the command."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from riflemen.errors import ToolError
from riflemen.host import cores, system

if sys.platform == "win32":
    from riflemen.host import windows as _system
else:
    from riflemen.host import posix as _system

Child = subprocess.Popen[bytes]
# A program that is started inside `with left_running():` is not killed when the command ends.
left_running = _system.left_running


def start(command: Sequence[str], *, core: int | None = None, **options: Any) -> Child:
    """Like Popen, on one core if that is given. The caller must pass the child to `stop`."""
    _system.watch()
    if core is None:
        return _system.start(command, **options)
    with cores.held_to(core):
        return _system.start(command, **options)


def start_piped(command: Sequence[str], **options: Any) -> tuple[Child, system.AnyPipes, int]:
    """The child, with a pipe for stdin; its two outputs, to close; and which of them is stdout."""
    (stdout, its_out), (stderr, its_err) = os.pipe(), os.pipe()
    try:
        child = start(command, stdin=subprocess.PIPE, stdout=its_out, stderr=its_err, **options)
    finally:
        os.close(its_out)
        os.close(its_err)
    return child, system.Pipes(stdout, stderr), stdout


def stop(child: Child) -> None:
    """Kill the child and all that it started. There is no grace period to ignore."""
    _system.kill(child)
    child.wait()


def run_in_terminal(command: Sequence[str], env: Mapping[str, str]) -> int:
    """Lend the terminal, and Ctrl-C with it, to a program until it ends. Returns its status."""
    _system.watch()
    usual = signal.signal(signal.SIGINT, lambda *_: None)  # SIG_IGN would be inherited
    try:
        return subprocess.call(command, env=env)
    finally:
        signal.signal(signal.SIGINT, usual)


def require(program: str, advice: str) -> str:
    """The path of `program`, or a ToolError that says what to install."""
    path = shutil.which(program)
    if path is None:
        raise ToolError(f"{program} was not found on the PATH: {advice}")
    return path


def run(command: Sequence[str], folder: Path, seconds: float, **options: Any) -> tuple[bool, str]:
    """Run a tool to its end. Returns whether it succeeded, and all that it printed."""
    child = start(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        **options,
    )
    with child:
        try:
            output, _ = child.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            raise ToolError(f"{Path(command[0]).name} did not finish in {seconds:g} s") from None
        finally:
            stop(child)
    return child.returncode == 0, output.decode(errors="replace")
