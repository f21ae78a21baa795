"""A puzzle as a problem in Knuth's format."""

from dataclasses import replace
from itertools import count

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
    taken = {*squares, *stock.quota_names}
    spare = (name for number in count(1) if (name := f"p{number}") not in taken)
    pieces = []
    for name in stock.quota_names:
        is_usable = len(name.encode()) <= MAX_NAME and {*name}.isdisjoint(" :|")
        pieces.append(name if is_usable and name not in squares else next(spare))
    for kind in stock.kinds:
        whole, *narrower = sorted({q for pose in kind.poses for q in stock.quotas_of[pose]})
        if (pieces[whole],) != kind.names:
            comments.append(f"{pieces[whole]} stands for {' or '.join(kind.names)}.")
        comments += [f"{pieces[q]} counts {pieces[whole]} in some of its turns." for q in narrower]
    problem = as_problem(placements, quota_names=pieces)
    return as_dlx(replace(problem, about="\n".join(comments)))
