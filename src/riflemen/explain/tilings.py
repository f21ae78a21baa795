"""A tiling puzzle as a problem. Its items are the squares and the pieces."""

from collections import Counter

from riflemen.cover.queens import letters
from riflemen.explain.problem import DrawnProblem, Tiling, unused_name
from riflemen.tiling.placements import Placements
from riflemen.tiling.problem import as_problem
from riflemen.tiling.shape import PLAIN, Shape, Square


def tiling_problem(placements: Placements) -> DrawnProblem:
    """The square a1 is at the top left, and the option F#3 is the third way to lay piece F."""
    puzzle = placements.puzzle
    pieces = _pieces(placements, set(map(_square_name, puzzle.board)))
    problem = as_problem(placements, _square_name, list(pieces))
    options, ways = {}, Counter[object]()
    places: dict[object, int] = {item: place for place, item in enumerate(problem.items)}
    for row in problem.options.values():
        ways[piece := row[0]] += 1
        options[f"{piece}#{ways[piece]}"] = tuple(sorted(row, key=places.__getitem__))
    tiling = Tiling(
        squares=[(_square_name(square), (square,)) for square in puzzle.board],
        labels=[(label, (Square(*spot, PLAIN),)) for label, spot in puzzle.labels.items()],
        pieces=list(pieces.items()),
        placed=list(puzzle.placed),
    )
    return DrawnProblem(problem.items, problem.primary, options, title=puzzle.title, tiling=tiling)


def _square_name(square: Square) -> str:
    return f"{letters(square.column).lower()}{square.row + 1}"


def _pieces(placements: Placements, taken: set[str]) -> dict[str, Shape]:
    """An item for each quota. Pieces of one shape share theirs, as A/B."""
    stock, drawn = placements.stock, placements.puzzle.pieces
    pieces: dict[str, Shape] = {}
    for quota in stock.quotas:
        kind = stock.kind_of[min(quota.poses)]
        if len(quota.poses) == len(kind.poses):
            name, shape = "/".join(kind.names), drawn[kind.names[0]]
        else:  # only some of the kind must stay as they are drawn
            name, shape = "/".join(kind.names) + "-fixed", min(quota.poses)
        pieces[unused_name(name, taken | pieces.keys())] = shape
    return pieces
