"""Search for the best values of a bot's settings, which the bot reads as environment variables.

Each trial plays one choice of values. The winner has the fewest losses, and then the best score.
It is then compared with the untuned bot, on cases that the search never saw.
After Ctrl-C, the same command goes on where it stopped."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import NamedTuple

from riflemen.cli import flags
from riflemen.cli.choices import chosen_bot, chosen_executor, workbench_cases
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.games import chosen_game
from riflemen.cli.outputs import FORCE, OutputFlags
from riflemen.errors import InputError
from riflemen.host.system import join_command
from riflemen.host.terminal import note
from riflemen.judge.bot import Bot
from riflemen.judge.settings import as_words, parse_settings
from riflemen.kit.game import CaseList, Game
from riflemen.number_lists import numbers_text
from riflemen.text import counted, printable
from riflemen.workbench import tuning_report
from riflemen.workbench.comparison import Comparison, paired
from riflemen.workbench.comparison_report import comparison_json
from riflemen.workbench.extras import require_extra
from riflemen.workbench.history import open_history
from riflemen.workbench.ranges import Space, parse_choice, parse_range, parse_start
from riflemen.workbench.recording import Workbench, play_side_by_side
from riflemen.workbench.unseen import FIRST_UNSEEN, held_back, unseen_seeds

USUAL_SEEDS = range(1, 29)  # four of each of Invasion's families
EXAMPLES = """
  riflemen tune annealing T0=0.05..0.5 MOVES=2..9 -o tuning.html
  riflemen tune bot.cpp T0=0.05..0.5 --choose MODE=fast,deep --start T0=0.25
  riflemen tune bot.cpp HEAT=0.001..10 TIME_MS=200 --seeds 1-100 --trials 200"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("bot", metavar="BOT", help="a source file, an executable or a sample bot")
    parser.add_argument(
        "ranges",
        nargs="*",
        metavar="NAME=LOW..HIGH",
        help="search this range, in whole numbers if both ends are whole; NAME=VALUE fixes a value",
    )
    choose = flags.SET.but(
        "--choose", metavar="NAME=A,B", help="search these values; may be repeated"
    )
    start = flags.SET.but("--start", help="give the first trial this value; may be repeated")
    seeds = flags.SEEDS.but(
        help=f"such as 1-200 or 1-5,9 (for Invasion, {numbers_text(USUAL_SEEDS)})"
    )
    flags.add(parser, choose, start, flags.SCORED_EDITION, seeds, flags.TEST, flags.FAMILY)
    parser.add_argument(
        "--trials",
        type=flags.whole_number(1, 100_000),
        default=40,
        metavar="N",
        help="stop after N trials, counting those of earlier commands (default: 40)",
    )
    parser.add_argument("--fresh", action="store_true", help="begin again, without earlier trials")
    parser.add_argument(
        "--check-seeds",
        metavar="SEEDS",
        help=f"check the winner on these (default: as many as a trial plays, from {FIRST_UNSEEN})",
    )
    output = flags.OUTPUT.but(help="also write a page that plots score against each setting")
    flags.add(parser, output, FORCE, *flags.HOW_TO_RUN)
    flags.add(parser, flags.NOTE, flags.JOBS, flags.CLUSTER, flags.JSON)


class SearchFlags(NamedTuple):
    ranges: list[str]
    choose: list[str]
    start: list[str]
    trials: int
    fresh: bool
    check_seeds: str | None
    note: str
    json: bool


def run(
    *, how: BotFlags, named: CaseFlags, where: ExecutorFlags, asked: SearchFlags, to: OutputFlags
) -> int:
    game = chosen_game(named.game, needs_seeds=True)
    space, fixed = _settings(asked, how)
    start = parse_start(parse_settings(asked.start), space)
    cases, unseen = _cases(game, named, asked.check_seeds)
    require_extra("tune", "tune")
    bot = chosen_bot(how._replace(set=as_words(fixed)), game, named=named, where=where)
    for name, one in space.items():
        note(f"Searching {name} among {one}.")
        if bot.source and not bot.source.mentions(name):
            note(f"Warning: {bot.name} does not mention {name}. Does it read that variable?")
    output = to.claim("tune", game.argument, bot.name)
    from riflemen.workbench.tuning import follow, open_search  # Optuna is slow to import

    with open_history(game, note, writes=True) as history, chosen_executor(where, game) as executor:
        bench = Workbench(game, executor, history, how.time_scale)
        try:
            with open_search(bench, bot, space, cases, is_fresh=asked.fresh) as search:
                search.plan(asked.trials, start)
                follow(search, bot, is_quiet=asked.json)
            trials = list(map(tuning_report.trial_json, search.trials))
            if not search.has_a_winner:
                note("No trial scored, so there is no winner. `riflemen play` shows why.")
                if asked.json:
                    nothing = dict.fromkeys(("best", "check", "importance"))
                    print(json.dumps(nothing | {"trials": trials}))
                return 1
            noun = "unseen seed" if unseen.seeds else "unseen case"
            note(f"Checking the best trial on {counted(len(unseen), noun)}.")
            rivals = [bot, bot.given(search.best.settings)]
            a, b = play_side_by_side(bench, rivals, unseen, asked.note or "tune")
        except KeyboardInterrupt:
            if history.is_kept:
                same = "the same command without --fresh" if asked.fresh else "the same command"
                note(f"The trials so far are kept: {same} goes on from here.")
            raise
    findings = tuning_report.Findings(space, search.trials, search.best)
    check = Comparison(paired(a.games, b.games))
    keeps_own = bool(tuning_report.why_keep_own(check))
    submit = None if keeps_own else _submit_command(game, bot, how, search.best.settings)
    if asked.json:
        figures = comparison_json(check, (a.run, b.run), history)
        figures["seeds"] = tuning_report.unseen_text(check)
        found = {"best": search.best.settings, "check": figures, "importance": findings.importances}
        print(json.dumps(found | {"keep_own": keeps_own, "submit": submit, "trials": trials}))
    else:
        print("", *tuning_report.tuning_text(findings, check), sep="\n")
        if history.number_of(a.run):
            words = ["compare", str(a.run.number), str(b.run.number), "-e", game.argument]
            print(printable(f"For more: {join_command(['riflemen', *words])}"))
        if not keeps_own:
            print(*map(printable, _next_step(bot, search.best.settings, submit)), sep="\n")
    if output:
        from riflemen.workbench.page.tuning import tuning_page

        output.write(tuning_page(game, bot, findings, check).encode())
        note(f"Wrote {output.path}.")
    return 0


def _settings(asked: SearchFlags, how: BotFlags) -> tuple[Space, dict[str, str]]:
    """Those to search, and those that are fixed."""
    parse_settings([*asked.ranges, *asked.choose, *how.set])  # no name may come twice
    given = parse_settings(asked.ranges)
    space: Space = {
        **{name: parse_range(name, text) for name, text in given.items() if ".." in text},
        **{name: parse_choice(name, text) for name, text in parse_settings(asked.choose).items()},
    }
    if not space:
        raise InputError(
            "name a setting to search, such as T0=0.05..0.5 or --choose MODE=fast,deep"
        )
    fixed = {name: text for name, text in given.items() if name not in space}
    return space, parse_settings(how.set) | fixed


def _cases(game: Game, named: CaseFlags, check_seeds: str | None) -> tuple[CaseList, CaseList]:
    """Those of the search, and those of the check."""
    cases = workbench_cases(named, game, USUAL_SEEDS)
    if game.has_seeds or check_seeds is not None:
        return cases, unseen_seeds(game, cases, check_seeds, named.family)
    return held_back(game, cases if named.cases else None)


def _submit_command(game: Game, bot: Bot, how: BotFlags, best: dict[str, str]) -> str | None:
    """None for a bot whose language cannot have values written into it."""
    if not (bot.source and bot.source.takes_values):
        return None
    site = Path("site" + bot.source.path.suffix)
    if site.name in bot.source.files:
        site = site.with_stem("to_paste")
    words = ["riflemen", "submit", f"./{bot.name}" if bot.name.startswith("-") else bot.name]
    words += ["-e", game.argument, *(["--python", how.python] if how.python else [])]
    words += [word for setting in as_words(best) for word in ("--set", setting)]
    return join_command([*words, "-o", str(site)])


def _next_step(bot: Bot, best: dict[str, str], submit: str | None) -> list[str]:
    if submit is None:
        return [f"The site sets no variables, so write {' '.join(as_words(best))} into {bot.name}."]
    fixed = " ".join(as_words(bot.settings))
    left_out = f" It leaves out the fixed {fixed}." if fixed else ""
    return [f"This writes the file to paste, with these values in it.{left_out}", f"  {submit}"]
