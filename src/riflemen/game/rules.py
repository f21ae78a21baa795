"""Who may stand where, and what a formation is worth. JavaRules.java mirrors this file."""

import math
from collections.abc import Iterable, Sequence

from riflemen.game.square import BOARD, FILES, Square

# Equal totals can differ in the last bit; unequal ones differ by 0.00109 or more.
TOLERANCE = 1e-9

_SAFE_VALUES = {square: square.safe_value for square in BOARD}


def total(squares: Iterable[Square]) -> float:
    """The sum of the squares' safe values, whatever their order."""
    return math.fsum(map(_SAFE_VALUES.__getitem__, squares))


def reaches(score: float, best: float) -> bool:
    return score >= best - TOLERANCE


def rival(square: Square, placed: Sequence[Square]) -> Square | None:
    """The rifleman who is on `square`, else the first whose strings cross it, else None."""
    if square in placed:
        return square
    file, rank = square
    for other in placed:
        across, up = other.file - file, other.rank - rank
        if across == 0 or up == 0 or across == up or across == -up:
            return other
    return None


def describe_clash(square: Square, other: Square) -> str:
    if square == other:
        return f"{square} is already taken"
    if square.file == other.file:
        return f"{square} and {other} share file {FILES[square.file]}"
    if square.rank == other.rank:
        return f"{square} and {other} share rank {square.rank + 1}"
    return f"{square} and {other} share a diagonal"
