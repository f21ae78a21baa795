"""Two players on the same fields: how they differ, and how sure that is."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from riflemen.judge.metrics import MetricMeans, Metrics
from riflemen.kit.refereeing import Verdict
from riflemen.workbench.records import GameRecord, mean_of

FEWEST_FOR_AN_INTERVAL = 5
_Z = 1.959964  # 97.5% of a normal distribution lies below it
_Z_POWER = 0.841621  # and 80% below this
_T_OF_FEW = (12.706205, 4.302653, 3.182446, 2.776445)


class Pair(NamedTuple):
    a: GameRecord
    b: GameRecord

    @property
    def difference(self) -> float:
        """B's gain. A game that only one side won counts as 100%."""
        if self.a.won and self.b.won:
            return self.a.scoring.gain(self.a.score, self.b.score)
        return self.b.won - self.a.won


def paired(a: Iterable[GameRecord], b: Iterable[GameRecord]) -> list[Pair]:
    """The games on fields that both played, in order."""
    others = {match.key: match for match in b}
    games = sorted(a, key=GameRecord.order)
    return [Pair(match, others[match.key]) for match in games if match.key in others]


def t_quantile(freedom: int) -> float:
    """Student's t at 97.5%. The Cornish-Fisher series is within 0.001 from five degrees on."""
    if freedom <= len(_T_OF_FEW):
        return _T_OF_FEW[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return _Z + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))


def paired_interval(differences: Sequence[float]) -> tuple[float, float]:
    """The t interval of their mean, at 95%. One difference rules nothing out."""
    most = 1 if max(map(abs, differences)) <= 1 else 2  # as between scores of unlike signs
    if (count := len(differences)) == 1:
        return -most, most
    mean = math.fsum(differences) / count
    reach = t_quantile(count - 1) * _deviation(differences) / math.sqrt(count)
    return max(-most, mean - reach), min(most, mean + reach)


def _deviation(values: Sequence[float]) -> float:
    mean = math.fsum(values) / len(values)
    return math.sqrt(math.fsum((value - mean) ** 2 for value in values) / max(len(values) - 1, 1))


class Comparison:
    """Of at least one pair. Every sign is from B's side: above zero, B is better."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs, self.games = pairs, len(pairs)
        differences = [pair.difference for pair in pairs]
        self.better = sum(difference > 0 for difference in differences)
        self.worse = sum(difference < 0 for difference in differences)
        self.equal = self.games - self.better - self.worse
        self.difference = math.fsum(differences) / self.games
        self._deviation = _deviation(differences)
        self.scoring, sides = pairs[0].a.scoring, ([p.a for p in pairs], [p.b for p in pairs])
        self.scores = [sum(match.score or 0 for match in side) for side in sides]
        self.means = [mean_of(match.score for match in side) for side in sides]
        self.has_scores = self.means != [None, None]
        self.losses = [sum(not match.won for match in side) for side in sides]
        self.errors = sum(match.verdict == Verdict.ERROR for side in sides for match in side)
        self.lost_by_a = [pair for pair in pairs if pair.b.won and not pair.a.won]
        self.lost_by_b = [pair for pair in pairs if pair.a.won and not pair.b.won]
        self.noun = "case" if any(pair.a.seed is None for pair in pairs) else "seed"

    @cached_property
    def interval(self) -> tuple[float, float]:
        return paired_interval([pair.difference for pair in self.pairs])

    @property
    def has_useful_interval(self) -> bool:
        """Two or three differences can agree by chance, and then their interval looks sure."""
        return self.games >= FEWEST_FOR_AN_INTERVAL

    @property
    def winner(self) -> str | None:
        low, high = self.interval
        return "B" if low > 0 else "A" if high < 0 else None

    @property
    def ranked_first(self) -> str | None:
        """As the site would rank them on these games: by wins, and then by the sum of scores."""
        a, b = (
            self.scoring.merit(self.games - self.losses[side], self.scores[side]) for side in (0, 1)
        )
        return "B" if b > a else "A" if a > b else None

    @property
    def seeds_needed(self) -> int | None:
        """To show an undecided difference four times in five, if its size is as measured."""
        if self.winner or not self.difference or self.games == 1:
            return None
        needed = ((_Z + _Z_POWER) * self._deviation / self.difference) ** 2
        needed = max(needed, 2 * self.games)
        return int(float(f"{needed:.2g}"))

    @property
    def score_change(self) -> float:
        return self.scores[1] - self.scores[0]

    @property
    def has_like_sums(self) -> bool:
        """Where lower is better, a sum that lacks a game would look the better for it."""
        is_flattered = self.scoring.lower_is_better and self.losses[0] != self.losses[1]
        return self.has_scores and not is_flattered

    @property
    def disagrees(self) -> bool:
        """Whether the sum of scores leans the other way."""
        return self.scoring.points(self.score_change) * self.difference < 0

    def metrics(self, side: int) -> Metrics:
        figures = MetricMeans()
        for pair in self.pairs:
            figures.add(pair[side].metrics)
        return figures.means

    def by_family(self) -> dict[str, "Comparison"]:
        families = defaultdict(list)
        for pair in self.pairs:
            families[pair.a.family].append(pair)
        return {name: Comparison(pairs) for name, pairs in sorted(families.items()) if name}

    def most_different(self, count: int) -> list[Pair]:
        """A game that each side alone lost; then, among the games that both won, the widest gaps
        and the widest in the other direction."""
        gaps = [pair for pair in self.pairs if pair.a.won and pair.b.won and pair.difference]
        gaps.sort(key=lambda pair: -abs(pair.difference))
        against = [pair for pair in gaps if pair.difference * gaps[0].difference < 0]
        chosen = [*self.lost_by_b[:1], *self.lost_by_a[:1], *gaps[:count], *against[:1]]
        return list({pair.a.key: pair for pair in chosen}.values())
