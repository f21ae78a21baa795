"""Listing a puzzle's tilings, so that the first comes soon.

With many pieces, the complete search can get lost under one bad early choice, and the order of the
squares and pieces decides whether it does. So ever wider beam searches take turns with it. The
turns are measured in work and not in time, so that every run gives the same tilings.
"""

from collections.abc import Iterator
from itertools import chain, product

from riflemen.cover.matrix import OnProgress
from riflemen.cover.search import digest
from riflemen.tiling.areas import area_obstacle
from riflemen.tiling.placements import Placements, Tiling
from riflemen.tiling.problem import complete_search
from riflemen.tiling.shape import turns_by_width
from riflemen.tiling.symmetry import Symmetry

MANY_PIECES = 20  # with more, the beam search goes first
EFFORTS = (30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)  # of the beam search
SET_UP_EFFORT = 4  # about what setting up the complete search costs, for each placement
EFFORT_OF_A_ROUND = 3000  # what the beam does in the time of one round of the complete search


def tilings(
    placements: Placements,
    progress: OnProgress | None = None,
    *,
    distinct: bool = False,
    fast: bool = True,
) -> Iterator[Tiling]:
    """Each tiling once, or one of each family. A family comes as soon as a member is found."""
    if area_obstacle(placements.puzzle):
        return
    symmetry = Symmetry(placements)
    rounds = complete_search(placements, symmetry, progress, fast=fast)
    if fast and placements.stock.most_pieces() > MANY_PIECES:
        found = _beams_first(placements, rounds, progress)
    else:
        found = chain.from_iterable(rounds)
    seen: set[bytes] = set()
    for tiling in found:
        family = symmetry.family(tiling)
        if (key := digest(min(family))) not in seen:
            seen.add(key)
            yield from family[:1] if distinct else family


def _beams_first(
    placements: Placements, rounds: Iterator[list[Tiling]], progress: OnProgress | None
) -> Iterator[Tiling]:
    """Some tilings come twice. Once the complete search has found one, it goes on alone."""
    from riflemen.tiling.fast.beam import Beam

    beams = [Beam(placements, turn) for turn in turns_by_width(placements.empty)[:2]]
    for effort, beam in product(EFFORTS, beams):
        work, found = effort * placements.stock.most_pieces(), False
        for tiling in beam.tilings(effort):
            found = True
            yield tiling
        if work < SET_UP_EFFORT * len(placements.all) and beam.left_out and not found:
            if progress:
                progress(0)
            continue
        for _ in range(1 + work // EFFORT_OF_A_ROUND):
            if (some := next(rounds, None)) is None:
                return
            if some:
                yield from chain(some, chain.from_iterable(rounds))
                return
        if not beam.left_out:  # a wider one would find no more
            break
    yield from chain.from_iterable(rounds)
