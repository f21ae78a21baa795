"""A puzzle as a problem in Knuth's format."""

from dataclasses import replace
from itertools import count, islice

from riflemen.cover.dlx import as_dlx
from riflemen.text import printable
from riflemen.tiling.placements import Placements
from riflemen.tiling.problem import as_problem, row_and_column

MAX_NAME = 8  # bytes; Knuth's own programs read no longer name


def puzzle_as_dlx(placements: Placements) -> str:
    """It has a solution for each of the puzzle's, with no help from the board's symmetry."""
    stock, squares = placements.stock, set(map(row_and_column, placements.empty))
    comments = [
        printable(placements.puzzle.title or "A tiling puzzle"),
        "An item is a square (r0c1 is row 0, column 1) or a piece. An option lays one piece.",
    ]
    if not (squares or stock.quotas):  # the format needs an item
        return f"| {comments[0]}\nsolved\nsolved\n"
    taken = {*squares, *(kind.names[0] for kind in stock.kinds)}
    spare = (word for word in map("p{}".format, count(1)) if word not in taken)
    pieces: list[str] = []
    for kind in stock.kinds:
        name = kind.names[0]
        if len(name.encode()) > MAX_NAME or {*name} & {*":|"} or name in squares:
            name = next(spare)
        if (name,) != kind.names:
            comments.append(f"{name} stands for {' or '.join(kind.names)}.")
        quotas = {quota for pose in kind.poses for quota in stock.quotas_of[pose]}
        narrower = list(islice(spare, len(quotas) - 1))
        comments += [f"{other} counts {name} in some of its turns." for other in narrower]
        pieces += [name, *narrower]
    problem = as_problem(placements, quota_names=pieces)
    return as_dlx(replace(problem, about="\n".join(comments)))
