"""A ranking as one offline page, for the whole class to see."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from riflemen.kit.game import Game
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import Cap
from riflemen.kit.scores import score_text
from riflemen.pages import render
from riflemen.workbench.ranking.leaderboard import Cell, Column, Doubt, Ranking, Row

# All that a hidden case may say of a loss.
_REASONS = {
    Verdict.SUBOPTIMAL: "Its answer is legal, but a better one exists.",
    Verdict.ILLEGAL: "Its answer breaks a rule.",
    Verdict.MALFORMED: "What it printed is not in the form of an answer.",
    Verdict.TIMEOUT: "It did not answer in time.",
    Verdict.CRASHED: "It ended before it had answered.",
    Verdict.LOST: "The referee ruled that it lost.",
}
_CAP_REASONS = {
    Cap.MEMORY: "It was stopped for using too much memory.",
    Cap.PROCESSES: "It was stopped for starting too many processes.",
    Cap.CORES: "It was stopped for using more than its one core.",
    Cap.DISK: "It was stopped for filling its temporary folder.",
    Cap.OUTPUT: "It was stopped for printing too much.",
}


class Loss(NamedTuple):
    label: str
    reason: str


def as_page(ranking: Ranking) -> bytes:
    game, rows = ranking.game, ranking.rows
    by_case = zip(*(row.cells for row in rows if row.cells), strict=True)
    most_passed = [row.score for row in rows if row.passed == rows[0].passed]
    return render(
        "workbench/ranking/page.html",
        {"score": score_text, "losses": partial(_losses, ranking.columns)},
        ranking=ranking,
        Doubt=Doubt,
        shared_folder=shared_folder([row.entrant.name for row in rows]),
        bests=[_best(game, [cell.score for cell in cells]) for cells in by_case],
        best_sum=_best(game, most_passed),
    ).encode()


def shared_folder(names: list[str]) -> str:
    """It tells no bot from another, and would push what does off the page."""
    start = os.path.commonprefix(names)  # noqa: RUF071 (names need not be paths)
    return start[: max(start.rfind("/"), start.rfind(os.sep)) + 1]


def _best(game: Game, scores: Sequence[float | None]) -> float | None:
    known = [score for score in scores if score is not None]
    return max(known, key=partial(game.merit, 1), default=None)


def _losses(columns: Sequence[Column], row: Row) -> dict[Loss, list[str]]:
    """The names of the cases that were lost in each way."""
    losses = defaultdict(list)
    for column, cell in zip(columns, row.cells, strict=False):
        if not cell.won:
            losses[Loss(cell.label, _reason(column, cell))].append(column.name)
    return losses


def _reason(column: Column, cell: Cell) -> str:
    if cell.exception:
        return f"Python stopped it with {cell.exception}."
    if not column.is_hidden or cell.verdict is Verdict.ERROR:
        return cell.message
    return _CAP_REASONS[cell.cap] if cell.cap else _REASONS[cell.verdict]
