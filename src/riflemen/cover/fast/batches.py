"""The fast search: Algorithm X on thousands of nodes at a time, with the planes of planes.py.

Nothing is undone. A node is only the room that is left in each item, packed into a few words, and
its live options are worked out afresh.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from riflemen.cover.fast import planes
from riflemen.cover.fast.lists import Numbers
from riflemen.cover.fast.merging import merge, safe_to_add
from riflemen.cover.fast.packing import Packing
from riflemen.cover.fast.planes import States
from riflemen.cover.fast.subproblem import Branching, Subproblem
from riflemen.cover.matrix import Matrix, OnProgress

STACK_BYTES = 100_000_000
CHILD_BYTES = 16
MAX_CHILDREN = 1_000_000  # of one batch
FIRST_BATCH = 64
MAX_LISTED = 2048  # solutions at a time
LOOK_AHEAD = 8192  # the most options that are tried as the first choice
MERGE_WORDS = 500_000  # of the states that are compared at once
WORTH_MERGING = 0.9  # the share of the nodes that is left
MERGING_PAUSE = 16  # batches at that depth, after a merge that was not worth it


@dataclass
class _Level:
    """A batch that has branched. Child i is node `parents[i]` with the option `choices[i]`."""

    states: States
    switches: States | None
    below: Subproblem
    parents: Numbers
    choices: Numbers
    weights: Numbers | None = None  # of the children, in a count
    batch_size: int = 1
    held: int = 0  # bytes, with those of the levels above
    start: int = 0  # the children from start to end are the batch below
    end: int = 0


class Batches:
    """One search. The options in `chosen` must not clash."""

    def __init__(self, matrix: Matrix, chosen: list[int]) -> None:
        self._packing = packing = Packing(matrix)
        self._root = packing.root_after(chosen)
        entries = packing.options
        has_primary = np.zeros(len(entries), bool)
        has_primary[entries.owners()[entries.values < matrix.counted.stop]] = True
        self._options = entries.longest_first(np.flatnonzero(has_primary)).astype(np.int32)
        self._stack: list[_Level] = []
        self._pauses: Counter[int] = Counter()  # for each depth
        # A list's batches grow as it backtracks, so that an easy first solution comes soon.
        self._finished = 0  # nodes

    def solutions(self, progress: OnProgress | None) -> Iterator[list[list[int]]]:
        """Those of each batch, in one list or a few."""
        for solved, _ in self._search(None, progress):
            if not len(solved):
                yield []
            for start in range(0, len(solved), MAX_LISTED):
                nodes = solved[start : start + MAX_LISTED]
                choices = np.empty((len(nodes), len(self._stack)), np.intp)
                for depth, level in reversed(list(enumerate(self._stack))):
                    choices[:, depth] = level.choices[level.start :].take(nodes)
                    nodes = level.parents[level.start :].take(nodes)
                yield choices.tolist()

    def counts(self, progress: OnProgress | None) -> Iterator[int]:
        """The number of solutions that each batch stands for."""
        for nodes, weights in self._search(np.ones(1, np.int64), progress):
            assert weights is not None
            yield int(weights.take(nodes).sum())

    def _search(
        self, weights: Numbers | None, progress: OnProgress | None
    ) -> Iterator[tuple[Numbers, Numbers | None]]:
        """For each batch, which of its nodes are solutions, and the weights of all of them."""
        planes.keep_freed_memory()
        states, branching = self._root, self._promising().branch(self._root)
        while True:
            yield branching.solved, weights
            self._push(states, weights, branching)
            while self._stack and self._stack[-1].end == len(self._stack[-1].choices):
                self._finished += self._stack.pop().end
            if not self._stack:
                return
            level = self._stack[-1]
            states, branching = self._next_batch(level)
            weights = None if level.weights is None else level.weights[level.start : level.end]
            if progress:
                progress(self._share_done())

    def _next_batch(self, level: _Level) -> tuple[States, Branching]:
        level.start, left = level.end, len(level.choices) - level.end
        most = FIRST_BATCH + self._finished if level.weights is None else left
        while True:
            batches = -(-left // min(level.batch_size, most))
            level.end = level.start + left // batches
            states = self._states(level, slice(level.start, level.end))
            branching = level.below.branch(states)
            nodes = states.shape[1]
            if nodes == 1 or planes.count(branching.picks) <= MAX_CHILDREN:
                break
            level.batch_size = max(1, nodes // 4)
        if level.end == len(level.choices):  # they are not needed again
            level.states, level.switches = self._root, None
        return states, branching

    def _states(self, level: _Level, children: slice) -> States:
        parents, choices = level.parents[children], level.choices[children]
        states = level.states.take(parents, axis=1)
        self._packing.choose(states, choices)
        if level.switches is not None:
            self._packing.ban_earlier(states, choices, level.switches.take(parents, axis=1))
        return states

    def _push(self, states: States, weights: Numbers | None, branching: Branching) -> None:
        parents, choices = branching.children()
        if not len(parents):
            return
        nodes, below = states.shape[1], branching.below
        switches = self._packing.switches(nodes, parents, choices)
        level = _Level(states, switches, below, parents, choices)
        if weights is not None:
            level.weights = safe_to_add(weights.take(parents))
            self._merge(level, level.weights, branching.live)
        # The levels to come share the memory that is left, and a node there may cost as much.
        cost = 2 * states.nbytes + CHILD_BYTES * len(level.choices)
        level.held = cost + (self._stack[-1].held if self._stack else 0)
        affordable = (STACK_BYTES - level.held) * nodes // (cost * below.depth)
        manageable = MAX_CHILDREN * nodes // len(parents)
        level.batch_size = max(1, min(below.batch_size, affordable, manageable))
        self._stack.append(level)

    def _merge(self, level: _Level, weights: Numbers, live: Numbers) -> None:
        """Keep one of the children that have the same state, unless that has been of little use."""
        depth, children = len(self._stack), len(level.choices)
        self._pauses[depth] -= 1
        if self._pauses[depth] > 0 or children == 1:
            return
        entries = self._packing.options.take(live).values
        matter = self._packing.bits_that_matter(level.below.items, entries)
        step, parts = max(1, MERGE_WORDS // len(matter)), []
        for start in range(0, children, step):
            part = slice(start, start + step)
            kept, sums = merge(self._states(level, part) & matter, weights[part])
            weights[start + kept] = sums
            parts.append(start + np.sort(kept))  # so that siblings stay together
        kept = np.concatenate(parts)
        level.parents, level.choices = level.parents.take(kept), level.choices.take(kept)
        level.weights = weights.take(kept)
        if len(kept) > WORTH_MERGING * children:
            self._pauses[depth] = MERGING_PAUSE

    def _promising(self) -> Subproblem:
        """Without the options that are a dead end even as the first choice."""
        packing = self._packing
        whole = Subproblem(packing, self._options, np.flatnonzero(packing.fewest))
        _, picks, options, whole = whole.branch(self._root)
        if not picks.any() or len(options) > min(LOOK_AHEAD, 16 * whole.batch_size):
            return whole  # it would take time in the square of their number
        hopeful = np.zeros(len(options), bool)
        for start in range(0, len(options), whole.batch_size):
            some = options[start : start + whole.batch_size]
            states = self._root.repeat(len(some), axis=1)
            packing.choose(states, some)
            solved, picks, *_ = whole.branch(states)
            hopeful[start + solved] = hopeful[start + planes.ones(planes.in_any(picks))] = True
        return Subproblem(packing, options[hopeful], whole.items)

    def _share_done(self) -> float:
        done, share = 0.0, 1.0
        for level in self._stack:
            done += share * level.start / len(level.choices)
            share *= (level.end - level.start) / len(level.choices)
        return done
