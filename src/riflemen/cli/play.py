"""Judge a bot on every shipped case, or on the ones named.

Games on --seeds are recorded: `riflemen runs` lists them.
A bot runs with your rights, not in a sandbox."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing

from riflemen.arena.diagnosis import Diagnosis
from riflemen.arena.match import play_all
from riflemen.cli import report, summary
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
    locate_bot,
)
from riflemen.cli.run_options import add_cluster, add_note, add_set
from riflemen.edition import AnyEdition
from riflemen.errors import BotError, InputError
from riflemen.home import find_home
from riflemen.host.saves import saves
from riflemen.host.terminal import note
from riflemen.results import AnyCase, AnyResult

EXAMPLES = """
  riflemen play bot.py --on-save
  riflemen play reference --engine toolkit
  riflemen play bot.cpp --test 3 --opening "A5 E2" -v
  riflemen play bot.cpp --seeds 1-200 --note "wider moves"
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
    parser.add_argument(
        "--on-save", action="store_true", help="play again each time BOT is saved, until Ctrl-C"
    )
    add_note(parser)
    add_set(parser)
    add_cluster(parser)


def run(options: Namespace) -> int:
    edition = chosen_edition(options)
    if not options.on_save:
        return _play(options, edition)
    if options.bot is None:
        raise InputError("--on-save needs a file to watch: name it as BOT")
    later = saves(locate_bot(options.bot, edition))
    while True:
        next(later)
        try:
            _play(options, edition)
        except BotError as error:
            note(str(error))
        sys.stdout.flush()
        note(f"\nSave {options.bot} to play again. Ctrl-C stops.\n")


def _play(options: Namespace, edition: AnyEdition) -> int:
    flags = {flag for flag, _ in options.cases or ()}
    if flags == {"--seeds"}:
        from riflemen.cli import play_seeds  # other games need no history

        return play_seeds.run(options)
    if options.note or options.set or options.cluster is not None:
        raise InputError("--note, --set and --cluster need --seeds, and no other case")
    if "--seeds" in flags:
        note("Note: seeds that are played together with other cases are not recorded.")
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
                summary.warn_of_silence(_hints(diagnosis, games))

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


def _hints(diagnosis: Diagnosis, games: Sequence[AnyResult]) -> list[str]:
    for game in games:
        diagnosis.observe(game)
    return diagnosis.hints()


def _summarise(bot: Bot, games: list[AnyResult], lost: list[AnyResult], hints: list[str]) -> None:
    gap = "\n" if games[-1].won else ""
    print(gap + summary.count(len(games), Counter(game.outcome.verdict for game in lost)))
    if len(lost) < len(games):
        for line in bot.edition.summary(games):
            print(line)
    if lost and len(games) > 1:
        print(summary.first_loss(bot, lost[0]))
    if hints:
        print(report.hints_text(hints, len(games)))
