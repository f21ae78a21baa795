"""Solving a puzzle: `solutions` and `count` for programs, and a `Solver` for the command."""

from array import array
from collections.abc import Collection, Iterable, Iterator

from riflemen.cover.run import Run
from riflemen.tiling.brute_force import BruteForce
from riflemen.tiling.counting import totals
from riflemen.tiling.listing import tilings
from riflemen.tiling.model import Layout, Puzzle, Solution
from riflemen.tiling.placements import Placements, Tiling

METHODS = ("fast", "dancing-links", "brute-force")
MOST_LISTED = 100_000  # a list is kept in memory; a count has no limit
MOST_VISITED = 1_000_000  # up to this limit a count visits them: a sweep finds none until its end


def solutions(
    puzzle: Puzzle, *, open: Iterable[str] = (), fix: Iterable[str] = (), distinct: bool = False
) -> Iterator[Solution]:
    """Lazily, each solution: the squares of every piece, by its name.

    The squares with the labels in `open` stay uncovered, and the pieces in `fix` stay as they are
    drawn. With `distinct`, one solution stands for all that the board's symmetries make of it.
    """
    placements = _placements(puzzle, open, fix)
    layouts = map(placements.layout, tilings(placements, distinct=distinct))
    return map(puzzle.by_copy, layouts)


def count(
    puzzle: Puzzle, *, open: Iterable[str] = (), fix: Iterable[str] = (), distinct: bool = False
) -> int:
    """How many `solutions` there are, found without visiting each where that is quicker."""
    return max(totals(_placements(puzzle, open, fix), distinct=distinct), default=0)


def _placements(puzzle: Puzzle, labels: Iterable[str], fix: Iterable[str]) -> Placements:
    return Placements(puzzle.opened(_words(labels)), set(map(puzzle.piece_named, _words(fix))))


def _words(words: Iterable[str]) -> Iterable[str]:
    """One string is one word, and a day may be a number."""
    return [words] if isinstance(words, str) else map(str, words)


class Solver(Run):
    """One run on one puzzle. After Ctrl-C, it holds what was found so far."""

    def __init__(
        self, puzzle: Puzzle, fixed: Collection[str] = (), method: str = "fast", *, distinct: bool
    ) -> None:
        super().__init__()
        self.placements = Placements(puzzle, fixed)
        self._distinct, self._fast = distinct, method == "fast"
        by_force = method == "brute-force"
        self.brute_force = BruteForce(self.placements, distinct=distinct) if by_force else None
        self.tilings: list[Collection[int]] = []

    def run(self, limit: int | None = None, *, listing: bool) -> None:
        self.limit = min(limit or MOST_LISTED, MOST_LISTED) if listing else limit
        self.follow(self._totals())

    def headline(self) -> str:
        return f"Found {self.count} {'solution' if self.count == 1 else 'solutions'}"

    def _totals(self) -> Iterator[int]:
        placements, progress, limit = self.placements, self.progress, self.limit
        distinct, fast = self._distinct, self._fast
        if self.brute_force:
            yield from map(self._keep, self.brute_force.tilings(progress))
        elif limit and limit <= MOST_LISTED:
            yield from map(self._keep, tilings(placements, progress, distinct=distinct, fast=fast))
        else:
            sweep = not limit or limit > MOST_VISITED
            yield from totals(placements, progress, distinct=distinct, fast=fast, sweep=sweep)

    def _keep(self, tiling: Tiling) -> int:
        self.tilings.append(array("H" if len(self.placements.all) < 1 << 16 else "I", tiling))
        return len(self.tilings)

    def named(self, tiling: Collection[int]) -> Layout:
        return self.placements.layout(tiling)
