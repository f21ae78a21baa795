"""The fast search: the same tree as dancing links, thousands of nodes at a time.

A *plane* is a row of 64-bit words that holds one bit for each node of a batch, so one NumPy
operation on planes answers a question for all of the nodes. Nothing is undone: a node is only the
room that is left in each item, and its live options are worked out afresh.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from riflemen.cover.matrix import Matrix, Progress

Planes = NDArray[np.uint64]
Numbers = NDArray[np.intp]

# Large enough to hide the cost of a NumPy call, and small enough to stay in the processor's cache.
BATCH_WORDS = 400_000
MAX_BATCH = 8192
STACK_BYTES = 50_000_000


@dataclass
class _Level:
    """A batch that has branched. Child i is node `parents[i]` with the option `choices[i]`."""

    room: NDArray[np.unsignedinteger]  # of each node and item
    options: Numbers  # those that are live in some node
    parents: Numbers
    choices: Numbers
    start: int = 0  # the children from start to end are the batch below
    end: int = 0


class Batches:
    """One search. The options in `chosen` must not clash."""

    def __init__(self, matrix: Matrix, chosen: Sequence[int]) -> None:
        self._primary = matrix.primary
        # Short options are padded with one more item, which is always open.
        self._spare = len(matrix.room)
        width = max(map(len, matrix.options), default=0) or 1
        padded = [[*items, *[self._spare] * (width - len(items))] for items in matrix.options]
        self._items = np.array(padded, np.min_scalar_type(self._spare)).reshape(-1, width)
        room = [*matrix.room_after(chosen), 1]
        self._root = np.array([room], np.min_scalar_type(max(room)))
        self._stack: list[_Level] = []

    def solutions(self, progress: Progress | None) -> Iterator[list[int]]:
        for nodes in self.solved(progress):
            choices = np.empty((len(nodes), len(self._stack)), np.intp)
            for depth, level in reversed(list(enumerate(self._stack))):
                choices[:, depth] = level.choices[level.start + nodes]
                nodes = level.parents[level.start + nodes]
            yield from choices.tolist()

    def solved(self, progress: Progress | None) -> Iterator[Numbers]:
        """For each batch that has solutions, which of its nodes they are."""
        room, options = self._root, np.arange(len(self._items))
        while True:
            is_open = _planes(room)
            is_open[self._spare] = ~np.uint64(0)
            unfinished = np.bitwise_or.reduce(is_open[: self._primary], axis=0)
            solved = np.flatnonzero(np.unpackbits((~unfinished).view(np.uint8), count=len(room)))
            if len(solved):
                yield solved
            if len(solved) < len(room):
                self._stack.append(_Level(room, *self._branch(is_open, options)))
            while self._stack and self._stack[-1].end == len(self._stack[-1].choices):
                self._stack.pop()
            if not self._stack:
                return
            room, options = self._next_batch(self._stack[-1]), self._stack[-1].options
            if progress:
                progress(self._share_done())

    def _next_batch(self, level: _Level) -> NDArray[np.unsignedinteger]:
        cells = len(level.options) * self._items.shape[1]
        deepest_stack = self._primary * self._root.nbytes
        size = max(64, min(MAX_BATCH, 64 * (BATCH_WORDS // cells), STACK_BYTES // deepest_stack))
        level.start, level.end = level.end, min(level.end + size, len(level.choices))
        room = level.room.take(level.parents[level.start : level.end], axis=0)
        used = self._items.take(level.choices[level.start : level.end], axis=0)
        room.ravel()[used + np.arange(0, room.size, room.shape[1])[:, None]] -= 1
        return room

    def _branch(self, is_open: Planes, options: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """The options that are still live somewhere, then each child's parent and choice."""
        items = self._items.take(options, axis=0)
        live = _across(np.bitwise_and, is_open, items)
        kept = np.flatnonzero(np.bitwise_or.reduce(live, axis=1))
        options, items, live = options[kept], items.take(kept, axis=0), live.take(kept, axis=0)

        branch_on = np.zeros_like(is_open)
        sizes = _sizes(live, items, self._primary)
        branch_on[: self._primary] = _first_smallest(sizes, is_open[: self._primary])
        rows, nodes = _ones(live & _across(np.bitwise_or, branch_on, items))
        order = np.argsort(nodes.astype(np.uint16), kind="stable")
        return options, nodes[order], options[rows[order]]

    def _share_done(self) -> float:
        done, share = 0.0, 1.0
        for level in self._stack:
            done += share * level.start / len(level.choices)
            share *= (level.end - level.start) / len(level.choices)
        return done


def _planes(room: NDArray[np.unsignedinteger]) -> Planes:
    """For each item, the nodes in which it has room."""
    flags = np.zeros((room.shape[1], -(-len(room) // 64) * 64), bool)
    flags[:, : len(room)] = room.T
    return np.packbits(flags, axis=1).view(np.uint64)


def _across(combine: np.ufunc, planes: Planes, items: NDArray[np.unsignedinteger]) -> Planes:
    """For each option, the planes of its items, combined."""
    result: Planes = planes.take(items[:, 0], axis=0)
    for column in items.T[1:]:
        combine(result, planes.take(column, axis=0), out=result)
    return result


def _sizes(live: Planes, items: NDArray[np.unsignedinteger], primary: int) -> Planes:
    """How many live options each primary item has: a plane for each binary digit and item."""
    by_item = np.argsort(items.ravel(), kind="stable") // items.shape[1]
    lengths = np.bincount(items.ravel(), minlength=primary)[:primary]
    starts = np.cumsum(lengths) - lengths
    sizes = np.zeros((int(lengths.max()).bit_length(), primary, live.shape[1]), np.uint64)
    waiting = np.flatnonzero(lengths)
    while len(waiting):
        # Lists of about one length are padded into one block, and added up together.
        longest = lengths[waiting].max()
        alike = 2 * lengths[waiting] >= longest
        group, waiting = waiting[alike], waiting[~alike]
        place = np.arange(longest)[:, None]
        block = live.take(by_item.take(starts[group] + place, mode="clip"), axis=0)
        block[place >= lengths[group]] = 0
        for digit, planes in enumerate(_add_up(block)):
            sizes[digit, group] = planes
    return sizes


def _add_up(block: Planes) -> Iterator[Planes]:
    """The binary digits, lowest first, of the sum along the first axis.

    It works in place, because fresh memory costs more than the sums: the carries, which make the
    next digit, overwrite the bits that are already counted.
    """
    while len(block):
        bits, carries = block, 0
        while n := len(bits) // 3:  # full adders turn three bits into a sum, c, and a carry
            a, b, c = bits[:n], bits[n : 2 * n], bits[2 * n : 3 * n]
            b ^= a
            a ^= c
            c ^= b
            a |= b
            np.bitwise_xor(a, c, out=block[carries : carries + n])
            bits, carries = bits[2 * n :], carries + n
        if len(bits) == 2:
            bits[1] ^= bits[0]
            block[carries] = bits[0] & ~bits[1]
        yield bits[-1]
        block = block[: len(block) // 2]


def _first_smallest(sizes: Planes, candidates: Planes) -> Planes:
    """In each node, the first of the candidate items that has the fewest options."""
    for digit in sizes[::-1]:
        lower = candidates & ~digit
        candidates = lower | candidates & ~np.bitwise_or.reduce(lower, axis=0)
    first: Planes = np.bitwise_or.accumulate(candidates, axis=0)
    first[1:] ^= first[:-1]
    return first


def _ones(planes: Planes) -> tuple[Numbers, Numbers]:
    """The row and the node of every bit that is set."""
    words = np.flatnonzero(planes != 0)
    bits = np.flatnonzero(np.unpackbits(planes.ravel()[words].view(np.uint8)).view(bool))
    rows, columns = np.divmod(words, planes.shape[1])
    return rows[bits >> 6], columns[bits >> 6] << 6 | bits & 63
