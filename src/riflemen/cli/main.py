"""Finds the command, runs it, and turns every way it can end into an exit status."""

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from riflemen import __version__
from riflemen.errors import INTERRUPTED, InputError, ToolError
from riflemen.host.terminal import note
from riflemen.text import printable

# Only the chosen command's module is imported, so that `solve` does not wait for NumPy or py4j.
COMMANDS = {
    "play": "judge a bot on the shipped cases, or on the ones named",
    "certify": "judge a bot on every valid opening",
    "watch": "replay a bot's game in CodinGame's viewer",
    "init": "write a starter bot",
    "statement": "read the statement as the site shows it",
    "languages": "list the site's languages, and which of them run here",
    "debug": "run a bot on one case, under a debugger",
    "submit": "see what the site's Submit button would say",
    "generate": "print a seed's field, or make secret validators",
    "runs": "list the recorded runs",
    "compare": "find out whether one bot is better than another",
    "tune": "search for a bot's best settings",
    "solve": "print the best squares for an opening",
    "explain": "watch dancing links place the riflemen, step by step",
    "tile": "solve a tiling puzzle",
    "check": "verify the whole contribution",
    "export": "check, then write the zip to upload",
}
EXAMPLES = """
  riflemen statement
  riflemen init bot.py
  riflemen play bot.py
  riflemen play --help

exit status: 0 success; 1 a lost game, a failed check or no solution;
2 bad usage or input; 3 a missing tool, or a fault of this program"""
PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if re.fullmatch(r"unrecognized arguments:( [A-Ha-h][1-8],?)+", message):
            message += '; put the opening in quotes, as in --opening "A5 E2"'
        super().error(printable(message))


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(sys.argv[1:] if arguments is None else list(arguments))
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes again
        return PIPE_CLOSED
    except KeyboardInterrupt:
        note("Interrupted.")
        return INTERRUPTED
    except (InputError, ToolError) as error:
        note(f"riflemen: {error}")
        return 2 if isinstance(error, InputError) else 3
    except Exception as error:
        if os.environ.get("RIFLEMEN_DEBUG"):
            raise
        note(f"riflemen: unexpected {type(error).__name__}: {error}")
        note("RIFLEMEN_DEBUG=1 shows where.")
        return 3


def _run(arguments: list[str]) -> int:
    layout = argparse.RawDescriptionHelpFormatter
    if arguments and arguments[0] in COMMANDS:
        name = arguments[0]
        command = importlib.import_module(f"riflemen.cli.{name}")
        parser = _Parser(
            f"riflemen {name}",
            description=command.__doc__,
            epilog=f"examples:{command.EXAMPLES}",
            formatter_class=layout,
            allow_abbrev=False,
        )
        command.configure(parser)
        return int(command.run(parser.parse_intermixed_args(arguments[1:])))

    listing = "".join(f"\n  {name:<11}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        "riflemen",
        usage="riflemen COMMAND ...",
        description=f"Eight Riflemen: a CodinGame solo game, and its tools.\n\ncommands:{listing}",
        epilog=f"examples:{EXAMPLES}",
        formatter_class=layout,
    )
    parser.add_argument("--version", action="version", version=f"riflemen {__version__}")
    parser.add_argument("command", nargs="?", choices=list(COMMANDS), help=argparse.SUPPRESS)
    parser.parse_args(arguments[:1])
    parser.print_help(sys.stderr)
    return 2
