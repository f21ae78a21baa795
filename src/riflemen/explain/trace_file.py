"""Traces as JSON. Reading needs only options, items, and each snapshot's choices and entries.

A trace of anything but riflemen also has "problem", and can then do without entries.
"""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from riflemen.cover import queens
from riflemen.errors import InputError
from riflemen.explain.formations import board_size, problem_by_names, square_of
from riflemen.explain.problem import DrawnProblem, check_size
from riflemen.explain.problem_file import problem_from_json, problem_to_json
from riflemen.explain.snapshots import entries, snapshots
from riflemen.explain.trace import MAX_STEPS, Trace
from riflemen.fields import load_json, lower_keys
from riflemen.text import parse_file, shorten, warn

VERSION = 1
FIELDS = (
    "version",
    "options",
    "items",
    "size",
    "cut",
    "unique",
    "formations",
    "best",
    "snapshots",
    "problem",
)
MAX_BYTES = 100_000_000
MAX_ENTRIES_BYTES = 20_000_000

Entries = Mapping[str, Collection[str]]


def to_json(trace: Trace) -> dict[str, Any]:
    problem, found = trace.problem, snapshots(trace)
    fields = {
        "version": VERSION,
        "options": " ".join(problem.options),
        "items": " ".join(problem.items),
        "size": problem.size,
        "cut": trace.cut,
        **({"unique": True} if trace.unique else {}),
        "formations": sum(snapshot.solved for snapshot in found),
        "best": found[-1].best,
        "snapshots": [
            {"choices": " ".join(choices), **lists, **snapshot._asdict()}
            for choices, lists, snapshot in zip(trace.steps, _entries(trace), found, strict=True)
        ],
    }
    return fields if problem.size else fields | {"problem": problem_to_json(problem)}


def _entries(trace: Trace) -> list[dict[str, object]]:
    """Each snapshot's field, unless together they would swell the file."""
    fields: list[dict[str, object]] = []
    size = 0
    for lists in entries(trace):
        joined = {item: " ".join(names) for item, names in lists.items()}
        fields.append({"entries": joined})
        size += sum(map(len, joined)) + sum(map(len, joined.values()))
        if size > MAX_ENTRIES_BYTES:
            warn(f'"entries" would pass {MAX_ENTRIES_BYTES:,} bytes, so the trace leaves them out')
            return [{}] * len(trace.steps)
    return fields


def read_trace(path: Path) -> Trace:
    return parse_file(path, MAX_BYTES, parse_trace)


def parse_trace(text: str) -> Trace:
    fields = lower_keys(load_json(text), FIELDS)
    if fields.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise InputError(f"this program reads traces of version {VERSION} only")
    has_problem = "problem" in fields
    spell = str if has_problem else _usual_spelling
    options, items = (_Names(fields.get(key), key, spell) for key in ("options", "items"))
    listed = fields.get("snapshots")
    if not (isinstance(listed, list) and listed):
        raise InputError('"snapshots" must be a list of one or more')

    steps, told = [], []
    for number, data in enumerate(map(lower_keys, listed[:MAX_STEPS]), 1):
        where, lists = f"snapshot {number}", data.get("entries")
        if isinstance(lists, dict):
            told.append(_read_entries(lists, where, options, items))
        elif not has_problem:
            raise InputError(f'{where} needs "entries", from each item to its live options')
        steps.append(options.some(data.get("choices"), f'{where}, "choices"'))
    if has_problem:
        problem = problem_from_json(fields["problem"], list(options.all), list(items.all))
    else:
        problem = _implied_problem(list(options.all), list(items.all), told)
    check_size(problem)
    for number, choices in enumerate(steps, 1):
        if reason := problem.clash(choices):
            raise InputError(f"snapshot {number}: {reason}")
    cut = fields.get("cut") is True or len(listed) > len(steps)
    trace = Trace(problem, steps, cut, unique=fields.get("unique") is True)
    return trace._replace(wrong=_first_wrong(trace, told) if len(told) == len(steps) else None)


class _Names:
    """Those of the options, or of the items."""

    def __init__(self, value: object, key: str, spell: Callable[[str], str]) -> None:
        self._key, self._spell = key, spell
        names = list(map(spell, _words(value, f'"{key}"')))
        self.all = {name: name for name in names}  # so that each is in memory once
        if len(self.all) < len(names):
            raise InputError(f'"{key}" must have each name once')

    def one(self, word: str, where: str) -> str:
        if name := self.all.get(word) or self.all.get(self._spell(word)):
            return name
        raise InputError(f'{where}: {shorten(word)!r} is not listed in "{self._key}"')

    def some(self, value: object, where: str) -> tuple[str, ...]:
        return tuple([self.all.get(word) or self.one(word, where) for word in _words(value, where)])


def _words(value: object, what: str) -> list[str]:
    if not isinstance(value, str):
        raise InputError(f"{what} must be names in one string, with spaces between them")
    return value.split()


def _usual_spelling(name: str) -> str:
    """Squares are in lower case, and lines in upper case."""
    if square_of(name.lower()):
        return name.lower()
    return name.upper() if re.fullmatch(r"[ABCabc][A-Za-z]|[Rr][0-9]+", name) else name


def _read_entries(lists: dict[str, object], where: str, options: _Names, items: _Names) -> Entries:
    return {
        items.one(item.strip(), where): options.some(names, f"{where}, {shorten(item)}")
        for item, names in lists.items()
    }


def _implied_problem(options: list[str], items: list[str], told: list[Entries]) -> DrawnProblem:
    """A square has its four lines, and any option has the items that list it."""
    if not (options and items):
        raise InputError('"options" and "items" must each have one or more names')
    lines, known = queens(board_size(options)).options, set(items)
    rows = {n: dict.fromkeys(str(i) for i in lines.get(n, ()) if i in known) for n in options}
    for lists in told:
        for item, names in lists.items():
            for name in names:
                rows[name][item] = None
    return problem_by_names(items, {name: tuple(row) for name, row in rows.items()})


def _first_wrong(trace: Trace, told: list[Entries]) -> int | None:
    for step, (saved, real) in enumerate(zip(told, entries(trace), strict=True)):
        if _as_sets(saved) != _as_sets(real):
            return step
    return None


def _as_sets(lists: Entries) -> dict[str, set[str]]:
    return {item: set(names) for item, names in lists.items() if names}
