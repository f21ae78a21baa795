"""Run a bot on one case under a debugger, with no time limit. The keyboard stays yours.

The bot first plays the game, and then reads from a file the input that it got there.
It starts pdb for Python, gdb for C, C++ and Rust, and Node's inspector for JavaScript.
For any other bot it prints the command and the input file, to give to your own debugger."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from riflemen.cli import flags
from riflemen.cli.choices import chosen_bot, chosen_cases, game_of
from riflemen.cli.flags import BotFlags, CaseFlags
from riflemen.errors import InputError
from riflemen.host.cache import cached_file
from riflemen.host.terminal import note
from riflemen.judge import report
from riflemen.judge.batch import Match, results_of
from riflemen.judge.bot import Bot
from riflemen.judge.cores import on_cores
from riflemen.judge.debuggers import debugger_for, shell_line
from riflemen.kit.game import Game
from riflemen.kit.results import AnyCase
from riflemen.text import printable

EXAMPLES = """
  riflemen debug bot.py
  riflemen debug bot.cpp --test 3
  riflemen debug bot.js --seeds 17"""
_INPUT = "input.txt"
_TIME_SCALE = flags.TIME_SCALE.but(help="multiply the time limits of the game that gives the input")


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, flags.BOT, flags.COMMAND, flags.PYTHON, flags.SET, *flags.CASES, _TIME_SCALE)


def run(*, how: BotFlags, named: CaseFlags) -> int:
    game = game_of(named)
    cases = chosen_cases(named, game)
    if named.cases and len(cases) > 1:
        raise InputError(f"debug runs one case, not {len(cases):,}")
    case, bot = cases[0], chosen_bot(how, game, debug=True)
    path = cached_file(_INPUT, _input_of(game, chosen_bot(how, game), case))
    debugger = debugger_for(bot.source)
    if debugger is None:
        note(f"No debugger is known for this bot. This runs it on {report.label(case)}:")
        print(printable(shell_line(bot, path)))
        return 0
    note(f"Debugging on {report.label(case)}. The bot reads {path}\n{debugger.keys}")
    return 1 if debugger.run(bot, path) else 0


def _input_of(game: Game, bot: Bot, case: AnyCase) -> bytes:
    """All that the bot is sent in a game, since that may depend on its answers."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, _INPUT)
        copy.touch()
        match = Match(bot, case, needs_stderr=False, input_copy=copy)
        [result] = results_of(on_cores(game, 1), [match])
        if result.transcript.asked > 1:
            note(f"In {result.transcript.asked:,} turns, {report.one_line(result)}")
        return copy.read_bytes()
