"""The referee of one game. The upload's Java gives the same verdicts in the same words."""

import re
from typing import NamedTuple

from riflemen.invasion.field import Field
from riflemen.invasion.fire import first_clash
from riflemen.invasion.rules import FREE, MAX_SIDE, POST, RIFLEMAN, ROCK, UFO, Square, safe_values
from riflemen.kit.refereeing import BaseReferee, Limits, Verdict, quote

LIMITS = Limits(first_ms=2000, next_ms=2000)
FAR = 9999  # stands for every larger number: a bot's may have thousands of digits

_GOOD_ORDERS = re.compile(r"(?:[RrPp] -?[0-9]+ -?[0-9]+ )*")
_USUAL_NUMBERS = {str(n): n for n in range(MAX_SIDE)}
_HOLDS = {ROCK: "a rock", UFO: "a UFO", RIFLEMAN: "an early rifleman"}


class Order(NamedTuple):
    """`kind` is "R" or "P". A number beyond 9999 either way is read as 9999 or -9999."""

    kind: str
    x: int
    y: int

    @property
    def square(self) -> Square:
        return Square(self.x, self.y)

    def __str__(self) -> str:
        return f"{self.kind} {self.x} {self.y}"


class Outcome(NamedTuple):
    """How a game ended.

    `orders` has all the orders of a well-formed line, legal or not. After `illegal`, `at_fault` is
    either the two riflemen of a clash, or the square of `orders[bad_order]`: off the field,
    not free, used before, or the first post too many.
    """

    verdict: Verdict
    message: str
    score: int = 0
    orders: tuple[Order, ...] = ()
    at_fault: tuple[Square, ...] = ()
    bad_order: int | None = None


class Referee(BaseReferee[Outcome]):
    """Judges a bot's one line. The caller runs the bot and keeps the clock."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field

    @property
    def input_text(self) -> str:
        return self.field.text

    @property
    def expected_lines(self) -> int:
        return 1

    def _rule(self, line: str) -> Outcome:
        words = [word for word in line.replace(";", " ").replace("\t", " ").split(" ") if word]
        good = _GOOD_ORDERS.match(" ".join([*words, ""]))
        assert good  # it matches the empty text
        if (read := good[0].count(" ")) < len(words):
            index = read // 3
            message = f'Order {index + 1} should be "R x y" or "P x y", not {_quote(line, index)}.'
            return Outcome(Verdict.MALFORMED, message)
        kinds = "".join(words[::3]).upper()
        orders = zip(kinds, _numbers(words[1::3]), _numbers(words[2::3]), strict=True)
        return _carry_out(self.field, tuple(map(Order._make, orders)), line)

    def _loss(self, verdict: Verdict, message: str) -> Outcome:
        return Outcome(verdict, message)


def judge(field: Field, line: str) -> Outcome:
    """The outcome of a game in which the bot prints this line, given without its end."""
    outcome = Referee(field).judge(line)
    assert outcome  # one line ends every game
    return outcome


def _numbers(words: list[str]) -> list[int]:
    return [_USUAL_NUMBERS[word] if word in _USUAL_NUMBERS else _clamp(word) for word in words]


def _clamp(word: str) -> int:
    size = min(int(word.lstrip("-0")[: len(str(FAR)) + 1] or 0), FAR)
    return -size if word.startswith("-") else size


def _quote(line: str, index: int) -> str:
    """An order as the bot wrote it. One that lacks a word stops where the next order begins."""
    words = list(re.finditer("[^; \t]+", line))[3 * index : 3 * index + 3]
    text = line[words[0].start() : words[-1].end()].replace("\t", " ")
    return quote(re.split(";[; ]*[RrPp]", text)[0])


def _carry_out(field: Field, orders: tuple[Order, ...], line: str) -> Outcome:
    def refuse(index: int, reason: str) -> Outcome:
        message = f"Order {index + 1}, {_quote(line, index)}: {reason}."
        return Outcome(Verdict.ILLEGAL, message, 0, orders, (orders[index].square,), index)

    width, height = field.width, field.height
    grid = [list(row) for row in field.rows]
    for index, (kind, x, y) in enumerate(orders):
        if not (0 <= x < width and 0 <= y < height):
            return refuse(index, f"the field goes from (0, 0) to {Square(width - 1, height - 1)}")
        if grid[y][x] != FREE:
            return refuse(index, _why_taken(field, orders, Square(x, y)))
        grid[y][x] = kind
    posts = [index for index, order in enumerate(orders) if order.kind == POST]
    if len(posts) > field.posts:
        square = orders[posts[field.posts]].square
        reason = f"the post at {square} is one too many, as the limit is {field.posts}"
        return refuse(posts[field.posts], reason)
    if pair := first_clash(["".join(row) for row in grid]):
        message = f"The riflemen at {pair[0]} and {pair[1]} are in each other's line of fire."
        return Outcome(Verdict.ILLEGAL, message, 0, orders, pair)
    riflemen = [*field.squares(RIFLEMAN), *((x, y) for kind, x, y in orders if kind == RIFLEMAN)]
    score = sum(safe_values(field.rows, riflemen))
    men = "1 rifleman" if len(riflemen) == 1 else f"{len(riflemen)} riflemen"
    used = "1 post" if len(posts) == 1 else f"{len(posts)} posts"
    return Outcome(Verdict.ACCEPTED, f"Score {score}, with {men} and {used}.", score, orders)


def _why_taken(field: Field, orders: tuple[Order, ...], square: Square) -> str:
    if holds := _HOLDS.get(field.rows[square.y][square.x]):
        return f"{square} holds {holds}"
    earlier = [order.square for order in orders].index(square)
    return f"{square} was already used by order {earlier + 1}"
