"""What a sandboxed command sees of the machine's files: the system, its toolchain and its own."""

import os
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from riflemen import home
from riflemen.host.cache import cache_root
from riflemen.host.user_data import data_folder

SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_SYSTEM = ("usr", "bin", "lib", "lib64")
# Not the whole of /etc: a bot that root runs could read its passwords and keys.
_SETTINGS = ("alternatives", "ld.so.cache")
_INSTALLED_GAME = "lib/python*/*-packages/riflemen"  # its bundle holds cases and best answers


class Sandbox(NamedTuple):
    """Everything is read-only, and lies at the same path as outside."""

    readable: tuple[Path, ...] = ()  # files and folders
    programs: tuple[Path, ...] = ()  # each is shown with its installation, and is on the PATH
    hidden: tuple[Path, ...] = ()  # even if they lie in the system's or a toolchain's folders

    def reading(self, *paths: Path | str) -> "Sandbox":
        return self._replace(readable=_with(self.readable, paths))

    def using(self, *programs: Path | str) -> "Sandbox":
        return self._replace(programs=_with(self.programs, programs))

    def hiding(self, *paths: Path | str) -> "Sandbox":
        return self._replace(hidden=_with(self.hidden, paths))

    @property
    def environment(self) -> dict[str, str]:
        folders = [*(str(program.parent) for program in self.programs), *SYSTEM_PATH]
        environment = {"PATH": ":".join(dict.fromkeys(folders)), "LANG": "C.UTF-8"}
        if conda := next(filter(None, map(_conda_environment, self.programs)), None):
            environment["CONDA_PREFIX"] = str(conda)  # its launchers for Kotlin and Scala need this
        return environment


class View(NamedTuple):
    """A sandbox's files, in real paths."""

    layers: dict[Path, bool]  # whether a path is shown or hidden, each after its parents
    links: dict[Path, Path]  # the symbolic links on the way to them that no layer shows


def view_of(sandbox: Sandbox) -> View:
    private, private_under = _indexed((*_private_folders(), *sandbox.hidden))
    wanted = [
        *(Path("/", name) for name in _SYSTEM),
        *(Path("/etc", name) for name in _SETTINGS),
        *(part for program in sandbox.programs for part in _installation(program, private)),
        *sandbox.readable,
    ]
    wanted = [path for path in wanted if path.exists()]
    real = [path.resolve() for path in wanted]
    hidden = [path for folder in real for path in private_under.get(folder, ())]
    for prefix in (*real, *(path.parent for path in real), Path("/usr/local")):
        hidden += [copy.resolve() for copy in prefix.glob(_INSTALLED_GAME)]
    for conda in (path for path in real if (path / "conda-meta").exists()):
        hidden += [conda / "envs", conda / ".condarc"]

    shown = {path: False for path in hidden if path.exists()} | dict.fromkeys(real, True)

    def in_sight(path: Path) -> bool:
        """The nearest folder that is listed decides."""
        return next((shown[folder] for folder in path.parents if folder in shown), False)

    links = (link for path in wanted for link in _links_to(path))
    return View(
        {path: shown[path] for path in sorted(shown) if shown[path] != in_sight(path)},
        {link: link.readlink() for link in links if not in_sight(link)},
    )


def _with(known: tuple[Path, ...], more: tuple[Path | str, ...]) -> tuple[Path, ...]:
    return tuple(dict.fromkeys([*known, *(Path(path).absolute() for path in more)]))


@lru_cache(maxsize=8)  # a contest hides the same paths from each of its bots
def _indexed(paths: tuple[Path, ...]) -> tuple[set[Path], dict[Path, list[Path]]]:
    """The real paths, and those of them that lie under each folder."""
    real = {Path(os.path.realpath(path)) for path in paths}
    under: dict[Path, list[Path]] = {}
    for path in real:
        for folder in path.parents:
            under.setdefault(folder, []).append(path)
    return real, under


def _private_folders() -> list[Path]:
    package = Path(home.__file__).parent
    installed = package.parents[1] if home.is_games_own(package) else package
    return [Path.home(), cache_root(), data_folder(), home.find_home().root, installed]


def _installation(program: Path, private: set[Path]) -> Iterator[Path]:
    """The program and what was installed with it, but not the folder that it merely lies in."""
    yield program
    virtual = program.parent.parent / "pyvenv.cfg"
    if virtual.is_file():  # a project's own folder may serve as its virtual environment
        yield from (virtual, virtual.with_name("lib"), virtual.with_name("lib64"))
        for folder in re.findall(r"^home *= *(.+)", virtual.read_text("utf-8"), re.M):
            yield from _installation(Path(folder, "python3"), private)
        return
    real = program.resolve()
    conda = _conda_environment(program)
    prefix = conda or real.parent.parent
    if not (conda or (real.parent.name == "bin" and (prefix / "lib").is_dir())):
        return
    if prefix in private or prefix in Path.home().resolve().parents:
        return
    yield prefix / "lib" if prefix.name == ".local" else prefix  # ~/.local/share is personal


@cache
def _conda_environment(program: Path) -> Path | None:
    folders = program.resolve().parents
    return next((folder for folder in folders if (folder / "conda-meta").is_dir()), None)


def _links_to(path: Path) -> Iterator[Path]:
    """The real place of each symbolic link that is followed on the way to `path`."""
    for step in (*reversed(path.parents), path):
        if step.is_symlink():
            link = step.parent.resolve() / step.name
            yield link
            yield from _links_to(link.parent / link.readlink())
