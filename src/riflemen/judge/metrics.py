"""A bot's own figures: lines of its stderr such as `[DATA] iterations = 91000`."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

MOST_NAMES = 50
# Within these bounds every value is finite, and so is any sum of them.
_LINE = re.compile(
    r"^[ \t]*\[DATA\][ \t]*([A-Za-z_][\w.-]{0,59})[ \t]*=[ \t]*"
    r"([-+]?(?:\d{1,30}(?:\.\d*)?|\.\d+)(?:[eE][-+]?0?\d\d?)?)[ \t\r]*$",
    re.MULTILINE | re.ASCII,
)

Metrics = Mapping[str, float]
NO_METRICS: Metrics = {}


def metrics_in(stderr: str) -> Metrics:
    """Of a name that is printed twice, the last value counts."""
    return {
        name: int(value) if value.lstrip("+-").isdigit() else float(value)
        for name, value in _LINE.findall(stderr)
    }


class MetricMeans:
    """Each figure's mean, over the games that printed it."""

    def __init__(self) -> None:
        self.games: Counter[str] = Counter()
        self._sums: defaultdict[str, float] = defaultdict(float)

    def add(self, metrics: Metrics) -> None:
        for name, value in metrics.items():
            if name in self.games or len(self.games) < MOST_NAMES:
                self.games[name] += 1
                self._sums[name] += value

    @property
    def means(self) -> Metrics:
        return {name: self._sums[name] / games for name, games in self.games.items()}
