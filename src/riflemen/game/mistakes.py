"""Wrong ways to score a formation, which players really use."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from riflemen.game.rules import reaches
from riflemen.game.square import SIZE, Square, Squares

Pick = Callable[[Sequence[Squares]], Squares]


class WrongScore(NamedTuple):
    hint: str
    value: Callable[[int, int], float]  # of a file and a rank

    def favourites(self, formations: Sequence[Squares]) -> list[Squares]:
        """The formations that tie for the highest score."""
        scores = [sum(self.value(*square) for square in formation) for formation in formations]
        best = max(scores)
        return [f for f, score in zip(formations, scores, strict=True) if reaches(score, best)]


def _from(x: float, y: float, hint: str) -> WrongScore:
    return WrongScore(hint, lambda file, rank: math.hypot(file - x, rank - y))


def _from_corner(name: str, corner: Square) -> WrongScore:
    origin = "A1 is (0, 0), in the lower left"
    return _from(*corner, f"It measures from the {name} corner, {corner}. {origin}.")


WRONG_SCORES = (
    _from_corner("top-left", Square(0, SIZE - 1)),
    _from_corner("lower-right", Square(SIZE - 1, 0)),
    _from_corner("top-right", Square(SIZE - 1, SIZE - 1)),
    _from(-1, -1, "It counts from 1, so that A1 is (1, 1). A1 is (0, 0)."),
    _from(0, -1, "It counts ranks from 1 but files from 0. A1 is (0, 0)."),
    _from(-1, 0, "It counts files from 1 but ranks from 0. A1 is (0, 0)."),
    _from(-0.5, -0.5, "It measures from the board's corner to cell centres. A1 itself is at 0."),
    WrongScore("It uses Chebyshev distance, max(x, y), for sqrt(x*x + y*y).", max),
    WrongScore(
        "It truncates distances to integers. Keep their fractions.",
        lambda file, rank: int(math.hypot(file, rank)),
    ),
    WrongScore(
        "It rounds distances to integers. Keep their fractions.",
        lambda file, rank: round(math.hypot(file, rank)),
    ),
    WrongScore(
        "It rounds distances to one decimal. Add them unrounded.",
        lambda file, rank: round(math.hypot(file, rank), 1),
    ),
    WrongScore(
        "It rounds distances to two decimals. Add them unrounded.",
        lambda file, rank: round(math.hypot(file, rank), 2),
    ),
    WrongScore(
        "It looks for the lowest total. The highest wins.",
        lambda file, rank: -math.hypot(file, rank),
    ),
)


def transposed(squares: Sequence[Square]) -> Squares:
    return tuple(Square(rank, file) for file, rank in squares)


def _by_rank(formation: Squares) -> list[Square]:
    return sorted(transposed(formation))


# What a search keeps when all scores are equal: its first or its last, by file or by rank.
BLIND_PICKS: tuple[Pick, ...] = (
    min,
    max,
    lambda formations: min(formations, key=_by_rank),
    lambda formations: max(formations, key=_by_rank),
)
