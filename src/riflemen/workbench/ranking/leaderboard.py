"""The games of a contest, and the table that they make."""

from collections.abc import Sequence
from typing import NamedTuple

from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot
from riflemen.judge.tally import Tally
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyResult, Cap
from riflemen.kit.scores import gain
from riflemen.workbench.comparison import paired_interval


class Entrant(NamedTuple):
    name: str  # as it was typed
    bot: Bot | None  # None if it cannot play
    error: str | None = None  # why not
    is_machines_fault: bool = False

    @property
    def cause(self) -> str:
        """The error without the compiler's lines, which quote the entrant's code."""
        return " ".join((self.error or "").partition("\n")[0].rstrip(":").split())


class Column(NamedTuple):
    """A case, with nothing that gives its field away."""

    name: str
    is_hidden: bool


class Cell(NamedTuple):
    """One game."""

    verdict: Verdict
    score: int
    message: str  # the referee's; empty on a hidden case, whose field or answer it may quote
    cap: Cap | None

    @property
    def won(self) -> bool:
        return self.verdict is Verdict.ACCEPTED


class Row(NamedTuple):
    rank: int
    position: int  # among the entrants, as they were given
    entrant: Entrant
    tally: Tally
    cells: Sequence[Cell]  # empty if it could not play
    is_near_above: bool = False  # the gap to the row above is within the noise

    @property
    def passed(self) -> int:
        return self.tally.won

    @property
    def score(self) -> int:
        return int(self.tally.score or 0)


class Leaderboard:
    """A listener. A case counts once every bot has played it, so Ctrl-C leaves a fair table."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self._entrants = entrants
        self.players = [index for index, entrant in enumerate(entrants) if entrant.bot]
        self._finished: list[tuple[Column, dict[int, Cell]]] = []
        self._current: dict[int, Cell] = {}

    @property
    def columns(self) -> list[Column]:
        return [column for column, _ in self._finished]

    def hear(self, match: Match, result: AnyResult) -> None:
        case, silence = match.case, result.transcript.silence
        is_hidden = case.kind != "test" and case.seed is None  # anyone can make a seed's field
        message = "" if is_hidden else result.ending.message
        cap = silence.cap if silence else None
        cell = Cell(result.ending.verdict, int(result.score or 0), message, cap)
        self._current[self.players[match.entrant]] = cell
        if len(self._current) == len(self.players):
            self._finished.append((Column(case.name, is_hidden), self._current))
            self._current = {}

    def rows(self) -> list[Row]:
        """As the site ranks: by cases passed, then by the sum of scores. Ties share a rank."""
        unranked = map(self._row, range(len(self._entrants)))
        rows: list[Row] = []
        for row in sorted(unranked, key=lambda r: (-r.passed, -r.score, r.entrant.bot is None)):
            above = rows[-1] if rows else None
            if above and (above.passed, above.score) == (row.passed, row.score):
                rows.append(row._replace(rank=above.rank))
            else:
                is_near = bool(above and _is_within_noise(above, row))
                rows.append(row._replace(rank=len(rows) + 1, is_near_above=is_near))
        return rows

    def _row(self, index: int) -> Row:
        cells = [cells[index] for _, cells in self._finished if index in cells]
        tally = Tally()
        for cell in cells:
            tally.count(cell.verdict, cell.score)
        return Row(0, index, self._entrants[index], tally, cells)


def _is_within_noise(above: Row, below: Row) -> bool:
    """Whether scores alone part them, and `compare` would name no winner on these cases."""
    if above.passed != below.passed:
        return False
    pairs = zip(above.cells, below.cells, strict=True)
    low, high = paired_interval([gain(a.score, b.score) for a, b in pairs])
    return low <= 0 <= high
