"""Debuggers, each started so that the bot reads a file while the user keeps the keyboard."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from riflemen.host import children, system
from riflemen.judge.sources import Source

_HERE = Path(__file__).parent


class Debugger(NamedTuple):
    command: Callable[[Sequence[str], Path], list[str]]  # of the bot's command, and its input
    keys: str


def _pdb(bot: Sequence[str], text: Path) -> list[str]:
    # By -c, so that the runner's own folder is not on the bot's import path.
    run = "import runpy, sys; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    return [bot[0], "-c", run, str(_HERE / "under_pdb.py"), str(text), bot[-1]]


def _gdb(bot: Sequence[str], text: Path) -> list[str]:
    gdb = children.require("gdb", "install gdb to debug this bot")
    redirect = f"set args < {system.join_command([str(text)])}"
    return [gdb, "-q", "-iex", "set debuginfod enabled off", "-ex", redirect, "-ex", "start", *bot]


def _inspector(bot: Sequence[str], text: Path) -> list[str]:
    node, *rest = bot
    return [node, "inspect", "--port=0", "--require", str(_HERE / "stdin.cjs"), *rest, str(text)]


_GDB = Debugger(_gdb, "next, step, print NAME, break LINE, continue, quit")
_DEBUGGERS = {
    "Python": Debugger(_pdb, "n next, s step in, p NAME print, b LINE break, c continue, q quit"),
    "C": _GDB,
    "C++": _GDB,
    "Rust": _GDB,
    "JavaScript": Debugger(_inspector, "n next, s step in, exec NAME, sb(LINE), c continue, .exit"),
}


def debugger_for(source: Source | None) -> Debugger | None:
    return _DEBUGGERS.get(source.language.name) if source else None
