"""The field "problem" of a saved trace.

title, about    text
primary         each primary item's [fewest, most] covers
rows            each option's items, in one string; X:a gives X the colour a
tiling          null, or the lists of `Tiling`, of [name, [[row, column, colour], ...]]
"""

import re
from collections.abc import Collection
from dataclasses import replace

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


def _is_number(value: object, digits: int) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(rf"[0-9]{{1,{digits}}}(\.0)?", value))


def _whole(number: str) -> int:
    return int(number.removesuffix(".0"))


def _count(item: str, value: object) -> tuple[int, int]:
    if isinstance(value, list) and len(value) == 2 and all(_is_number(n, 18) for n in value):
        fewest, most = map(_whole, value)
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
    if isinstance(data, list) and all(map(_is_named_shape, data)):
        return [
            (name, tuple(Square(_whole(r), _whole(c), colour) for r, c, colour in shape))
            for name, shape in data
        ]
    raise InputError(f'"{key}" in "tiling" must list [name, [[row, column, colour], ...]]')


def _is_named_shape(data: object) -> bool:
    match data:
        case [str(), [_, *_] as shape]:
            return all(map(_is_square, shape))
    return False


def _is_square(data: object) -> bool:
    match data:
        case [row, column, colour]:
            return _is_number(row, 5) and _is_number(column, 5) and colour in COLOURS
    return False
