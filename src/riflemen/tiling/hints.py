"""Help with a puzzle that is partly laid: one more piece, or the pieces to take back."""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations
from typing import NamedTuple

from riflemen.cover import ExactCover
from riflemen.cover.matrix import OnProgress
from riflemen.errors import InputError
from riflemen.tiling.areas import area_obstacle
from riflemen.tiling.listing import MANY_PIECES, tilings
from riflemen.tiling.model import Layout, Puzzle
from riflemen.tiling.placements import Placements
from riflemen.tiling.problem import as_problem
from riflemen.tiling.shape import Shape
from riflemen.tiling.stock import Stock

SECONDS_TO_ADVISE = 1.0  # for each search that only tells why there is no solution


class Hint(NamedTuple):
    """With neither a piece to lay nor one to take back, the puzzle is solved or cannot be."""

    is_solvable: bool  # with every placed piece where it is
    lay: tuple[str, Shape] | None = None
    take_back: Sequence[int] = ()  # places in `Puzzle.placed`


def hint(
    puzzle: Puzzle, fixed: Collection[str] = (), progress: OnProgress | None = None, given: int = 0
) -> Hint:
    """The first `given` placed pieces are the puzzle's own: they go back only if they must."""
    if (layout := _first_solution(puzzle, fixed, progress)) is not None:
        # The piece on the first empty square, so that the laid pieces stay together.
        return Hint(True, min(set(layout) - set(puzzle.placed), key=lambda p: p[1], default=None))
    for first in dict.fromkeys([given, 0]):
        movable = range(len(puzzle.placed) - 1, first - 1, -1)  # on a tie, the later pieces go
        if movable and (numbers := _fewest_to_take_back(puzzle, fixed, movable, progress)):
            return Hint(False, take_back=sorted(numbers))
    return Hint(False)


def why_no_solution(puzzle: Puzzle, fixed: Collection[str] = ()) -> str | None:
    """Of a puzzle that has none. None if neither its areas nor a short search shows a cause."""
    bare = puzzle._replace(placed=())
    if puzzle.placed and (is_solvable := _is_solvable(bare, fixed)) is not False:
        detail = f": {area}" if (area := area_obstacle(puzzle)) else ""
        if is_solvable:
            verdict, advice = "are the cause", "which of them to take back"
        else:
            verdict, advice = "lead to no solution", "whether to take some back"
        return f"The placed pieces {verdict}{detail}. --hint tells {advice}."
    if area := area_obstacle(bare):
        return f"There is no solution: {area}."
    if not puzzle.flips and _is_solvable(puzzle._replace(flips=True), fixed):
        return "It has a solution if pieces may be flipped: set flips = true in the puzzle's file."
    return "It has no solution on an empty board either." if puzzle.placed else None


def _is_solvable(puzzle: Puzzle, fixed: Collection[str]) -> bool | None:
    """None if a short search cannot tell."""
    deadline = time.process_time() + SECONDS_TO_ADVISE

    def stop_in_time(_: float) -> None:
        if time.process_time() > deadline:
            raise TimeoutError

    with suppress(TimeoutError, InputError):  # it may pass the limit of placements
        return _first_solution(puzzle, fixed, stop_in_time) is not None
    return None


def _first_solution(
    puzzle: Puzzle, fixed: Collection[str], progress: OnProgress | None
) -> Layout | None:
    placements = Placements(puzzle, fixed)
    return next(map(placements.layout, tilings(placements, progress)), None)


def _fewest_to_take_back(
    puzzle: Puzzle, fixed: Collection[str], movable: Sequence[int], progress: OnProgress | None
) -> Collection[int]:
    """None of them, if it would not help to take back all."""
    if area_obstacle(puzzle.without(movable)):
        return ()
    in_hand = Stock(puzzle, fixed).most_pieces()
    for size in range(1, len(movable) + 1):
        sets: Iterable[Collection[int]] = combinations(movable, size)
        if in_hand + size <= MANY_PIECES:  # or else only the beam search would find a solution
            likely = next(_likely_sets(puzzle, movable, size, progress), None)
            sets = [] if likely is None else chain([likely], sets)
        for numbers in sets:
            rest = puzzle.without(numbers)
            if not area_obstacle(rest) and _first_solution(rest, fixed, progress) is not None:
                return numbers
    return ()


def _likely_sets(
    puzzle: Puzzle, movable: Sequence[int], size: int, progress: OnProgress | None
) -> Iterator[list[int]]:
    """Sets of at most that size to take back. One search is far quicker than one for each set.

    Each movable piece is one more item, covered by an option that keeps it or by one that takes it
    back. The search misses no set, but it knows neither fixed pieces nor identical pieces' names.
    """
    placements = Placements(puzzle.without(movable))
    bare = as_problem(placements)
    numbers = {placement.squares: number for number, placement in enumerate(placements.all)}
    options: dict[object, Sequence[object]] = dict(bare.options.items())
    for n in movable:
        options["back", n] = [n, "taken back"]
        if (squares := puzzle.placed[n][1]) in numbers:
            options["keep", n] = [n, *bare.options[numbers[squares]]]
    primary: list[object] = [*movable, *bare.items]
    counts: dict[object, tuple[int, int]] = dict(bare.primary.items())
    problem = ExactCover(options, primary, {"taken back": size}, counts=counts)
    for solution in problem.solutions(progress=progress):
        yield [n for n in movable if ("back", n) in solution]
