"""Which game a command is about. It stands apart so that `solve` loads no judge."""

import os
from pathlib import Path

from riflemen.errors import InputError
from riflemen.kit.edition import EDITIONS, load_edition
from riflemen.kit.game import Game


def chosen_game(name: str | None, *, needs_seeds: bool = False) -> Game:
    """That of -e, else of RIFLEMEN_EDITION, else classic.

    RIFLEMEN_EDITION is only a default, so a command that needs seeds takes Invasion for classic.
    """
    if name is not None:
        return _find(name, "-e")
    preferred = os.environ.get("RIFLEMEN_EDITION", "").strip() or "classic"
    if needs_seeds and (preferred.lower() in EDITIONS or not os.path.exists(preferred)):  # noqa: PTH110
        return load_edition("invasion")
    return _find(preferred, "RIFLEMEN_EDITION")


def require_classic(name: str | None) -> None:
    if name is not None and name.lower() != "classic":
        raise InputError(f"this command is only for the classic edition, not for {name}")


def _find(name: str, chooser: str) -> Game:
    if name.lower() in EDITIONS:
        return load_edition(name.lower())
    if os.path.isfile(name) and name.lower().endswith(".py"):  # noqa: PTH113 (it never raises)
        from riflemen.judge.game_file import GameFile

        return GameFile(Path(name))
    if os.path.isdir(name):  # noqa: PTH112 (it never raises)
        from riflemen.bridge.game import ProjectGame

        return ProjectGame(Path(name))
    raise InputError(
        f"{chooser} is {name!r}, but a game is {', '.join(EDITIONS)}, "
        "a Python file or a toolkit project's folder that exists"
    )
