"""The sample bots and the starters."""

from functools import cache

import pytest

from invasion_table import shipped_tests
from riflemen.invasion import Field, judge, parse_field
from riflemen.judge import match
from riflemen.judge.batch import Match
from riflemen.judge.bot import bot_from_file
from riflemen.kit.case_files import shipped_cases
from riflemen.kit.results import Case
from support import INVASION, ROOT

BOTS = INVASION.folder(ROOT) / "bots"
ANNEALING = BOTS / "annealing.cpp"
STARTERS = ROOT / "src/riflemen/invasion/starters"
TESTS = {number: test.field for number, test in shipped_tests(ROOT).items()}
AWKWARD = [
    parse_field("1 1 100\nU"),
    parse_field("2 1 0\n.U"),
    parse_field("1 5 100\n.\nR\n.\n.\nU"),
    Field(64, 1, 100, ("U" + "." * 63,)),
    Field(64, 64, 100, (".U" * 32, "U" * 64) * 32),
    TESTS[3],
]
needs_cpp = pytest.mark.needs("g++")


@cache
def bot_of(path, time_scale=10):
    return bot_from_file(path.name, path, INVASION.limits.scaled(time_scale), print)


def play(path, field, **settings):
    bot = bot_of(path).given({name: str(value) for name, value in settings.items()})
    result = match.play(INVASION, Match(bot, Case("", field)))
    assert result.won, result.ending
    return result.details.outcome


@pytest.mark.parametrize(
    "bot", [BOTS / "greedy.py", BOTS / "reference.py", STARTERS / "starter.py"]
)
def test_a_python_bot_is_legal_on_awkward_fields(bot):
    scores = [play(bot, field, TIME_MS=20).score for field in AWKWARD]
    assert (scores[0], scores[1], scores[4]) == (0, 100, 102_400)


@needs_cpp
def test_the_starters_agree():
    cpp, python = STARTERS / "starter.cpp", STARTERS / "starter.py"
    assert all(play(cpp, field) == play(python, field) for field in AWKWARD)


@needs_cpp
def test_annealing_is_legal_whatever_its_settings():
    for field in AWKWARD:
        for settings in ({}, {"T0": 2, "T1": 0, "MOVES": 9}, {"T0": 0, "T1": 1, "MOVES": 2}):
            outcome = play(ANNEALING, field, TIME_MS=10, **settings)
            assert outcome.score >= judge(field, "").score
    assert play(ANNEALING, AWKWARD[4], TIME_MS=0).score == 102_400


@needs_cpp
def test_annealing_reads_its_settings():
    """With no time it does one batch of sweeps, so the clock plays no part."""
    changes = [{}, {}, {"T0": 1}, {"MOVES": 9}, {"SEED": 1}]
    usual, again, *others = (play(ANNEALING, TESTS[11], TIME_MS=0, **c).score for c in changes)
    assert usual == again
    assert usual not in others


@needs_cpp
def test_the_searches_beat_greedy_with_no_time_at_all():
    field = TESTS[11]
    greedy = play(BOTS / "greedy.py", field).score
    assert play(BOTS / "reference.py", field, TIME_MS=0).score > greedy
    assert play(ANNEALING, field, TIME_MS=0).score > greedy


LOSERS = {
    "crashed/swaps_x_and_y.py": "exit code 1",
    "illegal/counts_from_one.py": "Order ",
    "illegal/ignores_diagonals.py": "are in each other's line of fire",
    "illegal/one_post_too_many.py": "one too many",
    "illegal/post_on_a_rock.py": "holds a rock",
    "illegal/uses_a_square_twice.py": "already used",
    "malformed/prints_a_tuple.py": "should be",
    "timeout/reads_to_end.py": "No line",
}


@pytest.mark.parametrize(
    "bot", [p.relative_to(BOTS).as_posix() for p in sorted(BOTS.glob("*/*.py"))]
)
def test_a_losing_bot_loses_the_first_pair_as_its_folder_says(bot):
    verdict = bot.partition("/")[0]
    player = bot_of(BOTS / bot, 0.25 if verdict == "timeout" else 10)
    for case in shipped_cases(ROOT, INVASION)[:2]:
        outcome = match.play(INVASION, Match(player, case)).details.outcome
        assert (outcome.verdict, LOSERS[bot] in outcome.message) == (verdict, True), outcome
