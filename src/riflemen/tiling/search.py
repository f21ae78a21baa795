"""Tilings as exact cover: an item for each square and quota, and an option for each placement."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import accumulate, chain, product

from riflemen.cover import ExactCover
from riflemen.cover.matrix import OnProgress
from riflemen.tiling.placements import Placements, Tiling
from riflemen.tiling.race import race
from riflemen.tiling.shape import Spot, views
from riflemen.tiling.symmetry import Symmetry

Item = Spot | int  # a square, or a quota's number

MANY_PIECES = 20  # with more, the complete search can get lost under one bad early choice
EFFORTS = (30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)  # of the beam search
HEAD_START = 4  # the effort, for each placement, that is about what setting up that search costs
EFFORT_OF_A_ROUND = 3000  # what the beam does in the time of one round of the complete search


def as_cover(placements: Placements, without: Iterable[int] = ()) -> ExactCover[int, Item]:
    spot_of = cache(lambda square: square[:2])  # so that options share their items
    options: dict[int, list[Item]] = {
        number: [*placement.quotas, *map(spot_of, placement.squares)]
        for number, placement in enumerate(placements.all)
    }
    for number in without:
        del options[number]
    quotas = enumerate(placements.stock.quotas)
    counts: dict[Item, tuple[int, int]] = {n: (q.fewest, q.most) for n, q in quotas}
    return ExactCover(options, [*map(spot_of, placements.empty), *counts], counts=counts)


class Search:
    """It chooses the way to a tiling or a count. With `distinct`, one stands for its family."""

    def __init__(self, placements: Placements, *, distinct: bool, fast: bool = True) -> None:
        self._placements, self._distinct, self._fast = placements, distinct, fast
        self._symmetry = Symmetry(placements)

    def tilings(self, progress: OnProgress | None = None) -> Iterator[Tiling]:
        """Each tiling once. It remembers the families, so that each comes as soon as it is met."""
        from hashlib import blake2b  # a count need not wait for it

        seen: set[bytes] = set()
        for tiling in self._met_soon(progress):
            family = self._symmetry.family(tiling)
            digest = blake2b(repr(min(family)).encode(), digest_size=16).digest()
            if digest not in seen:
                seen.add(digest)
                yield from family[:1] if self._distinct else family

    def totals(self, progress: OnProgress | None = None, *, sweep: bool = True) -> Iterator[int]:
        """Numbers that rise to the count."""
        is_even = not self._distinct or self._symmetry.is_a_group()
        if not (sweep and self._fast and is_even and self._placements.empty):
            return self._searched(progress)
        from riflemen.tiling.counting import swept  # it needs NumPy

        furthest = 0.0

        def report(share: float) -> None:
            nonlocal furthest
            furthest = max(furthest, share)
            if progress:
                progress(furthest)

        by_sweep = swept(self._placements, self._symmetry, report, distinct=self._distinct)
        return race(by_sweep, self._searched(report), self._placements.stock.bits())

    def _searched(self, progress: OnProgress | None) -> Iterator[int]:
        return accumulate(sum(map(self._worth, some)) for some in self._rounds(progress))

    def _worth(self, tiling: Tiling) -> int:
        """Nothing is remembered: a family counts at its lowest member that the search meets."""
        if not (self._distinct or self._skipped):
            return 1
        family = self._symmetry.family(tiling)
        if tiling != min(filter(self._skipped.isdisjoint, family)):
            return 0
        return 1 if self._distinct else len(family)

    @cached_property
    def _skipped(self) -> set[int]:
        return self._symmetry.redundant()

    def _rounds(self, progress: OnProgress | None) -> Iterator[list[Tiling]]:
        cover = as_cover(self._placements, self._skipped)
        for solutions in cover.rounds(fast=self._fast, progress=progress):
            yield [tuple(sorted(solution)) for solution in solutions]

    def _met_soon(self, progress: OnProgress | None) -> Iterator[Tiling]:
        """Some twice. Ever wider beams take turns with the complete search, until that finds one.

        Turns are measured in work and not in time, so that every run gives the same tilings.
        """
        rounds, pieces = self._rounds(progress), self._placements.stock.most_pieces()
        if self._fast and pieces > MANY_PIECES:
            from riflemen.tiling.beam import Beam

            beams = [Beam(self._placements, turn) for turn in views(self._placements.empty)[:2]]
            for effort, beam in product(EFFORTS, beams):
                work, found = effort * pieces, False
                for tiling in beam.tilings(effort):
                    found = True
                    yield tiling
                if work < HEAD_START * len(self._placements.all) and beam.left_out and not found:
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
