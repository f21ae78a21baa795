"""A leaderboard as one offline page, for the entrants to see."""

import os
from collections import defaultdict
from collections.abc import Callable

from riflemen.kit.game import Game
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import Cap
from riflemen.number_lists import numbers_text
from riflemen.pages import render
from riflemen.text import counted, printable
from riflemen.workbench.ranking.leaderboard import Cell, Leaderboard, Row

# All that a hidden case may say of a loss.
_REASONS = {
    Verdict.SUBOPTIMAL: "Its answer is legal, but a better one exists.",
    Verdict.ILLEGAL: "Its answer breaks a rule.",
    Verdict.MALFORMED: "What it printed is not in the form of an answer.",
    Verdict.TIMEOUT: "It did not answer in time.",
    Verdict.CRASHED: "It ended before it had answered.",
}
_CAP_REASONS = {
    Cap.MEMORY: "It was stopped for using too much memory.",
    Cap.PROCESSES: "It was stopped for starting too many processes.",
    Cap.CORES: "It was stopped for using more than its one core.",
    Cap.DISK: "It was stopped for filling its temporary folder.",
    Cap.OUTPUT: "It was stopped for printing too much.",
}


def as_page(game: Game, board: Leaderboard, cases: int, planned: int) -> bytes:
    rows, columns = board.rows(), board.columns
    played = [row for row in rows if row.cells]
    return render(
        "workbench/ranking/page.html",
        _FILTERS,
        game=game,
        rows=rows,
        shared_folder=_shared_folder([row.entrant.name for row in rows]),
        columns=columns,
        cases=cases,
        planned=planned,
        bests=[max(row.cells[n].score for row in played) for n in range(len(columns))],
        top_score=max(row.score for row in rows),
    ).encode()


def _shared_folder(names: list[str]) -> str:
    """It tells no bot from another, and would push what does off the page."""
    start = os.path.commonprefix(names)  # noqa: RUF071 (names need not be paths)
    return start[: max(start.rfind("/"), start.rfind(os.sep)) + 1]


def _reason(cell: Cell) -> str:
    return cell.message or (_CAP_REASONS[cell.cap] if cell.cap else _REASONS[cell.verdict])


def _losses(row: Row) -> dict[tuple[Verdict, str], list[int]]:
    """The numbers of the lost cases, by verdict and reason."""
    losses = defaultdict(list)
    for number, cell in enumerate(row.cells, 1):
        if not cell.won:
            losses[cell.verdict, _reason(cell)].append(number)
    return losses


_FILTERS: dict[str, Callable[..., object]] = {
    "printable": printable,
    "counted": counted,
    "reason": _reason,
    "losses": _losses,
    "spans": lambda numbers: numbers_text(numbers).replace(",", ", "),
}
