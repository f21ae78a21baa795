"""One step of Algorithm X for a whole batch: the live options, the item with the fewest, and the
children. It reads only the options and items that are still in play in that part of the search."""

from typing import NamedTuple

import numpy as np

from riflemen.cover.fast import planes
from riflemen.cover.fast.lists import Numbers
from riflemen.cover.fast.packing import ALWAYS, Packing
from riflemen.cover.fast.planes import ALL, Planes, States
from riflemen.cover.fast.sizes import GROUPS, Sizes

# A batch is large enough to hide the cost of a NumPy call, and a table fits the processor's cache.
MAX_BATCH = 32768
BATCH_WORDS = 2_000_000
TABLE_WORDS = 200_000
SHRINK = 0.75  # with a smaller share of the options live, it pays to make new tables


class Branching(NamedTuple):
    solved: Numbers  # the nodes that are solutions
    picks: Planes  # for each option of `below`, the nodes that have a child with it
    live: Numbers  # the options that are live in some node
    below: "Subproblem"  # one that serves for the children

    def children(self) -> tuple[Numbers, Numbers]:
        """The parent and the option of each. Siblings stay together, because the more a batch has
        in common, the fewer options it has."""
        nodes, shift = 64 * self.picks.shape[1], int(self.live.max(initial=0)).bit_length()
        keys = planes.ones(self.picks)
        if nodes << shift >= 2**31:
            keys = keys.astype(np.int64)
        rows = keys // nodes
        keys -= rows * nodes
        keys <<= shift
        keys |= self.below.options.take(rows)
        keys.sort()
        return keys >> shift, keys & (1 << shift) - 1


class Subproblem:
    def __init__(self, packing: Packing, options: Numbers, items: Numbers) -> None:
        """The longest options come first. `items` are the primary ones that some node may still
        need, in order."""
        self._packing, self.options, self.items = packing, options, items
        entries = packing.options.take(options)
        cells = max(len(entries.values), GROUPS * len(items), packing.height)
        self.batch_size = min(MAX_BATCH, 64 * max(1, BATCH_WORDS // cells))
        table_cells = 64 * TABLE_WORDS // self.batch_size

        by_item, fewest = entries.having(items, packing.entries), packing.fewest[items]
        self._sizes = Sizes(by_item, len(options), table_cells, must_be_exact=fewest > 1)
        # About how many more options a solution has.
        self.depth = 1 + int(fewest.sum()) * len(options) // max(1, len(by_item.values))
        self._bytes = packing.bytes_that_matter(items, entries.values)
        self._rows = packing.rows.take(items)
        self._cannot_branch = np.flatnonzero(~packing.can_branch[items])

        self._once = int(np.searchsorted(items, packing.once))
        counted = items[self._once :]
        self._digit_rows = packing.digit_rows(counted)
        places = np.arange(len(self._digit_rows))[:, None]
        self._slack = np.where(packing.slack[counted] >> places & 1, ALL, 0)[:, :, None]

        # For each run of options: the rows of all of their entries, and of those to branch on.
        is_branch = np.zeros(packing.height, bool)
        is_branch[self._rows] = is_branch[packing.rows[packing.loose]] = True
        entries.values = packing.rows.take(entries.values)
        self._runs = []
        for run, rows in entries.tables(np.arange(len(options)), ALWAYS, table_cells):
            width = 1 + np.flatnonzero(is_branch.take(rows).any(axis=0)).max(initial=0)
            self._runs.append((slice(run[0], run[-1] + 1), rows, rows[:, :width]))

    def branch(self, states: States) -> Branching:
        is_open = self._packing.open_entries(states, self._bytes)
        live = np.empty((len(self.options) + 1, is_open.shape[1]), np.uint64)
        live[-1] = 0  # an option for padding
        for run, rows, _ in self._runs:
            planes.across(np.bitwise_and, is_open, rows, out=live[run])
        kept = np.bitwise_or.reduce(live, axis=1).nonzero()[0]
        below, options = self, self.options.take(kept)
        if len(kept) < SHRINK * len(self.options):
            is_needed = self._needs(is_open)[0].any(axis=1)
            below = Subproblem(self._packing, options, self.items[is_needed])
            live = live.take(np.append(kept, -1), axis=0)
        return Branching(*below._picks(is_open, live), options, below)

    def _needs(self, is_open: Planes) -> tuple[Planes, Planes | None]:
        """For each item, the nodes that must still cover it; and for any counted items, the digits
        of how many times more than once."""
        needed = is_open.take(self._rows, axis=0)
        if self._once == len(self.items):
            return needed, None
        more, has_enough = planes.subtract(is_open.take(self._digit_rows, axis=0), self._slack)
        needed[self._once :] &= ~has_enough
        return needed, more

    def _picks(self, is_open: Planes, live: Planes) -> tuple[Numbers, Planes]:
        needed, more = self._needs(is_open)
        solved = is_open[ALWAYS] & ~planes.in_any(needed)
        ways = self._ways(self._sizes.digits(live), more)
        needed &= ~planes.in_any(needed & ~planes.in_any(ways))  # without the dead ends
        needed[self._cannot_branch] = 0
        if self._sizes.are_too_rough(ways, needed):
            ways = self._ways(self._sizes.digits(live, exact=True), more)

        branch_on = np.zeros(is_open.shape, np.uint64)
        branch_on[self._rows] = planes.first_smallest(ways, needed)
        branch_on[self._packing.rows[self._packing.loose]] = solved
        picks = live[:-1]
        for run, _, rows in self._runs:
            picks[run] &= planes.across(np.bitwise_or, branch_on, rows)
        return planes.ones(solved), picks

    def _ways(self, sizes: Planes, more: Planes | None) -> Planes:
        """How many of each item's options can be its next, with enough left after that one."""
        if more is not None:
            sizes[:, self._once :] = planes.subtract(sizes[:, self._once :], more)[0]
        return sizes
