"""Invasion's referee in Java's terms, and answers of every kind to try on both."""

import random
from collections.abc import Iterable, Mapping

from riflemen.invasion.field import Field
from riflemen.invasion.fire import Grid, placed_in_turn
from riflemen.invasion.referee import Order, Referee
from riflemen.invasion.rules import FREE, POST, RIFLEMAN, ROCK, UFO, Square
from riflemen.kit.edition import Twin
from riflemen.kit.refereeing import MAX_LINE_BYTES, Limits

CRITERIA = "Score"  # as in config.ini and Referee.java
_PLACED = "r"  # on a ruling's board
_SAMPLE_SIZE = 60
_FAR_NUMBERS = ("-1", "64", "9999", "10000", str(2**31), str(2**32), str(-(2**64)), "9" * 3000)
_GARBLED = (
    *("R", "R 1", "R1 1", "Q 1 1", "RP 1 1", "1 1", "R +1 1", "R 1.0 1", "R - 1", "R 1 --1"),
    *("R 1,1", "R 0x1 1", "R 1_0 1", "R 1 1\0", "R 1 1\v", "\fR 1 1", "R\xa01 1", "R 1\x1c1"),
    *("R \u0664 1", "R 1 \uff11", "R \xb2 1", "\uff32 1 1", "R \u22121 1", "\ufeffR 1 1"),
    *("{{1+1}} $1 \\", "\xa4RED\xa4", "\U0001f680" * 30, "x" * 24, "x" * 25),
    *("R 1;r 1 1", "R 1 1 1; P 1 1", "R;1\t x"),
)


class InvasionTwin(Twin[Field, Referee]):
    def setup(self, referee: Referee, limits: Limits) -> dict[str, object]:
        return {
            "input": referee.input_text,
            "posts": referee.field.posts,
            "values": referee.field.safe_values(),
            "lineMs": limits.first_ms,
        }

    def ruling(self, referee: Referee) -> dict[str, object]:
        outcome, field = referee.outcome, referee.field
        assert outcome  # one line, or its absence, ends every game
        board = [list(row) for row in field.rows]
        refused = None
        for kind, x, y in outcome.orders:
            if 0 <= x < field.width and 0 <= y < field.height and board[y][x] == FREE:
                board[y][x] = _PLACED if kind == RIFLEMAN else kind
            else:
                refused = refused or kind
        return {
            "verdict": outcome.verdict,
            "message": outcome.message,
            "score": outcome.score,
            "board": ["".join(row) for row in board],
            "atFault": [square._asdict() for square in outcome.at_fault],
            "refused": refused,
        }

    def metadata(self, referee: Referee) -> Mapping[str, float]:
        return {CRITERIA: referee.outcome.score if referee.outcome else 0}

    def probes(self, setup: Field, index: int) -> list[list[str]]:
        """A legal answer, the same in other spellings, then with one fault or two of each kind."""
        chance = random.Random(index)
        legal = [str(order) for order in _legal_orders(setup, chance)]

        def anywhere(kind: str, squares: list[Square]) -> str:
            return str(Order(kind, *chance.choice(squares or setup.squares(UFO))))

        def spoilt(*extra: str) -> str:
            orders = legal.copy()
            for order in extra:
                orders.insert(chance.randint(0, len(orders)), order)
            return ";".join(orders)

        free = setup.squares(FREE)
        kind, far = chance.choice("RPrp"), _FAR_NUMBERS[index % len(_FAR_NUMBERS)]
        faults = [
            _GARBLED[index % len(_GARBLED)],
            chance.choice((f"{kind} {far} 0", f"{kind} 0 {far}")),
            chance.choice((f"{kind} {setup.width} 0", f"{kind} 0 {setup.height}")),
            anywhere(kind, setup.squares(chance.choice((ROCK, UFO, RIFLEMAN)))),
            chance.choice(legal or [""]),
            anywhere(RIFLEMAN, free),
            anywhere(POST, free),
        ]
        crowd = [Order(RIFLEMAN, *square) for square in chance.sample(free, min(len(free), 6))]
        fence = [Order(POST, *square) for square in free[: setup.posts + 2]]
        lines = [
            spoilt(),
            f" ;{spoilt().lower()};".replace(" 0", " -0").replace(" 1", "\t01").replace(";", " ;;"),
            spoilt().ljust(MAX_LINE_BYTES - index % 2),
            "",
            *map(spoilt, faults),
            spoilt(*chance.sample(faults, 2)),
            *(";".join(map(str, orders)) for orders in (crowd, fence)),
        ]
        return [*([line] for line in lines), []]

    def sample(self) -> Iterable[Field]:
        return map(small_field, range(_SAMPLE_SIZE))


def small_field(seed: int) -> Field:
    """Small and crowded, so that the probes meet edges, corners and every kind of square."""
    chance = random.Random(seed)
    width, height = chance.randint(1, 12), chance.randint(1, 12)
    marks = chance.choices((FREE, ROCK, UFO), (20, chance.randint(0, 8), 1), k=width * height)
    marks[chance.randrange(len(marks))] = UFO
    bare = Field(width, height, 0, _rows(marks, width))
    for _, x, y in _legal_orders(bare, chance)[: chance.randint(0, 3)]:
        marks[y * width + x] = RIFLEMAN
    return Field(width, height, chance.randint(0, 5), _rows(marks, width))


def _rows(marks: list[str], width: int) -> tuple[str, ...]:
    return tuple("".join(marks[start : start + width]) for start in range(0, len(marks), width))


def _legal_orders(field: Field, chance: random.Random) -> list[Order]:
    """Posts at random, then riflemen at random until no more fit."""
    squares = field.squares(FREE)
    chance.shuffle(squares)
    posts = chance.randint(0, field.posts)
    orders = [Order(POST, *square) for square in squares[:posts]]
    riflemen = placed_in_turn(Grid(field.rows, orders), squares[posts:])
    orders += [Order(RIFLEMAN, *square) for square in riflemen]
    chance.shuffle(orders)
    return orders
