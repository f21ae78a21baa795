"""A puzzle's solutions and their number, for programs."""

from collections.abc import Iterable, Iterator

from riflemen.tiling.model import Puzzle, Solution
from riflemen.tiling.placements import Placements
from riflemen.tiling.search import Search


def solutions(
    puzzle: Puzzle, *, open: Iterable[str] = (), fix: Iterable[str] = (), distinct: bool = False
) -> Iterator[Solution]:
    """Lazily, each solution: the squares of every piece, by its name.

    The squares with the labels in `open` stay uncovered, and the pieces in `fix` stay as they are
    drawn. With `distinct`, one solution stands for all that the board's symmetries make of it.
    """
    placements = _placements(puzzle, open, fix)
    return map(placements.solution, Search(placements, distinct=distinct).tilings())


def count(
    puzzle: Puzzle, *, open: Iterable[str] = (), fix: Iterable[str] = (), distinct: bool = False
) -> int:
    """How many `solutions` there are, found without visiting each where that is quicker."""
    return max(Search(_placements(puzzle, open, fix), distinct=distinct).totals(), default=0)


def _placements(puzzle: Puzzle, labels: Iterable[str], fix: Iterable[str]) -> Placements:
    return Placements(puzzle.opened(_words(labels)), set(map(puzzle.piece_named, _words(fix))))


def _words(words: Iterable[str]) -> Iterable[str]:
    """One string is one word, and a day may be a number."""
    return [words] if isinstance(words, str) else map(str, words)
