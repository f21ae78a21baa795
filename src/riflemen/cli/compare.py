"""Find out whether B is better than A. Each is a bot, or the number of a recorded run.

Two bots take turns on the same seeds, and both runs are recorded. A bot plays a run's seeds."""

import json
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from riflemen.cli.options import add_jobs, add_json, add_running
from riflemen.cli.run_options import add_cluster, add_note, add_set
from riflemen.cli.versus import comparison_json, comparison_text, play_side_by_side
from riflemen.cli.workbench import add_seeds, chosen_player, open_bench
from riflemen.errors import InputError
from riflemen.host.files import check_writable, write_whole
from riflemen.host.terminal import note
from riflemen.invasion.seeds import parse_seeds
from riflemen.lab import wording
from riflemen.lab.comparison import Comparison, paired
from riflemen.lab.history import History, open_history
from riflemen.lab.player import Player
from riflemen.lab.records import Game, Run
from riflemen.text import counted, printable

USUAL_SEEDS = "1-50"
EXAMPLES = """
  riflemen compare greedy reference
  riflemen compare old.cpp new.cpp --seeds 1-200 -o compare.html
  riflemen compare 3 bot.cpp
  riflemen compare annealing annealing --set-b T0=0.4"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="the bot or run to beat")
    parser.add_argument("b", metavar="B", help="the challenger")
    add_seeds(parser, f"those of a run, else {USUAL_SEEDS}")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.html", help="write a page too")
    add_set(parser, whom="both bots")
    add_set(parser, "--set-a", "A")
    add_set(parser, "--set-b", "B")
    add_note(parser)
    add_running(parser)
    add_jobs(parser)
    add_cluster(parser)
    add_json(parser)


def run(options: Namespace) -> int:
    seeds = parse_seeds(",".join(options.seeds)) if options.seeds else None
    sides = [_side(options.a, options.set_a, options), _side(options.b, options.set_b, options)]
    plays = any(isinstance(side, Player) for side in sides)
    if not plays and (options.set or options.note or options.cluster is not None):
        raise InputError("two recorded runs are not played again: drop --set, --note and --cluster")
    with open_history(note, writes=plays) as history:
        if options.output:
            check_writable(options.output)
        (a, games_a), (b, games_b) = _gather(sides, seeds, history, options)
        pairs = paired(games_a, games_b)
        if not pairs:
            raise InputError(f"runs {a.number} and {b.number} have no field in common")
        comparison, remarks = Comparison(pairs), wording.unlike(a, b)
        if len(pairs) < (most := max(len(games_a), len(games_b), len(seeds or ()))):
            remarks.append(f"Only {len(pairs):,} of the {most:,} seeds count: those both played.")
        if options.json:
            print(json.dumps(comparison_json(comparison, (a, b), history) | {"remarks": remarks}))
        else:
            print(*comparison_text(comparison, (a, b), history), *map(printable, remarks), sep="\n")
        if options.output:
            from riflemen.lab.page import render

            write_whole(options.output, render(comparison, (a, b), history, remarks).encode())
            note(f"Wrote {options.output}.")
    return 0


def _side(name: str, settings: list[str], options: Namespace) -> Player | int:
    if not re.fullmatch(r"[0-9]{1,18}", name):
        one = Namespace(**vars(options), bot=name, command=None)
        return chosen_player(one, [*options.set, *settings])[1]
    if settings:
        raise InputError(f"run {name} has been played, so it takes no setting")
    return int(name)


def _gather(
    sides: Sequence[Player | int], seeds: list[int] | None, history: History, options: Namespace
) -> list[tuple[Run, list[Game]]]:
    recorded = {side: _recorded(side, seeds, history) for side in sides if isinstance(side, int)}
    players = [side for side in sides if isinstance(side, Player)]
    played = []
    if players:
        known = [game.seed for _, games in recorded.values() for game in games]
        with open_bench(options, history) as bench:
            seeds = known or seeds or parse_seeds(USUAL_SEEDS)
            played = play_side_by_side(bench, players, seeds, options.note)
    return [recorded[side] if isinstance(side, int) else played.pop(0) for side in sides]


def _recorded(number: int, seeds: list[int] | None, history: History) -> tuple[Run, list[Game]]:
    run, wanted = history.run(number), set(seeds or ())
    games = [game for game in history.games(number) if not wanted or game.seed in wanted]
    if not games:
        held = counted(run.games, "game")
        raise InputError(f"run {number} has {held}" + ", none on those seeds" * bool(run.games))
    return run, games
