"""The files that a contest writes. All are claimed before its first game."""

import os
from collections.abc import Sequence
from pathlib import Path

from riflemen.errors import InputError
from riflemen.host.outputs import Output, claim
from riflemen.host.terminal import note
from riflemen.text import counted
from riflemen.workbench.ranking.entrants import Entrant
from riflemen.workbench.ranking.feedback import feedback_page, file_names
from riflemen.workbench.ranking.leaderboard import Ranking
from riflemen.workbench.ranking.page import as_page
from riflemen.workbench.ranking.tables import as_csv

_WRITERS = {".html": as_page, ".htm": as_page, ".csv": as_csv}


class Reports:
    def __init__(
        self,
        tables: Sequence[Path],
        feedback_folder: Path | None,
        game: str,
        ranked: Sequence[str],
        download: Path | None,
        force: bool,
    ) -> None:
        """`game` and `ranked`, which is the download or the bots, are as they were typed."""
        for path in tables:
            if path.suffix.lower() not in _WRITERS:
                raise InputError(f"-o writes FILE.html or FILE.csv, not {path}")
        for path in (*tables, *filter(None, [feedback_folder])):
            if download and download.is_dir() and _lies_in(download, path):
                raise InputError(f"{path} would change the download: name a place outside it")
        self._tables = [claim(path, ["rank", game, *sorted(ranked)], force) for path in tables]
        self._folder, self._force = feedback_folder, force
        self._made_from: list[str | Path] = ["rank", game, *filter(None, [download])]
        self._pages: list[Output] = []

    def claim_feedback(self, entrants: Sequence[Entrant]) -> None:
        if not self._folder:
            return
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {self._folder}: {error.strerror}") from None
        for entrant, name in zip(entrants, file_names(entrants), strict=True):
            made_from = [*self._made_from, entrant.title]
            self._pages.append(claim(self._folder / name, made_from, self._force))

    def write(self, ranking: Ranking) -> None:
        for table in self._tables:
            table.write(_WRITERS[table.path.suffix.lower()](ranking))
            note(f"Wrote {table.path}.")
        if not self._pages:
            return
        for row in ranking.rows:
            self._pages[row.position].write(feedback_page(ranking, row), private=True)
        note(f"Wrote {counted(len(self._pages), 'private page')} in {self._folder}.")
        if any(column.is_hidden for column in ranking.columns) and not ranking.is_public:
            note(
                "Warning: a bot's own output on its page can reveal the cases. "
                "Once you have handed the pages out, rank later work with a new secret."
            )


def _lies_in(folder: Path, path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(folder.resolve())  # links may loop
