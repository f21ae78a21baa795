"""Counting a puzzle's tilings, in two ways that take turns until one of them ends.

The sweep suits narrow boards and few kinds of piece, and the complete search suits pieces that
seldom fit. Each is far slower than the other on some puzzles.
"""

import time
from collections.abc import Iterator

from riflemen.cover.matrix import OnProgress
from riflemen.tiling.areas import area_obstacle
from riflemen.tiling.placements import Placements
from riflemen.tiling.problem import complete_search
from riflemen.tiling.symmetry import Symmetry

FEW_CHOICE_BITS = 15  # with more choices of pieces, the states of a sweep seldom merge
MANY_TILINGS = 50_000  # once the search has found so many, the sweep is preferred
SECONDS_ALONE = 0.5  # for the preferred way; most counts end in them
TIME_RATIO = 4  # from then on: the preferred way's time, to the other's


def totals(
    placements: Placements,
    progress: OnProgress | None = None,
    *,
    distinct: bool = False,
    fast: bool = True,
    sweep: bool = True,
) -> Iterator[int]:
    """Numbers that rise to the count of the tilings, or of their families.

    The search counts families alone where a symmetry applies to only some tilings, as it may with
    fixed pieces, or with optional pieces that do not flip.
    """
    if area_obstacle(placements.puzzle):
        return iter([0])
    symmetry, furthest = Symmetry(placements), 0.0

    def report(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        if progress:
            progress(furthest)

    by_search = _searched(placements, symmetry, report, distinct=distinct, fast=fast)
    if not (sweep and fast and placements.empty) or (distinct and not symmetry.is_a_group()):
        return by_search
    from riflemen.tiling.fast.sweep_plan import swept  # it needs NumPy

    by_sweep = swept(placements, symmetry, report, distinct=distinct)
    return take_turns(by_sweep, by_search, placements.stock.choice_bits())


def _searched(
    placements: Placements, symmetry: Symmetry, progress: OnProgress, *, distinct: bool, fast: bool
) -> Iterator[int]:
    """Nothing is remembered: a family counts at the lowest of its members that the search finds."""
    total = 0
    for some in complete_search(placements, symmetry, progress, fast=fast):
        if distinct or symmetry.redundant:
            for tiling in some:
                family = symmetry.family(tiling)
                if tiling == min(filter(symmetry.redundant.isdisjoint, family)):
                    total += 1 if distinct else len(family)
        else:
            total += len(some)
        yield total


def take_turns(sweep: Iterator[int], search: Iterator[int], choice_bits: float) -> Iterator[int]:
    """Each gives numbers that rise to the count, and so does this, until either ends."""
    ways, spent, found = (sweep, search), [0.0, 0.0], [0, 0]
    while True:
        preferred = 0 if choice_bits <= FEW_CHOICE_BITS or found[1] > MANY_TILINGS else 1
        other = 1 - preferred
        turn = preferred if spent[preferred] <= SECONDS_ALONE + TIME_RATIO * spent[other] else other
        began = time.process_time()
        if (total := next(ways[turn], None)) is None:
            return
        spent[turn] += time.process_time() - began
        found[turn] = total
        yield max(found)
