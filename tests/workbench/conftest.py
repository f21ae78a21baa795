import json
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from riflemen.cli import choices
from riflemen.cli.main import main
from riflemen.judge.batch import Executor
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import Ending, Result, Transcript
from riflemen.text import INPUT_FILES
from support import python_bot

# It places MEN riflemen, each alone on his lines, so more men always score more.
BOT = """
width, height, _ = map(int, input().split())
rows = [input() for _ in range(height)]
men = int(os.environ.get("MEN", 2))
{before}
squares = [(x, y) for y in range(height) for x in range(width)]
taken = [(x, y) for x, y in squares if rows[y][x] == "R"]
orders = []
for x, y in squares:
    if len(orders) < men and rows[y][x] == ".":
        if all(x != a and y != b and abs(x - a) != abs(y - b) for a, b in taken):
            taken.append((x, y))
            orders.append(f"R {x} {y}")
print(";".join(orders))
"""


@pytest.fixture(autouse=True)
def history(tmp_path, monkeypatch):
    monkeypatch.setenv("RIFLEMEN_HISTORY", str(tmp_path / "kept"))
    return tmp_path / "kept/history.sqlite"


@pytest.fixture
def ask(history):
    def rows(query):
        with closing(sqlite3.connect(history, 60)) as database:
            return database.execute(query).fetchall()

    return rows


@pytest.fixture
def here(capsys, monkeypatch):
    """Runs a command in this process. It gives `out` and `err`; or, with --json, the value."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(*words, status=0):
        streams = sys.stdout, sys.stderr
        try:
            ended = main(list(map(str, words)))
        finally:
            sys.stdout, sys.stderr = streams
            INPUT_FILES.clear()
        said = capsys.readouterr()
        assert (ended, "unexpected" in said.err) == (status, False), said
        return json.loads(said.out) if "--json" in words else said

    return run


@pytest.fixture
def script(monkeypatch):
    """Plays games without a bot: `rule(settings, seed)` gives the score, or None for a timeout.

    It returns a list that fills with each game's settings and seed.
    """

    def install(rule):
        played = []

        def result_of(game):
            settings, seed = dict(game.bot.settings), game.case.seed
            played.append((settings, seed))
            score = rule(settings, seed)
            verdict = Verdict.TIMEOUT if score is None else Verdict.ACCEPTED
            return Result(game.case, Transcript(), Ending(verdict, "As scripted.", score or 0))

        def play(games):
            for number, game in games:
                yield [(number, game, result_of(game))]

        monkeypatch.setattr(choices, "on_cores", lambda _, slots: Executor(play, slots))
        return played

    return install


@pytest.fixture
def make_bot(tmp_path):
    """`before` runs once the bot has read its field."""
    return lambda before="", name="bot.py": python_bot(
        tmp_path, BOT.replace("{before}", before), name
    )


@pytest.fixture
def stalling(make_bot, tmp_path):
    """A bot that plays so many games, and then waits until its gate file is removed."""

    def make(games, before=""):
        gate, starts = tmp_path / "gate", tmp_path / "starts"
        gate.touch()
        starts.mkdir()
        lines = [
            f"open(os.path.join({str(starts)!r}, str(os.getpid())), 'w').close()",
            f"late = len(os.listdir({str(starts)!r})) > {games}",
            f"while late and os.path.exists({str(gate)!r}): time.sleep(0.02)",
        ]
        return make_bot("\n".join([*lines, before])), gate, lambda: len(list(starts.iterdir()))

    return make
