"""Which files a stranger's bot may pull in. They are read with the user's rights, before any
sandbox is up, so an include must not be a way to copy another bot or to read a case."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.home import is_games_own
from riflemen.host.cache import cache_root
from riflemen.judge.sandbox import Sandbox

_BESIDE_SRC = ("include", "inc", "Cargo.toml")  # what a project keeps outside its src folder


class OwnFiles(NamedTuple):
    """One bot's. All paths but `main` are real ones."""

    main: Path
    folder: Path
    beside: tuple[Path, ...] = ()  # what is its own outside that folder
    private: tuple[Path, ...] = ()  # the game's files and folders
    is_shared: bool = False  # whether the folder holds another bot too

    @classmethod
    def under(cls, root: Path, main: Path) -> "OwnFiles":
        return cls(main, _real(root))

    def check(self, path: Path) -> None:
        if why := self._objection(real := _real(path)):
            raise InputError(f"{self.main} may use only its own files, and {real} {why}")

    def _objection(self, real: Path) -> str | None:
        main = _real_main(self.main)
        if real == main:
            return None
        place = next(filter(real.is_relative_to, (self.folder, *self.beside)), None)
        if place is None:
            return f"lies outside {self.folder}"
        if any(real.is_relative_to(p) and not main.is_relative_to(p) for p in self.private) or (
            is_games_own(real) and not is_games_own(main)
        ):
            return "is one of the game's own files"
        # The history and git's folder hold other bots too.
        is_hidden = any(part.startswith(".") for part in real.relative_to(place).parts)
        if is_hidden or real.is_relative_to(_real(cache_root())):
            return "is hidden"
        if self.is_shared:
            return (
                "lies among other bots' files, so nothing shows whether it belongs to another bot. "
                "Give each bot a folder of its own."
            )
        return None


class Strangers:
    """The bots that play, by their main files, and the paths that none of them may read."""

    def __init__(self, entrants: Iterable[Path], private: Iterable[Path]) -> None:
        self._mains = set(map(_real_main, entrants))
        self._private = tuple(map(_real, private))
        self._bots_under = Counter(folder for main in self._mains for folder in main.parents)
        self.sandbox = Sandbox().hiding(*self._private, *(main.parent for main in self._mains))

    def own_files(self, main: Path) -> OwnFiles:
        real = _real_main(main)

        def is_shared(folder: Path) -> bool:
            return self._bots_under[folder] > (real in self._mains)

        folder = real.parent
        is_project = folder.name == "src" and not is_shared(folder.parent)
        beside = tuple(map(folder.with_name, _BESIDE_SRC)) if is_project else ()
        return OwnFiles(main, folder, beside, self._private, is_shared(folder))


def _real_main(main: Path) -> Path:
    """Only its folder is resolved, since the file may be a link to another's."""
    return _real(main.parent) / main.name


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, it takes a ring of links
