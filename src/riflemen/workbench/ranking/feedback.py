"""A private page for each entrant. It is made from that entrant's row, and from no other."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from riflemen.errors import InputError
from riflemen.host.outputs import Output, claim
from riflemen.kit.scores import score_text
from riflemen.pages import render
from riflemen.text import printable_lines
from riflemen.workbench.ranking.entrants import Entrant
from riflemen.workbench.ranking.leaderboard import Ranking, Row
from riflemen.workbench.ranking.page import shared_folder

_MAX_STEM = 60  # characters, which fit in any file system's 255 bytes


def claim_pages(
    folder: Path, entrants: Sequence[Entrant], game_name: str, force: bool
) -> list[Output]:
    """One for each entrant, in their order."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    shared = shared_folder([entrant.name for entrant in entrants])
    outputs, taken = [], set()
    for entrant in entrants:
        words = re.findall(r"[\w-]+", entrant.name.removeprefix(shared)[-_MAX_STEM:])
        stem = name = "_".join([*words, *filter(None, [entrant.id])])[:_MAX_STEM] or "bot"
        copies = 1
        while name.casefold() in taken:
            copies += 1
            name = f"{stem}_{copies}"
        taken.add(name.casefold())
        outputs.append(claim(folder / f"{name}.html", ["rank", game_name, entrant.title], force))
    return outputs


def feedback_page(ranking: Ranking, row: Row) -> bytes:
    cases_by_stderr = defaultdict(list)
    for column, cell in zip(ranking.columns, row.cells, strict=False):
        if cell.stderr.strip():
            cases_by_stderr[cell.stderr].append(column.name)
    return render(
        "workbench/ranking/feedback.html",
        {"score": score_text, "lines": _lines},
        game=ranking.game,
        row=row,
        entrants=len(ranking.rows),
        cases=ranking.cases,
        games=list(zip(ranking.columns, row.cells, strict=False)),
        outputs=list(cases_by_stderr.items()),
    ).encode()


def _lines(text: str) -> str:
    return "\n".join(printable_lines(text))
