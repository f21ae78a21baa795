"""Where the marks of a plot go. plots.html draws them.

Places are percentages, so a plot fits any width while its text keeps its size.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from riflemen.workbench.comparison import Comparison, Pair

MOST_COLUMNS, MOST_LABELS = 300, 6
OUTLIER = 4  # times as far from zero as three values in four


class Tick(NamedTuple):
    at: float
    value: float


class Axis(NamedTuple):
    """It reaches from one round number to another, and always holds zero."""

    first: int
    last: int
    step: float

    @classmethod
    def around(cls, values: Sequence[float], steps: int) -> "Axis":
        low, high = min([0, *values]), max([0, *values])
        if low == high:
            low, high = -0.01, 0.01
        step = round_step((high - low) / steps)
        return cls(math.floor(low / step), math.ceil(high / step), step)

    def at(self, value: float) -> float:
        """From 0 to 100. A value beyond the axis is at its end."""
        return min(max(100 * (value / self.step - self.first) / (self.last - self.first), 0), 100)

    def cuts(self, value: float) -> bool:
        return not self.first <= round(value / self.step, 9) <= self.last

    def ticks(self) -> list[Tick]:
        values = (index * self.step for index in range(self.first, self.last + 1))
        return [Tick(self.at(value), value) for value in values]


def round_step(rough: float) -> float:
    unit = 10.0 ** math.floor(math.log10(rough))
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)


def without_outliers(values: Sequence[float]) -> list[float]:
    """One far value would flatten all the others."""
    sizes = sorted(abs(value) for value in values if value)
    if len(sizes) < 5:
        return list(values)
    reach = OUTLIER * sizes[3 * (len(sizes) - 1) // 4]
    return [value for value in values if abs(value) <= reach]


class Column(NamedTuple):
    """One seed; or, of very many, a few that follow each other."""

    left: float
    width: float
    pairs: Sequence[Pair]

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    @property
    def extremes(self) -> list[Pair]:
        """The lowest difference below zero, and the highest above it."""
        rising = sorted(self.pairs, key=lambda pair: pair.difference)
        below = [pair for pair in rising if pair.difference < 0]
        above = [pair for pair in rising if pair.difference > 0]
        return [*below[:1], *above[-1:]]

    def first_lost(self, side: int) -> Pair | None:
        return next((pair for pair in self.pairs if not pair[side].won), None)


class BySeed:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison, pairs = comparison, comparison.pairs
        won = [pair for pair in pairs if pair.a.won and pair.b.won]
        usual = without_outliers([pair.difference for pair in won or pairs])
        # A bar that is cut needs room to begin, even if no other points its way.
        reach = max(map(abs, usual)) / 4 or 0.01
        room = [math.copysign(reach, pair.difference) for pair in pairs if pair.difference]
        interval = comparison.interval if comparison.has_useful_interval else ()
        self.axis = Axis.around([*usual, *room, *interval, comparison.difference], 6)
        self.outliers = [pair for pair in won if self.axis.cuts(pair.difference)]
        self.outliers.sort(key=lambda pair: -abs(pair.difference))
        self.size = math.ceil(len(pairs) / MOST_COLUMNS)
        starts = range(0, len(pairs), self.size)
        width = 100 / len(starts)
        self.columns = [
            Column(index * width, width, pairs[start : start + self.size])
            for index, start in enumerate(starts)
        ]

    @property
    def labelled(self) -> list[Column]:
        """No column, if the labels are too long to stand side by side on a phone."""
        if any(len(pair.a.short_label) > 6 for pair in self.comparison.pairs):
            return []
        return self.columns[:: math.ceil(len(self.columns) / MOST_LABELS)]
