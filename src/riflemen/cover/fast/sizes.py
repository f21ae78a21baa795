"""How many live options each item has, in every node of a batch.

To add planes costs five times as much as to OR them. So in a large batch an item's options are
split into a few groups, and its size is taken to be the number of groups that have a live option.
That rough size is exact for 0, and close for the small sizes that decide where to branch.
"""

import numpy as np
from numpy.typing import NDArray

from riflemen.cover.fast import planes
from riflemen.cover.fast.lists import Lists
from riflemen.cover.fast.planes import Planes

GROUPS = 15
EXACT_WORDS = 15_000  # with no more to add up than this, a batch is small


class Sizes:
    def __init__(
        self, by_item: Lists, padding: int, table_cells: int, must_be_exact: NDArray[np.bool]
    ) -> None:
        """`by_item` has each item's options, and `padding` is an option that is never live."""
        self._cells = len(by_item.values)
        width = min(GROUPS, by_item.lengths.max(initial=1))
        self._first_options = by_item.padded(np.arange(len(by_item)), width, padding).T.copy()
        long = np.flatnonzero(by_item.lengths > GROUPS)
        self._long_lists = list(by_item.tables(long, padding, table_cells, step=GROUPS))
        self._must_be_exact = must_be_exact

    def digits(self, live: Planes, *, exact: bool = False) -> Planes:
        """For each digit, a plane for each item."""
        exact = exact or self._cells * live.shape[1] <= EXACT_WORDS
        # An item's terms are its options, or its groups if it has more options than that.
        terms, sums = live.take(self._first_options, axis=0), []
        for items, rows in self._long_lists:
            if exact or self._must_be_exact[items].any():
                sums.append((items, list(planes.add_up(live.take(rows.T, axis=0)))))
            else:
                groups = rows.T.reshape(-1, GROUPS * len(items)).T
                any_live = planes.across(np.bitwise_or, live, groups)
                terms[:, items] = any_live.reshape(GROUPS, len(items), -1)
        most = max([len(terms).bit_length(), *(len(own) for _, own in sums)])
        sizes = np.zeros((most, *terms.shape[1:]), np.uint64)
        for place, digit in enumerate(planes.add_up(terms)):
            sizes[place] = digit
        for items, own in sums:
            sizes[: len(own), items] = own
        return sizes

    def are_too_rough(self, sizes: Planes, candidates: Planes) -> bool:
        """Whether, in over one node in 16, most groups of every candidate have a live option."""
        if not self._long_lists or self._cells * candidates.shape[1] <= EXACT_WORDS:
            return False
        is_large = planes.in_any(sizes[GROUPS.bit_length() - 1 :])
        nodes = planes.in_any(candidates) & ~planes.in_any(candidates & ~is_large)
        return 16 * planes.count(nodes) > 64 * len(nodes)
