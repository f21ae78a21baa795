"""A problem with numbers for names: what both searches read."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

OnProgress = Callable[[float], None]  # is told roughly what share of the search is done


class Matrix(NamedTuple):
    """The items come in this order: those covered exactly once, the other primary ones, which are
    called counted, and the secondary ones. An entry has the number of its item, unless it has a
    colour: each pair of an item and a colour has a number of its own, after those of the items."""

    options: Sequence[Sequence[int]]  # the entries of each
    primary: int  # how many items are covered exactly once
    room: Sequence[int]  # how many times each item may be covered
    slack: Sequence[int] = ()  # for each counted item, the most room that a solution may leave
    coloured: Sequence[int] = ()  # the item of each entry that has a colour

    @property
    def counted(self) -> range:
        return range(self.primary, self.primary + len(self.slack))

    def loose_options(self) -> list[int]:
        """Those whose primary items are all counted."""
        counted = self.counted
        return [n for n, row in enumerate(self.options) if counted and row and min(row) in counted]

    def allows(self, chosen: Sequence[int]) -> bool:
        """Whether the items have room for all of these options."""
        room = list(self.room)
        entries = Counter(entry for option in chosen for entry in self.options[option])
        for entry, times in entries.items():
            if entry < len(room):
                room[entry] -= times
            else:
                room[self.coloured[entry - len(room)]] -= 1
        return min(room, default=0) >= 0
