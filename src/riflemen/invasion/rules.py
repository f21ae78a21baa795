"""Squares and their safe values, on rows of text. The lines of fire are in fire.py."""

from collections.abc import Iterable, Sequence
from math import isqrt
from operator import add
from typing import NamedTuple

FREE, ROCK, UFO, RIFLEMAN, POST = ".#URP"
MAX_SIDE = 64
MAX_POSTS = 100

_SQUARED = [n * n for n in range(MAX_SIDE)]
# For a run of n squares between two UFOs, each one's squared distance to the nearer.
_BETWEEN = [_SQUARED[1 : (n + 3) // 2] + _SQUARED[n // 2 : 0 : -1] for n in range(MAX_SIDE - 1)]


class Square(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"({self.x}, {self.y})"


def safe_values(rows: Sequence[str], squares: Iterable[tuple[int, int]]) -> list[int]:
    """The safe value of each square. The nearest UFO is the nearest one of some row."""
    with_ufo = [y for y, row in enumerate(rows) if UFO in row]
    across = list(zip(*(_along(rows[y]) for y in with_ufo), strict=True))
    down = [[_SQUARED[abs(y - other)] for other in with_ufo] for y in range(len(rows))]
    return [isqrt(10_000 * min(map(add, across[x], down[y]))) for x, y in squares]


def _along(row: str) -> list[int]:
    """Each square's squared distance to the nearest UFO of its own row."""
    before, *gaps, after = map(len, row.split(UFO))
    squared = _SQUARED[before::-1]
    for gap in gaps:
        squared += _BETWEEN[gap]
        squared.append(0)
    return squared + _SQUARED[1 : after + 1]
