"""Many lists of numbers, of any lengths, in the forms that NumPy works on quickly."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.integer[Any]]

LEAST_FILLED = 0.7  # of a row in a table
FREE_PADDING = 200  # this many cells cost less than one more table


class Table(NamedTuple):
    lists: Numbers  # which of them it holds
    rows: Numbers  # one for each, padded


class Lists:
    """They lie end to end in `values`."""

    def __init__(self, values: Numbers, lengths: Numbers) -> None:
        self.values, self.lengths = values, lengths
        self.starts = lengths.cumsum() - lengths

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Lists":
        values = np.fromiter(chain.from_iterable(lists), np.int32)
        return cls(values, np.fromiter(map(len, lists), np.int32))

    def __len__(self) -> int:
        return len(self.lengths)

    def owners(self) -> Numbers:
        """For each value, the list that it is in."""
        return np.arange(len(self), dtype=np.int32).repeat(self.lengths)

    def take(self, lists: Numbers) -> "Lists":
        taken = Lists(self.values, self.lengths.take(lists))
        places = (self.starts.take(lists) - taken.starts).repeat(taken.lengths)
        places += np.arange(len(places))
        taken.values = self.values.take(places)
        return taken

    def having(self, numbers: Numbers, bound: int) -> "Lists":
        """For each of these numbers, the lists that have it. All values are below the bound."""
        places = np.full(bound, len(numbers), np.min_scalar_type(len(numbers)))  # for a radix sort
        places[numbers] = np.arange(len(numbers))
        keys = places.take(self.values)
        lengths = np.bincount(keys, minlength=len(numbers))[: len(numbers)]
        return Lists(self.owners().take(keys.argsort(kind="stable")[: lengths.sum()]), lengths)

    def longest_first(self, lists: Numbers) -> Numbers:
        return lists.take((-self.lengths.take(lists)).argsort(kind="stable"))

    def tables(
        self, lists: Numbers, padding: int, most_cells: int, step: int = 1
    ) -> Iterator[Table]:
        """Those of these lists that have about one length share a table, whose width is a multiple
        of `step`. None of them may be empty."""
        order = self.longest_first(lists)
        falling, start = self.lengths.take(order), 0
        while start < len(order):
            longest = int(falling[start])
            width = -(-longest // step) * step
            lengths = falling[start : start + max(1, most_cells // width)]
            if (longest - lengths).sum() > FREE_PADDING:
                lengths = lengths[lengths >= LEAST_FILLED * longest]
            some = order[start : start + len(lengths)]
            yield Table(some, self.padded(some, width, padding))
            start += len(some)

    def padded(self, lists: Numbers, width: int, padding: int) -> Numbers:
        """A row for each of these lists, with as many of its values as fit."""
        rows = np.full((len(lists), width), padding, np.int32)
        if len(self.values):
            columns = np.arange(width)
            values = self.values.take(self.starts.take(lists)[:, None] + columns, mode="clip")
            np.copyto(rows, values, where=columns < self.lengths.take(lists)[:, None])
        return rows
