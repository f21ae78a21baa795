"""Traces as JSON. Only options, items, and each snapshot's choices and entries are needed."""

import re
from collections.abc import Container
from pathlib import Path
from typing import Any

from riflemen.cover import queens
from riflemen.errors import InputError
from riflemen.explain.annotate import annotate
from riflemen.explain.trace import MAX_SNAPSHOTS, Snapshot, Trace, board_size, clash, square_of
from riflemen.fields import load_json, lower_keys
from riflemen.text import parse_file, shorten

VERSION = 1
FIELDS = ("version", "options", "items", "size", "cut", "formations", "best", "snapshots")
MAX_BYTES = 20_000_000
MAX_NAMES = 200
MAX_CELLS = 2000


def to_json(trace: Trace) -> dict[str, Any]:
    notes = annotate(trace)
    return {
        "version": VERSION,
        "options": " ".join(trace.options),
        "items": " ".join(trace.items),
        "size": board_size(trace.options),
        "cut": trace.cut,
        "formations": sum(note.total is not None for note in notes),
        "best": notes[-1].best,
        "snapshots": [
            {
                "choices": " ".join(choices),
                "entries": {
                    item: " ".join(entries[item]) for item in trace.items if item in entries
                },
                **note._asdict(),
            }
            for (choices, entries), note in zip(trace.snapshots, notes, strict=True)
        ],
    }


def read_trace(path: Path) -> Trace:
    return parse_file(path, MAX_BYTES, parse_trace)


def parse_trace(text: str) -> Trace:
    fields = lower_keys(load_json(text), FIELDS)
    if fields.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise InputError(f"this program reads traces of version {VERSION} only")
    names, items = (_list(fields.get(key), f'"{key}"') for key in ("options", "items"))
    listed = fields.get("snapshots")
    if not (isinstance(listed, list) and listed):
        raise InputError('"snapshots" must be a list of one or more')
    known_names, known_items = set(names), set(items)
    snapshots = [
        _snapshot(data, f"snapshot {number}", known_names, known_items)
        for number, data in enumerate(listed[:MAX_SNAPSHOTS], 1)
    ]
    options = _options(names, items, snapshots)
    for number, snapshot in enumerate(snapshots, 1):
        if reason := clash(snapshot.choices, options):
            raise InputError(f"snapshot {number}: {reason}")
    return Trace(
        options, items, snapshots, fields.get("cut") is True or len(listed) > len(snapshots)
    )


def _snapshot(data: object, where: str, options: set[str], items: set[str]) -> Snapshot:
    fields = lower_keys(data)
    entries = fields.get("entries")
    if not isinstance(entries, dict):
        raise InputError(f'{where} needs "entries", from each item to its live options')
    live = {
        _known(_tidy(item.strip()), items, where): _words(
            text, f"{where}, {shorten(item)}", options
        )
        for item, text in entries.items()
    }
    choices = _words(fields.get("choices"), f'{where}, "choices"', options)
    return Snapshot(choices, {item: names for item, names in live.items() if names})


def _options(
    names: tuple[str, ...], items: tuple[str, ...], snapshots: list[Snapshot]
) -> dict[str, tuple[str, ...]]:
    """A square has its four lines, and any option has the items that list it."""
    lines = queens(board_size(names)).options
    found = {name: dict.fromkeys(i for i in lines.get(name, ()) if i in items) for name in names}
    for snapshot in snapshots:
        for item, live in snapshot.entries.items():
            for name in live:
                found[name][item] = None
    if sum(map(len, found.values())) > MAX_CELLS:
        raise InputError(f"its options cover more than the limit of {MAX_CELLS:,} items in all")
    return {name: tuple(own) for name, own in found.items()}


def _list(value: object, what: str) -> tuple[str, ...]:
    names = _words(value, what)
    if not names or len(set(names)) < len(names):
        raise InputError(f"{what} must have one or more names, each of them once")
    return names


def _words(value: object, what: str, known: Container[str] | None = None) -> tuple[str, ...]:
    if not isinstance(value, str):
        raise InputError(f"{what} must be names in one string, with spaces between them")
    words = value.split(maxsplit=MAX_NAMES)
    if len(words) > MAX_NAMES:
        raise InputError(f"{what} has more than the limit of {MAX_NAMES} names")
    if known is None:
        return tuple(map(_tidy, words))
    return tuple(word if word in known else _known(_tidy(word), known, what) for word in words)


def _known(name: str, known: Container[str], where: str) -> str:
    if name not in known:
        raise InputError(f'{where}: {shorten(name)!r} is not listed in "options" or "items"')
    return name


def _tidy(name: str) -> str:
    """Squares are in lower case, and lines in upper case."""
    if square_of(name.lower()):
        return name.lower()
    return name.upper() if re.fullmatch(r"[ABCabc][A-Za-z]|[Rr][0-9]+", name) else name
