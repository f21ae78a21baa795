"""After a rule is changed, each script in tools/ still works, or says what to edit."""

from types import SimpleNamespace

import pytest

import choose_cases
import make_demo
from art import invasion as art
from riflemen.errors import InputError, ToolError
from riflemen.game import parse_opening
from script import run_script
from support import CLASSIC, INVASION


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (InputError("bad"), 2, "bad\n"),
        (ToolError("gone"), 3, "gone\n"),
        (KeyboardInterrupt, 130, ""),
    ],
)
def test_a_script_ends_with_the_cause_alone(capsys, error, status, said):
    def main():
        raise error

    with pytest.raises(SystemExit) as ended:
        run_script(main)
    assert (ended.value.code, capsys.readouterr().err) == (status, said)


@pytest.mark.parametrize(
    ("constant", "value", "job", "advice"),
    [
        ("make_demo.OPENING", "A1 B2", make_demo.classic_game, "choose another OPENING"),
        ("art.invasion._SHOWPIECE", "1 1 0\n.", art.cover, "mend _SHOWPIECE"),
        ("art.invasion._ANSWER", "R 0 0;R 1 1", make_demo.invasion_game, "mend _ANSWER"),
    ],
)
def test_a_showpiece_that_the_rules_forbid(monkeypatch, constant, value, job, advice):
    monkeypatch.setattr(constant, value)
    with pytest.raises(InputError, match=rf"tools.*\.py: {advice}"):
        job()


def test_an_intro_that_only_python_accepts():
    java = SimpleNamespace(game=INVASION, play_upload=lambda *_: SimpleNamespace(won=False))
    with pytest.raises(InputError, match="riflemen check -e invasion"):
        make_demo.demo(java)


@pytest.mark.parametrize(
    ("edition", "constant", "value", "advice"),
    [
        (CLASSIC, "EXAMPLE", "A3 Z9", "in EXAMPLE, 'Z9' is not a square"),
        (CLASSIC, "EXAMPLE", "A3", "an opening with two formations"),
        (INVASION, "EXAMPLE_ANSWER", "R 5 1", "must need its post"),
        (INVASION, "LESSON", "1 1 0\n.", "mend LESSON or EXAMPLE"),
    ],
)
def test_a_statements_example_that_no_longer_fits(monkeypatch, edition, constant, value, advice):
    package = type(edition).__module__.removesuffix(".edition")
    monkeypatch.setattr(f"{package}.figures.{constant}", value)
    with pytest.raises(InputError, match=rf"figures\.py: .*{advice}"):
        edition.audit.figures("en")


def only_openings(monkeypatch, *texts):
    monkeypatch.setattr(choose_cases, "valid_openings", lambda: list(map(parse_opening, texts)))


def test_the_chooser_leaves_out_a_kind_that_the_board_lacks(monkeypatch, capsys):
    only_openings(monkeypatch, "", "D5", "E4")
    monkeypatch.setattr(choose_cases, "catches", lambda _: frozenset([0]))
    assert {len(opening) for opening, _ in choose_cases.choose()} == {0, 1}
    assert 'Left out "Two scouts"' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("opening", "cause"), [("A1 B5 C8 D6 E3 F7 G2", "no mistake"), ("D5", "would pass every test")]
)
def test_the_chooser_refuses_cases_that_catch_too_little(monkeypatch, opening, cause):
    only_openings(monkeypatch, opening)
    with pytest.raises(InputError, match=cause):
        choose_cases.choose()
