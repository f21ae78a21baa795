"""Reading openings, refusing invalid ones, and listing the valid ones."""

import re
from collections import defaultdict
from itertools import combinations

from riflemen.errors import InputError
from riflemen.game.rules import describe_clash, reaches, rival, total
from riflemen.game.search import best_total, completions
from riflemen.game.square import SIZE, Square, Squares, names


class InvalidOpening(InputError):
    """The squares are readable, but no game can start from them."""


def parse_opening(text: str) -> Squares:
    """The valid opening written in `text`, such as "A5 E2" or "a5,e2", in the order given."""
    opening = tuple(map(Square.parse, split_opening(text)))
    validate(opening)
    return opening


def split_opening(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


def validate(opening: Squares) -> float:
    """The opening's best total. Raises InvalidOpening, with the reason, if it has none."""
    if len(opening) >= SIZE:
        raise InvalidOpening(f"an opening has at most {SIZE - 1} riflemen, not {len(opening)}")
    best = best_total(opening)
    if best is not None:
        return best
    for index, square in enumerate(opening):
        if other := rival(square, opening[:index]):
            raise InvalidOpening(f"invalid opening: {describe_clash(square, other)}")
    raise InvalidOpening(f"invalid opening: no formation of {SIZE} contains {names(opening)}")


def valid_openings(*, choice_matters: bool = False) -> list[Squares]:
    """All valid openings, fewest riflemen first, or those whose formations differ in total."""
    totals: dict[Squares, list[float]] = defaultdict(list)
    for formation in completions():
        worth = total(formation)
        for count in range(SIZE):
            for opening in combinations(formation, count):
                totals[opening].append(worth)
    wanted = (o for o, t in totals.items() if not (choice_matters and reaches(min(t), max(t))))
    return sorted(sorted(wanted), key=len)
