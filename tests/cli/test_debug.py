"""`debug`: the bot reads the case, and the debugger reads the keyboard."""

import contextlib
import os
import subprocess
import threading

import pytest

from support import COMMAND, Family, eventually, riflemen

pytestmark = pytest.mark.posix
PYTHON = "count = int(input())\nsquare = input()\nbreakpoint()\nprint(count / 0)\n"
C = """#include <stdio.h>
int main(void) {
    char square[3];
    scanf("%*d %2s", square);
    return 0;
}
"""
JAVASCRIPT = "readline();\nconst square = readline();\ndebugger;\n"


@contextlib.contextmanager
def debugging(bot, source):
    """Yields a function that waits for some text on the terminal, then types a line."""
    bot.write_text(source)
    family, (ours, its), screen = Family(), os.openpty(), bytearray()
    command = [*COMMAND, "debug", bot, "--opening", "E2", "--set", "GIVEN=70"]
    environment = {**os.environ, **family.env, "TERM": "dumb", "WITHHELD": "1"}
    process = subprocess.Popen(command, stdin=its, stdout=its, stderr=its, env=environment)
    os.close(its)

    def show():
        with contextlib.suppress(OSError):  # how a terminal ends
            while data := os.read(ours, 65536):
                screen.extend(data)

    def after(text, typed):
        assert eventually(lambda: text.encode() in screen), screen.decode()
        del screen[: screen.index(text.encode()) + len(text)]
        os.write(ours, f"{typed}\n".encode())

    threading.Thread(target=show, daemon=True).start()
    try:
        yield after
        process.wait(60)
    finally:
        process.kill()
        os.close(ours)
    assert family.has_ended()


def test_pdb_stops_at_a_breakpoint_and_at_a_crash(tmp_path):
    with debugging(tmp_path / "my bot.py", PYTHON) as after:
        after("my bot.py(1)", "c")
        after("my bot.py(4)", "p square")
        after("'E2'", "c")
        after("ZeroDivisionError", "p count + 40")
        after("41", "p [__import__('os').getenv(name) for name in ('GIVEN', 'WITHHELD')]")
        after("['70', None]", "q")


def test_pdb_steps_into_a_helper(tmp_path):
    (tmp_path / "brain.py").write_text(PYTHON)
    with debugging(tmp_path / "bot.py", "import brain") as after:
        after("bot.py(1)", "c")
        after(f"{tmp_path / 'brain.py'}(4)", "p square")
        after("'E2'", "q")


@pytest.mark.needs("gcc", "gdb")
def test_gdb_knows_the_users_lines_and_variables(tmp_path):
    with debugging(tmp_path / "my bot.c", C) as after:
        after("my bot.c:4", "next")
        after("return 0;", "print square")
        after('"E2"', "show environment WITHHELD")
        after("not defined", "show environment GIVEN")
        after("= 70", "continue")
        after("exited normally", "quit")


@pytest.mark.needs("node")
def test_nodes_inspector(tmp_path):
    with debugging(tmp_path / "bot.js", JAVASCRIPT) as after:
        after("const square", "c")
        after("bot.js:3", "exec square")
        after("'E2'", ".exit")


def test_any_other_bot_gets_a_command_that_works():
    printed = riflemen("debug", "--command", "head -n 1", "--seeds", "7", status=0).stdout
    field = riflemen("generate", "7").stdout
    assert subprocess.getoutput(printed) == field.splitlines()[0]


def test_one_case_at_a_time():
    assert "one case, not 3" in riflemen("debug", "greedy", "--seeds", "1-3", status=2).stderr
