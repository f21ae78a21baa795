"""The solver's own links, led through a trace, with every change that they make recorded.

move    covering or uncovering one item
frame   the moves that reach a snapshot, or those that take one rifleman back

Cells are numbered with the items' heads first, then option by option. Cell n has the links 2n, up,
and 2n + 1, down.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from riflemen.cover.links import Cell, Item, Links
from riflemen.cover.matrix import Matrix
from riflemen.explain.annotate import annotate, is_exhausted
from riflemen.explain.trace import Snapshot, Trace


class Move(NamedTuple):
    item: int
    writes: list[int]  # a link, the cell that it now points at, and so on


class Frame(NamedTuple):
    step: int  # the latest snapshot
    is_undo: bool
    moves: list[Move]


class Dance:
    """`snapshots` are the trace's, but with the entries that the links had."""

    def __init__(self, trace: Trace) -> None:
        self._trace, self._names = trace, list(trace.options)
        self._notes = annotate(trace)
        rows = [list(map(trace.items.index, items)) for items in trace.options.values()]
        self._links = Links(Matrix(rows, 0, [1] * len(trace.items)), ())
        self._rows = dict(zip(self._names, self._links.rows, strict=True))
        cells = [*self._links.items, *(cell for row in self._links.rows for cell in row)]
        self._numbers = {cell: number for number, cell in enumerate(cells)}
        self._path: dict[str, list[Item]] = {}  # each choice, with its items as they were covered
        self._known: dict[int, int] = {}

        self.rows = [[cell.item.number for cell in row] for row in self._links.rows]
        self.start = self._writes(cells)
        self.opening = min(_shared(trace.snapshots[0].choices, s.choices) for s in trace.snapshots)
        self.snapshots: list[Snapshot] = []
        self.frames = [frame for step in range(len(trace.snapshots)) for frame in self._reach(step)]
        self.is_exhausted = is_exhausted(trace, self._notes)
        while self.is_exhausted and len(self._path) > self.opening:
            self.frames.append(self._undo())

    def _reach(self, step: int) -> Iterator[Frame]:
        choices = self._trace.snapshots[step].choices
        kept = _shared(list(self._path), choices)
        orders = {option: self._order(option, step) for option in choices[kept:]}
        while len(self._path) > kept + 1:
            yield self._undo()
        if len(self._path) > kept:
            # As in the paper, an item stays covered while the search goes down its list.
            yield self._undo(spare=next(iter(orders.values()), [])[:1])
        self._path |= orders
        moves = [self._move(item) for items in orders.values() for item in items if item.room]
        self.snapshots.append(Snapshot(choices, self._entries()))
        yield Frame(step, False, moves)

    def _order(self, option: str, step: int) -> list[Item]:
        """From the item that the search branched on, or else from the left."""
        row, parent = self._rows[option], self._notes[step].parent
        branch = None if parent is None else self._notes[parent].item
        chosen = [cell for cell in row if self._trace.items[cell.item.number] == branch] or row[:1]
        return [cell.item for first in chosen for cell in (first, *first.others)]

    def _undo(self, spare: Sequence[Item] = ()) -> Frame:
        _, items = self._path.popitem()
        if items[:1] == spare:
            items = items[1:]
        return Frame(len(self.snapshots) - 1, True, [self._move(item) for item in reversed(items)])

    def _move(self, item: Item) -> Move:
        if item.room:
            item.use()
        else:
            item.release()
        moved = (other for cell in item.cells() for other in cell.others)
        return Move(item.number, self._writes([n for cell in moved for n in (cell.up, cell.down)]))

    def _writes(self, cells: list[Cell]) -> list[int]:
        """Those links of these cells that have changed since they were last read."""
        writes = []
        for cell in cells:
            for link, target in enumerate((cell.up, cell.down), 2 * self._numbers[cell]):
                if self._known.get(link) != self._numbers[target]:
                    self._known[link] = self._numbers[target]
                    writes += [link, self._known[link]]
        return writes

    def _entries(self) -> dict[str, tuple[str, ...]]:
        return {
            name: tuple(self._names[cell.option] for cell in item.cells())
            for name, item in zip(self._trace.items, self._links.items, strict=True)
            if item.room and item.down is not item
        }


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of their common start."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))
