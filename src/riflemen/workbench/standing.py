"""How a run stands against the best recorded. It holds sums, so its size does not grow."""

import heapq
from collections import defaultdict
from collections.abc import Mapping

from riflemen.judge.tally import Tally
from riflemen.kit.scores import Scoring
from riflemen.workbench.records import FieldKey, GameRecord

WORST_KEPT = 5


class Group(Tally):
    def __init__(self) -> None:
        super().__init__()
        self.rivalled = 0  # games with a share, on a field where another run has scored
        self._with_share, self._shares, self._rivalled_shares = 0, 0.0, 0.0

    def add(self, match: GameRecord, share: float | None, *, is_rivalled: bool) -> None:
        self.count(match.verdict, match.score, match.metrics)
        if share is not None:
            self._with_share += 1
            self._shares += share
            self.rivalled += is_rivalled
            self._rivalled_shares += share * is_rivalled

    @property
    def share(self) -> float | None:
        return self._shares / self._with_share if self._with_share else None

    @property
    def rivalled_share(self) -> float:
        """It leaves out the games that could only be compared with themselves."""
        return self._rivalled_shares / max(self.rivalled, 1)


class Standing:
    def __init__(
        self, bests: Mapping[FieldKey, float], scoring: Scoring, sizes: Mapping[str, int]
    ) -> None:
        self._bests, self.scoring, self._largest = bests, scoring, sizes
        self.whole = Group()
        self.families: defaultdict[str, Group] = defaultdict(Group)
        self._sizes = {name: Group() for name in sizes}
        self.noun, self.beaten = "seed", 0
        self.worst: list[GameRecord] = []
        self.slowest: GameRecord | None = None

    @property
    def sizes(self) -> dict[str, Group]:
        return {name: group for name, group in self._sizes.items() if group.games}

    def best(self, match: GameRecord) -> float | None:
        """On this game's field, and this game included."""
        scores = [score for score in (self._bests.get(match.key), match.score) if score is not None]
        return max(scores, key=self.scoring.points, default=None)

    def share(self, match: GameRecord) -> float | None:
        return self.scoring.share(match.score, self.best(match))

    def add(self, match: GameRecord) -> None:
        record, share = self._bests.get(match.key), self.share(match)
        if record is not None and self.best(match) != record:
            self.beaten += 1
        if not match.won and record is not None and record > 0:
            share = 0  # or a loss would raise the mean
        groups = [self.whole, *([self.families[match.family]] if match.family else [])]
        if self._largest:
            fitting = (name for name, most in self._largest.items() if match.squares <= most)
            groups.append(self._sizes[next(fitting, list(self._largest)[-1])])
        for group in groups:
            group.add(match, share, is_rivalled=record is not None)
        if match.seed is None:
            self.noun = "case"
        if match.won and (self.slowest is None or match.time_ms > self.slowest.time_ms):
            self.slowest = match
        self.worst = heapq.nsmallest(WORST_KEPT, [*self.worst, match], key=self._strength)

    def _strength(self, match: GameRecord) -> tuple[bool, float, float]:
        share = self.share(match)
        return match.won, 1 if share is None else share, self.scoring.points(match.score)
