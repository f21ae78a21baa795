"""Shapes, their pictures, and the eight ways to turn and flip them."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from riflemen.errors import InputError

COLOURS = BLACK, WHITE, PLAIN = "b", "w", "#"
MAX_SIDE = 200
# North is as drawn and east a quarter turn clockwise. Lower case is flipped left to right first.
TURNS, FLIPS = "NESW", "nesw"


class Square(NamedTuple):
    row: int
    column: int
    colour: str

    def turned(self, turn: str) -> "Square":
        row, column = self.row, -self.column if turn in FLIPS else self.column
        for _ in range(TURNS.index(turn.upper())):
            row, column = column, -row
        return Square(row, column, self.colour)


Shape = tuple[Square, ...]  # in reading order


def cornered(squares: Iterable[Square]) -> list[Square]:
    """The squares, in the same order, moved so that the lowest row and column are 0."""
    listed = list(squares)
    top, left = min(s.row for s in listed), min(s.column for s in listed)
    return [Square(row - top, column - left, colour) for row, column, colour in listed]


def turned(shape: Shape, turn: str) -> Shape:
    return tuple(sorted(cornered(square.turned(turn) for square in shape)))


def poses(shape: Shape, *, flips: bool) -> dict[Shape, str]:
    """Each different pose, with the first turn that gives it."""
    found: dict[Shape, str] = {}
    for turn in TURNS + FLIPS if flips else TURNS:
        found.setdefault(turned(shape, turn), turn)
    return found


def extent(shape: Shape) -> tuple[int, int]:
    """Its height and width."""
    return shape[-1].row + 1, max(square.column for square in shape) + 1


def is_in_one_part(shape: Shape) -> bool:
    apart, reached = {square[:2] for square in shape[1:]}, [shape[0][:2]]
    for row, column in reached:
        beside = apart & {
            (row - 1, column),
            (row + 1, column),
            (row, column - 1),
            (row, column + 1),
        }
        apart -= beside
        reached += beside
    return not apart


def parse_picture(picture: str, owner: str) -> Shape:
    """Blank lines do not count: a row with no square is drawn with a dot."""
    lines = [line.rstrip() for line in picture.splitlines() if line.strip()]
    squares = []
    for row, line in enumerate(textwrap.dedent("\n".join(lines)).split("\n")):
        for column, mark in enumerate(line):
            if mark in "bBwW#":
                squares.append(Square(row, column, mark.lower()))
            elif mark not in ". ":
                raise InputError(f"{owner}, line {row + 1} of its picture: {_unknown(mark)}")
    if not squares:
        raise InputError(f"{owner} is empty: draw its squares with b, w or #")
    shape = tuple(cornered(squares))
    if max(extent(shape)) > MAX_SIDE:
        raise InputError(f"{owner} is longer than the limit of {MAX_SIDE} squares a side")
    return shape


def _unknown(mark: str) -> str:
    if mark == "\t":
        return "a tab has no known width; indent all of its lines alike"
    return f"unknown character {mark!r}; b, w and # are squares, and . or a space is none"
