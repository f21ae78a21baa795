"""Run a bot on one case under a debugger, with no time limit. The keyboard stays yours.

It starts pdb for Python, gdb for C, C++ and Rust, and Node's inspector for JavaScript.
For any other bot it prints the command and the input file, to give to your own debugger."""

import os
from argparse import ArgumentParser, Namespace

from riflemen.cli import flags, report
from riflemen.cli.choices import chosen_bot, chosen_cases
from riflemen.cli.editions import chosen_edition
from riflemen.errors import InputError
from riflemen.host import children, system
from riflemen.host.cache import cached
from riflemen.host.files import replace_file
from riflemen.host.terminal import note
from riflemen.judge.debuggers import debugger_for
from riflemen.judge.settings import as_words
from riflemen.text import printable

EXAMPLES = """
  riflemen debug bot.py
  riflemen debug bot.cpp --test 3
  riflemen debug bot.js --seeds 17"""
_INPUT = "input.txt"


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, flags.BOT, flags.COMMAND, flags.PYTHON, flags.SET, *flags.CASES)


def run(options: Namespace) -> int:
    game = chosen_edition(options)
    cases = chosen_cases(options, game)
    if options.cases and len(cases) > 1:
        raise InputError(f"debug runs one case, not {len(cases):,}")
    case, bot = cases[0], chosen_bot(options, game, debug=True)
    text = game.input_text(case.setup).encode()
    path = cached("inputs", [text], lambda folder: replace_file(folder / _INPUT, text)) / _INPUT
    debugger = debugger_for(bot.source)
    if debugger is None:
        note(f"No debugger is known for this bot. This runs it on {report.label(case)}:")
        words = ["env", *as_words(bot.settings), *bot.command] if bot.settings else bot.command
        print(printable(f"{system.join_command(words)} < {system.join_command([str(path)])}"))
        return 0
    command = debugger.command(bot.command, path)
    note(f"Debugging on {report.label(case)}. The bot reads {path}\n{debugger.keys}")
    os.environ.update(bot.settings)  # a debugger passes its own environment on
    return 1 if children.run_in_terminal(command) else 0
