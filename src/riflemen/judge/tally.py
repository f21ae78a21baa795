"""What a bot's games add up to. A tally holds sums and a few games, so its size does not grow."""

from collections import Counter

from riflemen.judge.batch import Match
from riflemen.judge.metrics import NO_METRICS, MetricMeans, Metrics, metrics_in
from riflemen.kit.game import Game
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyResult


class Tally:
    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.games = self._scored = 0
        self.score: float | None = None  # the sum, once a game has had a score
        self.metrics = MetricMeans()
        self.first_loss: AnyResult | None = None
        self.slowest: AnyResult | None = None

    def count(self, verdict: str, score: float | None, metrics: Metrics = NO_METRICS) -> None:
        """Also for a recorded game, of which no more is known."""
        self.verdicts[verdict] += 1
        self.games += 1
        if score is not None:
            self.score, self._scored = (self.score or 0) + score, self._scored + 1
        if metrics:
            self.metrics.add(metrics)

    def hear(self, _: Match, result: AnyResult) -> None:
        stderr = result.transcript.stderr
        self.count(
            result.ending.verdict, result.score, metrics_in(stderr) if stderr else NO_METRICS
        )
        if self.first_loss is None and not result.won:
            self.first_loss = result
        if self.slowest is None or result.time_ms > self.slowest.time_ms:
            self.slowest = result

    @property
    def won(self) -> int:
        return self.verdicts[Verdict.ACCEPTED]

    @property
    def lost(self) -> int:
        """All that were not passed."""
        return self.games - self.won

    @property
    def errors(self) -> int:
        """Games in which the referee failed."""
        return self.verdicts[Verdict.ERROR]

    @property
    def exit_status(self) -> int:
        return 3 if self.errors else 1 if self.lost else 0

    @property
    def losses(self) -> list[tuple[str, int]]:
        """Each way of losing and its count, commonest first."""
        return [(why, n) for why, n in self.verdicts.most_common() if why != Verdict.ACCEPTED]

    @property
    def mean_score(self) -> float | None:
        """Of the games that had a score."""
        return None if self.score is None else self.score / self._scored


class AgainstBestKnown:
    """The sums of only those games whose case has a best known answer."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.games = self.best = self.beaten = 0
        self.score: float = 0

    def hear(self, match: Match, result: AnyResult) -> None:
        if (best := self._game.best_known(match.case.setup)) is not None:
            self.games += 1
            self.score += result.score or 0
            self.best += best
            self.beaten += (result.score or 0) > best
