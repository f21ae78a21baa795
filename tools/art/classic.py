"""The classic game's pictures. Basin.java and Panel.java place things on the same grid."""

import random

from art.shapes import (
    BLUE,
    INK,
    MUTED,
    OOZE,
    ORANGE,
    PAPER,
    at,
    blast,
    box,
    early,
    placed,
    puddle,
    sky,
    svg,
    text,
    ufo,
)
from riflemen.game import Square
from riflemen.game.search import ranked
from riflemen.game.square import BOARD, FILES, SIZE

LEFT, TOP, CELL = 150, 56, 116
SIDE = SIZE * CELL
PANEL = 1160

SEEP = f"""<radialGradient id="seep" gradientUnits="userSpaceOnUse"
  cx="{LEFT}" cy="{TOP + SIDE}" r="620">
  <stop stop-color="#f6c2ff"/><stop offset=".4" stop-color="{OOZE}"/>
  <stop offset="1" stop-color="#2c2018"/></radialGradient>"""


def centre(square: Square) -> tuple[float, float]:
    return LEFT + (square.file + 0.5) * CELL, TOP + (SIZE - square.rank - 0.5) * CELL


def shade() -> str:
    return box(-CELL / 2 + 4, -CELL / 2 + 4, CELL - 8, CELL - 8, INK, 'rx="9" opacity=".58"')


def plot(square: Square) -> str:
    """One square's crops, around its centre."""
    chance = random.Random(str(square))
    wheat = (square.file + square.rank) % 2
    soil, row, leaf = (
        ("#c9b65a", "#a8923f", "#f3e597") if wheat else ("#86b255", "#628f3e", "#c3e58a")
    )
    parts = [box(-54, -54, 108, 108, soil, 'rx="9"')]
    for y in (14, 30, 46):
        parts.append(f'<path d="M-46 {y}h92" stroke="{row}" stroke-width="5"/>')
        for x in range(-39, 40, 13):
            tall = chance.uniform(7, 11)
            sprout = f"M{x + chance.uniform(-2, 2):.1f} {y}m-4-7l4 7 4-7m-4 7v{-tall:.1f}"
            parts.append(f'<path d="{sprout}" stroke="{leaf}" stroke-width="2.2" fill="none"/>')
    return "".join(parts)


def basin(*, labels: bool = True) -> str:
    parts = [
        SEEP,
        box(LEFT - 20, TOP - 20, SIDE + 40, SIDE + 40, "#5d4430", 'rx="26"'),
        box(LEFT - 6, TOP - 6, SIDE + 12, SIDE + 12, "url(#seep)", 'rx="14"'),
        *(at(*centre(square), plot(square)) for square in BOARD),
        f'<circle cx="{LEFT + 40}" cy="{TOP + SIDE - 40}" r="430" fill="url(#glow)" opacity=".6"/>',
    ]
    for index in range(SIZE) if labels else ():
        x, y = centre(Square(index, index))
        parts.append(text(x, TOP + SIDE + 58, FILES[index], 44, PAPER, "middle"))
        parts.append(text(LEFT - 58, y - 24, str(index + 1), 44, PAPER, "middle"))
    return "".join(parts)


def values() -> str:
    """They lie above the shades and the strings, and their outline suits a free square too."""
    figures = "".join(
        text(x - LEFT, y - TOP - 26, f"{square.safe_value:.2f}", 36, PAPER, "middle")
        for square in BOARD
        for x, y in [centre(square)]
    )
    return f'<g stroke="{INK}" stroke-width="8">{figures}</g>{figures}'


def background() -> str:
    card = 'rx="16" stroke="#39406e" stroke-width="2"'
    parts = [sky(), basin(), text(PANEL, 74, "EIGHT", 86, ORANGE)]
    parts.append(text(PANEL + 700, 74, "RIFLEMEN", 86, PAPER, "end"))
    parts.append(
        text(PANEL + 350, 148, "Stay as far from the leak as you can", 36, MUTED, "middle")
    )
    for slot in range(SIZE):
        parts.append(box(PANEL + slot // 4 * 356, 190 + slot % 4 * 84, 344, 74, "#171a33", card))
    parts.append(box(PANEL, 540, 700, 156, "#171a33", card))
    parts.append(text(PANEL + 28, 578, "TOTAL", 36, MUTED))
    parts.append(box(PANEL, 712, 700, 310, "#171a33", card))
    crop = plot(Square(0, 0))
    legend = (
        (early(), "Arrived first, will not move"),
        (placed(), "Placed by you"),
        (crop, "Squares still free"),
        (crop + shade(), "Under a string"),
    )
    for index, (picture, words) in enumerate(legend):
        y = 762 + index * 70
        parts += [at(PANEL + 56, y, picture, 0.54), text(PANEL + 108, y, words, 36, MUTED)]
    return "".join(parts)


def wordmark() -> str:
    return text(0, -78, "EIGHT", 190, ORANGE, "middle") + text(
        0, 82, "RIFLEMEN", 150, PAPER, "middle"
    )


def logo() -> str:
    card = box(
        -500, -250, 1000, 500, INK, f'rx="48" opacity=".92" stroke="{BLUE}" stroke-width="6"'
    )
    return card + at(0, 0, wordmark()) + at(-385, -80, early(), 1.45) + at(385, -80, placed(), 1.45)


def cover() -> str:
    formation = ranked(())[0]
    opening = formation[1::3]
    strings, men = [], []
    for square in formation:
        colour, man = (ORANGE, early()) if square in opening else (BLUE, placed())
        star = "M-999 0H999M0-999V999M-999-999L999 999M-999 999L999-999"
        strings.append(
            at(*centre(square), f'<path d="{star}" stroke="{colour}" stroke-width="3"/>')
        )
        men.append(at(*centre(square), man, 1.25, 8))
    field = (
        f'<clipPath id="rim">{box(LEFT, TOP, SIDE, SIDE, "#000")}</clipPath>{basin(labels=False)}'
        + box(LEFT, TOP, SIDE, SIDE, INK, 'opacity=".3"')
        + f'<g clip-path="url(#rim)" opacity=".8">{"".join(strings)}</g>{"".join(men)}'
        + at(LEFT + 70, TOP + SIDE - 40, puddle(), 1.7)
        + at(LEFT + 40, TOP + SIDE - 70, ufo(), 1.6)
    )
    tagline = text(0, 230, "Eight strings. One leaking UFO.", 52, MUTED, "middle")
    return sky() + at(770, 150, field, 0.87, -7) + at(470, 420, wordmark() + tagline)


def assets() -> dict[str, str]:
    sprites = (
        (placed, CELL, CELL),
        (early, CELL, CELL),
        (shade, CELL, CELL),
        (ufo, 180, 130),
        (puddle, 280, 180),
        (blast, 230, 230),
        (logo, 1010, 510),
    )
    return {
        **{f"{draw.__name__}.png": svg(w, h, draw(), centred=True) for draw, w, h in sprites},
        "values.png": svg(SIDE, SIDE, values()),
        "background.jpg": svg(1920, 1080, background()),
    }
