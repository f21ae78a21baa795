"""A tiling as text."""

from collections.abc import Mapping

from riflemen.host.terminal import paint
from riflemen.tiling.shape import BLACK, PLAIN, Shape, extent

# Backgrounds from the 256-colour palette: a dark and a light shade of each hue.
_SHADES = (
    *((124, 217), (25, 153), (28, 157), (130, 223), (91, 183), (30, 159), (162, 218)),
    *((100, 229), (19, 147), (166, 216), (29, 122), (240, 252), (53, 225), (64, 193)),
)


def cells(board: Shape, tiling: Mapping[str, Shape]) -> list[list[tuple[str, str] | None]]:
    """The piece and colour of each square, row by row, and None where the board has none."""
    height, width = extent(board)
    owners = {(r, c): (name, colour) for name, shape in tiling.items() for r, c, colour in shape}
    return [[owners.get((row, column)) for column in range(width)] for row in range(height)]


def ruled(board: Shape, tiling: Mapping[str, Shape]) -> str:
    width = max(map(len, tiling)) + 3
    shades = {name: _SHADES[index % len(_SHADES)] for index, name in enumerate(sorted(tiling))}

    def text(cell: tuple[str, str] | None) -> str:
        if cell is None:
            return " " * width
        name, colour = cell
        dark, light = shades[name]
        style = f"38;5;231;48;5;{dark}" if colour == BLACK else f"38;5;16;48;5;{light}"
        return paint(f" {name}{'' if colour == PLAIN else colour}".ljust(width), style)

    rows = cells(board, tiling)
    rule = "+" + ("-" * width + "+") * len(rows[0])
    return rule + "".join(f"\n|{'|'.join(map(text, row))}|\n{rule}" for row in rows)
