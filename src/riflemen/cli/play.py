"""Judge a bot on every shipped case, or on the ones named.

A bot runs with your rights, not in a sandbox."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing

from riflemen.arena.diagnosis import Diagnosis
from riflemen.arena.match import play_all
from riflemen.cli import report
from riflemen.cli.as_json import as_json
from riflemen.cli.options import (
    Bot,
    add_bot,
    add_cases,
    add_jobs,
    add_json,
    chosen_bot,
    chosen_cases,
    chosen_edition,
    chosen_jobs,
)
from riflemen.home import find_home
from riflemen.host.terminal import GREEN, RED, note, paint
from riflemen.results import AnyCase, AnyResult
from riflemen.text import counted, printable

EXAMPLES = """
  riflemen play bot.py
  riflemen play reference --engine toolkit
  riflemen play bot.cpp --test 3 --opening "A5 E2" -v
  riflemen play --command "ruby bot.rb" --json"""


def configure(parser: ArgumentParser) -> None:
    add_bot(parser)
    add_cases(parser)
    parser.add_argument(
        "--engine",
        choices=("python", "toolkit"),
        default="python",
        help="toolkit plays one game at a time inside CodinGame's Java runner (default: python)",
    )
    add_jobs(parser)
    add_json(parser)
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="show won games too, and each line's time"
    )


def run(options: Namespace) -> int:
    edition = chosen_edition(options)
    cases = chosen_cases(options, edition)
    on_toolkit = options.engine == "toolkit"
    bot = chosen_bot(options, edition, on_toolkit=on_toolkit)
    if on_toolkit:
        results = _on_toolkit(bot, cases)
    else:
        jobs, shows_wins = chosen_jobs(options, edition), options.verbose or options.json
        results = play_all(edition, bot.command, cases, bot.limits, jobs, shows_wins=shows_wins)

    games: list[AnyResult] = []
    diagnosis = Diagnosis(edition, bot.command, bot.limits)
    width = max(len(report.label(case)) for case in cases)
    with closing(results):
        for game in results:
            if not options.json:
                print(report.headline(edition, game, width), flush=True)
                if not options.verbose and report.repeats(game, games):
                    print(report.as_before(bot.shell_command(game.case)))
                elif options.verbose or not game.won:
                    print(
                        report.details(
                            edition, game, bot.shell_command(game.case), verbose=options.verbose
                        )
                    )
            games.append(game)
            if len(games) == 1 < len(cases) and game.is_silent:
                _warn_of_silence(diagnosis, game)

    lost = [game for game in games if not game.won]
    hints = _hints(diagnosis, games) if lost else []
    if options.json:
        counts = {
            "edition": edition.name,
            "passed": len(games) - len(lost),
            "failed": len(lost),
            **edition.totals(games),
        }
        listed = [as_json(edition, game) for game in games]
        print(json.dumps({**counts, "engine": options.engine, "hints": hints, "games": listed}))
    else:
        _summarise(bot, games, lost, hints)
    return 1 if lost else 0


def _on_toolkit(bot: Bot, cases: Sequence[AnyCase]) -> Generator[AnyResult, None, None]:
    from riflemen.contribution.sources import java_build
    from riflemen.toolkit.engine import open_toolkit  # the Python engine does without py4j

    with open_toolkit(java_build(find_home().root, bot.edition, note), bot.edition) as engine:
        for case in cases:
            yield engine.play(bot.command, case, bot.limits)[0]


def _warn_of_silence(diagnosis: Diagnosis, first: AnyResult) -> None:
    """Every timeout takes its whole limit, so the author should not wait for them all."""
    diagnosis.observe(first)
    hints = diagnosis.hints() or ["It printed no line in time: it is too slow, or never answers."]
    note("\n".join(f"Hint: {hint}" for hint in hints))
    note("The other games are still played; Ctrl-C stops them.")


def _hints(diagnosis: Diagnosis, games: Sequence[AnyResult]) -> list[str]:
    for game in games:
        diagnosis.observe(game)
    return diagnosis.hints()


def _summarise(bot: Bot, games: list[AnyResult], lost: list[AnyResult], hints: list[str]) -> None:
    score = f"Won {len(games) - len(lost)} of {counted(len(games), 'game')}"
    if not lost:
        print(paint(f"\n{score}.", GREEN), *bot.edition.summary(games), sep="\n")
        return
    verdicts = Counter(game.outcome.verdict for game in lost).most_common()
    gap = "\n" if games[-1].won else ""
    print(paint(f"{gap}{score}; {', '.join(f'{n} {verdict}' for verdict, n in verdicts)}.", RED))
    if len(lost) < len(games):
        for line in bot.edition.summary(games):
            print(line)
    if len(games) > 1:
        print(f"First loss, {report.one_line(lost[0])}")
        print(f"  {printable(bot.shell_command(lost[0].case))}")
    if hints:
        print(report.hints_text(hints, len(games)))
