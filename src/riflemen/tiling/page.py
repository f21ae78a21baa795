"""A puzzle and its tilings as one page, with no script and nothing to fetch."""

import colorsys
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import islice
from pathlib import Path
from string import Template

from riflemen.tiling.puzzle import Puzzle
from riflemen.tiling.shape import BLACK, PLAIN, WHITE, Shape, extent

MAX_DRAWN = 2500
_LIGHTNESS = {BLACK: 0.6, WHITE: 0.88, PLAIN: 0.72}
_UNIT = 10
_BOARD_PIXELS = 190


def page(puzzle: Puzzle, headline: str, solutions: Iterable[Mapping[str, Shape]]) -> str:
    tilings = list(islice(solutions, MAX_DRAWN + 1))
    order = {name: index for index, name in enumerate(puzzle.pieces)}
    # Tilings share most of their placements, so each is drawn once and then referred to.
    ids: dict[tuple[str, Shape], int] = {}
    figures = []
    for number, tiling in enumerate(tilings[:MAX_DRAWN], 1):
        uses = (f'<use href="#p{ids.setdefault(piece, len(ids))}"/>' for piece in tiling.items())
        picture = _svg(puzzle.board, "".join(uses), f"Solution {number}", _BOARD_PIXELS)
        figures.append(f"<figure>{picture}<figcaption>{number}</figcaption></figure>")
    definitions = (
        f'<g id="p{n}">{_piece(s, name, order[name])}</g>' for (name, s), n in ids.items()
    )
    pieces = (
        _svg(shape, _piece(shape, name, order[name]), f"Piece {name}")
        for name, shape in puzzle.pieces.items()
    )
    cut = f" The first {MAX_DRAWN} are drawn." if len(tilings) > MAX_DRAWN else ""
    return Template(Path(__file__).with_suffix(".html").read_text("utf-8")).substitute(
        title=escape(puzzle.title),
        headline=escape(f"{headline}.{cut}"),
        rule="turned and flipped" if puzzle.flips else "turned, but not flipped",
        board=_svg(puzzle.board, _piece(puzzle.board, "", None), "The board", _BOARD_PIXELS),
        pieces="\n".join(pieces),
        definitions="\n".join(definitions),
        figures="\n".join(figures),
    )


def _svg(shape: Shape, content: str, label: str, pixels: int = 0) -> str:
    """About `pixels` a side, or else 24 a square."""
    height, width = extent(shape)
    scale = min(40, max(12, pixels / (height * width) ** 0.5)) if pixels else 24
    box = f"-1 -1 {width * _UNIT + 2} {height * _UNIT + 2}"
    size = f'width="{(width + 0.2) * scale:.0f}" height="{(height + 0.2) * scale:.0f}"'
    return f'<svg viewBox="{box}" {size} role="img" aria-label="{escape(label)}">{content}</svg>'


def _piece(shape: Shape, name: str, index: int | None) -> str:
    parts = []
    for colour, lightness in _LIGHTNESS.items():
        corners = [f"M{c * _UNIT} {r * _UNIT}" for r, c, own in shape if own == colour]
        if corners:
            # Steps of the golden ratio keep any number of hues apart.
            hue, saturation = (0, 0) if index is None else (index * 0.618 % 1, 0.55)
            fill = bytes(int(255 * v) for v in colorsys.hls_to_rgb(hue, lightness, saturation))
            squares = "".join(f"{corner}h{_UNIT}v{_UNIT}h-{_UNIT}z" for corner in corners)
            parts.append(f'<path class="squares" fill="#{fill.hex()}" d="{squares}"/>')
    parts.append(f'<path class="edge" d="{"".join(_edges(shape))}"/>')
    if name:
        light = [square for square in shape if square.colour != BLACK] or shape
        row, column, _ = light[len(light) // 2]
        place = f'x="{(column + 0.5) * _UNIT:g}" y="{(row + 0.5) * _UNIT:g}"'
        size = min(6, 1.4 * _UNIT / len(name))
        parts.append(f'<text {place} font-size="{size:.1f}">{escape(name)}</text>')
    return "".join(parts)


def _edges(shape: Shape) -> Iterator[str]:
    inside = {square[:2] for square in shape}
    for row, column, _ in shape:
        for side, step in enumerate((-1, 1)):
            if (row + step, column) not in inside:
                yield f"M{column * _UNIT} {(row + side) * _UNIT}h{_UNIT}"
            if (row, column + step) not in inside:
                yield f"M{(column + side) * _UNIT} {row * _UNIT}v{_UNIT}"
