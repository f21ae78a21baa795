"""Run a bot on one case under a debugger, with no time limit. The keyboard stays yours.

It starts pdb for Python, gdb for C, C++ and Rust, and Node's inspector for JavaScript.
For any other bot it prints the command and the input file, to give to your own debugger."""

from argparse import ArgumentParser, Namespace

from riflemen.arena.debuggers import debugger_for
from riflemen.cli import report
from riflemen.cli.options import add_bot, add_cases, chosen_bot, chosen_cases, chosen_edition
from riflemen.errors import InputError
from riflemen.host import children, system
from riflemen.host.cache import cached
from riflemen.host.files import replace_file
from riflemen.host.terminal import note
from riflemen.text import printable

EXAMPLES = """
  riflemen debug bot.py
  riflemen debug bot.cpp --test 3
  riflemen debug bot.js --seeds 17"""
_INPUT = "input.txt"


def configure(parser: ArgumentParser) -> None:
    add_bot(parser, timed=False)
    add_cases(parser)


def run(options: Namespace) -> int:
    edition = chosen_edition(options)
    case, *others = chosen_cases(options, edition)
    if options.cases and others:
        raise InputError(f"debug runs one case, not {len(others) + 1:,}")
    bot = chosen_bot(options, edition, debug=True)
    text = edition.input_text(case.setup).encode()
    path = cached("inputs", [text], lambda folder: replace_file(folder / _INPUT, text)) / _INPUT
    debugger = debugger_for(bot.source)
    if debugger is None:
        note(f"No debugger is known for this bot. This runs it on {report.label(case)}:")
        print(printable(f"{system.join_command(bot.command)} < {system.join_command([str(path)])}"))
        return 0
    command = debugger.command(bot.command, path)
    note(f"Debugging on {report.label(case)}. The bot reads {path}\n{debugger.keys}")
    return 1 if children.run_in_terminal(command) else 0
