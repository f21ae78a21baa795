"""Running a compiler in the sandbox, since `#include` reads files and a macro runs any code.

It works on a copy of the build folder, in memory and of capped size. Only plain files are copied
back, so it cannot leave a link for the judge to follow, nor touch another bot's build.
"""

import os
import shutil
import stat
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from riflemen.host import system
from riflemen.judge.caps import BUILD, POLL_SECONDS
from riflemen.judge.sandbox.bubblewrap import Sandboxed, prepared
from riflemen.judge.sandbox.view import Sandbox
from riflemen.kit.results import Cap

BUILD_SECONDS = 120
MAX_DEPTH = 40  # of the folders that are copied back


def run(command: Sequence[str], folder: Path, sandbox: Sandbox) -> tuple[bool, str]:
    """As `children.run`. If the compiler was stopped, the first line of its output says why."""
    with ExitStack() as stack:
        nothing = stack.enter_context(Path(os.devnull).open("rb")).fileno()
        output, compilers_end = os.pipe()
        pipes = system.Pipes(output)
        stack.callback(pipes.close)
        stack.callback(os.close, compilers_end)
        streams = (nothing, compilers_end, compilers_end)
        compiler = stack.enter_context(prepared(sandbox, command, streams, BUILD, folder=folder))
        copy = Path(f"/proc/self/fd/{compiler.folders[-1]}")
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        compiler.release()
        printed = bytearray()
        excess = _watch(compiler, pipes, printed)
        compiler.stop()  # nothing changes the copy from here on
        excess = excess or _copy_back(copy, folder)
        text = printed.decode(errors="replace")
        return (False, f"The compiler {excess}.\n{text}") if excess else (not compiler.poll(), text)


@cache
def failure_of(command: tuple[str, ...], sandbox: Sandbox) -> str | None:
    """What a tool prints in the sandbox, if it fails there."""
    with TemporaryDirectory() as folder:
        succeeded, output = run(command, Path(folder), sandbox)
    return None if succeeded else output.strip() or "it printed nothing"


def _watch(compiler: Sandboxed, pipes: system.AnyPipes, printed: bytearray) -> str | None:
    """Until it ends. Returns the words for a cap that it passed."""
    watcher = compiler.watcher(BUILD)
    began = next_look = time.monotonic()
    while True:
        has_ended = compiler.poll() is not None
        data = b"".join(data for _, data in pipes.read(0 if has_ended else 0.01))
        printed += data
        if len(printed) > BUILD.output_mb << 20:
            return BUILD.excess(Cap.OUTPUT)
        if (now := time.monotonic()) > began + BUILD_SECONDS:
            return f"was stopped for taking more than {BUILD_SECONDS} s"
        if has_ended or now > next_look:
            next_look = now + POLL_SECONDS
            if cap := watcher.passed_cap():
                return BUILD.excess(cap)
        if has_ended and not data:
            return None


def _copy_back(copy: Path, folder: Path) -> str | None:
    files = dict(_plain_files(copy, MAX_DEPTH))
    # A file with holes takes no room there, but its copy would.
    if sum(status.st_size for status in files.values()) > BUILD.disk_mb << 20:
        return BUILD.excess(Cap.DISK)
    shutil.rmtree(folder)
    folder.mkdir()
    for path, status in files.items():
        target = folder / path.relative_to(copy)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
        target.chmod(0o755 if status.st_mode & stat.S_IXUSR else 0o644)
    return None


def _plain_files(folder: Path, depth: int) -> Iterator[tuple[Path, os.stat_result]]:
    """Those that can be read, and are not hidden as the cache's own are."""
    for path in folder.glob("[!.]*") if depth else ():
        with suppress(OSError):
            status = path.lstat()
            if stat.S_ISDIR(status.st_mode):
                yield from _plain_files(path, depth - 1)
            elif stat.S_ISREG(status.st_mode) and os.access(path, os.R_OK):
                yield path, status
