"""A hint names the bot's own mistake, even after one game, or there is none."""

import io
import runpy
from contextlib import redirect_stdout

import pytest

from riflemen.invasion.hints import KNOWN_MISTAKES
from riflemen.kit.case_files import shipped_cases
from support import INVASION, ROOT, result_of

BOTS = INVASION.folder(ROOT) / "bots"
CASES = shipped_cases(ROOT, INVASION)
OWN_HINTS = {"counts_from_one": "counts from 1", "prints_a_tuple": "more than letters"}


@pytest.fixture
def hints_by_loss(monkeypatch):
    """For each shipped case that a Python bot loses, the hints that fit that one game."""

    def play(path, case):
        monkeypatch.setattr("sys.stdin", io.StringIO(case.setup.text))
        with redirect_stdout(io.StringIO()) as printed:
            runpy.run_path(path)
        lines = tuple(printed.getvalue().splitlines())
        return result_of(INVASION, case, lines)

    def hints(path):
        losses = [game for case in CASES if not (game := play(path, case)).won]
        assert losses
        return [[hint for hint, fits in KNOWN_MISTAKES.suspects if fits(game)] for game in losses]

    return hints


def assert_only(words, hints_by_loss):
    for hints in hints_by_loss:
        assert [words in hint for hint in hints] == [True] if words else not hints, hints


@pytest.mark.parametrize(
    "path", [*BOTS.glob("illegal/*.py"), *BOTS.glob("malformed/*.py")], ids=lambda path: path.stem
)
@pytest.mark.slow
def test_a_wrong_sample_bot(hints_by_loss, path):
    assert_only(OWN_HINTS.get(path.stem), hints_by_loss(path))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("R {x} {y}", "R {y} {x}", "swaps x and y"),
        ("R {x} {y}", "R {x + 1} {y + 1}", "counts from 1"),
        ('kind == "R"', "False", "forgets the early"),
    ],
)
@pytest.mark.slow
def test_a_slip_in_a_good_bot(hints_by_loss, tmp_path, old, new, words):
    (tmp_path / "bot.py").write_text((BOTS / "greedy.py").read_text().replace(old, new))
    assert_only(words, hints_by_loss(tmp_path / "bot.py"))
