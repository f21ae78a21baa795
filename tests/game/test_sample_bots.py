"""Every sample bot earns its folder's verdict on both engines, and gets a true hint."""

from functools import cache

import pytest

import choose_cases
from riflemen.game.hints import KNOWN_MISTAKES
from riflemen.game.referee import LIMITS
from riflemen.judge import bots, match
from riflemen.judge.batch import Match, in_turns, results_of
from riflemen.judge.bot import bot_from_file
from riflemen.judge.cores import on_cores
from riflemen.judge.diagnosis import Diagnosis
from riflemen.kit.case_files import shipped_cases
from riflemen.kit.results import Case
from support import CLASSIC, ROOT, case, needs_java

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
def bot_of(path):
    return bot_from_file(path.name, path, LIMITS, print)


def hints_after(path, games):
    diagnosis = Diagnosis(CLASSIC, bot_of(path))
    for game in games:
        diagnosis.hear(Match(bot_of(path), game.case), game)
    return diagnosis.hints()


@cache
def on_the_python_engine(path, openings):
    some = openings[:2] if path.parent.name == "timeout" else openings
    cases = [Case("", opening) for opening in some]
    return results_of(on_cores(CLASSIC, 2), in_turns([bot_of(path)], cases, needs_stderr=False))


def assert_folder_verdict(path, games):
    expected = "accepted" if path.parent.name == "bots" else path.parent.name
    verdicts = [game.ending.verdict for game in games]
    assert set(verdicts) <= {expected, "accepted"}
    assert expected in verdicts[0::2], "no test"
    assert expected in verdicts[1::2], "no validator"


@pytest.mark.parametrize("path", BOTS)
def test_on_the_python_engine(path, chosen):
    assert_folder_verdict(path, on_the_python_engine(path, SHIPPED))

    hints = hints_after(path, on_the_python_engine(path, chosen))
    assert len(hints) == (path.stem in HINTS), hints
    assert all(HINTS[path.stem] in hint for hint in hints)


@pytest.mark.parametrize(
    "path",
    [bot for bot in BOTS if bot.values[0].parent.name not in ("accepted", "bots", "timeout")],
)
def test_any_one_loss_gives_the_bots_own_hint_and_no_other(path, monkeypatch):
    further = cache(lambda edition, case: match.play(edition, Match(bot_of(path), case)))
    monkeypatch.setattr("riflemen.judge.diagnosis._play", lambda game, _, case: further(game, case))
    losses = [game for game in on_the_python_engine(path, SHIPPED) if not game.won]
    assert losses
    for game in losses:
        hints = hints_after(path, [game])
        own = [HINTS[path.stem] in hint for hint in hints]
        assert own == ([True] if path.stem in HINTS else []), (game.case, hints)


def test_mistakes_that_no_game_tells_apart_are_not_named(monkeypatch):
    path = ROOT / "bots/suboptimal/minimises.py"
    untold = KNOWN_MISTAKES._replace(telling_cases=())
    monkeypatch.setattr("riflemen.game.hints.KNOWN_MISTAKES", untold)
    game = match.play(CLASSIC, Match(bot_of(path), case("A3 B5 E1 F7 H6")))
    fitting = [h for h, fits in KNOWN_MISTAKES.suspects if fits(KNOWN_MISTAKES.evidence(game))]
    assert (game.won, len(set(fitting)) > 1, hints_after(path, [game])) == (False, True, [])


@needs_java
@pytest.mark.parametrize("path", BOTS)
def test_on_the_toolkit(toolkit, path):
    # One pair for each way in which a pair ends.
    played = on_the_python_engine(path, SHIPPED)
    pairs = {(a.won, b.won): (a, b) for a, b in zip(played[::2], played[1::2], strict=True)}
    expected = [game for pair in pairs.values() for game in pair]
    games = [toolkit.play(Match(bot_of(path), game.case))[0] for game in expected]
    assert [game.ending[:3] for game in games] == [game.ending[:3] for game in expected]
    assert_folder_verdict(path, games)
