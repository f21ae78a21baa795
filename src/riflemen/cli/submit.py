"""Play the validators only, and say what the site's Submit button would. Nothing is sent anywhere.

As on the site, a validator's input and your bot's answer stay hidden."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing

from riflemen.arena.match import play_all
from riflemen.cli.options import (
    add_bot,
    add_edition,
    add_jobs,
    add_json,
    chosen_bot,
    chosen_cases,
    chosen_edition,
    chosen_jobs,
)
from riflemen.errors import InputError
from riflemen.host.terminal import GREEN, RED, paint
from riflemen.text import counted, printable

EXAMPLES = """
  riflemen submit bot.py
  riflemen submit bot.cpp -e invasion --json"""


def configure(parser: ArgumentParser) -> None:
    add_bot(parser)
    add_edition(parser)
    add_jobs(parser)
    add_json(parser)


def run(options: Namespace) -> int:
    edition = chosen_edition(options)
    cases = [case for case in chosen_cases(options, edition) if case.kind == "validator"]
    if not cases:
        raise InputError('no case has "isValidator": true, so there is nothing to play')
    bot = chosen_bot(options, edition)
    results = []
    jobs = chosen_jobs(options, edition)
    with closing(play_all(edition, bot.command, cases, bot.limits, jobs)) as playing:
        for result in playing:
            results.append(result)
            if not options.json:
                word = paint("passed", GREEN) if result.won else paint("failed", RED)
                print(f"{word}  {printable(result.case.name)}", flush=True)

    passed = sum(result.won for result in results)
    percent = 100 * passed // len(results)  # rounded down, so that 100 means all
    if options.json:
        games = [
            {"name": r.case.name, "kind": r.case.kind, "verdict": r.outcome.verdict}
            | edition.totals([r])
            for r in results
        ]
        counts = {"passed": passed, "failed": len(results) - passed, "percent": percent}
        print(
            json.dumps(
                {"edition": edition.name, **counts, **edition.totals(results), "games": games}
            )
        )
    else:
        headline = f"\n{percent}%: passed {passed} of {counted(len(results), 'validator')}."
        print(
            paint(headline, GREEN if percent == 100 else RED), *edition.summary(results), sep="\n"
        )
    return 0 if percent == 100 else 1
