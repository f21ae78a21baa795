"""Debuggers, each started so that the bot reads a file while the user keeps the keyboard."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from riflemen.host import children, system
from riflemen.judge.bot import Bot
from riflemen.judge.settings import as_words
from riflemen.judge.sources import Source

_HERE = Path(__file__).parent


class Debugger(NamedTuple):
    command: Callable[[Bot, Path], list[str]]  # of the bot, and its input
    keys: str
    variables: Sequence[str] = ()  # of the shell, which it needs and keeps from the bot

    def run(self, bot: Bot, text: Path) -> int:
        own = {name: os.environ[name] for name in self.variables if name in os.environ}
        return children.run_in_terminal(self.command(bot, text), own | bot.environment)


def _pdb(bot: Bot, text: Path) -> list[str]:
    # By -c, so that the runner's own folder is not on the bot's import path.
    run = "import runpy, sys; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    return [bot.command[0], "-c", run, str(_HERE / "under_pdb.py"), str(text), bot.command[-1]]


def _gdb(bot: Bot, text: Path) -> list[str]:
    gdb = children.require("gdb", "install gdb to debug this bot")
    added = {"LINES", "COLUMNS", "TERM"} - bot.settings.keys()  # gdb's own
    orders = [f"unset environment {name}" for name in sorted(added)]
    orders += [f"set environment {setting}" for setting in as_words(bot.settings)]
    orders += [f"set args < {system.join_command([str(text)])}", "start"]
    words = [word for order in orders for word in ("-ex", order)]
    return [gdb, "-q", "-iex", "set debuginfod enabled off", *words, *bot.command]


def _inspector(bot: Bot, text: Path) -> list[str]:
    node, *rest = bot.command
    return [node, "inspect", "--port=0", "--require", str(_HERE / "stdin.cjs"), *rest, str(text)]


_GDB = Debugger(_gdb, "next, step, print NAME, break LINE, continue, quit", ["TERM"])
_DEBUGGERS = {
    "Python": Debugger(_pdb, "n next, s step in, p NAME print, b LINE break, c continue, q quit"),
    "C": _GDB,
    "C++": _GDB,
    "Rust": _GDB,
    "JavaScript": Debugger(_inspector, "n next, s step in, exec NAME, sb(LINE), c continue, .exit"),
}


def debugger_for(source: Source | None) -> Debugger | None:
    return _DEBUGGERS.get(source.language.name) if source else None


def shell_line(bot: Bot, text: Path) -> str:
    """What runs the bot on the input in `text`, for a debugger that the judge does not know."""
    words = system.join_command([*as_words(bot.settings), *bot.command])
    if system.POSIX:
        words = " ".join(["env -i", *(f'{n}="${n}"' for n in bot.toolchains_variables), words])
    elif bot.settings:
        words = f"env {words}"
    return f"{words} < {system.join_command([str(text)])}"
