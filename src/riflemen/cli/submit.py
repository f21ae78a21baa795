"""Judge a bot as the site's Submit button would. Nothing is sent anywhere.

The bot's files are joined into one, with any --set values written into it, and that file plays the
validators in the sandbox. As on the site, a validator's input and your bot's answer stay hidden."""

import json as json_text
from argparse import ArgumentParser

from riflemen.cli import flags
from riflemen.cli.choices import (
    chosen_bot,
    chosen_cases,
    chosen_executor,
    chosen_strangers,
    game_of,
)
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.outputs import FORCE, OutputFlags
from riflemen.errors import InputError
from riflemen.host.terminal import GREEN, RED, note, paint
from riflemen.judge.batch import Match
from riflemen.judge.json_report import tally_json
from riflemen.judge.report import score_lines
from riflemen.judge.sources import MAX_CHARACTERS
from riflemen.judge.submission import Submission, check_values
from riflemen.judge.tally import AgainstBestKnown, Tally
from riflemen.judge.validation import Validation, cut_off
from riflemen.kit.results import AnyResult
from riflemen.text import counted, printable, printable_lines

EXAMPLES = """
  riflemen submit bot.py
  riflemen submit main.cpp -e invasion --set T0=0.3 -o site.cpp"""


def configure(parser: ArgumentParser) -> None:
    flags.add(
        parser,
        flags.BOT,
        flags.COMMAND,
        flags.PYTHON,
        flags.SET.but(
            help="write this variable into the file (Python, C, C++ and Rust); may be repeated"
        ),
        flags.TIME_SCALE,
        flags.SANDBOX.but(
            default=None,
            help="--sandbox also reads and builds the bot's own files there; --no-sandbox plays "
            "in an empty folder (default: play the one file in the sandbox, if that works here)",
        ),
        flags.OUTPUT.but(metavar="FILE", help="write the one file to paste into the site"),
        FORCE,
        flags.EDITION,
        flags.JOBS,
        flags.JSON,
    )


def run(
    *,
    how: BotFlags,
    named: CaseFlags,
    where: ExecutorFlags,
    to: OutputFlags,
    sandbox: bool | None,
    json: bool,
) -> int:
    game = game_of(named)
    usual = list(chosen_cases(named, game))
    validators = [case for case in usual if case.kind == "validator"]
    bot = chosen_bot(how, game, named=named, where=where)
    check_values(bot)
    submission = Submission(bot, to.output, how.python) if bot.source else None
    if submission:
        submission.write(to.force)
    elif to.output:
        raise InputError(f"-o writes a bot's source, and {bot.name} is not a source file")
    walls = None if sandbox is False else chosen_strangers(game, named).sandbox
    alone = cut_off(bot, submission, walls, note)
    if not (submission or alone.is_sandboxed):
        note(f"Note: {printable(bot.name)} is not a source file, so it was not tried alone.")

    tally, known = Tally(), AgainstBestKnown(game)
    games: list[dict[str, object]] = []

    def hear(_: Match, result: AnyResult) -> None:
        """Only what the site would show."""
        case, score = result.case, {"score": result.score} if game.is_scored else {}
        fields = {"name": case.name, "kind": case.kind or "test", "verdict": result.ending.verdict}
        games.append({**fields, **score})
        if not json:
            word = paint("passed", GREEN) if result.won else paint("failed", RED)
            print(f"{word}  {printable(case.name)}", flush=True)

    with chosen_executor(where, game) as executor:
        validation = Validation(executor, bot, submission, alone)
        validation.play(validators or usual, tally.hear, known.hear, hear)
        hints = validation.hints(next((case for case in usual if case.kind == "test"), None))
    if tally.errors:
        hints.append(f"The referee failed in {counted(tally.errors, 'game')}; `play` shows how.")

    percent = 100 * tally.won // tally.games  # rounded down, so that 100 means all
    if json:
        file = submission and {
            "path": to.output and str(to.output),
            "characters": submission.characters,
            "limit": MAX_CHARACTERS,
            "joined": list(submission.source.files),
            "values": bot.settings,
        }
        more = {"percent": percent, "sandbox": alone.is_sandboxed, "file": file, "hints": hints}
        print(json_text.dumps(tally_json(game, tally) | more | {"games": games}))
    else:
        played = counted(tally.games, "validator" if validators else "case")
        print(paint(f"\n{percent}%: passed {tally.won} of {played}.", RED if tally.lost else GREEN))
        texts = [
            *score_lines(game, tally, known),
            *hints,
            *(submission.summary() if submission else []),
        ]
        for text in texts:
            print(*printable_lines(text), sep="\n")
    return 1 if tally.lost else 0
