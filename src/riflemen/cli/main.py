"""Finds the command, runs it, and turns every way it can end into an exit status."""

import argparse
import atexit
import errno
import gc
import importlib
import os
import re
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from riflemen import __version__
from riflemen.cli.streams import guard_streams
from riflemen.errors import INTERRUPTED, InputError, InputWarning, ToolError
from riflemen.host.signals import EndSignals
from riflemen.host.terminal import note
from riflemen.text import printable

# Only the chosen command's module is imported, so that `solve` does not wait for NumPy or py4j.
GROUPS = {
    "to write a bot": {
        "statement": "read the statement as the site shows it",
        "init": "write a starter bot",
        "play": "judge a bot on the game's cases, or on the ones named",
        "watch": "show a bot's games on a page, and play them again on each save",
        "debug": "run a bot on one case, under a debugger",
        "submit": "write the one file to paste on the site, and judge it",
        "languages": "list the site's languages, and which of them run here",
    },
    "to improve it": {
        "compare": "find out whether one bot is better than another",
        "tune": "search for a bot's best settings",
        "runs": "list the recorded runs",
        "solve": "print the best squares for a classic opening",
        "certify": "judge a bot on every classic opening",
        "generate": "print the Invasion field of a seed",
    },
    "to teach": {
        "rank": "rank a class's bots in a sandbox, and write feedback",
    },
    "to publish a game": {
        "check": "verify the whole contribution",
        "export": "check, then write the zip to upload",
    },
    "to learn how the search works": {
        "explain": "watch dancing links search, step by step",
        "tile": "solve a tiling puzzle",
        "cover": "solve an exact-cover problem in Knuth's format",
    },
}
COMMANDS = [name for group in GROUPS.values() for name in group]
ABOUT = """A CodinGame solo game, and a local judge and workbench for any such game.
-e names the game: classic, invasion, a Python file or a toolkit project's folder."""
EXAMPLES = """
  riflemen statement
  riflemen init bot.py
  riflemen play bot.py
  riflemen play annealing -e invasion --seeds 1-10
  riflemen play bot.cpp -e path/to/a/cloned/game
  riflemen play --help

exit status: 0 success; 1 a lost game, a failed check or no solution;
2 bad usage or input; 3 a missing tool, or a fault of this program"""
PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if re.fullmatch(r"unrecognized arguments:( [A-Za-z][0-9],?)+", message):
            message += '; put the opening in quotes, as in --opening "A5 E2"'
        super().error(printable(message))


def main(arguments: Sequence[str] | None = None) -> int:
    atexit.register(gc.freeze)  # or Python spends milliseconds collecting garbage as it exits
    signals = EndSignals()
    warnings.simplefilter("default", InputWarning)
    warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
    try:
        guard_streams()
        try:
            return run_command(sys.argv[1:] if arguments is None else list(arguments))
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        return PIPE_CLOSED
    except (KeyboardInterrupt, Exception) as error:
        # A signal that lands inside a library's lock can come out as another exception.
        if signals.received or isinstance(error, KeyboardInterrupt):
            note("Interrupted.")
            return INTERRUPTED
        return _report(_explained(error) if isinstance(error, OSError) else error)


def _explained(error: OSError) -> Exception:
    """The system may refuse any path that a user gives, in any call that looks at it."""
    try:
        Path.cwd()
    except OSError:
        return InputError("the current folder no longer exists: change to another")
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return ToolError(f"cannot write {error.filename or 'a temporary file'}: {error.strerror}")
    return InputError(f"cannot use {error.filename}: {error.strerror}") if error.filename else error


def _report(error: Exception) -> int:
    if isinstance(error, InputError | ToolError):
        note(f"riflemen: {error}")
        return 2 if isinstance(error, InputError) else 3
    if os.environ.get("RIFLEMEN_DEBUG"):
        raise error
    note(f"riflemen: unexpected {type(error).__name__}: {error}")
    note("RIFLEMEN_DEBUG=1 shows where.")
    return 3


def build_parser(name: str) -> argparse.ArgumentParser:
    command = importlib.import_module(f"riflemen.cli.{name}")
    parser = _Parser(
        f"riflemen {name}",
        description=command.__doc__,
        epilog=f"examples:{command.EXAMPLES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.configure(parser)
    return parser


def _arguments_of(run: Callable[..., int], flags: Mapping[str, object]) -> dict[str, object]:
    """Each parameter gets the flag of its name. A NamedTuple gets the flags of its fields."""
    arguments: dict[str, object] = {}
    for name, kind in run.__annotations__.items():
        if fields := getattr(kind, "_fields", None):
            arguments[name] = kind(**{field: flags[field] for field in fields if field in flags})
        elif name != "return":
            arguments[name] = flags[name]
    return arguments


def run_command(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        options = build_parser(arguments[0]).parse_intermixed_args(arguments[1:])
        run = importlib.import_module(f"riflemen.cli.{arguments[0]}").run
        return int(run(**_arguments_of(run, vars(options))))

    listing = "".join(
        f"\n\n{users}:" + "".join(f"\n  {name:<11}{summary}" for name, summary in group.items())
        for users, group in GROUPS.items()
    )
    parser = _Parser(
        "riflemen",
        usage="riflemen COMMAND ...",
        description=ABOUT + listing,
        epilog=f"examples:{EXAMPLES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"riflemen {__version__}")
    parser.add_argument("command", nargs="?", choices=COMMANDS, help=argparse.SUPPRESS)
    parser.parse_args(arguments[:1])
    parser.print_help(sys.stderr)
    return 2
