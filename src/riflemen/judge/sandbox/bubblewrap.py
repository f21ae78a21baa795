"""Running a command in a sandbox."""

import json
import os
import shutil
import signal
import socket
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path

from riflemen.errors import ToolError
from riflemen.host import children
from riflemen.judge.caps import GAME, Caps, SandboxWatcher
from riflemen.judge.sandbox import remedies, seccomp
from riflemen.judge.sandbox.view import SYSTEM_PATH, Sandbox, view_of

START_SECONDS = 30
TEMPORARY = Path("/tmp")
_INIT = Path(__file__).with_name("init.pl").read_text("utf-8")
# In a user namespace of its own a bot could mount a folder with no cap. There is no --new-session
# because `children.start` has already left the terminal's.
_ISOLATION = (
    "--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent --as-pid-1 "
    "--hostname sandbox "
    # Root could change the kernel's settings in a writable /proc, even with no capabilities.
    "--proc /proc --remount-ro /proc "
    # --dev would add terminals, and a shared-memory folder with no cap.
    "--dev-bind /dev/null /dev/null --dev-bind /dev/zero /dev/zero "
    "--dev-bind /dev/urandom /dev/urandom --symlink urandom /dev/random "
    f"--symlink {TEMPORARY} /dev/shm --symlink /proc/self/fd /dev/fd "
    "--symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout --symlink fd/2 /dev/stderr"
).split()


class Unavailable(ToolError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"the sandbox cannot run here: {cause}\n"
            "To run bots that you trust with your own rights, use --no-sandbox."
        )
        self.cause = cause

    def __reduce__(self) -> tuple[type, tuple[str]]:
        """A game's own process pickles it."""
        return Unavailable, (self.cause,)


def require() -> None:
    """Raise `Unavailable` unless a sandbox can be started on this machine."""
    with (
        Path(os.devnull).open("r+b") as nothing,
        prepared(Sandbox(), ["true"], [nothing.fileno()] * 3, GAME),
    ):
        pass


class Sandboxed:
    """A command whose sandbox is up. It starts at `release`."""

    def __init__(
        self, bwrap: children.Child, init: socket.socket, init_pid: int, gate: socket.socket
    ) -> None:
        self._bwrap, self._init, self._init_pid, self._gate = bwrap, init, init_pid, gate
        self._status: int | None = None
        self.folders: list[int] = []  # descriptors of those it can write in, the working one last

    def watcher(self, caps: Caps, core: int | None = None) -> SandboxWatcher:
        return SandboxWatcher(f"/proc/{self._init_pid}/root/proc", self.folders, caps, core)

    def release(self) -> None:
        """Returns when the command has started, as Popen does."""
        self._gate.sendall(b".")
        self._gate.recv(1)
        self._init.setblocking(False)

    def poll(self) -> int | None:
        """As Popen's, for the command itself."""
        if self._status is None:
            self._status = self._bwrap.poll()  # this stands only if the whole sandbox was killed
            with suppress(OSError, ValueError):
                killed_by, exit_code = self._init.recv(2)
                self._status = -killed_by or exit_code
        return self._status

    def stop(self) -> None:
        """Linux ends a sandbox's other processes before its first, which bubblewrap waits for."""
        assert sys.platform == "linux"
        if self._bwrap.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self._init_pid, signal.SIGKILL)
            self._bwrap.wait()


@contextmanager
def prepared(
    sandbox: Sandbox,
    command: Sequence[str],
    streams: Sequence[int],
    caps: Caps,
    *,
    settings: Mapping[str, str] | None = None,
    folder: Path | None = None,
    core: int | None = None,
) -> Iterator[Sandboxed]:
    """`streams` are its stdin, stdout and stderr. It works in an empty stand-in for `folder`."""
    if sys.platform != "linux":
        raise Unavailable("it needs Linux")
    writable: tuple[Path, ...] = (TEMPORARY,)
    if folder:
        # By its real path: a link under /proc/PID/root would lead the judge to the folder outside.
        sandbox, writable = sandbox.reading(folder), (TEMPORARY, folder.resolve())
    environment = {**sandbox.environment, "HOME": str(TEMPORARY), **(settings or {})}
    install = f"(apt install bubblewrap)\n{remedies.VERSION}"
    bwrap = [_find("bwrap", os.environ.get("PATH"), install), *_ISOLATION]
    perl = _find("perl", ":".join(SYSTEM_PATH), "(apt install perl)")
    # With no entry for its user, getpass.getuser() and the like would crash.
    user = f"bot:x:{os.getuid()}:{os.getgid()}::{TEMPORARY}:/bin/sh\n".encode()

    with ExitStack() as stack:
        init, inits_end = map(stack.enter_context, socket.socketpair())
        info, infos_end = map(stack.enter_context, socket.socketpair())
        gate, gates_end = map(stack.enter_context, socket.socketpair())
        with inits_end, infos_end, gates_end, _pipe(seccomp.FILTER) as calls, _pipe(user) as users:
            bwrap += ["--seccomp", str(calls), "--file", str(users), "/etc/passwd"]
            bwrap += _mounts(sandbox, writable, caps.disk_mb)
            descriptors = [*streams, gates_end.fileno()]
            inside = [perl, "-e", _INIT, *map(str, descriptors)]
            inside += [*map("=".join, environment.items()), "--", *command]
            child = children.start(
                [*bwrap, "--info-fd", str(infos_end.fileno()), "--", *inside],
                core=core,
                stdin=inits_end,
                stdout=inits_end,
                stderr=inits_end,
                pass_fds=[infos_end.fileno(), calls, users, *descriptors],
                env={},
                cwd="/",
            )
        stack.callback(children.stop, child)
        _wait_until_up(init, bwrap[0])
        with info.makefile() as report:
            init_pid = json.load(report)["child-pid"]
        sandboxed = Sandboxed(child, init, init_pid, gate)
        stack.callback(sandboxed.stop)
        for path in writable:
            sandboxed.folders.append(os.open(f"/proc/{init_pid}/root{path}", os.O_DIRECTORY))
            stack.callback(os.close, sandboxed.folders[-1])
        yield sandboxed


@contextmanager
def _pipe(data: bytes) -> Iterator[int]:
    """A descriptor from which a little data can be read."""
    readable, writable = os.pipe()
    try:
        with os.fdopen(writable, "wb") as file:
            file.write(data)
        yield readable
    finally:
        os.close(readable)


@cache
def _find(program: str, search_path: str | None, remedy: str) -> str:
    if path := shutil.which(program, path=search_path):
        return str(Path(path).absolute())
    raise Unavailable(f"{program} was not found {remedy}")


def _wait_until_up(init: socket.socket, bwrap: str) -> None:
    init.settimeout(START_SECONDS)
    said = b""
    try:
        while not said.endswith(b"\0"):
            if not (more := init.recv(4096)):
                complaint = said.decode(errors="replace").strip()
                remedy = remedies.remedy_for(complaint, os.path.realpath(bwrap))
                raise Unavailable(f"{complaint}\n{remedy}")
            said += more
    except TimeoutError:
        raise Unavailable(f"bubblewrap did not start within {START_SECONDS} s") from None


@lru_cache(maxsize=4096)  # the bots of a contest take turns, for many games each
def _mounts(sandbox: Sandbox, writable: tuple[Path, ...], megabytes: int) -> list[str]:
    def empty(folder: Path) -> list[object]:
        return ["--size", megabytes << 20, "--tmpfs", folder]

    view = view_of(sandbox)
    words, read_only = empty(TEMPORARY), ["/"]
    # The folders that lead to what is shown must not be writable for lying in the temporary one.
    leading = {
        folder
        for path in (*view.layers, *view.links)
        for folder in path.parents
        if folder.parent == TEMPORARY
    }
    for path, shown in (dict.fromkeys(sorted(leading), False) | view.layers).items():
        if shown:
            words += ["--ro-bind", path, path]
        elif path.is_dir():
            words += ["--tmpfs", path]
            read_only.append(str(path))
        else:
            words += ["--ro-bind", os.devnull, path]
    for link, target in view.links.items():
        words += ["--symlink", target, link]
    for folder in writable[1:]:
        words += empty(folder)
    for name in read_only:
        words += ["--remount-ro", name]
    return [*map(str, words), "--chdir", str(writable[-1])]
