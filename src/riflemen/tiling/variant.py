"""Which form of a puzzle is meant: what the flags of `tile` and `explain` add to its file."""

import datetime
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.text import shorten
from riflemen.tiling.model import Puzzle
from riflemen.tiling.placed import with_typed
from riflemen.tiling.shape import extent


class Variant(NamedTuple):
    today: bool = False
    date: datetime.date | None = None
    open: Sequence[str] = ()
    fix: Sequence[str] = ()
    placed: str | None = None

    def of(self, puzzle: Puzzle) -> tuple[Puzzle, set[str]]:
        """With the puzzle come the pieces that may not turn."""
        if self.placed:
            puzzle = _with_placed(puzzle, self.placed)
        day = datetime.date.today() if self.today else self.date
        puzzle = puzzle.opened([*(puzzle.labels_of(day) if day else ()), *self.open])
        return puzzle, {puzzle.piece_named(name) for name in self.fix}

    def as_flags(self) -> list[str]:
        words = ["--today"] if self.today else []
        values = [
            ("--date", self.date and self.date.isoformat()),
            *(("--open", label) for label in self.open),
            *(("--fix", name) for name in self.fix),
            ("--placed", self.placed),
        ]
        for flag, value in values:
            if value:
                words += [f"{flag}={value}"] if value.startswith("-") else [flag, value]
        return words


def _with_placed(puzzle: Puzzle, picture: str) -> Puzzle:
    try:
        return with_typed(puzzle, picture, "--placed")
    except InputError as error:
        is_file = os.path.isfile(picture)  # noqa: PTH113 (it never raises)
        if is_file or re.search(r"\w\.(txt|text|toml|json|csv|md)$", picture, re.IGNORECASE):
            cause = f"--placed takes the picture itself, not a file such as {shorten(picture)}"
        elif {"/", "\n"}.isdisjoint(picture) and len(picture) > extent(puzzle.board)[1]:
            cause = str(error)
        else:
            raise
    raise InputError(
        f"{cause}. Type its rows with / between them, as in --placed AAAA/...A, "
        "or write it as `placed` in the puzzle's file."
    )
