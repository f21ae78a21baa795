"""One run on one puzzle. What it has found can be read at any time, after Ctrl-C too."""

from array import array
from collections.abc import Collection, Iterable

from riflemen.cover.matrix import OnProgress
from riflemen.tiling.brute_force import BruteForce
from riflemen.tiling.model import Puzzle, Solution
from riflemen.tiling.placements import Placements, Tiling
from riflemen.tiling.search import Search

METHODS = ("fast", "dancing-links", "brute-force")
MOST_LISTED = 100_000  # a list is kept in memory; a count has no limit
MOST_VISITED = 1_000_000  # up to this limit a count visits them: a sweep finds none until its end


class Solver:
    def __init__(
        self, puzzle: Puzzle, fixed: Collection[str] = (), method: str = "fast", *, distinct: bool
    ) -> None:
        self._placements = Placements(puzzle, fixed)
        self._search = Search(self._placements, distinct=distinct, fast=method == "fast")
        by_force = method == "brute-force"
        self.brute_force = BruteForce(self._placements, distinct=distinct) if by_force else None
        self.count = 0
        self.tilings: list[Collection[int]] = []
        self.complete = False

    def run(self, limit: int | None, progress: OnProgress | None, *, listing: bool) -> None:
        if listing:
            limit = min(limit or MOST_LISTED, MOST_LISTED)
        totals: Iterable[int]
        if self.brute_force:
            totals = map(self._keep, self.brute_force.tilings(progress))
        elif listing or (limit and limit <= MOST_LISTED):
            totals = map(self._keep, self._search.tilings(progress))
        else:
            totals = self._search.totals(progress, sweep=not limit or limit > MOST_VISITED)
        for total in totals:
            self.count = min(total, limit or total)
            if self.count == limit:
                return
        self.complete = True

    def _keep(self, tiling: Tiling) -> int:
        self.tilings.append(array("H" if len(self._placements.all) < 1 << 16 else "I", tiling))
        return len(self.tilings)

    def named(self, tiling: Collection[int]) -> Solution:
        return self._placements.solution(tiling)
