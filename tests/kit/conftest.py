import textwrap

import pytest

from support import python_bot, riflemen


@pytest.fixture(autouse=True)
def _own_history(tmp_path, monkeypatch):
    monkeypatch.setenv("RIFLEMEN_HISTORY", str(tmp_path / "kept"))


@pytest.fixture
def write_game(tmp_path):
    """`body` is that of play(player, seed), and `top` comes before it."""

    def write(body, top="", name="race.py"):
        head = f"import os, random, sys\nfrom riflemen.kit import Lost, NoAnswer\n{top}\n"
        play = "def play(player, seed):\n" + textwrap.indent(textwrap.dedent(body), "    ")
        (tmp_path / name).write_text(head + play)
        return tmp_path / name

    return write


@pytest.fixture
def echo(tmp_path):
    return python_bot(tmp_path, "while True: print(input(), flush=True)", "echo.py")


@pytest.fixture
def command(tmp_path):
    """Runs in the test's folder. Bots get time enough for a busy machine, where it can be given."""

    def run(name, *words, status=0):
        patience = [] if name in ("runs", "statement") else ["--time-scale", "100"]
        return riflemen(name, *patience, *words, cwd=tmp_path, status=status)

    return run
