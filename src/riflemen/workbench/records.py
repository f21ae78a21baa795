"""What the history knows of a game, a run and a trial."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from zlib import crc32

from riflemen.judge.metrics import NO_METRICS, Metrics, metrics_in
from riflemen.judge.settings import as_words
from riflemen.kit.game import CaseList, Game
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase, AnyResult
from riflemen.kit.scores import Merit, Scoring
from riflemen.text import printable

SEEDLESS_FAMILY = "tests"

FieldKey = tuple[int | None, str]  # a seed, and its field's identity


def distinct(game: Game, cases: CaseList) -> CaseList:
    """A run holds each field once."""
    return CaseList(game, list({case_identity(game, one): one for one in cases.entries}.values()))


def field_of(game: Game, case: AnyCase) -> str:
    """A game with no seeds may have two cases with one input, and its sum counts both."""
    identity = game.identity(case.setup)
    return identity if game.has_seeds else f"{identity}-{crc32(printable(case.name).encode()):x}"


def case_identity(game: Game, entry: AnyCase | int) -> int | str:
    """Its seed; or, if it has none, its field's identity."""
    return entry if isinstance(entry, int) else field_of(game, entry)


def mean_of(scores: Iterable[float | None]) -> float | None:
    """Of the games that had a score."""
    known = [score for score in scores if score is not None]
    return sum(known) / len(known) if known else None


class GameRecord(NamedTuple):
    seed: int | None  # None for a case that --test named
    field: str  # its identity
    family: str
    squares: int
    verdict: str
    score: float | None
    time_ms: float
    name: str = ""  # of a case that has no seed
    metrics: Metrics = NO_METRICS
    scoring: Scoring = Scoring()

    @classmethod
    def of(cls, game: Game, result: AnyResult) -> "GameRecord":
        seed, setup = result.case.seed, result.case.setup
        return cls(
            seed,
            field_of(game, result.case),
            game.family(seed) if seed is not None else SEEDLESS_FAMILY if game.families else "",
            game.size(setup),
            result.ending.verdict.value,
            result.score,
            result.time_ms,
            printable(result.case.name) if seed is None else "",
            metrics_in(result.transcript.stderr),
            game.scoring,
        )

    @property
    def key(self) -> FieldKey:
        return self.seed, self.field

    @property
    def label(self) -> str:
        return self.name if self.seed is None else f"seed {self.seed}"

    @property
    def short_label(self) -> str:
        """A case's name begins with its file's."""
        return self.name.partition(" ")[0] if self.seed is None else str(self.seed)

    @property
    def won(self) -> bool:
        return self.verdict == Verdict.ACCEPTED

    def order(self) -> tuple[bool, int, str]:
        """Seeds come first, and test9 before test10."""
        padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), self.name)
        return self.seed is None, self.seed or 0, padded


class Conditions(NamedTuple):
    """What changes a score, other than the bot."""

    time_scale: float
    is_crowded: bool
    place: str  # a machine's name, or "cluster"

    @property
    def oddities(self) -> list[str]:
        """How it differs from the site. Such a run sets no record."""
        scale = [f"--time-scale {self.time_scale:g}"] if self.time_scale != 1 else []
        return [*scale, "more games than cores"] if self.is_crowded else scale


class Run(NamedTuple):
    number: int
    started: str  # ISO 8601, in UTC
    bot: str
    note: str
    settings: Mapping[str, str]
    planned: int
    conditions: Conditions
    rules: str
    scoring: Scoring
    games: int
    lost: int
    score: float | None
    mean_score: float | None
    share: float | None  # the mean, against today's best
    rivalled: int  # games on a field where another run has scored
    rivalled_share: float  # the mean of those alone

    @property
    def title(self) -> str:
        return " ".join([self.bot, *as_words(self.settings)])


class RecordedAnswer(NamedTuple):
    line: str  # what the bot printed; empty if nothing came
    message: str  # the referee's
    stderr: str = ""  # only of a lost game


class Trial:
    def __init__(self, settings: dict[str, str], scoring: Scoring) -> None:
        self.settings, self.scoring = settings, scoring
        self.scores: list[float | None] = []  # on the first cases of its search
        self.verdicts: list[str] = []
        self.won_on_replay = 0  # games that were lost, played again and won
        self.state = "playing"  # and then "dropped" or "complete"
        self.id: int | None = None  # once it is saved

    @property
    def lost(self) -> int:
        return len(self.verdicts) - self.verdicts.count(Verdict.ACCEPTED)

    @property
    def errors(self) -> int:
        return self.verdicts.count(Verdict.ERROR)

    @property
    def mean_score(self) -> float | None:
        return mean_of(self.scores)

    def merit(self, cases: int | None = None) -> Merit:
        """On so many of the first cases, or on all that it played."""
        passed = self.verdicts[:cases].count(Verdict.ACCEPTED)
        return self.scoring.merit(passed, sum(filter(None, self.scores[:cases])))
