"""Which game a command is about. It stands apart so that `solve` loads no judge."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from riflemen.errors import InputError
from riflemen.home import find_home
from riflemen.kit.edition import EDITIONS, AnyEdition, Edition, load_edition
from riflemen.kit.game import Game

if TYPE_CHECKING:
    from riflemen.upload.upload import Check, Upload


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


def require_edition(edition: str, name: str | None) -> None:
    """`name` is that of -e, for a command that serves one edition."""
    if name is not None and name.lower() != edition:
        raise InputError(f"this command is only for the {edition} edition, not for {name}")


def edition_for(game: Game, needer: str) -> AnyEdition:
    if not isinstance(game, Edition):
        raise InputError(f"{needer} is only for {' and '.join(EDITIONS)}, not for {game.name}")
    return game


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


def chosen_upload(game: Game, *, public: bool = False) -> "tuple[Upload, Check]":
    """The files that CodinGame is given for this game, and their check."""
    from riflemen.bridge.game import ProjectGame
    from riflemen.upload.check_edition import check_edition
    from riflemen.upload.check_project import check_project
    from riflemen.upload.edition_upload import EditionUpload
    from riflemen.upload.project_upload import ProjectUpload

    if isinstance(game, Edition):
        home = find_home()
        ours = EditionUpload(home.root, game, str(home), public=public)
        return ours, partial(check_edition, ours)
    if isinstance(game, ProjectGame):
        theirs = ProjectUpload(game)
        return theirs, partial(check_project, theirs)
    raise game.lacks("upload", "CodinGame takes only a project for its Java toolkit")
