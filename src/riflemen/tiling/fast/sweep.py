"""Counting without visiting: fill the squares in order, and merge what has the same future.

A state is the filled squares ahead and the pieces used, packed into 64-bit words. With it goes the
number of ways to reach it. States beyond MAX_BYTES wait their turn, which costs time but no more
memory. A table of states has a row for each word and a column for each state.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riflemen.cover.fast.merging import merge, safe_to_add
from riflemen.cover.fast.planes import States, keep_freed_memory
from riflemen.cover.matrix import OnProgress
from riflemen.tiling.stock import Quota

MAX_BYTES = 200_000_000
MIN_STATES = 1000  # fewer at a time would be all overhead
BLOCK = 1 << 16  # states that suit the processor's cache
_WORD = 64

Ways = NDArray[Any]  # 64-bit numbers while that is enough, then Python's


class Move(NamedTuple):
    squares: Sequence[int]  # their places in the sweep, rising
    quotas: Sequence[int]  # one that is here twice is used twice
    weight: int  # how many ways it stands for


class _Field(NamedTuple):
    """A quota's counter. It starts so high that it sets the bit `full` when it reaches the most."""

    shift: int
    size: int
    full: int


class Sweep:
    def __init__(self, squares: int, moves: Sequence[Move], quotas: Sequence[Quota]) -> None:
        self._squares, self._quotas = squares, quotas
        # Squares that are this far apart are never both ahead, so they share a bit.
        self._window = max((move.squares[-1] - move.squares[0] + 1 for move in moves), default=1)
        self._bits = [1 << place % self._window for place in range(squares)]
        self._moves: list[list[Move]] = [[] for _ in range(squares)]
        last, step = [0] * len(quotas), [1] * len(quotas)
        for move in moves:
            self._moves[move.squares[0]].append(move)
            for number in move.quotas:
                last[number] = max(last[number], move.squares[0])
                step[number] = max(step[number], move.quotas.count(number))
        self._due: list[list[int]] = [[] for _ in range(squares)]
        self._fields, end = [], self._window
        for number, quota in enumerate(quotas):
            self._due[last[number]].append(number)
            full = 1 << (quota.most - 1).bit_length()
            size = (full - 1 + step[number]).bit_length()
            if end % _WORD + size > _WORD:
                end += -end % _WORD
            self._fields.append(_Field(end, size, full))
            end += size
        self._words = -(-end // _WORD)
        self._tables: dict[int, tuple[States, States]] = {}

    def counts(self, progress: OnProgress | None = None) -> Iterator[int]:
        """Numbers that add up to the count, one a step. States with no room wait their turn."""
        keep_freed_memory()
        pairs = zip(self._fields, self._quotas, strict=True)
        start = sum(field.full - quota.most << field.shift for field, quota in pairs)
        waiting: list[tuple[int, States, Ways, float]]
        waiting = [(0, self._packed([start]), np.ones(1, np.int64), 1.0)]
        done = 0.0
        while waiting:
            first, states, ways, share = waiting.pop()
            for square in range(first, self._squares):
                if progress:
                    progress(done + share * square / self._squares)
                ways = safe_to_add(ways)
                room = self._room(states, ways, held=sum(len(part[2]) for part in waiting))
                states, ways, later, part = self._fill(square, states, ways, room)
                if part:
                    waiting.append((square, *later, share * part))
                    share *= 1 - part
                for quota in self._due[square]:
                    states, ways = _where(self._meets(quota, states), states, ways)
                if not len(ways):
                    break
                yield 0
            done += share
            yield int(safe_to_add(ways).sum())

    def _room(self, states: States, ways: Ways, held: int) -> int:
        """How many states the next square may have. Sorting them takes a few times their size."""
        size = 8 * self._words + (64 if ways.dtype == object else 8)
        return max(MIN_STATES, (MAX_BYTES // size - held) // 4)

    def _fill(
        self, square: int, states: States, ways: Ways, room: int
    ) -> tuple[States, Ways, tuple[States, Ways], float]:
        """The states after this square; then those that had no room, and their share."""
        word, bit = divmod(square % self._window, _WORD)
        is_empty = states[word] & np.uint64(1 << bit) == 0
        parts = [_where(~is_empty, states, ways)]
        states, ways = _where(is_empty, states, ways)
        kept, ways = merge(states, ways)
        states = states.take(kept, axis=1)
        tests, steps = self._table(square)
        start, made = 0, len(parts[0][1])
        while start < len(ways) and (made < room or not start):
            end = start + min(BLOCK, max(MIN_STATES, 4 * room // (len(tests.T) + 1)))
            block, own = states[:, start:end], ways[start:end]
            for move, test, step in zip(self._moves[square], tests.T, steps.T, strict=True):
                clash = block[0] & test[0]
                for row in range(1, self._words):
                    clash |= block[row] & test[row]
                children, theirs = _where(clash == 0, block, own)
                children += step[:, None]
                parts.append((children, theirs if move.weight == 1 else theirs * move.weight))
                made += len(theirs)
            start = end
        after = np.concatenate([part[0] for part in parts], axis=1)
        after[word] ^= np.uint64(1 << bit)
        later = states[:, start:].copy(), ways[start:].copy()
        share = len(later[1]) / (len(ways) + len(parts[0][1]))
        return after, np.concatenate([part[1] for part in parts]), later, share

    def _table(self, square: int) -> tuple[States, States]:
        """For each move from this square, the bits that must be clear, and what it adds."""
        if square not in self._tables:
            tests, steps = [], []
            for move in self._moves[square]:
                test = step = sum(map(self._bits.__getitem__, move.squares))
                for shift, size, full in map(self._fields.__getitem__, move.quotas):
                    test |= (1 << size) - full << shift
                    step += 1 << shift
                tests.append(test)
                steps.append(step)
            self._tables[square] = self._packed(tests), self._packed(steps)
        return self._tables[square]

    def _meets(self, number: int, states: States) -> NDArray[np.bool]:
        (shift, size, full), quota = self._fields[number], self._quotas[number]
        value = states[shift // _WORD] >> np.uint64(shift % _WORD) & np.uint64((1 << size) - 1)
        meets: NDArray[np.bool] = (value <= full) & (value >= full - quota.most + quota.fewest)
        return meets

    def _packed(self, numbers: Iterable[int]) -> States:
        data = b"".join(number.to_bytes(8 * self._words, "little") for number in numbers)
        return np.frombuffer(data, "<u8").reshape(-1, self._words).T


def _where(wanted: NDArray[np.bool], states: States, ways: Ways) -> tuple[States, Ways]:
    (kept,) = wanted.nonzero()
    return states.take(kept, axis=1), ways.take(kept)
