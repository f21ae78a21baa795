"""A run of `play` that is recorded, and measured against earlier ones."""

from collections.abc import Iterator
from contextlib import contextmanager

from riflemen.host.terminal import note
from riflemen.judge.batch import Executor, Match
from riflemen.judge.bot import Bot
from riflemen.kit.game import CaseList, Game
from riflemen.kit.results import AnyCase, AnyResult
from riflemen.workbench.history import open_history
from riflemen.workbench.recording import Recorder, Workbench, recording
from riflemen.workbench.records import GameRecord
from riflemen.workbench.standing import Standing
from riflemen.workbench.standing_report import standing_json, standing_text


class RecordedRun:
    worst_case: AnyCase  # once a game has been heard of

    def __init__(self, bench: Workbench, recorder: Recorder, standing: Standing) -> None:
        self._bench, self.recorder, self._standing = bench, recorder, standing

    @property
    def number(self) -> int | None:
        """None unless the history holds every game."""
        return self.recorder.runs[0] if self.recorder.is_whole else None

    def hear(self, _: Match, result: AnyResult) -> None:
        record = GameRecord.of(self._bench.game, result)
        self._standing.add(record)
        if self._standing.worst[0] is record:
            self.worst_case = result.case

    def score_lines(self) -> list[str]:
        return standing_text(self._standing, self._bench.conditions)

    def game_json(self, result: AnyResult) -> dict[str, object]:
        match = GameRecord.of(self._bench.game, result)
        best, share = self._standing.best(match), self._standing.share(match)
        return {"seed": match.seed, "family": match.family, "best_recorded": best, "share": share}

    def totals_json(self) -> dict[str, object]:
        return {"run": self.number, **standing_json(self._standing)}


@contextmanager
def open_run(
    remark: str, game: Game, executor: Executor, bot: Bot, cases: CaseList
) -> Iterator[RecordedRun]:
    with open_history(game, note, writes=True) as history:
        bench = Workbench(game, executor, history, bot.limits.scale)
        standing = Standing(
            history.bests_to_beat(cases.seeds or [None], bench.conditions), game.scoring, game.sizes
        )
        with recording(bench, [bot], len(cases), remark) as recorder:
            yield RecordedRun(bench, recorder, standing)
