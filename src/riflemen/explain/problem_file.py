"""The field "problem" of a saved trace.

title, about    text
primary         each primary item's [fewest, most] covers
rows            each option's items, in one string; X:a gives X the colour a
tiling          null, or the lists of `Tiling`, of [name, [[row, column, colour], ...]]
"""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import starmap

from riflemen.cover import Coloured
from riflemen.cover.arguments import item_of
from riflemen.cover.problem import Entry
from riflemen.errors import InputError
from riflemen.explain.problem import DrawnProblem, NamedShapes, Tiling
from riflemen.text import shorten
from riflemen.tiling.shape import COLOURS, Square


def problem_to_json(problem: DrawnProblem) -> dict[str, object]:
    return {
        "title": problem.title,
        "about": problem.about,
        "primary": problem.primary,
        "rows": {name: " ".join(map(str, row)) for name, row in problem.options.items()},
        "tiling": problem.tiling and problem.tiling._asdict(),
    }


def problem_from_json(data: object, options: list[str], items: list[str]) -> DrawnProblem:
    fields = data if isinstance(data, dict) else {}
    counts, rows, tiling = (fields.get(key) for key in ("primary", "rows", "tiling"))
    if not (isinstance(counts, dict) and isinstance(rows, dict)):
        raise InputError('"problem" needs "primary" and "rows"')
    title, about = (str(fields.get(key) or "") for key in ("title", "about"))
    primary = {item: _count(item, counts[item]) for item in items if item in counts}
    known = set(items)
    secondary = known - primary.keys()
    own = {name: _row(name, rows.get(name), known, secondary) for name in options}
    problem = DrawnProblem(tuple(items), primary, own, about, title=title)
    return replace(problem, tiling=_tiling(tiling, problem)) if tiling else problem


def _whole(value: object, digits: int) -> int:
    if match := re.fullmatch(rf"([0-9]{{1,{digits}}})(\.0)?", str(value)):
        return int(match[1])
    raise ValueError(value)


def _count(item: str, value: object) -> tuple[int, int]:
    with suppress(ValueError):
        fewest, most = (_whole(n, 18) for n in (value if isinstance(value, list) else ()))
        if max(fewest, 1) <= most:
            return fewest, most
    raise InputError(f'"primary" must give {shorten(item)!r} its [fewest, most] covers')


def _row(
    option: str, text: object, items: Collection[str], secondary: Collection[str]
) -> tuple[Entry, ...]:
    if isinstance(text, str):
        row = [w if w in items else Coloured(*w.partition(":")[::2]) for w in text.split()]
        coloured = {entry.item for entry in row if isinstance(entry, Coloured)}
        if len(set(map(item_of, row))) == len(row) and all(i in secondary for i in coloured):
            return tuple(row)
    raise InputError(f'"rows" must give {shorten(option)!r} names from "items", each of them once')


def _tiling(data: object, problem: DrawnProblem) -> Tiling:
    lists = data if isinstance(data, dict) else {}
    tiling = Tiling(*(_shapes(key, lists.get(key)) for key in Tiling._fields))
    squares, pieces = dict(tiling.squares).keys(), dict(tiling.pieces).keys()
    fits = squares and set(problem.primary) - squares == pieces == set(problem.items) - squares
    if not fits or any(map(pieces.isdisjoint, problem.options.values())):
        raise InputError('in a "tiling", an item is a square or a piece, and an option has a piece')
    return tiling


def _shapes(key: str, data: object) -> NamedShapes:
    with suppress(TypeError, ValueError):
        if isinstance(data, list):
            shapes = [(name, tuple(starmap(_square, shape))) for name, shape in data]
            if all(isinstance(name, str) and shape for name, shape in shapes):
                return shapes
    raise InputError(f'"{key}" in "tiling" must list [name, [[row, column, colour], ...]]')


def _square(row: object, column: object, colour: str) -> Square:
    if colour not in COLOURS:
        raise ValueError(colour)
    return Square(_whole(row, 5), _whole(column, 5), colour)
