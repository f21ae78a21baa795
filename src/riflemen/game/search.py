"""The backtracking search: every way to complete an opening."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from riflemen.game.rules import rival, total
from riflemen.game.square import BOARD, SIZE, Square, Squares

# A set of squares is an integer with bit SIZE * file + rank set for each.
_BITS = {square: 1 << index for index, square in enumerate(BOARD)}
_REACH = {a: sum(_BITS[b] for b in BOARD if rival(a, [b])) for a in BOARD}


def completions(opening: Iterable[Square] = ()) -> Iterator[Squares]:
    """Every formation that contains `opening`, each sorted by file."""
    placed = tuple(opening)
    free = (1 << len(BOARD)) - 1
    for square in placed:
        if not free & _BITS[square]:
            return
        free &= ~_REACH[square]
    taken = {square.file for square in placed}
    yield from _extend(placed, [file for file in range(SIZE) if file not in taken], free)


def _extend(placed: Squares, files: list[int], free: int) -> Iterator[Squares]:
    if not files:
        yield tuple(sorted(placed))
        return
    choices = free & ((1 << SIZE) - 1) << SIZE * files[0]
    while choices:
        lowest = choices & -choices
        choices ^= lowest
        square = BOARD[lowest.bit_length() - 1]
        yield from _extend((*placed, square), files[1:], free & ~_REACH[square])


@cache
def _formations() -> list[tuple[frozenset[Square], Squares]]:
    return [(frozenset(formation), formation) for formation in completions()]


@lru_cache(maxsize=256)  # the referee asks, and soon afterwards the hints do
def all_completions(opening: Squares) -> tuple[Squares, ...]:
    """What `completions` gives, picked from all formations: quicker, when it is asked often."""
    placed = frozenset(opening)
    found = [formation for squares, formation in _formations() if placed <= squares]
    return tuple(found) if len(placed) == len(opening) else ()


def best_total(opening: Iterable[Square] = ()) -> float | None:
    """The highest total of a formation that contains `opening`; None if there is none."""
    return max(map(total, all_completions(tuple(opening))), default=None)


def ranked(opening: Iterable[Square]) -> list[Squares]:
    """The completions, best first. Equal totals stay in the order of their squares."""
    return sorted(completions(opening), key=lambda formation: -round(total(formation), 6))
