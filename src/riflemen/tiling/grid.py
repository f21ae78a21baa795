"""A solution as text. The copies of a piece Y are Y:1, Y:2 and so on."""

from collections.abc import Collection

from riflemen.host.terminal import BOLD, padded, paint, width_of
from riflemen.tiling.model import Layout, Puzzle, Solution
from riflemen.tiling.shape import BLACK, PLAIN, extent

# Backgrounds from the 256-colour palette: a dark and a light shade of each hue.
_SHADES = (
    *((124, 217), (25, 153), (28, 157), (130, 223), (91, 183), (30, 159), (162, 218)),
    *((100, 229), (19, 147), (166, 216), (29, 122), (240, 252), (53, 225), (64, 193)),
)

SEPARATOR = ":"  # between a piece's name and its copy's number


def copies(puzzle: Puzzle, layout: Layout) -> Solution:
    return puzzle.by_copy(layout, SEPARATOR)


def cells(puzzle: Puzzle, layout: Layout) -> list[list[tuple[str, str] | None]]:
    """The piece and colour of each square, row by row, and None where there is no piece."""
    height, width = extent(puzzle.board)
    rows: list[list[tuple[str, str] | None]] = [[None] * width for _ in range(height)]
    for name, shape in copies(puzzle, layout).items():
        for row, column, colour in shape:
            rows[row][column] = name, colour
    return rows


def ruled(puzzle: Puzzle, layout: Layout, starred: Collection[str] = ()) -> str:
    """An open square shows its label in brackets, and an empty one a dot."""
    labels = {puzzle.labels[label]: f"[{label}]" for label in puzzle.open}
    names = sorted(copies(puzzle, layout))
    width = max([4, *(width_of(name) + 3 for name in names), *map(width_of, labels.values())])
    shades = {name: _SHADES[index % len(_SHADES)] for index, name in enumerate(names)}
    board = {square[:2]: square.colour for square in puzzle.board}

    def text(row: int, column: int, cell: tuple[str, str] | None) -> str:
        words = style = ""
        if cell:
            name, colour = cell
            dark, light = shades[name]
            style = f"38;5;231;48;5;{dark}" if colour == BLACK else f"38;5;16;48;5;{light}"
            words = ("*" if name in starred else " ") + name + _suffix(colour)
        elif label := labels.get((row, column)):
            words, style = " " * ((width - width_of(label)) // 2) + label, BOLD
        elif (row, column) in board:
            words = " ." + _suffix(board[row, column])
        return paint(padded(words, width), style)

    rows = cells(puzzle, layout)
    rule = "+" + ("-" * width + "+") * len(rows[0])
    lines = ("|".join(text(r, *cell) for cell in enumerate(row)) for r, row in enumerate(rows))
    return rule + "".join(f"\n|{line}|\n{rule}" for line in lines)


def _suffix(colour: str) -> str:
    return "" if colour == PLAIN else colour
