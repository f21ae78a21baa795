"""The fast search: Algorithm X on thousands of nodes at a time, with the planes of planes.py.

Nothing is undone. A node is only the room that is left in each item, packed into a few bytes, and
its live options are worked out afresh.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from riflemen.cover import planes
from riflemen.cover.matrix import Matrix, OnProgress
from riflemen.cover.planes import Numbers, Planes, Table

# Large enough to hide the cost of a NumPy call, and small enough for the processor's cache.
MAX_BATCH = 8192
BATCH_WORDS = 200_000
STACK_BYTES = 50_000_000
TABLE_CELLS = 10_000_000  # the most in a table whose size is the items times the options


@dataclass
class _Level:
    """A batch that has branched. Child i is node `parents[i]` with the option `choices[i]`."""

    room: Table  # a column for each node
    options: Numbers  # all that are live in some node, and perhaps a few more
    parents: Numbers
    choices: Numbers
    start: int = 0  # the children from start to end are the batch below
    end: int = 0


class Batches:
    """One search. The options in `chosen` must not clash."""

    def __init__(self, matrix: Matrix, chosen: Sequence[int]) -> None:
        self._primary = matrix.primary
        # Short options are padded with one more item, which always has room.
        room = np.array([*matrix.room_after(chosen), 1])
        spare, width = len(room) - 1, max(map(len, matrix.options), default=0) or 1
        padded = [[*items, *[spare] * (width - len(items))] for items in matrix.options]
        self._items = np.array(padded, np.min_scalar_type(spare)).reshape(-1, width)

        # An item with room for one is a bit of a shared row. Any other has a row of its own.
        kind = np.min_scalar_type(room.max())
        alone, numbers = room > 1, np.arange(len(room))
        self._rows = np.where(alone, spare // 8 + np.cumsum(alone), numbers // 8)
        units = np.where(alone, 1, 1 << numbers % 8).astype(kind)
        self._masks = np.where(alone, np.iinfo(kind).max, units).astype(kind)[:, None]
        self._root = np.zeros((self._rows.max() + 1, 1), kind)
        np.add.at(self._root[:, 0], self._rows, (room * units).astype(kind))
        units[spare] = 0
        self._units = units
        self._costs: Table | None = None
        if self._root.nbytes * len(padded) <= TABLE_CELLS // 4:
            self._costs = self._costs_of(np.arange(len(padded)))
        self._slack = matrix.slack
        self._stack: list[_Level] = []

    def solutions(self, progress: OnProgress | None) -> Iterator[list[list[int]]]:
        """Those of each batch."""
        for nodes in self.solved(progress):
            if not len(nodes):
                yield []
                continue
            choices = np.empty((len(nodes), len(self._stack)), np.intp)
            for depth, level in reversed(list(enumerate(self._stack))):
                choices[:, depth] = level.choices[level.start + nodes]
                nodes = level.parents[level.start + nodes]
            yield choices.tolist()

    def solved(self, progress: OnProgress | None) -> Iterator[Numbers]:
        """For each batch, which of its nodes are solutions."""
        planes.keep_freed_memory()
        room, options = self._root, self._promising()
        while True:
            solved, level = self._expand(room, options)
            yield solved
            if len(level.options) > 0.95 * len(options):  # or a deep stack holds the square of them
                level.options = options
            self._stack.append(level)
            while self._stack and self._stack[-1].end == len(self._stack[-1].choices):
                self._stack.pop()
            if not self._stack:
                return
            room, options = self._next_batch(self._stack[-1]), self._stack[-1].options
            if progress:
                progress(self._share_done())

    def _next_batch(self, level: _Level) -> Table:
        cached = 64 * BATCH_WORDS // max(len(level.options), self._primary * planes.TALLIES)
        stacked = STACK_BYTES // (self._primary * self._root.nbytes)
        left = len(level.choices) - level.end
        batches = -(-left // max(1, min(MAX_BATCH, max(64, cached), stacked)))
        level.start, level.end = level.end, level.end + left // batches
        room = level.room.take(level.parents[level.start : level.end], axis=1)
        room -= self._costs_of(level.choices[level.start : level.end])
        if level.end == len(level.choices):
            level.room = self._root  # it is not needed again
        return room

    def _costs_of(self, options: Numbers) -> Table:
        """A column for each: the room that it takes."""
        if self._costs is not None:
            return self._costs.take(options, axis=1)
        costs = np.zeros_like(self._root, shape=(len(self._root), len(options)))
        for column in self._items.take(options, axis=0).T:
            costs[self._rows[column], np.arange(len(options))] += self._units[column]
        return costs

    def _promising(self) -> Numbers:
        """The live options, without those that are a dead end even as the first choice."""
        options = self._expand(self._root, np.arange(len(self._items)))[1].options
        # This takes time in the square of their number.
        if 0 < len(options) <= min(MAX_BATCH, TABLE_CELLS // len(self._rows)):
            solved, level = self._expand(self._root - self._costs_of(options), options)
            hopeful = np.zeros(len(options), bool)
            hopeful[solved] = hopeful[level.parents] = True
            return options[hopeful]
        return options

    def _expand(self, room: Table, options: Numbers) -> tuple[Numbers, _Level]:
        """Which of these nodes are solutions, and the children of the others."""
        is_open = planes.nonzero(room.take(self._rows, axis=0) & self._masks)
        solved = planes.in_none(is_open[: self._primary], room.shape[1])

        items = self._items.take(options, axis=0)
        live = planes.across(np.bitwise_and, is_open, items)
        kept = np.flatnonzero(np.bitwise_or.reduce(live, axis=1))
        options, items, live = options[kept], items.take(kept, axis=0), live.take(kept, axis=0)

        if self._slack:
            hopeful = self._can_reach_counts(room, items, live)
            solved = solved[hopeful[solved]]
            live &= planes.nonzero(hopeful[None].view(np.uint8))

        branch_on = np.zeros_like(is_open)
        sizes = planes.rough_sizes(live, items, self._primary)
        branch_on[: self._primary] = planes.first_smallest(sizes, is_open[: self._primary])
        live &= planes.across(np.bitwise_or, branch_on, items)
        rows, nodes = planes.ones(live)
        # Siblings stay together, because the more a batch has in common, the fewer options it has.
        order = np.argsort(nodes.astype(np.uint16), kind="stable")
        return solved, _Level(room, options, nodes[order], options[rows[order]])

    def _can_reach_counts(self, room: Table, items: Table, live: Planes) -> NDArray[np.bool]:
        """For each node, whether every item has as many live options as it still needs."""
        hopeful = np.ones(room.shape[1], bool)
        for item, slack in self._slack:
            left = (room[self._rows[item]] & self._masks[item]) // self._units[item]
            own = live[np.flatnonzero(items == item) // items.shape[1]]
            hopeful &= left <= slack + planes.sums(own, len(hopeful))
        return hopeful

    def _share_done(self) -> float:
        done, share = 0.0, 1.0
        for level in self._stack:
            done += share * level.start / len(level.choices)
            share *= (level.end - level.start) / len(level.choices)
        return done
