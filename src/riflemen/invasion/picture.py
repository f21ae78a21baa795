"""The part of the field that decided a game, for a terminal."""

from collections.abc import Mapping

from riflemen.host.terminal import BOLD, CYAN, DIM, GREEN, RED, YELLOW, paint
from riflemen.invasion.field import Field
from riflemen.invasion.fire import between
from riflemen.invasion.referee import Outcome, Referee
from riflemen.invasion.rules import FREE, POST, RIFLEMAN, ROCK, UFO, Square
from riflemen.kit.results import Result

_MARGIN = 3  # squares around a fault
_MOST_SPACED = 36  # columns that fit a terminal with a space between them
_PLACED = "O"
_KEY = {
    "X": ("at fault", RED),
    "*": ("line of fire", RED),
    _PLACED: ("placed", CYAN),
    RIFLEMAN: ("early", YELLOW),
    POST: ("post", GREEN),
    ROCK: ("rock", ""),
    UFO: ("UFO", BOLD),
    FREE: ("", DIM),
}


def picture(result: Result[Referee]) -> list[str]:
    """All of an accepted answer, what is around a fault, or nothing if no order was read."""
    field, outcome = result.details.field, result.details.outcome
    assert outcome
    if result.won:
        return _draw(field, _marks(field, outcome), range(field.width), range(field.height))
    if not outcome.at_fault:
        return []
    xs, ys = zip(*outcome.at_fault, strict=True)
    lines = _draw(
        field, _marks(field, outcome), _around(xs, field.width), _around(ys, field.height)
    )
    return lines if outcome.bad_order is None else [*_bad_order(outcome), "", *lines]


def _around(places: tuple[int, ...], size: int) -> range:
    """A square off the field is seen from the nearest edge."""
    low, high = (min(max(place, 0), size - 1) for place in (min(places), max(places)))
    return range(max(0, low - _MARGIN), min(size, high + _MARGIN + 1))


def _marks(field: Field, outcome: Outcome) -> dict[Square, str]:
    carried_out = outcome.orders[: outcome.bad_order]
    marks = {order.square: POST if order.kind == POST else _PLACED for order in carried_out}
    if len(outcome.at_fault) == 2:
        marks |= dict.fromkeys(between(*outcome.at_fault), "*")
    return marks | dict.fromkeys(outcome.at_fault, "X")


def _bad_order(outcome: Outcome) -> list[str]:
    index = outcome.bad_order or 0
    before = "".join(f"{order};" for order in outcome.orders[max(0, index - 3) : index])
    before = ("..." if index > 3 else "") + before
    after = "".join(f";{order}" for order in outcome.orders[index + 1 : index + 3])
    after += "..." if index + 3 < len(outcome.orders) else ""
    bad = str(outcome.orders[index])
    return [before + paint(bad, RED) + after, " " * len(before) + paint("^" * len(bad), RED)]


def _draw(field: Field, marks: Mapping[Square, str], xs: range, ys: range) -> list[str]:
    gap = " " if len(xs) <= _MOST_SPACED else ""
    rows = [[marks.get(Square(x, y), field.rows[y][x]) for x in xs] for y in ys]
    labels = [f"{x:2}" for x in xs]
    digits = (gap.join(label[place] for label in labels) for place in (0, 1))
    lines = [paint(f"   {row}", DIM) for row in digits if row.strip()]
    for y, row in zip(ys, rows, strict=True):
        lines.append(paint(f"{y:2} ", DIM) + gap.join(paint(mark, _KEY[mark][1]) for mark in row))
    shown = set().union(*rows)
    key = [f"{mark} {name}" for mark, (name, _) in _KEY.items() if name and mark in shown]
    return [*lines, paint("   ".join(key), DIM)] if key else lines
