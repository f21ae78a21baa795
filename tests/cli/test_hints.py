"""What `play` says beyond the verdict, in either edition."""

import pytest

from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot
from riflemen.judge.match import play
from support import CLASSIC, ROOT, case, python_bot, riflemen, riflemen_json

LAST = ("--opening", "A1 B5 C8 D6 E3 F7 G2")
INVASION = ROOT / "editions/invasion"


@pytest.mark.parametrize(
    ("bot", "cases", "other"),
    [
        (ROOT / "bots/reference.py", ["-e", "invasion", "--test", "1"], "classic"),
        (INVASION / "bots/greedy.py", LAST, "invasion"),
        pytest.param(
            INVASION / "bots/annealing.cpp", LAST, "invasion", marks=pytest.mark.needs("g++")
        ),
    ],
)
def test_a_bot_of_the_other_edition(bot, cases, other):
    [hint] = riflemen_json("play", bot, *cases, env={"TIME_MS": "20"}, status=1)["hints"]
    assert f"-e {other}" in hint


def test_a_sample_bot_of_the_other_edition():
    assert "play greedy -e invasion" in riflemen("play", "greedy", status=2).stderr


def test_an_empty_line_is_no_sign_of_the_other_edition(tmp_path):
    assert riflemen_json("play", python_bot(tmp_path, "print()"), *LAST)["hints"] == []


@pytest.mark.parametrize(
    ("body", "cases", "hint"),
    [
        ("print('H4', end='')", LAST, "does not end its last line"),
        ("print('G2\\nH4', end='')", ("--opening", "A1 B5 C8 D6 E3 F7"), "does not end its last"),
        ("print('R 0 0', end='')", ("-e", "invasion", "--test", "1"), "does not end its last"),
        ("print('G2 H4', end='')", ("--opening", "A1 B5 C8 D6 E3 F7"), "on one line"),
        ("breakpoint()\nprint('H4')", LAST, "riflemen debug"),
    ],
)
def test_a_slip_that_any_edition_has(tmp_path, body, cases, hint):
    [found] = riflemen_json("play", python_bot(tmp_path, body), *cases, status=1)["hints"]
    assert hint in found


def test_a_crash_in_the_middle_of_a_line_is_not_blamed_on_the_line_end(tmp_path):
    bot = python_bot(tmp_path, "print('H4', end='', flush=True)\n1 / 0")
    report = riflemen_json("play", bot, *LAST, status=1)
    assert (report["games"][0]["verdict"], report["hints"]) == ("crashed", [])


@pytest.mark.slow
def test_games_that_are_all_lost_in_one_way_are_shown_once_and_counted(tmp_path):
    bot = python_bot(tmp_path, "1 / 0")
    said = riflemen("play", bot, status=1).stdout
    assert said.count("ZeroDivisionError") == 1
    assert "The other 25 games ended in the same way; -v shows each." in said
    assert len(said.splitlines()) < 40
    assert riflemen("play", bot, "-v", status=1).stdout.count("ZeroDivisionError") == 26


@pytest.mark.slow
def test_a_silent_bot_gets_its_hint_after_one_game_and_plays_on():
    cases = ("--test", "1", "--test", "2", "--test", "3", "--time-scale", "0.5", "-j", "3")
    result = riflemen("play", "no_flush", *cases, status=1)
    assert "Hint: It does not flush" in result.stderr
    assert "Won 0 of 3 games; 3 timeout." in result.stdout


@pytest.mark.parametrize(
    ("line", "needs_stderr", "kept"),
    [("H4", True, True), ("H5", False, True), ("H4", False, False)],
)
def test_stderr_after_the_last_line_is_kept_where_it_is_shown(
    monkeypatch, line, needs_stderr, kept
):
    monkeypatch.setattr("riflemen.judge.player.LAST_WORDS_SECONDS", 30)
    bot = ["sh", "-c", f"echo {line}; sleep 0.5; echo more; echo total >&2; exit 3"]
    result = play(
        CLASSIC, Match(Bot("sh", bot, CLASSIC.limits), case(LAST[1]), needs_stderr=needs_stderr)
    )
    assert result.won == (line == "H4")
    assert (result.transcript.stderr, result.transcript.unread) == (
        ("total\n", "more\n") if kept else ("", "")
    )


def test_a_bot_that_stays_alive_is_not_waited_for():
    [game] = riflemen_json("play", "--command", "sh -c 'echo H4; sleep 5; echo x >&2'", *LAST)[
        "games"
    ]
    assert (game["verdict"], game["stderr"]) == ("accepted", "")
