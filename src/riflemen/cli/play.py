"""Judge a bot on every shipped case, or on the ones named.

-o writes a page that shows each game, and where its points are lost.
Games on --seeds are recorded: `riflemen runs` lists them.
Without --sandbox, a bot runs with your rights."""

import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from riflemen.cli import flags
from riflemen.cli.choices import (
    chosen_bot,
    chosen_cases,
    chosen_executor,
    command_to_repeat,
    game_of,
    locate_bot,
)
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.outputs import FORCE, OutputFlags
from riflemen.errors import BotError, InputError
from riflemen.host.saves import saves
from riflemen.host.terminal import Progress, note
from riflemen.judge import report
from riflemen.judge.batch import Listener, Match, in_turns, play_batch
from riflemen.judge.diagnosis import Diagnosis
from riflemen.judge.json_report import game_json, open_json_report, tally_json
from riflemen.judge.sources import paths_to_watch
from riflemen.judge.tally import AgainstBestKnown, Tally
from riflemen.kit.game import Game
from riflemen.kit.results import AnyResult
from riflemen.kit.scores import mean_text

if TYPE_CHECKING:
    from riflemen.pages.games.saved import SavedGames
    from riflemen.workbench.recorded_run import RecordedRun

EXAMPLES = """
  riflemen play bot.py --on-save
  riflemen play greedy -e invasion -o games.html
  riflemen play reference --engine toolkit
  riflemen play bot.cpp --test 1-5,9 --opening "A5 E2" -v
  riflemen play bot.cpp --seeds 1-200 --note "wider moves"
  riflemen play --command "ruby bot.rb" --json"""


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, *flags.ONE_BOT, *flags.CASES, flags.FAMILY, flags.SECRET, flags.NOTE)
    flags.add(parser, flags.ENGINE, flags.JOBS, flags.CLUSTER, flags.JSON)
    flags.add(parser, flags.OUTPUT.but(help="also write the games as a page that needs no network"))
    flags.add(parser, FORCE)
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="show won games too, and each line's time"
    )
    parser.add_argument(
        "--on-save", action="store_true", help="play again each time BOT is saved, until Ctrl-C"
    )


class ReportFlags(NamedTuple):
    json: bool
    verbose: bool
    note: str
    output: Path | None
    force: bool


def run(
    *, how: BotFlags, named: CaseFlags, where: ExecutorFlags, options: ReportFlags, on_save: bool
) -> int:
    game = game_of(named)
    if not on_save:
        return _Play(game, how, named, where, options).run()
    if how.bot is None:
        raise InputError("--on-save needs a file to watch: name it as BOT")
    later = saves(partial(paths_to_watch, locate_bot(how.bot, game)))
    before_save = None
    while True:
        next(later)
        try:
            play = _Play(game, how, named, where, options)
            play.run(before_save)
            before_save = play.page
        except BotError as error:
            note(str(error))
        sys.stdout.flush()
        note(f"\nSave {how.bot} to play again. Ctrl-C stops.\n")


class _Play:
    def __init__(
        self,
        game: Game,
        how: BotFlags,
        named: CaseFlags,
        where: ExecutorFlags,
        options: ReportFlags,
    ) -> None:
        self._options, self._game, self._where = options, game, where
        self._cases = cases = chosen_cases(named, game)
        self._is_recorded = len(cases.seeds) == len(cases) if game.has_seeds else bool(game.rules)
        if self._is_recorded and not cases.seeds:
            from riflemen.workbench.records import distinct

            self._cases = cases = distinct(game, cases)
        if options.note and not self._is_recorded:
            raise InputError("--note is kept with a recorded run: give --seeds, and no other case")
        if cases.seeds and not self._is_recorded:
            note("Note: seeds that are played together with other cases are not recorded.")
        self._bot = chosen_bot(how, game, named=named, where=where)
        self._output = OutputFlags(options.output, options.force).claim(
            "play", game.argument, self._bot.name
        )
        self._repeat = partial(command_to_repeat, how, where, game)
        self._tally, self._known = Tally(), AgainstBestKnown(game)
        self._diagnosis = Diagnosis(game, self._bot)
        self._advice = report.Advice(game)
        self._progress = Progress()
        self._lines = report.GameLines(
            game, cases, self._repeat, self._progress, verbose=options.verbose
        )
        self._recorded: RecordedRun | None = None
        self.page: SavedGames | None = None

    def run(self, before_save: "SavedGames | None" = None) -> int:
        if self._options.json:
            with open_json_report() as listing:
                self._play(lambda _, result: listing.add(self._game_json(result)))
                listing.print(self._totals_json())
        else:
            self._play(self._lines.hear, self._advice.hear)
            self._lines.finish()
            self._print_summary()
        if self.page and self._output:
            summary = (
                report.score_lines(self._game, self._tally, self._known) if self._tally.won else []
            )
            html = self.page.html(self._bot, summary, self._diagnosis.hints(), before_save)
            self._output.write(html.encode())
            note(f"Wrote {self._output.path}.")
        return 3 if self._tally.errors else 1 if self._tally.lost else 0

    def _play(self, *tell: Listener) -> None:
        options, game = self._options, self._game
        needs_stderr = any((options.verbose, options.json, options.output, game.is_scored))
        games = in_turns([self._bot], self._cases, needs_stderr=needs_stderr)
        with ExitStack() as stack:
            executor = stack.enter_context(chosen_executor(self._where, game))
            listeners = [self._tally.hear, self._diagnosis.hear, *tell, self._hint_early]
            if options.output:
                from riflemen.pages.games.saved import SavedGames
                from riflemen.workbench.best_recorded import best_recorded

                recorded = stack.enter_context(best_recorded(game, self._cases))
                self.page = SavedGames(game, recorded)
                listeners.append(self.page.hear)
            if self._is_recorded:
                from riflemen.workbench.recorded_run import open_run  # other games need no history

                opened = open_run(options.note, game, executor, self._bot, self._cases)
                self._recorded = stack.enter_context(opened)
                listeners += [self._recorded.hear, self._show_progress]
            else:
                listeners.append(self._known.hear)
            with self._progress:
                keep = self._recorded.recorder.keep if self._recorded else None
                play_batch(executor, games, *listeners, keep=keep)

    def _hint_early(self, _: Match, result: AnyResult) -> None:
        # Every timeout takes its whole limit, so the author should not wait for them all.
        if self._tally.games == 1 < len(self._cases) and result.is_silent:
            self._progress.clear()
            usual = "It printed no line in time: it is too slow, or never answers."
            for hint in self._diagnosis.hints() or [usual]:
                note(f"Hint: {hint}")
            note("The other games are still played; Ctrl-C stops them.")

    def _show_progress(self, _: Match, __: AnyResult) -> None:
        done, mean = self._tally.games, f"mean {mean_text(self._tally.mean_score)}"
        self._progress.update(done / len(self._cases), done, "game", mean)

    def _game_json(self, result: AnyResult) -> dict[str, object]:
        fields = game_json(self._game, result)
        return fields | self._recorded.game_json(result) if self._recorded else fields

    def _totals_json(self) -> dict[str, object]:
        fields = tally_json(self._game, self._tally)
        fields["metrics"] = self._tally.metrics.means
        fields |= {"engine": self._where.engine, "hints": self._diagnosis.hints()}
        return fields | self._recorded.totals_json() if self._recorded else fields

    def _print_summary(self) -> None:
        tally, recorded = self._tally, self._recorded
        lines = [report.count_line(tally)]
        if tally.won and tally.score is not None:
            lines += (
                recorded.score_lines()
                if recorded
                else report.score_lines(self._game, tally, self._known)
            )
        lines += report.metrics_lines(tally)
        lines += self._advice.lines()
        if tally.won and recorded and tally.score is not None:
            which = "the worst" if tally.games > 1 else "it"
            lines.append(f"To see {which}: {self._repeat(recorded.worst_case(), 'watch')}")
        if tally.first_loss and tally.games > 1:
            lines.append(f"First loss, {report.one_line(tally.first_loss)}")
            lines.append(f"  {self._repeat(tally.first_loss.case)}")
        if recorded and recorded.number:
            lines.append(f"Recorded as run {recorded.number}.")
        print(*lines, sep="\n", flush=True)
        if hints := self._diagnosis.hints():
            print(report.hints_text(hints, tally.games))
