"""A puzzle as exact cover: an item for each square and quota, and an option for each placement."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache

from riflemen.cover.matrix import OnProgress
from riflemen.cover.problem import ONCE, Problem
from riflemen.tiling.placements import Placements, Tiling
from riflemen.tiling.shape import Square
from riflemen.tiling.symmetry import Symmetry


def row_and_column(square: Square) -> str:
    return f"r{square.row}c{square.column}"


def as_problem(
    placements: Placements,
    name_of: Callable[[Square], str] = row_and_column,
    quota_names: Sequence[str] = (),
    *,
    without: Container[int] = (),
) -> Problem[int]:
    """An option's name is its placement's number. The squares come first, in reading order."""
    name_of, quotas = cache(name_of), placements.stock.quotas
    names = quota_names or [f"q{number}" for number in range(len(quotas))]
    primary = dict.fromkeys(map(name_of, placements.empty), ONCE)
    primary |= {name: (q.fewest, q.most) for name, q in zip(names, quotas, strict=True)}
    options = {
        number: (*map(names.__getitem__, placement.quotas), *map(name_of, placement.squares))
        for number, placement in enumerate(placements.all)
        if number not in without
    }
    return Problem(tuple(primary), primary, options)


def complete_search(
    placements: Placements, symmetry: Symmetry, progress: OnProgress | None, *, fast: bool
) -> Iterator[list[Tiling]]:
    """At least one tiling of every family, in a list (often empty) for each moment's work."""
    cover = as_problem(placements, without=symmetry.redundant).cover()
    for solutions in cover.rounds(fast=fast, progress=progress):
        yield [tuple(sorted(solution)) for solution in solutions]
