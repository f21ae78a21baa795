"""A trace: a snapshot of every node that the search entered."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from riflemen.cover import ExactCover, queens
from riflemen.errors import InputError
from riflemen.game import Square
from riflemen.game.openings import split_opening
from riflemen.text import shorten

MIN_SIZE, MAX_SIZE = 4, 13  # after 13, the diagonals' letters run out
MAX_SNAPSHOTS = 5000


class Snapshot(NamedTuple):
    choices: tuple[str, ...]
    entries: dict[str, tuple[str, ...]]  # each item that has live options


class Trace(NamedTuple):
    options: dict[str, tuple[str, ...]]  # each with its items
    items: tuple[str, ...]
    snapshots: list[Snapshot]
    cut: bool  # the search went on after the last snapshot


def square_of(option: str) -> Square | None:
    """A loaded trace may have options that are not squares."""
    found = re.fullmatch(r"([a-m])([1-9]|1[0-3])", option)
    return Square(ord(found[1]) - ord("a"), int(found[2]) - 1) if found else None


def board_size(options: Iterable[str]) -> int:
    return max((max(square) + 1 for square in map(square_of, options) if square), default=MIN_SIZE)


def is_primary(item: str) -> bool:
    return not re.fullmatch(r"[AB][A-Z]", item)


def record(opening: str, size: int, *, centre_first: bool, whole: bool) -> Trace:
    """The search up to its first formation, or the `whole` of it."""
    problem = queens(size, centre_first=centre_first)
    snapshots: list[Snapshot] = []
    cut = False
    for step in problem.steps(_parse_opening(opening, problem, size)):
        if cut := len(snapshots) == MAX_SNAPSHOTS:
            break
        snapshots.append(Snapshot(step.choices, {i: live for i, live in step.live.items() if live}))
        if step.item is None and not whole:
            break
    return Trace(problem.options, problem.items, snapshots, cut)


def clash(choices: Sequence[str], options: dict[str, tuple[str, ...]]) -> str | None:
    holders: dict[str, str] = {}
    for index, option in enumerate(choices):
        if option in choices[:index]:
            return f"{option} is there twice"
        for item in options[option]:
            if holders.setdefault(item, option) != option:
                return f"{holders[item]} and {option} are on one line, {item}"
    return None


def _parse_opening(text: str, problem: ExactCover[str, str], size: int) -> list[str]:
    """As in the game, but on a board of any size, and it need have no completion."""
    opening = split_opening(text.lower())
    for name in opening:
        if name not in problem.options:
            last = list(problem.options)[-1]
            raise InputError(f"{shorten(name, 20)!r} is not a square from a1 to {last}")
    if len(opening) >= size:
        raise InputError(f"an opening has at most {size - 1} riflemen, not {len(opening)}")
    if reason := clash(opening, problem.options):
        raise InputError(f"invalid opening: {reason}")
    return opening
