"""Which form of a puzzle is meant: what the flags of `tile` and `explain` add to its file."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from riflemen.tiling.model import Puzzle
from riflemen.tiling.placed import with_typed


class Variant(NamedTuple):
    today: bool = False
    date: datetime.date | None = None
    open: Sequence[str] = ()
    fix: Sequence[str] = ()
    placed: str | None = None

    def of(self, puzzle: Puzzle) -> tuple[Puzzle, set[str]]:
        """With the puzzle come the pieces that may not turn."""
        if self.placed:
            puzzle = with_typed(puzzle, self.placed, "--placed")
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
