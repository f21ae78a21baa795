"""A puzzle and its solutions as one page, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from riflemen.pages import render
from riflemen.tiling.drawing import SIDE, Area, Drawing, area, uncovered
from riflemen.tiling.model import Layout, Puzzle
from riflemen.tiling.shape import BLACK, PLAIN, WHITE, Shape, Square, extent

MAX_DRAWN = 2500
MAX_PIECES = 100_000  # in all of the solutions that are drawn
UNFOLDED, IN_A_FOLD = 24, 100  # solutions
PHONE = 374  # pixels across, for the solutions and a gap after each
_SHADES = {
    BLACK: "dark: b, a black square",
    WHITE: "light: w, a white square",
    PLAIN: "middle: #, a square that goes with either",
}


class _Figure(NamedTuple):
    number: int
    ids: list[int]  # of its areas


def page(
    puzzle: Puzzle, headline: str, solutions: Iterable[Layout], count: int = 0, hint: Layout = ()
) -> str:
    """`count` is the total, if `solutions` has only the first. `hint` is drawn on the board."""
    drawing, placed = Drawing(puzzle), set(puzzle.placed)
    opened = [drawing.open_square(label) for label in puzzle.open]
    # Solutions share most of their placements, so each is drawn once and then referred to.
    ids: dict[tuple[str, Shape], int] = {}
    figures, pieces = [], 0
    for number, layout in enumerate(solutions, 1):
        pieces += len(layout)
        if number > MAX_DRAWN or pieces > MAX_PIECES:
            count = max(count, number)
            break
        own = [ids.setdefault(piece, len(opened) + len(ids)) for piece in layout]
        figures.append(_Figure(number, [*own, *range(len(opened))]))

    def drawn(layout: Iterable[tuple[str, Shape]]) -> list[Area]:
        return [drawing.piece(*piece, striped=piece in placed) for piece in layout]

    folds = groupby(figures[UNFOLDED:], lambda figure: (figure.number - 1) // IN_A_FOLD)
    height, width = extent(puzzle.board)
    least = drawing.least_pixels()
    return render(
        "tiling/page.html",
        {"extent": extent},
        puzzle=puzzle,
        drawing=drawing,
        headline=headline,
        board=[drawing.board(), *drawn(puzzle.placed + hint), *opened],
        key=list(_key(puzzle)),
        shared=[*opened, *drawn(ids)],
        unfolded=figures[:UNFOLDED],
        folds=[list(some) for _, some in folds],
        drawn=len(figures),
        is_cut=count > len(figures),
        side=SIDE,
        pixels=round(min(36, max(least, 200 / (height * width) ** 0.5))),
        least=least * 5 // 6,  # for the narrowest phones
        width=width,
        abreast=min(3, max(1, int(PHONE / ((width + 0.2) * least + 8)))),
    )


def _key(puzzle: Puzzle) -> Iterator[tuple[Area, str]]:
    used = {square.colour for shape in (puzzle.board, *puzzle.pieces.values()) for square in shape}
    for colour, meaning in _SHADES.items():
        if colour in used and used != {PLAIN}:
            yield area((Square(0, 0, colour),)), meaning
    plain = (Square(0, 0, PLAIN),)
    if puzzle.placed:
        yield area(plain, striped=True), "striped: already placed"
    if puzzle.open:
        yield uncovered(plain), "left open"
