"""Find out whether B is better than A. Each is a bot, or the number of a recorded run.

Two bots take turns on the same seeds, and both runs are recorded. A bot that is compared with a
run plays that run's seeds."""

import json
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence

from riflemen.cli import flags
from riflemen.cli.choices import chosen_bot
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.games import chosen_game
from riflemen.cli.outputs import write_output
from riflemen.cli.workbench import Side, check_page, distinct_cases, open_bench, play_side_by_side
from riflemen.errors import InputError
from riflemen.host.terminal import note
from riflemen.judge.bot import Bot
from riflemen.judge.settings import parse_settings
from riflemen.kit.game import CaseList, Game
from riflemen.number_lists import numbers_text
from riflemen.text import counted, printable
from riflemen.workbench.comparison import Comparison, paired
from riflemen.workbench.comparison_report import comparison_json, comparison_text, unlike
from riflemen.workbench.history import History, open_history
from riflemen.workbench.records import GameRecord, case_identity

USUAL_SEEDS = range(1, 51)
EXAMPLES = """
  riflemen compare greedy reference
  riflemen compare old.cpp new.cpp --seeds 1-200 -o compare.html
  riflemen compare 3 bot.cpp
  riflemen compare old.cpp new.cpp --test 1-15
  riflemen compare annealing annealing --set-b T0=0.4"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="the bot or run to beat")
    parser.add_argument("b", metavar="B", help="the bot or run that may be better")
    usual = numbers_text(USUAL_SEEDS)
    seeds = flags.SEEDS.but(help=f"such as 1-200 or 1-5,9 (default: those of a run, else {usual})")
    flags.add(parser, flags.SCORED_EDITION, seeds, flags.TEST, flags.FAMILY, flags.OUTPUT)
    flags.add(parser, *flags.HOW_TO_RUN)
    for side in "ab":
        about = f"give only {side.upper()} this variable; it overrides --set"
        flags.add(parser, flags.SET.but(f"--set-{side}", help=about))
    flags.add(parser, flags.NOTE, flags.JOBS, flags.CLUSTER, flags.JSON)


def run(options: Namespace, how: BotFlags, named: CaseFlags, where: ExecutorFlags) -> int:
    options.how, options.named, options.where = how, named, where
    game = chosen_game(options.game, needs_seeds=True)
    asked = distinct_cases(options, game, ()) if options.cases else None
    entrants = [
        _entrant(name, settings, options, game)
        for name, settings in ((options.a, options.set_a), (options.b, options.set_b))
    ]
    plays = any(isinstance(entrant, Bot) for entrant in entrants)
    if not plays and (options.set or options.note or options.cluster is not None):
        raise InputError("two recorded runs are not played again: drop --set, --note and --cluster")
    check_page(options, game)
    with open_history(game, note, writes=plays) as history:
        (a, games_a), (b, games_b) = _sides(entrants, asked, history, options, game)
        pairs = paired(games_a, games_b)
        if not pairs:
            raise InputError(f"runs {a.number} and {b.number} have no field in common")
        comparison = Comparison(pairs)
        remarks = unlike(a, b)
        if len(pairs) < (most := max(len(games_a), len(games_b), len(asked or ()))):
            played = counted(most, comparison.noun)
            remarks.append(f"Only {len(pairs):,} of the {played} count: those both played.")
        if options.json:
            print(json.dumps(comparison_json(comparison, (a, b), history, remarks)))
        else:
            print(*comparison_text(comparison, (a, b), history), *map(printable, remarks), sep="\n")
        if options.output:
            from riflemen.workbench.page.comparison import comparison_page

            page = comparison_page(game, comparison, (a, b), history, remarks)
            write_output(options.output, page.encode())
            note(f"Wrote {options.output}.")
    return 0


def _entrant(name: str, settings: list[str], options: Namespace, game: Game) -> Bot | int:
    """A bot, or the number of a run."""
    if not re.fullmatch(r"[0-9]{1,18}", name):
        return chosen_bot(options.how, game, name, named=options.named, where=options.where).given(
            parse_settings(settings)
        )
    if settings:
        raise InputError(f"run {name} has been played, so it takes no setting")
    return int(name)


def _sides(
    entrants: Sequence[Bot | int],
    named: CaseList | None,
    history: History,
    options: Namespace,
    game: Game,
) -> list[Side]:
    wanted = {case_identity(game, entry) for entry in named.entries} if named else None

    def is_wanted(match: GameRecord) -> bool:
        identity = match.field if match.seed is None else match.seed
        return (wanted is None or identity in wanted) and options.family in (None, match.family)

    recorded = {one: _recorded(one, is_wanted, history) for one in entrants if isinstance(one, int)}
    played = []
    if bots := [entrant for entrant in entrants if isinstance(entrant, Bot)]:
        known = [
            history.case(game, match) if match.seed is None else match.seed
            for side in recorded.values()
            for match in side.games
        ]
        cases = CaseList(game, known) or named or distinct_cases(options, game, USUAL_SEEDS)
        with open_bench(options, game, history) as bench:
            played = play_side_by_side(bench, bots, cases, options.note)
    return [recorded[one] if isinstance(one, int) else played.pop(0) for one in entrants]


def _recorded(number: int, is_wanted: Callable[[GameRecord], bool], history: History) -> Side:
    run, games = history.run(number), list(filter(is_wanted, history.games(number)))
    if not games:
        where = ", but none on those seeds or cases" if run.games else ""
        raise InputError(f"run {number} has {counted(run.games, 'game')}{where}")
    return Side(run, games)
