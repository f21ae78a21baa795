"""What `play` does with one bot's games: it shows them, records them, and makes their page."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from riflemen.host.terminal import Progress, note
from riflemen.judge import report
from riflemen.judge.batch import Executor, Listener, Match, in_turns, play_batch
from riflemen.judge.bot import Bot
from riflemen.judge.diagnosis import Diagnosis
from riflemen.judge.json_report import game_json, open_json_report, tally_json
from riflemen.judge.tally import AgainstBestKnown, Tally
from riflemen.kit.game import CaseList, Game
from riflemen.kit.results import AnyResult
from riflemen.kit.scores import mean_text

if TYPE_CHECKING:
    from riflemen.pages.games.saved import SavedGames
    from riflemen.workbench.recorded_run import RecordedRun


class Playing:
    """With a `remark`, even an empty one, the games are recorded as a run."""

    def __init__(
        self,
        game: Game,
        bot: Bot,
        cases: CaseList,
        executor: Executor,
        *,
        remark: str | None,
        needs_page: bool,
    ) -> None:
        self._game, self._bot, self._cases, self._executor = game, bot, cases, executor
        self._remark, self._needs_page = remark, needs_page
        self._tally, self._known = Tally(), AgainstBestKnown(game)
        self._diagnosis, self._progress = Diagnosis(game, bot), Progress()
        self._recorded: RecordedRun | None = None
        self.page: SavedGames | None = None

    def print_json(self, engine: str | None) -> None:
        with open_json_report() as listing:
            self._play(lambda _, result: listing.add(self._game_json(result)), needs_stderr=True)
            fields = tally_json(self._game, self._tally)
            fields["metrics"] = self._tally.metrics.means
            fields |= {"engine": engine, "hints": self._diagnosis.hints()}
            listing.print(fields | self._recorded.totals_json() if self._recorded else fields)

    def print_text(self, repeat: Callable[..., str], *, verbose: bool) -> None:
        """`repeat` gives the command that plays a case again, or that watches it."""
        lines = report.GameLines(self._game, self._cases, repeat, self._progress, verbose=verbose)
        advice = report.Advice(self._game)
        self._play(lines.hear, advice.hear, needs_stderr=verbose)
        lines.finish()
        self._print_summary(advice, repeat)

    def page_html(self, before_save: "SavedGames | None") -> str:
        assert self.page
        tally = self._tally
        summary = report.score_lines(self._game, tally, self._known) if tally.won else []
        return self.page.html(self._bot, summary, self._diagnosis.hints(), before_save)

    @property
    def exit_status(self) -> int:
        return self._tally.exit_status

    def _play(self, *tell: Listener, needs_stderr: bool) -> None:
        game, executor = self._game, self._executor
        needs_stderr = needs_stderr or self._needs_page or game.is_scored
        games = in_turns([self._bot], self._cases, needs_stderr=needs_stderr)
        with ExitStack() as stack:
            listeners = [self._tally.hear, self._diagnosis.hear, *tell, self._hint_early]
            if self._needs_page:
                from riflemen.pages.games.saved import SavedGames
                from riflemen.workbench.best_recorded import best_recorded

                recorded = stack.enter_context(best_recorded(game, self._cases))
                self.page = SavedGames(game, recorded)
                listeners.append(self.page.hear)
            if self._remark is not None:
                from riflemen.workbench.recorded_run import open_run  # other games need no history

                opened = open_run(self._remark, game, executor, self._bot, self._cases)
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

    def _print_summary(self, advice: report.Advice, repeat: Callable[..., str]) -> None:
        tally, recorded = self._tally, self._recorded
        lines = [report.count_line(tally)]
        if tally.won and tally.score is not None:
            lines += (
                recorded.score_lines()
                if recorded
                else report.score_lines(self._game, tally, self._known)
            )
        lines += report.metrics_lines(tally)
        lines += advice.lines()
        if tally.won and recorded and tally.score is not None:
            which = "the worst" if tally.games > 1 else "it"
            lines.append(f"To see {which}: {repeat(recorded.worst_case, 'watch')}")
        if tally.first_loss and tally.games > 1:
            lines.append(f"First loss, {report.one_line(tally.first_loss)}")
            lines.append(f"  {repeat(tally.first_loss.case)}")
        if recorded and recorded.number:
            lines.append(f"Recorded as run {recorded.number}.")
        print(*lines, sep="\n", flush=True)
        if hints := self._diagnosis.hints():
            print(report.hints_text(hints, tally.games))
