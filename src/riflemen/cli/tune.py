"""Search for the best values of a bot's settings, which the bot reads as environment variables.

Each trial plays one choice of values. The winner has the fewest losses, and then the highest score.
It is then compared with the untuned bot, on seeds that the search never saw.
After Ctrl-C, the same command goes on where it stopped."""

import json
from argparse import ArgumentParser, Namespace
from itertools import count, islice
from typing import TYPE_CHECKING

from riflemen.cli import flags
from riflemen.cli.choices import chosen_bot
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.games import chosen_game
from riflemen.cli.outputs import write_output
from riflemen.cli.workbench import check_page, distinct_cases, open_bench, play_side_by_side
from riflemen.errors import InputError
from riflemen.host.terminal import DIM, Progress, note, paint
from riflemen.judge import report
from riflemen.judge.bot import Bot
from riflemen.judge.settings import as_words, parse_settings
from riflemen.kit.game import CaseList, Game
from riflemen.kit.results import AnyResult
from riflemen.number_lists import numbers_text, parse_numbers
from riflemen.text import counted
from riflemen.workbench.comparison import Comparison, paired
from riflemen.workbench.comparison_report import comparison_json
from riflemen.workbench.extras import require_extra
from riflemen.workbench.history import open_history
from riflemen.workbench.ranges import Space, parse_choice, parse_range, parse_start
from riflemen.workbench.recording import Workbench
from riflemen.workbench.records import Trial

if TYPE_CHECKING:
    from riflemen.workbench.tuning import Search

USUAL_SEEDS = range(1, 29)  # four of each of Invasion's families
FIRST_UNSEEN = 1_000_001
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
    seeds = flags.SEEDS.but(help=f"such as 1-200 or 1-5,9 (default: {numbers_text(USUAL_SEEDS)})")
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
    flags.add(
        parser, flags.OUTPUT.but(help="also write a page that plots score against each setting")
    )
    flags.add(parser, *flags.HOW_TO_RUN, flags.NOTE, flags.JOBS, flags.CLUSTER, flags.JSON)


def run(options: Namespace, how: BotFlags, named: CaseFlags, where: ExecutorFlags) -> int:
    options.how, options.named, options.where = how, named, where
    game = chosen_game(options.game, needs_seeds=True)
    space, fixed = _settings(options)
    start = parse_start(parse_settings(options.start), space)
    cases = distinct_cases(options, game, USUAL_SEEDS)
    unseen = _unseen(options, game, cases)
    require_extra("tune", "tune")
    bot = chosen_bot(options.how, game, named=options.named, where=options.where).given(fixed)
    for name, one in space.items():
        note(f"Searching {name} among {one}.")
        if bot.source and not bot.source.mentions(name):
            note(f"Warning: {bot.name} does not mention {name}. Does it read that variable?")
    check_page(options, game)
    from riflemen.workbench.tuning import Search

    with (
        open_history(game, note, writes=True) as history,
        open_bench(options, game, history) as bench,
    ):
        search = Search(bench, bot, space, cases, is_fresh=options.fresh)
        search.plan(options.trials, start)
        try:
            _follow(search, bot, is_quiet=options.json)
            return _conclude(search, bench, bot, unseen, options)
        except KeyboardInterrupt:
            if history.is_kept:
                same = "the same command without --fresh" if options.fresh else "the same command"
                note(f"The trials so far are kept: {same} goes on from here.")
            raise


def _settings(options: Namespace) -> tuple[Space, dict[str, str]]:
    """Those to search, and those that are fixed."""
    parse_settings([*options.ranges, *options.choose, *options.set])  # no name may come twice
    given = parse_settings(options.ranges)
    space: Space = {
        **{name: parse_range(name, text) for name, text in given.items() if ".." in text},
        **{name: parse_choice(name, text) for name, text in parse_settings(options.choose).items()},
    }
    if not space:
        raise InputError(
            "name a setting to search, such as T0=0.05..0.5 or --choose MODE=fast,deep"
        )
    return space, {name: text for name, text in given.items() if name not in space}


def _unseen(options: Namespace, game: Game, cases: CaseList) -> CaseList:
    def is_of_the_family(seed: int) -> bool:
        return options.family in (None, game.family(seed))

    seen = set(cases.seeds)
    if options.check_seeds is None:
        others = (
            seed for seed in count(FIRST_UNSEEN) if seed not in seen and is_of_the_family(seed)
        )
        return CaseList(game, list(islice(others, len(cases))))
    unseen = list(filter(is_of_the_family, parse_numbers(options.check_seeds, "seed")))
    if not unseen:
        raise InputError(f"none of --check-seeds is of the family {options.family}")
    if both := seen.intersection(unseen):
        raise InputError(f"--check-seeds must be unseen, but the search plays seed {min(both)}")
    return CaseList(game, unseen)


def _follow(search: "Search", bot: Bot, *, is_quiet: bool) -> None:
    before = ended = sum(trial.state != "playing" for trial in search.trials)
    has_lost = False
    if search.trials:
        note(f"Resuming after {counted(before, 'trial')} of {search.planned:,}.")

    def watch(trial: Trial, result: AnyResult) -> None:
        nonlocal has_lost
        if not result.won and not has_lost:
            has_lost = True
            progress.clear()
            note(f"First loss, of {bot.given(trial.settings).title}, {report.one_line(result)}")
        progress.update((ended - before) / (search.planned - before), ended, "trial")

    with Progress() as progress:
        for trial in search.run(watch):
            ended += 1
            if not is_quiet:
                progress.clear()
                print(_trial_line(search, trial), flush=True)


def _trial_line(search: "Search", trial: Trial) -> str:
    number = search.trials.index(trial) + 1
    played, settings = len(trial.scores), "  ".join(as_words(trial.settings))
    head = f"trial {number:>{len(str(search.planned))}}  {settings:<24}"
    lost = f", lost {trial.lost:,}" if trial.lost else ""
    if trial.state == "dropped":
        return paint(f"{head}  dropped after {played:,} of {len(search.cases):,} games{lost}", DIM)
    line = f"{head}  mean {sum(trial.scores) / played:,.0f}{lost}"
    return f"{line}  the best so far" if trial is search.best else line


def _conclude(
    search: "Search", bench: Workbench, bot: Bot, unseen: CaseList, options: Namespace
) -> int:
    from riflemen.workbench.tuning_report import Findings, trial_json, tuning_text, unseen_text

    trials = list(map(trial_json, search.trials))
    if not any(any(trial.scores) for trial in search.trials):
        note("No trial scored, so there is no winner. `riflemen play` shows why a bot loses.")
        if options.json:
            print(json.dumps({"best": None, "check": None, "importance": None, "trials": trials}))
        return 1
    findings = Findings(search.space, search.trials, search.best)
    note(f"Checking the best trial on {counted(len(unseen), 'unseen seed')}.")
    rivals = [bot, bot.given(search.best.settings)]
    (a, games_a), (b, games_b) = play_side_by_side(bench, rivals, unseen, options.note or "tune")
    check = Comparison(paired(games_a, games_b))
    if options.json:
        figures = comparison_json(check, (a, b), bench.history)
        figures["seeds"] = unseen_text(check)
        found = {"best": search.best.settings, "check": figures, "importance": findings.importances}
        print(json.dumps(found | {"trials": trials}))
    else:
        print("", *tuning_text(findings, check), sep="\n")
        if bench.history.number_of(a):
            choice = f" -e {bench.game.name}" if options.game else ""
            print(f"For more: riflemen compare {a.number} {b.number}{choice}")
    if options.output:
        from riflemen.workbench.page.tuning import tuning_page

        write_output(options.output, tuning_page(bench.game, bot, findings, check).encode())
        note(f"Wrote {options.output}.")
    return 0
