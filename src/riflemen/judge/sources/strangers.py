"""Which files a stranger's bot may pull in. They are read with the user's rights, before any
sandbox is up, so an include must not be a way to copy another bot or to read a case."""

import os
from collections.abc import Sequence
from pathlib import Path

from riflemen.errors import InputError
from riflemen.home import is_games_own
from riflemen.judge.sources.files import Check


def only_its_own(main: Path, entrants: Sequence[Path], case_files: Sequence[Path]) -> Check:
    """`entrants` are the main files of the bots that play, with or without this one."""
    from riflemen.host.cache import cache_root  # slow to import

    folder = _real(main.parent)
    rivals = {_real(path.parent) / path.name for path in entrants} - {folder / main.name}
    # Entrants that share a folder cannot be told apart by it.
    folders_below = [rival.parent for rival in rivals if folder in rival.parents[1:]]

    def objection(real: Path) -> str | None:
        if not real.is_relative_to(folder):
            return f"lies outside {folder}"
        if real in rivals or any(map(real.is_relative_to, folders_below)):
            return "belongs to another bot"
        if real == folder / main.name:
            return None
        if real in map(_real, case_files) or (
            is_games_own(real) and not is_games_own(folder / main.name)
        ):
            return "is one of the game's own files"
        # The history and git's folder hold other bots too.
        is_hidden = any(part.startswith(".") for part in real.relative_to(folder).parts)
        return "is hidden" if is_hidden or real.is_relative_to(_real(cache_root())) else None

    def check(path: Path) -> None:
        if why := objection(real := _real(path)):
            raise InputError(f"{main} may use only its own files, and {real} {why}")

    return check


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, it takes a ring of links
