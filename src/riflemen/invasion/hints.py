"""The mistakes that Invasion bots make, each with a test of whether a game fits it."""

import re
from collections.abc import Callable
from functools import partial
from itertools import product

from riflemen.invasion.field import Field
from riflemen.invasion.referee import Order, Referee, judge
from riflemen.invasion.rules import FREE, RIFLEMAN, ROCK
from riflemen.kit.game import KnownMistakes
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import Case, Result

_ORDER = re.compile(r"[RP] \d+ \d+", re.IGNORECASE)


def _is_legal(result: Result[Referee], move: Callable[[int, int], tuple[int, int]]) -> bool:
    """Whether the answer would be legal with every order moved so."""
    orders = result.details.outcome.orders if result.details.outcome else ()
    line = ";".join(str(Order(kind, *move(x, y))) for kind, x, y in orders)
    return bool(line) and judge(result.details.field, line).verdict is Verdict.ACCEPTED


def _mending_shifts(result: Result[Referee]) -> set[tuple[int, int]]:
    """The shifts by one square that make the answer legal.

    Almost any move mends a post on a rock. So a move explains a loss only if the others fail.
    """

    def mends(dx: int, dy: int) -> bool:
        return _is_legal(result, lambda x, y: (x + dx, y + dy))

    return {(dx, dy) for dx, dy in product((-1, 0, 1), repeat=2) if mends(dx, dy)}


def _swaps(result: Result[Referee]) -> bool:
    return _is_legal(result, lambda x, y: (y, x)) and not _mending_shifts(result)


def _counts_from_one(result: Result[Referee]) -> bool:
    return _mending_shifts(result) == {(-1, -1)}


def _forgets_the_early(result: Result[Referee]) -> bool:
    """Whether it takes their squares for free ones, or for rocks."""
    field, lines = result.details.field, result.transcript.lines

    def is_legal_with(mark: str) -> bool:
        without = field._replace(rows=tuple(row.replace(RIFLEMAN, mark) for row in field.rows))
        return judge(without, lines[0]).verdict is Verdict.ACCEPTED

    return bool(lines) and (is_legal_with(FREE) or is_legal_with(ROCK))


def _punctuates(result: Result[Referee]) -> bool:
    lines = result.transcript.lines
    plain = re.sub(r"[,()\[\]'\"]|\.0\b", " ", lines[0]) if lines else ""
    verdicts = (result.ending.verdict, judge(result.details.field, plain).verdict)
    return verdicts[0] is Verdict.MALFORMED and verdicts[1] is not Verdict.MALFORMED


def _debugs(result: Result[Referee]) -> bool:
    transcript = result.transcript
    return (
        result.ending.verdict is Verdict.MALFORMED
        and not _punctuates(result)
        and not _ORDER.match(transcript.lines[0].strip())
        and bool(_ORDER.search(transcript.lines[0] + transcript.unread))
    )


def _or_won(fits: Callable[[Result[Referee]], bool], result: Result[Referee]) -> bool:
    """On a small field, a wrong bot's answer may be legal by luck."""
    return result.won or fits(result)


_SUSPECTS: dict[str, Callable[[Result[Referee]], bool]] = {
    "It swaps x and y. x is the column and y the row, so a square is rows[y][x].": _swaps,
    "It counts from 1. The top left square is (0, 0).": _counts_from_one,
    "It forgets the early riflemen. Each R in the input has lines of fire too.": _forgets_the_early,
    'It prints more than letters and whole numbers. Orders look like "R 4 0;P 4 1".': _punctuates,
    "It prints debug text on stdout. Send that to stderr.": _debugs,
}
KNOWN_MISTAKES = KnownMistakes(
    lambda result: result,
    [(hint, partial(_or_won, fits)) for hint, fits in _SUSPECTS.items()],
    how_to_read="Read W H K, then H lines, then answer.",
    example=Case("", Field(5, 3, 1, ("U....", "..#..", ".#..."))),
)
