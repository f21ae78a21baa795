"""Squares and their names."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.kit.refereeing import BLANKS

SIZE = 8  # at most 9, since Square.java and the bots read a rank as one digit
FILES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:SIZE]
SPAN = f"A1 to {FILES[-1]}{SIZE}"


class NotASquare(InputError):
    """The text names no square of the board."""


class Square(NamedTuple):
    """A file and a rank, both counted from 0: A1 is (0, 0) and H8 is (7, 7)."""

    file: int
    rank: int

    @staticmethod
    def parse(text: str) -> "Square":
        """The square named by `text`, in either letter case, with or without blanks around it."""
        square = _BY_NAME.get(text.strip(BLANKS))
        if square is None:
            raise NotASquare(f"{text[:20]!r} is not a square from {SPAN}")
        return square

    def __str__(self) -> str:
        return f"{FILES[self.file]}{self.rank + 1}"

    @property
    def safe_value(self) -> float:
        """The distance from A1."""
        # Unlike hypot, sqrt is correctly rounded everywhere, so Java gets the same bits.
        return math.sqrt(self.file**2 + self.rank**2)


Squares = tuple[Square, ...]

BOARD = tuple(Square(file, rank) for file in range(SIZE) for rank in range(SIZE))
_BY_NAME = {name: square for square in BOARD for name in (str(square), str(square).lower())}


def names(squares: Iterable[Square]) -> str:
    return " ".join(map(str, squares))
