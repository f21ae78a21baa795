"""The files that a contest writes. All are claimed before its first game."""

from collections.abc import Sequence
from pathlib import Path

from riflemen.errors import InputError
from riflemen.host.outputs import Output, claim
from riflemen.host.terminal import note
from riflemen.text import counted
from riflemen.workbench.ranking import feedback
from riflemen.workbench.ranking.entrants import Entrant
from riflemen.workbench.ranking.leaderboard import Ranking
from riflemen.workbench.ranking.page import as_page
from riflemen.workbench.ranking.tables import as_csv

_WRITERS = {".html": as_page, ".htm": as_page, ".csv": as_csv}


class Reports:
    def __init__(
        self,
        tables: Sequence[Path],
        feedback_folder: Path | None,
        game_name: str,
        ranked: Sequence[str],
        force: bool,
    ) -> None:
        """`ranked` is the download or the bots, as they were typed."""
        for path in tables:
            if path.suffix.lower() not in _WRITERS:
                raise InputError(f"-o writes FILE.html or FILE.csv, not {path}")
        for path in (*tables, *filter(None, [feedback_folder])):
            if Path(ranked[0]).is_dir() and path.resolve().is_relative_to(
                Path(ranked[0]).resolve()
            ):
                raise InputError(f"{path} would change the download: name a place outside it")
        self._tables = [claim(path, ["rank", game_name, *sorted(ranked)], force) for path in tables]
        self._folder, self._game_name, self._force = feedback_folder, game_name, force
        self._pages: list[Output] = []

    def claim_feedback(self, entrants: Sequence[Entrant]) -> None:
        if self._folder:
            self._pages = feedback.claim_pages(self._folder, entrants, self._game_name, self._force)

    def write(self, ranking: Ranking) -> None:
        for table in self._tables:
            table.write(_WRITERS[table.path.suffix.lower()](ranking))
            note(f"Wrote {table.path}.")
        if not self._pages:
            return
        for row in ranking.rows:
            self._pages[row.position].write(feedback.feedback_page(ranking, row))
        note(f"Wrote {counted(len(self._pages), 'private page')} in {self._folder}.")
        if any(column.is_hidden for column in ranking.columns) and not ranking.is_public:
            note(
                "Warning: a bot's own output on its page can reveal the cases. "
                "Once you have handed the pages out, rank later work with a new secret."
            )
