"""Find out whether B is better than A. Each is a bot, or the number of a recorded run.

Two bots take turns on the same seeds, and both runs are recorded. A bot that is compared with a
run plays that run's seeds."""

import json
import re
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import NamedTuple

from riflemen.cli import flags
from riflemen.cli.choices import chosen_bot, chosen_executor, workbench_cases
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.games import chosen_game
from riflemen.cli.outputs import FORCE, OutputFlags
from riflemen.errors import InputError
from riflemen.host.terminal import note
from riflemen.judge.bot import Bot
from riflemen.judge.settings import as_words, parse_settings
from riflemen.kit.game import CaseList
from riflemen.number_lists import numbers_text
from riflemen.text import counted, printable
from riflemen.workbench.comparison import Comparison, paired
from riflemen.workbench.comparison_report import comparison_json, comparison_text, unlike
from riflemen.workbench.history import History, open_history
from riflemen.workbench.recording import Side, Workbench, play_side_by_side
from riflemen.workbench.records import case_identity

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
    seeds = flags.SEEDS.but(
        help=f"such as 1-200 or 1-5,9 (default: a run's; for Invasion, {usual})"
    )
    flags.add(parser, flags.SCORED_EDITION, seeds, flags.TEST, flags.FAMILY, flags.OUTPUT, FORCE)
    flags.add(parser, *flags.HOW_TO_RUN)
    for side in "ab":
        about = f"give only {side.upper()} this variable; it overrides --set"
        flags.add(parser, flags.SET.but(f"--set-{side}", help=about))
    flags.add(parser, flags.NOTE, flags.JOBS, flags.CLUSTER, flags.JSON)


class SideFlags(NamedTuple):
    a: str
    b: str
    set_a: list[str]
    set_b: list[str]
    note: str
    json: bool


def run(
    *, asked: SideFlags, how: BotFlags, named: CaseFlags, where: ExecutorFlags, to: OutputFlags
) -> int:
    game = chosen_game(named.game, needs_seeds=True)
    wanted = workbench_cases(named, game, USUAL_SEEDS) if named.cases else None

    def entrant(name: str, own: Sequence[str]) -> Bot | int:
        """A bot, or the number of a run."""
        if not re.fullmatch(r"[0-9]{1,18}", name):
            settings = as_words(parse_settings(how.set) | parse_settings(own))
            return chosen_bot(how._replace(set=settings), game, name, named=named, where=where)
        if own:
            raise InputError(f"run {name} has been played, so it takes no setting")
        return int(name)

    entrants = [entrant(asked.a, asked.set_a), entrant(asked.b, asked.set_b)]
    bots = [one for one in entrants if isinstance(one, Bot)]
    if not bots and (how.set or asked.note or where.cluster is not None):
        raise InputError("two recorded runs are not played again: drop --set, --note and --cluster")
    output = to.claim("compare", game.argument, asked.a, asked.b)
    with open_history(game, note, writes=bool(bots)) as history:
        numbers = [one for one in entrants if isinstance(one, int)]
        sides = [_recorded(history, number, wanted, named.family) for number in numbers]
        _require_like_rules(sides, game.rules)
        played = []
        if bots:
            games = sides[0].games if sides else []
            known = [history.case(one) if one.seed is None else one.seed for one in games]
            cases = CaseList(game, known) or wanted or workbench_cases(named, game, USUAL_SEEDS)
            with chosen_executor(where, game) as executor:
                bench = Workbench(game, executor, history, how.time_scale)
                played = play_side_by_side(bench, bots, cases, asked.note)
        a, b = ((sides if isinstance(one, int) else played).pop(0) for one in entrants)
        if not (pairs := paired(a.games, b.games)):
            raise InputError(f"runs {a.run.number} and {b.run.number} have no case in common")
        comparison, runs, remarks = Comparison(pairs), (a.run, b.run), unlike(a.run, b.run)
        if len(pairs) < (most := max(len(a.games), len(b.games), len(wanted or ()))):
            every = counted(most, comparison.noun)
            remarks.append(f"Only {len(pairs):,} of the {every} count: those both played.")
        if asked.json:
            print(json.dumps(comparison_json(comparison, runs, history, remarks)))
        else:
            print(*comparison_text(comparison, runs, history), *map(printable, remarks), sep="\n")
        if output:
            from riflemen.workbench.page.comparison import comparison_page

            output.write(comparison_page(game, comparison, runs, history, remarks).encode())
            note(f"Wrote {output.path}.")
    return 0


def _recorded(history: History, number: int, wanted: CaseList | None, family: str | None) -> Side:
    run, games = history.run(number), history.games(number)
    if wanted:
        known = {case_identity(history.game, entry) for entry in wanted.entries}
        games = [one for one in games if (one.field if one.seed is None else one.seed) in known]
    if not (games := [one for one in games if family in (None, one.family)]):
        where = ", but none on those seeds or cases" if run.games else ""
        raise InputError(f"run {number} has {counted(run.games, 'game')}{where}")
    return Side(run, games)


def _require_like_rules(recorded: Sequence[Side], today: str) -> None:
    runs = [side.run for side in recorded]
    rules = [run.rules for run in runs] + [today, today]  # a bot plays under today's
    if rules[0] != rules[1]:
        old = next(run.number for run in runs if run.rules != today)
        raise InputError(
            f"run {old} was played under other rules, so its scores cannot be compared. "
            f"`riflemen runs --source {old}` gives its bot back, to play again."
        )
