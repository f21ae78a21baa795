"""Every sample bot earns its folder's verdict on both engines, and gets a true hint."""

from functools import cache

import pytest

import choose_cases
from riflemen.arena import bots
from riflemen.arena.diagnosis import Diagnosis
from riflemen.arena.match import play_all
from riflemen.contribution.cases import shipped_cases
from riflemen.game.referee import LIMITS
from riflemen.results import Case
from support import CLASSIC, ROOT, needs_java

TOOLS = {".cpp": ["g++"], ".java": ["javac"], ".js": ["node"], ".rs": ["rustc"]}
BOTS = [
    pytest.param(path, id=path.name, marks=pytest.mark.needs(*TOOLS.get(path.suffix, [])))
    for path in bots.sample_bots(ROOT)
]
HINTS = {
    "first_found": "does not tell formations apart",
    "no_square_root": "does not tell formations apart",
    "chebyshev": "Chebyshev",
    "counts_from_one": "A1 is (1, 1)",
    "ranks_from_one": "ranks from 1 but files from 0",
    "cell_centres": "cell centres",
    "top_left": "top-left corner",
    "truncated": "truncates",
    "minimises": "lowest total",
    "ignores_diagonal": "one of the two diagonals",
    "echoes_opening": "opening again",
    "swaps_file_and_rank": "swaps files and ranks",
    "one_line": "on one line",
    "debug_on_stdout": "debug text",
    "no_flush": "does not flush",
    "reads_to_end": "end of stdin",
}


SHIPPED = tuple(case.setup for case in shipped_cases(ROOT, CLASSIC))


@pytest.fixture(scope="module")
def chosen():
    """Hints depend on the cases, and an author may have changed the shipped ones."""
    return tuple(opening for opening, _ in choose_cases.choose())


@cache
def on_the_python_engine(path, openings):
    some = openings[:2] if path.parent.name == "timeout" else openings
    cases = [Case("", opening) for opening in some]
    return list(play_all(CLASSIC, bots.command_for(path, print), cases, LIMITS, 2))


def assert_folder_verdict(path, games):
    expected = "accepted" if path.parent.name == "bots" else path.parent.name
    verdicts = [game.outcome.verdict for game in games]
    assert set(verdicts) <= {expected, "accepted"}
    assert expected in verdicts[0::2], "no test"
    assert expected in verdicts[1::2], "no validator"


@pytest.mark.parametrize("path", BOTS)
def test_on_the_python_engine(path, chosen):
    assert_folder_verdict(path, on_the_python_engine(path, SHIPPED))

    diagnosis = Diagnosis(CLASSIC, bots.command_for(path, print), LIMITS)
    for game in on_the_python_engine(path, chosen):
        diagnosis.observe(game)
    hints = diagnosis.hints()
    assert len(hints) == (path.stem in HINTS), hints
    assert all(HINTS[path.stem] in hint for hint in hints)


@needs_java
@pytest.mark.parametrize("path", BOTS)
def test_on_the_toolkit(toolkit, path):
    command = bots.command_for(path, print)
    # One pair for each way in which a pair ends.
    played = on_the_python_engine(path, SHIPPED)
    pairs = {(a.won, b.won): (a, b) for a, b in zip(played[::2], played[1::2], strict=True)}
    expected = [game for pair in pairs.values() for game in pair]
    games = [toolkit.play(command, game.case, LIMITS)[0] for game in expected]
    assert [game.outcome for game in games] == [game.outcome for game in expected]
    assert_folder_verdict(path, games)
