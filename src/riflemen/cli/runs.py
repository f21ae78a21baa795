"""List the recorded runs, show one in full, or give back the source of its bot.

Runs are kept in .riflemen/ under this folder, or in the folder that RIFLEMEN_HISTORY names."""

import sys
from argparse import ArgumentParser
from json import dumps

from riflemen.cli import flags
from riflemen.cli.games import chosen_game
from riflemen.cli.outputs import FORCE, OutputFlags
from riflemen.errors import InputError
from riflemen.host.system import join_command
from riflemen.host.terminal import note
from riflemen.text import printable, printable_lines
from riflemen.workbench.history import LAST, History, open_history
from riflemen.workbench.runs_report import one_run_json, one_run_text, run_json, runs_table

EXAMPLES = """
  riflemen runs
  riflemen runs 3
  riflemen runs --source 3 -o old.cpp"""


def configure(parser: ArgumentParser) -> None:
    number = flags.whole_number(1, LAST)
    parser.add_argument(
        "number", nargs="?", type=number, metavar="RUN", help="show this run in full"
    )
    parser.add_argument(
        "--last", type=number, default=LAST, metavar="N", help="list only the last N"
    )
    parser.add_argument("--source", type=number, metavar="RUN", help="print this run's source")
    output = flags.OUTPUT.but(metavar="FILE", help="write the source to this file")
    flags.add(parser, output, FORCE, flags.SCORED_EDITION, flags.JSON)
    parser.add_argument(
        "-v",
        "--verbose",
        action="store_true",
        help="show all of RUN's losses, with their whole stderr",
    )


def run(
    *,
    number: int | None,
    last: int,
    source: int | None,
    to: OutputFlags,
    game: str | None,
    json: bool,
    verbose: bool,
) -> int:
    if to.output and not source:
        raise InputError("-o writes a run's source: add --source RUN")
    if source and (number or json):
        raise InputError("--source gives one file as it was: it takes no --json or second run")
    with open_history(chosen_game(game, needs_seeds=True), note, writes=False) as history:
        if source:
            _give_source(history, source, to)
        elif number and json:
            print(dumps(one_run_json(history, history.run(number))))
        elif number:
            print(*one_run_text(history, history.run(number), is_whole=verbose), sep="\n")
        elif json:
            print(dumps({"runs": list(map(run_json, history.runs(last)))}))
        elif runs := history.runs(last):
            print(*runs_table(history, runs), sep="\n")
        else:
            seeds = ["--seeds", "1-20"] if history.game.has_seeds else []
            play = join_command(
                ["riflemen", "play", "BOT", *(["-e", game] if game else []), *seeds]
            )
            print(printable(f"No run is recorded in {history.path}."))
            print(printable(f"`{play}` records one."))
    return 0


def _give_source(history: History, number: int, to: OutputFlags) -> None:
    bot, data = history.run(number).bot, history.source(number)
    if data is None:
        raise InputError(f"run {number} has no source: {bot} was not a source file")
    # The history holds what this command wrote before, so no run's source can be lost.
    if output := to.claim("runs", history.path):
        output.write(data)
    elif sys.stdout.isatty():
        print(*printable_lines(data.decode(errors="replace")), sep="\n")
    else:
        sys.stdout.buffer.write(data)
