"""What a trace's choices and entries imply. A recorded and a loaded trace get the same notes."""

import math
from typing import NamedTuple

from riflemen.explain.trace import Snapshot, Trace, is_primary, square_of


class Note(NamedTuple):
    parent: int | None  # the snapshot that this one extends by one choice
    item: str | None  # the one that the search branches on
    starved: list[str]  # primary items that are not covered, and have no live option
    total: float | None  # of a formation
    best: float | None  # so far


def annotate(trace: Trace) -> list[Note]:
    primary = list(filter(is_primary, trace.items))
    notes: list[Note] = []
    latest: dict[tuple[str, ...], int] = {}
    best = None
    for index, (choices, entries) in enumerate(trace.snapshots):
        covered = {item for option in choices for item in trace.options[option]}
        needed = [item for item in primary if item not in covered]
        starved = [item for item in needed if item not in entries]
        total = None
        if not needed:
            total = math.fsum(square.safe_value for square in map(square_of, choices) if square)
            best = max(best or 0, total)
        item = None if starved else _branch(needed, *trace.snapshots[index : index + 2])
        notes.append(
            Note(latest.get(choices[:-1]) if choices else None, item, starved, total, best)
        )
        latest[choices] = index
    return notes


def is_exhausted(trace: Trace, notes: list[Note]) -> bool:
    """Whether the search tried every option that it met, and did not stop at a first formation."""
    pairs = zip(trace.snapshots, notes, strict=True)
    met = sum(len(snapshot.entries[note.item]) for snapshot, note in pairs if note.item)
    stopped = [note for note in notes if note.total is not None] == notes[-1:]
    return met == len(notes) - 1 and not (stopped or trace.cut)


def _branch(needed: list[str], now: Snapshot, then: Snapshot | None = None) -> str | None:
    # Another program's trace may settle ties differently, so its next choice has a say.
    if then and then.choices and then.choices[:-1] == now.choices:
        needed = [item for item in needed if then.choices[-1] in now.entries[item]] or needed
    return min(needed, key=lambda item: len(now.entries[item]), default=None)
