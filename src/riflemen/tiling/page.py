"""A puzzle and its solutions as one page, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from riflemen.pages import render
from riflemen.tiling.drawing import LAY, SIDE, TAKE_BACK, Area, Drawing, area, uncovered, with_signs
from riflemen.tiling.model import Layout, Puzzle
from riflemen.tiling.shape import BLACK, PLAIN, WHITE, Shape, Square, extent

MAX_DRAWN = 2500
MAX_PIECES = 100_000  # in all of the solutions that are drawn
UNFOLDED, IN_A_FOLD = 24, 100  # solutions
PHONE = 343  # pixels across, for the solutions and a gap after each
_SHADES = {
    BLACK: "dark: b, a black square",
    WHITE: "light: w, a white square",
    PLAIN: "middle: #, a square that goes with either",
}
_ACTIONS = {LAY: "lay this piece", TAKE_BACK: "take this piece back"}


class Move(NamedTuple):
    """What a hint says to do with one piece."""

    action: str
    name: str
    shape: Shape
    copy: str  # the hint's name for it, such as D:3


class _Figure(NamedTuple):
    number: int
    ids: list[int]  # of its areas


def page(
    puzzle: Puzzle,
    headline: str,
    remarks: Iterable[str],
    solutions: Iterable[Layout] = (),
    count: int = 0,
    hint: Sequence[Move] = (),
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
    moved = [drawing.hinted(*move) for move in hint]
    least = drawing.least_pixels(moved)
    return render(
        "tiling/page.html",
        {"extent": extent},
        puzzle=puzzle,
        drawing=drawing,
        headline=headline,
        remarks=remarks,
        board=[drawing.board(), *drawn(puzzle.placed), *opened, *moved],
        key=list(_key(puzzle, hint)),
        shared=[*opened, *drawn(ids)],
        unfolded=figures[:UNFOLDED],
        folds=[list(some) for _, some in folds],
        drawn=len(figures),
        is_cut=count > len(figures),
        side=SIDE,
        pixels=max(least, round(min(36, 200 / (height * width) ** 0.5) * (1 if figures else 1.4))),
        least=least,
        width=width,
        abreast=min(3, max(1, int(PHONE / ((width + 0.2) * least + 6))) if figures else 1),
    )


def _key(puzzle: Puzzle, hint: Sequence[Move]) -> Iterator[tuple[Area, str]]:
    plain = (Square(0, 0, PLAIN),)
    for action in {move.action for move in hint}:
        yield with_signs(area(plain), action, plain), _ACTIONS[action]
    used = {square.colour for shape in (puzzle.board, *puzzle.pieces.values()) for square in shape}
    for colour, meaning in _SHADES.items():
        if colour in used and used != {PLAIN}:
            yield area((Square(0, 0, colour),)), meaning
    if puzzle.placed:
        yield area(plain, striped=True), "striped: already placed"
    if puzzle.open:
        yield uncovered(plain), "left open"
