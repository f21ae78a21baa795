"""Tilings as exact cover: an item for each square and each kind, an option for each placement."""

from collections.abc import Iterable, Iterator
from functools import cache

from riflemen.cover import ExactCover
from riflemen.cover.matrix import OnProgress
from riflemen.tiling.placements import Placements, Tiling
from riflemen.tiling.symmetry import Symmetry

Item = tuple[int, int] | int  # a square's row and column, or a kind's number


def as_cover(placements: Placements, without: Iterable[int] = ()) -> ExactCover[int, Item]:
    place_of = cache(lambda square: square[:2])  # so that options share their items
    options: dict[int, list[Item]] = {
        number: [kind, *map(place_of, squares)]
        for number, (kind, _, squares) in enumerate(placements.all)
    }
    for number in without:
        del options[number]
    # n identical pieces are one item, used at most n times. The areas make that exactly n.
    copies = {number: len(kind.names) for number, kind in enumerate(placements.kinds)}
    shared: dict[Item, int] = {kind: n for kind, n in copies.items() if n > 1}
    squares: list[Item] = [square[:2] for square in placements.puzzle.board]
    return ExactCover(options, [*squares, *(k for k in copies if k not in shared)], shared)


class Search:
    """With `distinct`, one tiling stands for its whole family."""

    def __init__(self, placements: Placements, *, distinct: bool) -> None:
        self._placements, self._distinct = placements, distinct
        self._symmetry = Symmetry(placements)
        self._skipped = self._symmetry.redundant()

    def tilings(self, *, fast: bool, progress: OnProgress | None = None) -> Iterator[Tiling]:
        """Each tiling once. It remembers them all, so that each comes as soon as it is met."""
        seen: set[Tiling] = set()
        for tiling in self._met(fast, progress):
            if tiling not in seen:
                family = self._symmetry.family(tiling)
                seen.update(family)
                yield from family[:1] if self._distinct else family

    def counts(self, *, fast: bool, progress: OnProgress | None = None) -> Iterator[int]:
        """Numbers that add up to the count. It remembers nothing: a family counts at its lowest."""
        for tiling in self._met(fast, progress):
            if not (self._distinct or self._skipped):
                yield 1
                continue
            family = self._symmetry.family(tiling)
            if tiling == min(filter(self._skipped.isdisjoint, family)):
                yield 1 if self._distinct else len(family)

    def _met(self, fast: bool, progress: OnProgress | None) -> Iterator[Tiling]:
        problem = as_cover(self._placements, self._skipped)
        for solution in problem.solutions(fast=fast, progress=progress):
            # The items cannot say that one of several identical pieces is fixed.
            if not self._placements.fixed or self._placements.name_pieces(solution):
                yield tuple(sorted(solution))
