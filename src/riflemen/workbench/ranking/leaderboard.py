"""The games of a contest, and the table that they make."""

import builtins
import re
import sys
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from riflemen.judge.batch import Match
from riflemen.judge.tally import Tally
from riflemen.kit.game import Game
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyResult, Cap
from riflemen.kit.scores import Merit, Scoring
from riflemen.text import counted
from riflemen.workbench.comparison import FEWEST_FOR_AN_INTERVAL, paired_interval
from riflemen.workbench.ranking.entrants import Entrant

_STDERR_KEPT = 1500  # characters from its start, and as many from its end
_PYTHONS_ERROR = re.compile(r"^(\w+Error)\b.*\s*\Z", re.M)
_SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
_REFEREE_FAILED = "The referee failed, so this game counts as not passed."


class Column(NamedTuple):
    """A case, with nothing that gives it away."""

    name: str
    is_hidden: bool


class Cell(NamedTuple):
    """One game. Its message and stderr may quote the case."""

    verdict: Verdict
    score: float | None  # of a game that was passed
    message: str
    cap: Cap | None
    stderr: str  # of a game that was not passed

    @property
    def won(self) -> bool:
        return self.verdict is Verdict.ACCEPTED

    @property
    def exception(self) -> str:
        """The one that it crashed with, if that is Python's own: others could spell out a case."""
        found = _PYTHONS_ERROR.search(self.stderr) if self.verdict is Verdict.CRASHED else None
        return found[1] if found and hasattr(builtins, found[1]) else ""

    @property
    def label(self) -> str:
        """Python finds a syntax error only when the bot starts, so the verdict is a crash."""
        if self.exception in _SYNTAX_ERRORS:
            return "syntax error"
        return "referee error" if self.verdict is Verdict.ERROR else self.verdict.value


class Doubt(Enum):
    """Why a gap in scores may not hold on other cases."""

    WITHIN_NOISE = auto()
    TOO_FEW_CASES = auto()


class Row(NamedTuple):
    rank: int
    position: int  # among the entrants, as they were given
    entrant: Entrant
    tally: Tally
    cells: Sequence[Cell]  # empty if it could not play
    doubt: Doubt | None = None  # of the gap to the row above

    @property
    def passed(self) -> int:
        return self.tally.won

    @property
    def score(self) -> float | None:
        return self.tally.score

    @property
    def losses(self) -> list[str]:
        """Such as "3 crashed (NameError)", commonest first."""
        lost = (cell for cell in self.cells if not cell.won)
        kinds = Counter((c.label, c.exception if c.label == c.verdict else "") for c in lost)
        said = []
        for (label, exception), count in kinds.most_common():
            is_noun = label.endswith(("error", "timeout"))
            words = counted(count, label) if is_noun else f"{count:,} {label}"
            said.append(f"{words} ({exception})" if exception else words)
        return said


class Ranking(NamedTuple):
    game: Game
    rows: Sequence[Row]
    columns: Sequence[Column]
    cases: int  # that count
    planned: int
    is_class: bool = False  # whether the entrants are students, and not bots named one by one
    is_public: bool = False  # whether the cases come with the game

    @property
    def has_scores(self) -> bool:
        return any(row.score is not None for row in self.rows)

    @property
    def has_ids(self) -> bool:
        return any(row.entrant.id for row in self.rows)


class Leaderboard:
    """A listener. A case counts once every bot has played it, so Ctrl-C leaves a fair table."""

    def __init__(self, game: Game, entrants: Sequence[Entrant]) -> None:
        self._game, self._entrants = game, entrants
        self.players = [index for index, entrant in enumerate(entrants) if entrant.bot]
        self._finished: list[tuple[Column, dict[int, Cell]]] = []
        self._current: dict[int, Cell] = {}

    @property
    def columns(self) -> list[Column]:
        return [column for column, _ in self._finished]

    def hear(self, match: Match, result: AnyResult) -> None:
        self._current[self.players[match.entrant]] = _cell(result)
        if len(self._current) == len(self.players):
            case = match.case
            is_hidden = case.kind != "test" and case.seed is None  # anyone can make a seed's case
            self._finished.append((Column(case.name, is_hidden), self._current))
            self._current = {}

    def rows(self) -> list[Row]:
        """Best first. Ties share a rank, and among them those who could not play come last."""
        unranked = map(self._row, range(len(self._entrants)))
        rows: list[Row] = []
        for row in sorted(unranked, key=lambda r: (self._merit(r), bool(r.cells)), reverse=True):
            if rows and self._merit(rows[-1]) == self._merit(row):
                rows.append(row._replace(rank=rows[-1].rank))
            else:
                doubt = _doubt(self._game.scoring, rows[-1], row) if rows else None
                rows.append(row._replace(rank=len(rows) + 1, doubt=doubt))
        return rows

    def _merit(self, row: Row) -> Merit:
        return self._game.merit(row.passed, row.score)

    def _row(self, index: int) -> Row:
        cells = [cells[index] for _, cells in self._finished if index in cells]
        tally = Tally()
        tally.score = self._game.losing_score
        for cell in cells:
            tally.count(cell.verdict, cell.score)
        return Row(0, index, self._entrants[index], tally, cells)


def _cell(result: AnyResult) -> Cell:
    verdict, silence = result.ending.verdict, result.transcript.silence
    # The message of an `error` is the last line of the referee's traceback.
    message = _REFEREE_FAILED if verdict is Verdict.ERROR else result.ending.message
    stderr = "" if result.won else result.transcript.stderr
    if len(stderr) > 2 * _STDERR_KEPT:
        stderr = f"{stderr[:_STDERR_KEPT]}\n[...]\n{stderr[-_STDERR_KEPT:]}"
    score = result.score if result.won else None
    return Cell(verdict, score, message, silence.cap if silence else None, sys.intern(stderr))


def _doubt(scoring: Scoring, above: Row, below: Row) -> Doubt | None:
    """If scores alone part them, and `compare` would name no winner on these cases."""
    if above.passed != below.passed:
        return None
    if len(above.cells) < FEWEST_FOR_AN_INTERVAL:
        return Doubt.TOO_FEW_CASES
    pairs = zip(above.cells, below.cells, strict=True)
    gains = [b.won - a.won or scoring.gain(a.score, b.score) for a, b in pairs]
    low, high = paired_interval(gains)
    return Doubt.WITHIN_NOISE if low <= 0 <= high else None
