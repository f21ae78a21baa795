"""The best answers that the history holds, for the games page."""

from collections.abc import Iterator
from contextlib import contextmanager

from riflemen.host.terminal import note
from riflemen.kit.drawing import Answer
from riflemen.kit.game import CaseList, Game
from riflemen.kit.results import AnyCase
from riflemen.pages.games.report import Recorded


@contextmanager
def best_recorded(game: Game, cases: CaseList) -> Iterator[Recorded]:
    """Only the runs that are there now count, so that no game is measured against itself."""
    if not (cases.seeds and game.drawing):
        yield lambda _: None
        return
    from riflemen.workbench.history import open_history  # other games need no history

    with open_history(game, note, writes=False) as history:
        latest = max((run.number for run in history.runs(1)), default=0)

        def look_up(case: AnyCase) -> Answer | None:
            if case.seed is None:
                return None
            text = history.best_answer(case.seed, game.identity(case.setup), latest)
            return None if text is None else Answer("Best recorded", text.split("\n"))

        yield look_up
