"""What a bot's games add up to. A tally holds sums and a few games, so its size does not grow."""

from collections import Counter

from riflemen.judge.batch import Match
from riflemen.judge.metrics import NO_METRICS, MetricMeans, Metrics, metrics_in
from riflemen.kit.edition import AnyGame
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyResult


class Tally:
    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.games = self.score = 0
        self.metrics = MetricMeans()
        self.first_loss: AnyResult | None = None
        self.slowest: AnyResult | None = None

    def count(self, verdict: str, score: int, metrics: Metrics = NO_METRICS) -> None:
        """Also for a recorded game, of which no more is known."""
        self.verdicts[verdict] += 1
        self.games += 1
        self.score += score
        self.metrics.add(metrics)

    def hear(self, _: Match, result: AnyResult) -> None:
        self.count(result.outcome.verdict, result.score, metrics_in(result.transcript.stderr))
        if not result.won and self.first_loss is None:
            self.first_loss = result
        if self.slowest is None or result.time_ms > self.slowest.time_ms:
            self.slowest = result

    @property
    def won(self) -> int:
        return self.verdicts[Verdict.ACCEPTED]

    @property
    def lost(self) -> int:
        return self.games - self.won

    @property
    def losses(self) -> list[tuple[str, int]]:
        """Each way of losing and its count, commonest first."""
        return [(why, n) for why, n in self.verdicts.most_common() if why != Verdict.ACCEPTED]

    @property
    def mean_score(self) -> float:
        return self.score / max(self.games, 1)


class AgainstBestKnown:
    """The sums of only those games whose case has a best known answer."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.games = self.score = self.best = self.beaten = 0

    def hear(self, match: Match, result: AnyResult) -> None:
        if (best := self._game.best_known(match.case.setup)) is not None:
            self.games += 1
            self.score += result.score
            self.best += best
            self.beaten += result.score > best
