"""Recording each game of a batch in the history, as soon as it ends."""

import platform
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from riflemen.errors import InputError, ToolError
from riflemen.host.terminal import Progress, note
from riflemen.judge import report
from riflemen.judge.batch import Executor, Match, in_turns, play_batch
from riflemen.judge.bot import Bot
from riflemen.judge.tally import Tally
from riflemen.kit.game import CaseList, Game
from riflemen.kit.results import AnyResult
from riflemen.kit.scores import mean_text
from riflemen.text import counted
from riflemen.workbench.history import Entry, History
from riflemen.workbench.records import Conditions, GameRecord, RecordedAnswer, Run


class Workbench(NamedTuple):
    game: Game
    executor: Executor
    history: History
    time_scale: float

    @property
    def conditions(self) -> Conditions:
        place = "cluster" if self.executor.is_cluster else platform.node()
        return Conditions(self.time_scale, self.executor.is_crowded, place)


class Recorder:
    """One run for each bot. `keep` is for `play_batch`."""

    def __init__(self, bench: Workbench, bots: Sequence[Bot], cases: int, remark: str) -> None:
        self._bench = bench
        self.runs = [bench.history.begin(bot, cases, bench.conditions, remark) for bot in bots]
        self.planned, self.written = cases * len(bots), 0
        self._has_failed = False

    @property
    def is_whole(self) -> bool:
        """Whether a later command will find every game."""
        return self._bench.history.is_kept and self.written == self.planned

    def keep(self, ended: list[tuple[Match, AnyResult]]) -> None:
        for match, _ in ended:
            match.bot.check_unedited()
        try:
            self._bench.history.add([self._entry(match, result) for match, result in ended])
            self.written += len(ended)
        except (InputError, ToolError) as error:
            if not self._has_failed:
                note(f"Note: the games go on, but some are not recorded: {error}")
            self._has_failed = True
            self._bench.history.unkept_runs.update(self.runs)

    def _entry(self, match: Match, result: AnyResult) -> Entry:
        game, transcript = self._bench.game, result.transcript
        stderr = "" if result.won else transcript.stderr
        lines = transcript.lines if game.drawing else ()
        answer = RecordedAnswer("\n".join(lines), result.ending.message, stderr)
        text = game.input_text(match.case.setup) if match.case.seed is None else ""
        return Entry(self.runs[match.entrant], GameRecord.of(game, result), answer, text)


@contextmanager
def recording(bench: Workbench, bots: Sequence[Bot], cases: int, remark: str) -> Iterator[Recorder]:
    recorder = Recorder(bench, bots, cases, remark)
    try:
        yield recorder
    finally:
        if bench.history.is_kept and not recorder.is_whole:
            where = " and ".join(f"run {number}" for number in recorder.runs)
            kept = f"{recorder.written:,} of {counted(recorder.planned, 'game')}"
            note(f"The history keeps {kept}, as {where}.")


class Side(NamedTuple):
    run: Run
    games: list[GameRecord]


def play_side_by_side(
    bench: Workbench, bots: Sequence[Bot], cases: CaseList, remark: str
) -> list[Side]:
    records: list[list[GameRecord]] = [[] for _ in bots]
    tallies = [Tally() for _ in bots]

    def hear(match: Match, result: AnyResult) -> None:
        records[match.entrant].append(GameRecord.of(bench.game, result))
        tallies[match.entrant].hear(match, result)
        if result is tallies[match.entrant].first_loss:
            progress.clear()
            note(f"First loss of {match.bot.title}, {report.one_line(result)}")
        done = sum(tally.games for tally in tallies)
        if done % len(bots) == 0:
            means = " against ".join(mean_text(tally.mean_score) for tally in tallies)
            progress.update(done / recorder.planned, done, "game", f"mean {means}")

    with recording(bench, bots, len(cases), remark) as recorder, Progress() as progress:
        play_batch(bench.executor, in_turns(bots, cases), hear, keep=recorder.keep)
    return list(map(Side, map(bench.history.run, recorder.runs), records))
