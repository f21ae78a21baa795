"""An answer on its field, as SVG. One unit is one square."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from riflemen.invasion.field import Field
from riflemen.invasion.referee import judge
from riflemen.invasion.rules import POST, RIFLEMAN, ROCK, UFO, Square

SHADES = 8
_MARKS = {  # each from the centre of its square
    "rock": "m-.5 -.5h1v1h-1z",
    "ufo": "m-.7 0a.7 .45 0 1 0 1.4 0a.7 .45 0 1 0 -1.4 0",
    "early": "m-.36 0a.36 .36 0 1 0 .72 0a.36 .36 0 1 0 -.72 0",
    "rifleman": "m-.48 0a.48 .48 0 1 0 .96 0a.48 .48 0 1 0 -.96 0",
    "post": "m0 -.5l.5 .5l-.5 .5l-.5 -.5z",
    "fault": "m-1.4 0a1.4 1.4 0 1 0 2.8 0a1.4 1.4 0 1 0 -2.8 0",
}


def board(field: Field, line: str, label: str) -> str:
    outcome = judge(field, line)
    orders = outcome.orders[: outcome.bad_order]
    width, height = field.width, field.height
    layers = {
        "rock": field.squares(ROCK),
        "ufo": field.squares(UFO),
        "early": field.squares(RIFLEMAN),
        "post": [order.square for order in orders if order.kind == POST],
        "rifleman": [order.square for order in orders if order.kind == RIFLEMAN],
        "fault": outcome.at_fault,
    }
    marks = "".join(_layer(kind, squares) for kind, squares in layers.items())
    return (
        f'<svg class="board" role="img" aria-label="{label}" viewBox="-.5 -.5 {width} {height}">'
        f"{_safety(field)}{marks}</svg>"
    )


def _layer(kind: str, squares: Iterable[Square]) -> str:
    return f'<path class="{kind}" d="{"".join(f"M{x} {y}{_MARKS[kind]}" for x, y in squares)}"/>'


def _safety(field: Field) -> str:
    """The ground, deeper where a rifleman is worth more."""
    values = field.safe_values()
    most = max(map(max, values)) + 1
    shades: defaultdict[int, str] = defaultdict(str)
    for y, row in enumerate(values):
        x = 0
        for shade, squares in groupby(SHADES * value // most for value in row):
            length = len(list(squares))
            shades[shade] += f"M{x - 0.5} {y - 0.5}h{length}v1h-{length}z"
            x += length
    return "".join(
        f'<path class="safety" opacity="{shade / (SHADES - 1):.2f}" d="{path}"/>'
        for shade, path in shades.items()
    )
