"""Judge a bot as the site's Submit button would. Nothing is sent anywhere.

The bot's files are joined into one, which plays the validators in an empty folder.
As on the site, a validator's input and your bot's answer stay hidden."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import nullcontext

from riflemen.cli import flags
from riflemen.cli.choices import (
    chosen_bot,
    chosen_cases,
    chosen_executor,
    game_of,
    validators_among,
)
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.outputs import FORCE
from riflemen.cli.submission import Submission
from riflemen.errors import InputError
from riflemen.host.terminal import GREEN, RED, note, paint
from riflemen.judge import report
from riflemen.judge.batch import Match, in_turns, play_batch
from riflemen.judge.bot import Bot
from riflemen.judge.json_report import tally_json
from riflemen.judge.sources import MAX_CHARACTERS
from riflemen.judge.tally import AgainstBestKnown, Tally
from riflemen.kit.game import Game
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase, AnyResult
from riflemen.text import counted, printable, printable_lines

EXAMPLES = """
  riflemen submit bot.py
  riflemen submit main.cpp -e invasion -o site.cpp"""
_OUTPUT = flags.OUTPUT.but(metavar="FILE", help="write the one file to paste into the site")


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, *flags.ONE_BOT, _OUTPUT, FORCE, flags.EDITION, flags.JOBS, flags.JSON)


def run(options: Namespace, how: BotFlags, named: CaseFlags, where: ExecutorFlags) -> int:
    options.how, options.named, options.where = how, named, where
    game = game_of(options.named)
    shipped = chosen_cases(options.named, game)
    cases = validators_among(shipped)
    bot = chosen_bot(
        options.how, game, named=options.named, where=options.where
    )  # built as it lies first, so that errors name its own files
    if bot.settings:
        note("Note: the site sets no variables. Write the values of --set into the bot for it.")
    submission = Submission(bot, options) if bot.source else None
    if submission is None:
        if options.output:
            raise InputError(f"-o writes a bot's source, and {bot.name} is not a source file")
        note(f"Note: {printable(bot.name)} is not a source file, so it was not tried alone.")

    results = _Results(game, is_quiet=options.json)
    with submission.alone() if submission else nullcontext(bot) as playing:
        results.play(playing, cases, options)
    tally, hints = results.tally, []
    if submission and (loss := results.loss_to_explain):
        test = next((case for case in shipped if case.kind == "test"), None)
        hints = submission.why_it_lost(game, loss, test)

    percent = 100 * tally.won // tally.games  # rounded down, so that 100 means all
    if options.json:
        file = submission and _file_json(submission, options)
        more = {"percent": percent, "file": file, "hints": hints, "games": results.games}
        print(json.dumps(tally_json(game, tally) | more))
    else:
        headline = f"\n{percent}%: passed {tally.won} of {counted(tally.games, 'validator')}."
        lines = report.score_lines(game, tally, results.known) if game.is_scored else []
        lines += [line for hint in hints for line in printable_lines(hint)]
        lines += submission.summary() if submission else []
        print(paint(headline, RED if tally.lost else GREEN), *lines, sep="\n")
    return 1 if tally.lost else 0


class _Results:
    """Only what the site would show of each game."""

    def __init__(self, game: Game, *, is_quiet: bool) -> None:
        self._game, self._is_quiet = game, is_quiet
        self.tally, self.known = Tally(), AgainstBestKnown(game)
        self.games: list[dict[str, object]] = []
        self._losses: list[AnyResult] = []

    @property
    def loss_to_explain(self) -> AnyResult | None:
        """A missing file makes a bot crash, or lose every game. Other losses may be bad luck."""
        crashes = [loss for loss in self._losses if loss.ending.verdict is Verdict.CRASHED]
        return next(iter(crashes if self.tally.won else crashes or self._losses), None)

    def play(self, bot: Bot, cases: Sequence[AnyCase], options: Namespace) -> None:
        with chosen_executor(options.where, self._game) as executor:
            turns = in_turns([bot], cases, needs_stderr=False)
            play_batch(executor, turns, self.tally.hear, self.known.hear, self._hear)

    def _hear(self, _: Match, result: AnyResult) -> None:
        case = result.case
        fields = {"name": case.name, "kind": case.kind, "verdict": result.ending.verdict}
        score = {"score": result.score} if self._game.is_scored else {}
        self.games.append({**fields, **score})
        if not result.won:
            self._losses.append(result)
        if not self._is_quiet:
            word = paint("passed", GREEN) if result.won else paint("failed", RED)
            print(f"{word}  {printable(case.name)}", flush=True)


def _file_json(submission: Submission, options: Namespace) -> dict[str, object]:
    return {
        "path": options.output and str(options.output),
        "characters": submission.characters,
        "limit": MAX_CHARACTERS,
        "joined": list(submission.source.files),
    }
