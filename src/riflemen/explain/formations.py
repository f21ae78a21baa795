"""The problem of placing riflemen. Its options are squares, and its items the board's lines."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

from riflemen.cover import queens
from riflemen.cover.problem import ONCE
from riflemen.errors import InputError
from riflemen.explain.problem import DrawnProblem
from riflemen.game import Square
from riflemen.game.openings import split_opening
from riflemen.text import shorten

MIN_SIZE, MAX_SIZE = 4, 13  # after 13, the diagonals' letters run out


def riflemen_problem(size: int, *, centre_first: bool = False) -> DrawnProblem:
    cover = queens(size, centre_first=centre_first)
    rows = {name: tuple(map(str, row)) for name, row in cover.options.items()}
    return problem_by_names(cover.items, rows)


def problem_by_names(items: Sequence[str], options: Mapping[str, tuple[str, ...]]) -> DrawnProblem:
    """Names alone tell what it is. An item that is named like a diagonal is secondary."""
    primary = {item: ONCE for item in items if not re.fullmatch(r"[AB][A-Z]", item)}
    size = board_size(options)
    if all(map(square_of, options)) and set(items) <= set(queens(size).items):
        return DrawnProblem(
            tuple(items), primary, options, title=f"Riflemen, {size}x{size}", size=size
        )
    return DrawnProblem(tuple(items), primary, options, title="A saved search")


def square_of(option: str) -> Square | None:
    found = re.fullmatch(r"([a-m])([1-9]|1[0-3])", option)
    return Square(ord(found[1]) - ord("a"), int(found[2]) - 1) if found else None


def board_size(options: Iterable[str]) -> int:
    return max((max(square) + 1 for square in map(square_of, options) if square), default=MIN_SIZE)


def total(formation: Iterable[str]) -> float:
    return math.fsum(square.safe_value for square in map(square_of, formation) if square)


def parse_opening(text: str, problem: DrawnProblem) -> list[str]:
    """As in the game, but on a board of any size, and it need have no completion."""
    opening, size = split_opening(text.lower()), board_size(problem.options)
    for name in opening:
        if name not in problem.options:
            last = list(problem.options)[-1]
            raise InputError(f"{shorten(name, 20)!r} is not a square from a1 to {last}")
    if len(opening) >= size:
        raise InputError(f"an opening has at most {size - 1} riflemen, not {len(opening)}")
    if reason := problem.clash(opening):
        raise InputError(f"invalid opening: {reason}")
    return opening
