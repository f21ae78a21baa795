"""What every command owes to a terminal, a pipe and a newcomer."""

import contextlib
import os
import shlex
import subprocess
import sys

import pytest

from riflemen import __version__
from riflemen.cli.main import COMMANDS
from riflemen.tiling.puzzle import parse_puzzle
from support import COMMAND, python_bot, riflemen

COLOURFUL = [("play", "minimises", "--opening", "A5"), ("tile", "draughtboard-4x4")]


def in_a_shell(words):
    line = f"{shlex.join(COMMAND)} {words}"
    return subprocess.run(line, shell=True, capture_output=True, text=True)


def on_a_terminal(*arguments, **env):
    ours, its = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}
    shown = b""
    with subprocess.Popen([*COMMAND, *arguments], stdout=its, env=environment):
        os.close(its)
        with contextlib.suppress(OSError):  # how a terminal ends
            while data := os.read(ours, 65536):
                shown += data
    os.close(ours)
    return shown


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(name):
    assert f"examples:\n  riflemen {name}" in riflemen(name, "--help", status=0).stdout


def test_the_puzzle_in_the_help_is_a_puzzle():
    text = riflemen("tile", "--help").stdout
    assert len(parse_puzzle(text[text.index("flips =") : text.index("positional")], "").pieces) == 2


def test_version_and_no_command():
    assert riflemen("--version", status=0).stdout == f"riflemen {__version__}\n"
    assert all(name in riflemen(status=2).stderr for name in COMMANDS)
    assert "invalid choice" in riflemen("paly", status=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("arguments", COLOURFUL)
def test_colour_only_on_a_terminal_that_wants_it(arguments):
    assert b"\x1b[" in on_a_terminal(*arguments)
    assert b"\x1b" not in on_a_terminal(*arguments, NO_COLOR="1")
    assert "\x1b" not in riflemen(*arguments).stdout


def test_an_ascii_terminal(tmp_path):
    bot = python_bot(tmp_path, "os.write(2, 'réfléchi'.encode()); print('H9')", "é.py")
    ascii_only = {"PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONUTF8": "0"}
    shown = riflemen("play", bot, "--opening", "A5", env=ascii_only, status=1).stdout
    assert (shown.isascii(), r"r\xe9fl\xe9chi" in shown) == (True, True)


@pytest.mark.parametrize("arguments", [("solve", "--all"), ("explain", "--json"), *COLOURFUL])
def test_a_closed_pipe_ends_it_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*COMMAND, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.parametrize(
    "arguments", ["solve", "explain --json", "play reference --test 1", "--help"]
)
@pytest.mark.parametrize(
    ("redirect", "cause"), [(">/dev/full", "No space"), (">&-", "it is closed")]
)
def test_an_unusable_stdout_is_named(arguments, redirect, cause):
    result = in_a_shell(f"{arguments} {redirect}")
    [line] = result.stderr.splitlines()
    assert (result.returncode, f"cannot write to stdout: {cause}" in line) == (3, True)


@pytest.mark.parametrize("redirect", ["2>/dev/full", "2>&-"])
def test_an_unusable_stderr_changes_neither_stdout_nor_the_status(redirect):
    result = in_a_shell(f"solve A1 B3 {redirect}")
    assert (result.returncode, result.stdout) == (2, "")


@pytest.mark.parametrize("arguments", [("solve",), ("play", "reference", "--opening", "A5")])
def test_a_command_loads_only_the_libraries_that_it_uses(arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    loaded = set(subprocess.run(command, capture_output=True, text=True).stderr.split())
    assert loaded & {"argparse", "numpy", "py4j", "yaml", "filelock", "optuna", "dask"} == {
        "argparse"
    }
