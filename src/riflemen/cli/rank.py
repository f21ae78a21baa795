"""Play many bots on the same cases, and rank them as the site does.

A bot that passes more cases ranks higher, and then the sum of scores decides. The cases are the
validators unless you name others. Each bot is built and run in a sandbox.
Ctrl-C gives the table of the cases that every bot has played."""

import json
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from riflemen.cli import flags
from riflemen.cli.choices import (
    chosen_bot,
    chosen_cases,
    chosen_executor,
    chosen_sandbox,
    chosen_strangers,
    game_of,
    locate_bot,
    validators_among,
)
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.outputs import FORCE
from riflemen.errors import INTERRUPTED, BotError, InputError, ToolError
from riflemen.host import system
from riflemen.host.outputs import claim
from riflemen.host.terminal import Progress, columns, note
from riflemen.judge.batch import Match, in_turns, play_batch
from riflemen.judge.bot import Bot
from riflemen.judge.json_report import game_json
from riflemen.judge.process import start
from riflemen.judge.sandbox.bubblewrap import Unavailable
from riflemen.judge.sources.strangers import Strangers
from riflemen.kit.game import CaseList, Game
from riflemen.kit.results import AnyResult
from riflemen.text import shorten
from riflemen.workbench.ranking.leaderboard import Entrant, Leaderboard, Row
from riflemen.workbench.ranking.page import as_page
from riflemen.workbench.ranking.spreadsheet import as_csv

EXAMPLES = """
  riflemen rank greedy reference annealing -e invasion
  riflemen rank class/*/main.* --secret 'a long text that only you know' -o table.html
  riflemen rank class/*.py --seeds 1-50 -o marks.csv"""
_KINDS_OF_OUTPUT = (".html", ".htm", ".csv")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "bots", nargs="+", metavar="BOT", help="a bot's main file, an executable or a sample bot"
    )
    flags.add(parser, *flags.CASES, flags.FAMILY)
    parser.add_argument(
        "--secret",
        metavar="TEXT",
        help="Invasion: play validators that are made from this text, and written nowhere",
    )
    about = "also write a page to show, or a table for a spreadsheet; may be repeated"
    output = flags.OUTPUT.but(metavar="FILE.html|FILE.csv", help=about, action="append", default=[])
    sandbox = flags.SANDBOX.but(
        default=True, help="on by default; without it, bots have your rights"
    )
    flags.add(parser, output, FORCE, flags.PYTHON, flags.SET, flags.TIME_SCALE, sandbox)
    flags.add(parser, flags.JOBS, flags.CLUSTER, flags.JSON)


def run(options: Namespace, how: BotFlags, named: CaseFlags, where: ExecutorFlags) -> int:
    options.how, options.named, options.where = how, named, where
    game, cases = _contest(options)
    paths = [_main_file(name, game) for name in options.bots]
    for path in options.output:
        if path.suffix.lower() not in _KINDS_OF_OUTPUT:
            raise InputError(f"-o writes FILE.html or FILE.csv, not {path}")
    made_from = ["rank", game.name, *sorted(options.bots)]
    outputs = [claim(path, made_from, options.force) for path in options.output]
    chosen_sandbox(options.how)  # so that no bot is blamed for it
    if game.is_scored and options.jobs:  # each game waits for a core of its own
        options.where = where._replace(jobs=min(options.jobs, system.cores()))
    contest = chosen_strangers(game, options.named, paths)
    entrants = [_entrant(name, contest, options, game) for name in options.bots]
    board, games, status = Leaderboard(entrants), defaultdict(list), 0
    bots = [entrant.bot for entrant in entrants if entrant.bot]
    done, planned = 0, len(cases) * len(bots)

    def hear(match: Match, result: AnyResult) -> None:
        nonlocal done
        done += 1
        if options.json:
            games[board.players[match.entrant]].append(game_json(game, result))
        progress.update(done / planned, done, "game")

    try:
        with chosen_executor(options.where, game) as executor, Progress() as progress:
            turns = in_turns(bots, cases, needs_stderr=options.json)
            play_batch(executor, turns, hear, board.hear)
    except KeyboardInterrupt:
        status = INTERRUPTED
        note(f"Interrupted: every bot has played {len(board.columns):,} of {len(cases):,} cases.")
    count = len(board.columns) if bots else len(cases)
    if options.json:
        rows = [_row_json(row, count, games[row.position][:count]) for row in board.rows()]
        about = {"edition": game.name, "cases": count, "complete": count == len(cases)}
        print(json.dumps({**about, "bots": rows}))
    else:
        print(*_table(game, board.rows(), count), sep="\n", flush=True)
    for output in outputs:
        is_csv = output.path.suffix.lower() == ".csv"
        data = as_csv(game, board, count) if is_csv else as_page(game, board, count, len(cases))
        output.write(data)
        note(f"Wrote {output.path}.")
    return status


def _contest(options: Namespace) -> tuple[Game, CaseList]:
    game = game_of(options.named)
    cases = chosen_cases(options.named, game)
    return game, cases if options.cases or options.secret is not None else CaseList(
        game, validators_among(cases)
    )


def _main_file(name: str, game: Game) -> Path:
    """A name that leads nowhere is the organiser's slip, but a broken link is its entrant's."""
    return Path(name) if Path(name).is_symlink() else locate_bot(name, game)


def _entrant(name: str, contest: Strangers, options: Namespace, game: Game) -> Entrant:
    try:
        if Path(name).is_symlink() and not Path(name).is_file():
            raise BotError(f"{name} is a link that leads to no file")
        bot = chosen_bot(
            options.how, game, name, contest=contest, named=options.named, where=options.where
        )
        if bot.source and not bot.source.text.strip():
            raise BotError(f"{name} is empty")
        if not bot.source:
            _try_to_start(bot)
    except Unavailable:
        raise
    except (BotError, ToolError) as error:
        is_machines_fault = isinstance(error, ToolError)
        excuse = f"{name} cannot play, which is this machine's fault: " if is_machines_fault else ""
        note(f"Note: {excuse}{error}")
        return Entrant(name, None, f"{excuse}{error}", is_machines_fault)
    return Entrant(name, bot._replace(one_core=game.is_scored))


def _try_to_start(executable: Bot) -> None:
    """Or a file that the system cannot run would end the contest at its first game."""
    try:
        with ExitStack() as stack:
            start(executable, b"", stack, None, None)
    except InputError as error:
        raise BotError(str(error)) from None


def _row_json(row: Row, cases: int, games: list[dict[str, object]]) -> dict[str, object]:
    return {
        "rank": row.rank,
        "bot": row.entrant.name,
        "passed": row.passed,
        "failed": cases - row.passed,
        "score": row.score,
        "error": row.entrant.error,
        "machines_fault": row.entrant.is_machines_fault,
        "within_noise": row.is_near_above,
        "games": games,
    }


def _table(game: Game, rows: Sequence[Row], cases: int) -> list[str]:
    table = [["rank", "bot", "passed", "score", "remarks"]]
    for row in rows:
        figures = f"{row.passed:,} of {cases:,}", f"{row.score:,}"
        table.append([str(row.rank), row.entrant.name, *figures, "; ".join(_remarks(row))])
    if game.is_scored:
        return columns(table, "><>><")
    return columns([[*line[:3], line[4]] for line in table], "><><")


def _remarks(row: Row) -> list[str]:
    if row.entrant.cause:
        return [shorten(row.entrant.cause, 140)]
    remarks = [f"{count:,} {verdict}" for verdict, count in row.tally.losses]
    return [*remarks, "within the noise of the bot above"] if row.is_near_above else remarks
