"""The openings of a secret: always the same ones, and too hard for every wrong sample bot."""

import contextlib
import io

import pytest

from riflemen.game import Referee, Verdict
from riflemen.game.secret_openings import secret_openings
from riflemen.game.square import names
from support import CLASSIC, ROOT, riflemen_json

SECRET = "a secret whose openings never change"
PINNED = [
    "F2 A3 D5 H6 B1 E8 G4",
    "B2 C7 F8 D3 A4 E6",
    "C5 F4 E1 B3 G2",
    "A5 D6 E8 C4",
    "C2 H6 A3 D8",
    "E3 H4 F5",
    "A4 E1 C5",
    "G2 H5",
    "D3 H5",
    "D5",
    "B5",
    "E2",
    "",
]
# Those that time out do so on any opening.
WRONG = [
    p for p in sorted(ROOT.glob("bots/*/*.py")) if p.parent.name not in ("accepted", "timeout")
]


def test_a_secret_gives_the_same_openings_in_every_release():
    assert [names(case.setup) for case in CLASSIC.secret_cases(SECRET)] == PINNED


def passes(code, opening):
    """The bot's real code, run here because thousands of processes would take minutes."""
    referee = Referee(opening)
    lines = iter(referee.input_text.splitlines())
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.suppress(IndexError):
        exec(code, {"input": lambda: next(lines)})
    for line in output.getvalue().splitlines():
        referee.judge(line)
    return referee.outcome is not None and referee.outcome.verdict is Verdict.ACCEPTED


@pytest.mark.parametrize("keys", [3, pytest.param(100, marks=pytest.mark.slow)])
def test_every_wrong_sample_bot_loses_one_of_any_secrets_openings(keys):
    codes = {path.stem: compile(path.read_text("utf-8"), path, "exec") for path in WRONG}
    draws = [secret_openings(b"%d" % key) for key in range(keys)]
    assert (len(codes), len(set(map(tuple, draws)))) == (15, keys)
    for openings in draws:
        assert len(set(map(frozenset, openings))) == 13
        assert [n for n, code in codes.items() if all(passes(code, o) for o in openings)] == []


def test_play_takes_a_secret_in_classic():
    words = ["-e", "classic", "--secret", SECRET, "--time-scale", "20"]
    games = riflemen_json("play", "reference", *words, status=0)["games"]
    assert [" ".join(game["opening"]) for game in games] == PINNED
