"""A leaderboard as CSV: a header, then one row for each bot."""

import csv
import io

from riflemen.kit.game import Game
from riflemen.text import printable
from riflemen.workbench.ranking.leaderboard import Cell, Leaderboard


def as_csv(game: Game, board: Leaderboard, cases: int) -> bytes:
    names = [_as_text(column.name) for column in board.columns]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["rank", "bot", "passed", "failed", "score", "error", *names])
    for row in board.rows():
        games = [_game(game, cell) for cell in row.cells] or [""] * len(names)
        figures = row.passed, cases - row.passed, row.score
        error = _as_text(row.entrant.cause)
        writer.writerow([row.rank, _as_text(row.entrant.name), *figures, error, *games])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses another encoding


def _game(game: Game, cell: Cell) -> int | str:
    return cell.score if cell.won and game.is_scored else cell.verdict.value


def _as_text(text: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, even a quoted one."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
