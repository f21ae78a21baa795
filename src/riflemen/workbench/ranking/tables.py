"""A ranking as a table: for a terminal, for a program, and for a spreadsheet."""

import csv
import io
from collections.abc import Mapping, Sequence

from riflemen.host.terminal import columns
from riflemen.kit.scores import score_text
from riflemen.text import printable, shorten
from riflemen.workbench.ranking.leaderboard import Cell, Doubt, Ranking, Row

_DOUBTS = {
    Doubt.WITHIN_NOISE: "within the noise of the bot above",
    Doubt.TOO_FEW_CASES: "too few cases to tell it from the bot above",
}


def as_lines(ranking: Ranking) -> list[str]:
    rows = ranking.rows
    table = [
        (">", "rank", [str(row.rank) for row in rows]),
        ("<", "name" if ranking.is_class else "bot", [row.entrant.name for row in rows]),
        ("<", "id", [row.entrant.id or "" for row in rows] if ranking.has_ids else []),
        (">", "passed", [f"{row.passed:,} of {ranking.cases:,}" for row in rows]),
        (">", "score", [score_text(row.score) for row in rows] if ranking.has_scores else []),
        ("<", "remarks", [shorten(row.entrant.cause, 140) or _remarks(row) for row in rows]),
    ]
    aligns = "".join(align for align, _, cells in table if cells)
    shown = [[heading, *cells] for _, heading, cells in table if cells]
    return columns(list(zip(*shown, strict=True)), aligns)


def as_json(
    ranking: Ranking, secret: str | None, games: Mapping[int, Sequence[object]]
) -> dict[str, object]:
    """`games` has each entrant's, by its position."""
    bots = [
        {
            "rank": row.rank,
            "bot": row.entrant.path,
            "name": row.entrant.name,
            "id": row.entrant.id,
            "passed": row.passed,
            "failed": ranking.cases - row.passed,
            "score": _score(ranking, row),
            "error": row.entrant.error,
            "machines_fault": row.entrant.is_machines_fault,
            "notes": row.entrant.notes,
            "within_noise": row.doubt is Doubt.WITHIN_NOISE,
            "too_few_cases": row.doubt is Doubt.TOO_FEW_CASES,
            "games": games.get(row.position, [])[: ranking.cases],
        }
        for row in ranking.rows
    ]
    return {
        "edition": ranking.game.name,
        "lower_is_better": ranking.game.lower_is_better,
        "secret": secret,
        "cases": ranking.cases,
        "complete": ranking.cases == ranking.planned,
        "bots": bots,
    }


def as_csv(ranking: Ranking) -> bytes:
    names = [column.name for column in ranking.columns]
    about = ["name", "id", "remarks"] if ranking.is_class else []
    table: list[list[object]] = [
        ["rank", "bot", "passed", "failed", "score", "error", *about, *names]
    ]
    for row in ranking.rows:
        entrant = row.entrant
        figures = row.passed, ranking.cases - row.passed, _score(ranking, row)
        remarks = "; ".join(filter(None, [_remarks(row), *entrant.notes]))
        student = [entrant.name, entrant.id, remarks] if about else []
        games = list(map(_game, row.cells)) or [""] * len(names)
        table.append([row.rank, entrant.path, *figures, entrant.cause, *student, *games])
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, line) for line in table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses another encoding


def _remarks(row: Row) -> str:
    return "; ".join([*row.losses, _DOUBTS[row.doubt]] if row.doubt else row.losses)


def _score(ranking: Ranking, row: Row) -> object:
    """As in the JSON of `play`. Classic has none there, and 0 here."""
    return ranking.game.totals(row.score).get("score", 0)


def _game(cell: Cell) -> float | str:
    return cell.verdict.value if cell.score is None else cell.score


def _inert(value: object) -> object:
    """A spreadsheet runs a text that begins like a formula, even a quoted one."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
