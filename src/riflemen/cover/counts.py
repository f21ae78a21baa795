"""Dancing links with primary items that are covered some other number of times than once.

It branches only on items that are covered once, so that no solution comes in two orders. A counted
item has room for its most, and ends a branch when its live options are too few to reach its fewest.
An option that no item would branch to gets a switch: an item of its own, which either that option
covers or a blank one. The blank options follow the given ones.
"""

from collections.abc import Iterable, Sequence

from riflemen.cover.links import Item, Links
from riflemen.cover.matrix import Matrix


class CountingLinks(Links):
    """`owners` has the matrix's item for each of its own: for a switch, its option's first."""

    work = 0  # the cells unlinked so far, if a subclass counts them

    def __init__(self, matrix: Matrix, chosen: Sequence[int]) -> None:
        rows, once = matrix.options, matrix.primary
        loose = sorted(matrix.loose_options(), key=lambda option: min(rows[option]))
        firsts = [min(rows[option]) for option in loose]
        self.owners = [*range(once), *firsts, *range(once, len(matrix.room))]
        options = list(rows)
        if loose:
            options = [[n if n < once else n + len(loose) for n in row] for row in rows]
        for switch, option in enumerate(loose, once):
            options[option] = [*options[option], switch]
            options.append([switch])
        room = [1] * len(loose) + list(matrix.room)  # as the items before the switches have 1 too
        # The links hide an item's options when its room runs out, so it must begin with some.
        full = {item for item, left in enumerate(room) if not left}
        options = [row if full.isdisjoint(row) else [] for row in options]
        coloured = [item + len(loose) for item in matrix.coloured]
        self.once, self._blank = once + len(loose), len(rows)
        super().__init__(Matrix(options, self.once, room, coloured=coloured), chosen)
        self._slack = dict(zip(self.items[self.once :], matrix.slack, strict=False))

    def choices(self) -> list[int]:
        return [option for option in super().choices() if option < self._blank]

    def _fewest_options(self) -> Item | None:
        return self._starved(self._slack) or super()._fewest_options()

    def _starved(self, items: Iterable[Item]) -> Item | None:
        """For the first of these that cannot reach its fewest, a stand-in that is a dead end."""
        slack = self._slack
        short = [i.number for i in items if i in slack and i.size < i.room - slack[i]]
        return Item(min(short), 0) if short else None
