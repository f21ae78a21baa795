"""One run on one puzzle. What it has found can be read at any time, after Ctrl-C too."""

from collections.abc import Collection, Iterable

from riflemen.cover.matrix import OnProgress
from riflemen.tiling.brute_force import BruteForce
from riflemen.tiling.placements import Placements, Tiling
from riflemen.tiling.puzzle import Puzzle
from riflemen.tiling.search import Search
from riflemen.tiling.shape import Shape

METHODS = ("fast", "dancing-links", "brute-force")
MOST_LISTED = 100_000  # a list is kept in memory; a count has no limit


class Solver:
    def __init__(
        self, puzzle: Puzzle, fixed: Collection[str] = (), method: str = "fast", *, distinct: bool
    ) -> None:
        self._placements = Placements(puzzle, fixed)
        self._fast, self._distinct = method == "fast", distinct
        by_force = method == "brute-force"
        self.brute_force = BruteForce(self._placements, distinct=distinct) if by_force else None
        self.count = 0
        self.tilings: list[Tiling] = []
        self.complete = False

    def run(self, limit: int | None, progress: OnProgress | None, *, listing: bool) -> None:
        if listing:
            limit = min(limit or MOST_LISTED, MOST_LISTED)
        for more in self._advance(progress, listing):
            self.count += more
            if limit and self.count >= limit:
                self.count = limit
                return
        self.complete = True

    def _advance(self, progress: OnProgress | None, listing: bool) -> Iterable[int]:
        if self.brute_force:
            return map(self._keep, self.brute_force.tilings(progress))
        search = Search(self._placements, distinct=self._distinct)
        if listing:
            return map(self._keep, search.tilings(fast=self._fast, progress=progress))
        return search.counts(fast=self._fast, progress=progress)

    def _keep(self, tiling: Tiling) -> int:
        self.tilings.append(tiling)
        return 1

    def named(self, tiling: Tiling) -> dict[str, Shape]:
        """Each piece's squares on the board."""
        pieces = self._placements.name_pieces(tiling)
        assert pieces
        return pieces
