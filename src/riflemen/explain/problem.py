"""An exact-cover problem as the page shows it: every item and option has a name."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from riflemen.cover import Coloured
from riflemen.cover.arguments import item_of
from riflemen.cover.problem import ONCE, Entry, Problem
from riflemen.errors import InputError
from riflemen.text import shorten
from riflemen.tiling.shape import Shape, spots

# The page has an element for each cell, and redraws them all at each step.
MAX_ITEMS, MAX_OPTIONS, MAX_CELLS = 2000, 10_000, 50_000

NamedShapes = Sequence[tuple[str, Shape]]


class Tiling(NamedTuple):
    """What it takes to draw a problem as a board with pieces."""

    squares: NamedShapes  # all of the board's; those that are still to cover are items
    labels: NamedShapes
    pieces: NamedShapes  # the other items
    placed: NamedShapes  # the pieces that were down before the search

    def uncovered(self, items: Container[str]) -> list[str]:
        """The labels of the squares that stay open."""
        covered = [shape for name, shape in self.squares if name in items]
        taken = set().union(*map(spots, covered + [shape for _, shape in self.placed]))
        return [label for label, shape in self.labels if taken.isdisjoint(spots(shape))]


@dataclass(frozen=True, kw_only=True)
class DrawnProblem(Problem[str]):
    title: str
    tiling: Tiling | None = None
    size: int | None = None  # the board's side, if the problem is to place riflemen

    def most(self, item: str) -> int:
        return self.primary.get(item, ONCE)[1]

    def clash(self, choices: Sequence[str]) -> str | None:
        """Why these options cannot all be chosen, if they cannot."""
        holders: dict[str, dict[str, Entry]] = defaultdict(dict)
        for option in choices:
            for entry in self.options[option]:
                item = item_of(entry)
                if option in holders[item]:
                    return f"{option} is there twice"
                shares = isinstance(entry, Coloured) and entry in holders[item].values()
                if len(holders[item]) >= self.most(item) and not shares:
                    how = "are on one line," if self.size else "both cover"
                    return f"{next(iter(holders[item]))} and {option} {how} {item}"
                holders[item][option] = entry
        return None


def check_size(problem: DrawnProblem) -> None:
    cells = sum(map(len, problem.options.values()))
    for number, limit, what in (
        (len(problem.items), MAX_ITEMS, "items"),
        (len(problem.options), MAX_OPTIONS, "options"),
        (cells, MAX_CELLS, "cells (an option has one for each of its items)"),
    ):
        if number > limit:
            raise InputError(f"the problem has {number:,} {what}; explain draws at most {limit:,}")


def unused_name(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += "'"
    return name


def from_dlx(source: Problem[int], title: str) -> DrawnProblem:
    """Its options are named #1, #2 and so on.

    The search branches only on items that are covered once. So an option with none gets a switch,
    as in cover/counts.py, but here the switch has a name and the page shows it.
    """
    for item, (_, most) in source.primary.items():
        if not most:
            raise InputError(f"explain cannot draw {shorten(item)!r}, whose count is 0")
    options = {f"#{number}": row for number, row in source.options.items()}
    primary, about = dict(source.primary), [source.about]
    once = {item for item, count in primary.items() if count == ONCE}
    places = {item: place for place, item in enumerate(source.items)}
    loose = [name for name, row in options.items() if once.isdisjoint(row)]
    loose.sort(key=lambda name: min(places[item_of(entry)] for entry in options[name]))
    for name in loose:
        switch = unused_name(f"{name}?", places)
        primary[switch] = ONCE
        options[name] += (switch,)
        options[f"not{name}"] = (switch,)
    if loose:
        about.append(
            f"The search branches only on items that are covered exactly once, and {loose[0]} has "
            f"none. So it gets one, {options[loose[0]][-1]}, which either it or not{loose[0]} "
            "covers. The same goes for any other such option."
        )
    items = (*primary, *source.secondary)
    return DrawnProblem(items, primary, options, "\n".join(about).strip(), title=title)
