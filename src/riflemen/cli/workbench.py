"""What `compare` and `tune` share: their cases, and bots that are played side by side."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from riflemen.cli.choices import chosen_cases, chosen_executor
from riflemen.cli.outputs import check_output
from riflemen.host.terminal import Progress, note
from riflemen.judge import report
from riflemen.judge.batch import Match, in_turns, play_batch
from riflemen.judge.bot import Bot
from riflemen.judge.tally import Tally
from riflemen.kit.game import CaseList, Game
from riflemen.kit.results import AnyResult
from riflemen.workbench.history import History, protected_path
from riflemen.workbench.recording import Workbench, recording
from riflemen.workbench.records import GameRecord, Run, case_identity


class Side(NamedTuple):
    run: Run
    games: list[GameRecord]


def distinct_cases(options: Namespace, game: Game, usual: Sequence[int]) -> CaseList:
    """Those that the flags name. A run holds each field once."""
    entries = chosen_cases(options.named, game, usual).entries
    return CaseList(game, list({case_identity(game, one): one for one in entries}.values()))


def check_page(options: Namespace, game: Game) -> None:
    """Before the history is opened, which may change it."""
    if options.output:
        protected_path(game)
        check_output(options.output)


@contextmanager
def open_bench(options: Namespace, game: Game, history: History) -> Iterator[Workbench]:
    with chosen_executor(options.where, game) as executor:
        yield Workbench(game, executor, history, options.time_scale, note)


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
            means = " against ".join(f"{tally.mean_score:,.0f}" for tally in tallies)
            progress.update(done / recorder.planned, done, "game", f"mean {means}")

    with recording(bench, bots, len(cases), remark) as recorder, Progress() as progress:
        play_batch(bench.executor, in_turns(bots, cases), hear, keep=recorder.keep)
    return list(map(Side, map(bench.history.run, recorder.runs), records))
