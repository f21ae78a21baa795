"""A private page for each entrant. It is made from that entrant's row, and from no other."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

from riflemen.kit.scores import score_text
from riflemen.pages import render
from riflemen.text import printable_lines
from riflemen.workbench.ranking.entrants import Entrant
from riflemen.workbench.ranking.leaderboard import Ranking, Row
from riflemen.workbench.ranking.page import shared_folder

_MAX_STEM = 60  # characters, which fit in any file system's 255 bytes


def file_names(entrants: Sequence[Entrant]) -> list[str]:
    """Of their pages. No two are the same, even where letter case does not count."""
    shared = shared_folder([entrant.name for entrant in entrants])
    names: dict[str, str] = {}
    for entrant in entrants:
        words = re.findall(r"[\w-]+", entrant.name.removeprefix(shared)[-_MAX_STEM:])
        stem = "_".join([*words, *filter(None, [entrant.id])])[:_MAX_STEM] or "bot"
        choices = chain([stem], (f"{stem}_{copy}" for copy in count(2)))
        name = next(choice for choice in choices if choice.casefold() not in names)
        names[name.casefold()] = f"{name}.html"
    return list(names.values())


def feedback_page(ranking: Ranking, row: Row) -> bytes:
    cases_by_stderr = defaultdict(list)
    for column, cell in zip(ranking.columns, row.cells, strict=False):
        if cell.stderr.strip():
            cases_by_stderr[cell.stderr].append(column.name)
    return render(
        "workbench/ranking/feedback.html",
        {"score": score_text, "lines": lambda text: "\n".join(printable_lines(text))},
        game=ranking.game,
        row=row,
        entrants=len(ranking.rows),
        cases=ranking.cases,
        games=list(zip(ranking.columns, row.cells, strict=False)),
        outputs=list(cases_by_stderr.items()),
    ).encode()
