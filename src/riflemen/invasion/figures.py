"""The boards and numbers of Invasion's statement. The referee judges every answer that is drawn."""

from collections.abc import Mapping

from riflemen.errors import InputError
from riflemen.invasion.field import Field, parse_field
from riflemen.invasion.fire import between
from riflemen.invasion.referee import LIMITS, Outcome, judge
from riflemen.invasion.rules import (
    FREE,
    MAX_POSTS,
    MAX_SIDE,
    POST,
    RIFLEMAN,
    ROCK,
    UFO,
    Square,
    safe_values,
)
from riflemen.kit.edition import Board, Cell, Figures
from riflemen.kit.refereeing import MAX_LINE_BYTES, Verdict

# The rules are shown on one field, with one rifleman and one post.
LESSON = "8 6 1\n........\n........\n......U.\n...#....\n....#...\nU......."
LESSON_ANSWER = "R 4 3;P 4 1"
# The statement says that the example's answer needs its post.
EXAMPLE = "6 4 1\nU.....\n..#...\n......\nR..#.."
EXAMPLE_ANSWER = "R 3 0;R 2 2;R 5 1;P 5 2;R 5 3"

_PIECES = {
    ROCK: Cell("▲", "#565c70", "#d5d8e2", is_piece=True),
    UFO: Cell("UFO", "#d76bff"),
    RIFLEMAN: Cell("■", "#ffb13b", is_piece=True),
}
_ORDERED = {
    RIFLEMAN: Cell("●", "#6cc7ff", is_piece=True),
    POST: Cell("◆", "#96602d", "#ffffff", is_piece=True),
}
_UFO_WORDS = {"en": "UFO", "fr": "ovni"}
_LINES = {(1, 0): "─", (0, 1): "│", (1, 1): "╲", (1, -1): "╱"}  # noqa: RUF001
_FIRE, _ALARM = "#c3e6ff", "#ff8fab"
_NEAR, _FAR = (0xEB, 0xCB, 0xF7), (0xC4, 0xE2, 0x8A)


def figures(language: str) -> Figures:
    try:
        lesson, field = parse_field(LESSON), parse_field(EXAMPLE)
    except InputError as error:
        raise InputError(f"{__file__}: mend LESSON or EXAMPLE, at its {error}") from None
    shown, won = judge(lesson, LESSON_ANSWER), judge(field, EXAMPLE_ANSWER)
    bare = ";".join(str(order) for order in won.orders if order.kind != POST)
    lost = judge(field, bare)
    if {shown.verdict, won.verdict} != {Verdict.ACCEPTED} or len(lost.at_fault) != 2:
        raise InputError(
            f"{__file__}: both answers must be legal, and the example must need its post"
        )

    def board(field: Field, cells: Mapping[Square, Cell]) -> Board:
        pieces = _PIECES | {UFO: _PIECES[UFO]._replace(text=_UFO_WORDS[language])}
        standing = {at: cell for kind, cell in pieces.items() for at in field.squares(kind)}
        return _board(field, standing | dict(cells))

    values = field.safe_values()
    riflemen = [*field.squares(RIFLEMAN), *(o.square for o in won.orders if o.kind == RIFLEMAN)]
    terms = " + ".join(str(values[y][x]) for x, y in riflemen)
    sample = shown.orders[0].square
    nearest = min(lesson.squares(UFO), key=lambda ufo: _value_from(ufo, sample))
    sample_value = str(lesson.safe_values()[sample.y][sample.x])
    return {
        "max-side": str(MAX_SIDE),
        "max-posts": str(MAX_POSTS),
        "max-bytes": str(MAX_LINE_BYTES),
        "limit-ms": str(LIMITS.first_ms),
        "scale": str(_value_from(Square(0, 0), Square(1, 0))),
        "lines": board(lesson, _lines_of_fire(lesson, sample) | _ordered(shown)),
        "values": board(lesson, _values(lesson) | {sample: Cell(sample_value, "#6cc7ff")}),
        "sample": _unbroken(sample),
        "sample-ufo": _unbroken(nearest),
        "sample-value": sample_value,
        "posts": str(field.posts),
        "early": ", ".join(map(_unbroken, field.squares(RIFLEMAN))),
        "won-board": board(field, _values(field) | _worth(field, won)),
        "won-sum": terms,
        "won-score": str(won.score),
        "lost-board": board(field, _clash(lost)),
        "lost-output": bare,
        "lost-first": _unbroken(lost.at_fault[0]),
        "lost-second": _unbroken(lost.at_fault[1]),
        "input": "\n".join(field.text.splitlines()),
        "output": EXAMPLE_ANSWER,
    }


def _unbroken(square: Square) -> str:
    return str(square).replace(" ", "\xa0")


def _value_from(ufo: Square, square: Square) -> int:
    """The square's safe value, if there were no other UFO."""
    rows = [FREE * MAX_SIDE] * MAX_SIDE
    rows[ufo.y] = (FREE * ufo.x + UFO).ljust(MAX_SIDE, FREE)
    return safe_values(rows, [square])[0]


def _ordered(outcome: Outcome) -> dict[Square, Cell]:
    return {order.square: _ORDERED[order.kind] for order in outcome.orders}


def _worth(field: Field, outcome: Outcome) -> dict[Square, Cell]:
    """The pieces, each rifleman with his safe value."""
    values = field.safe_values()
    cells = dict.fromkeys(field.squares(RIFLEMAN), _PIECES[RIFLEMAN]) | _ordered(outcome)
    return {
        at: cell
        if cell == _ORDERED[POST]
        else Cell(f"{cell.text}\xa0{values[at.y][at.x]}", cell.ground, is_bold=True)
        for at, cell in cells.items()
    }


def _values(field: Field) -> dict[Square, Cell]:
    values = field.safe_values()
    highest = max(map(max, values))

    def cell(value: int) -> Cell:
        mixed = (
            near + (far - near) * value // highest for near, far in zip(_NEAR, _FAR, strict=True)
        )
        return Cell(str(value), "#" + bytes(mixed).hex())

    return {at: cell(values[at.y][at.x]) for at in field.squares(FREE)}


def _lines_of_fire(field: Field, rifleman: Square) -> dict[Square, Cell]:
    """The squares on which the referee would not let a second rifleman stand."""
    return {
        at: _line(rifleman, at, _FIRE)
        for at in field.squares(FREE)
        if len(judge(field, f"{LESSON_ANSWER};{RIFLEMAN} {at.x} {at.y}").at_fault) == 2
    }


def _clash(outcome: Outcome) -> dict[Square, Cell]:
    first, second = outcome.at_fault
    line = {at: _line(first, at, _ALARM) for at in between(first, second)}
    blamed = dict.fromkeys(outcome.at_fault, _ORDERED[RIFLEMAN]._replace(ground=_ALARM))
    return _ordered(outcome) | line | blamed


def _line(start: Square, at: Square, ground: str) -> Cell:
    dx, dy = max((at.x - start.x, at.y - start.y), (start.x - at.x, start.y - at.y))
    steps = max(dx, abs(dy))
    return Cell(_LINES.get((dx // steps, dy // steps), "x"), ground, is_piece=True)


def _board(field: Field, cells: Mapping[Square, Cell]) -> Board:
    columns = range(field.width)
    rows = [
        [Cell(str(y), is_label=True), *(cells.get(Square(x, y), Cell()) for x in columns)]
        for y in range(field.height)
    ]
    top = [Cell(text, is_label=True) for text in ("y \\ x", *map(str, columns))]
    return Board([top, *rows], ground="#eef0e4", ink="#20252a")
