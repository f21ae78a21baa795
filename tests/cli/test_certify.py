import itertools
import json
import signal

import pytest

from riflemen.cli import certify as certify_command
from riflemen.cli.main import run_command
from riflemen.game import certify, valid_openings
from riflemen.game.certify import all_cases
from riflemen.game.search import ranked
from riflemen.judge import cores
from support import Family, eventually, python_bot, result_of, riflemen, riflemen_json


def test_openings_come_in_one_shuffled_order():
    cases = all_cases(quick=False)
    assert [tuple(sorted(case.setup)) for case in cases] == valid_openings()
    assert sum(list(case.setup) != sorted(case.setup) for case in cases) > len(cases) / 2
    assert cases == all_cases(quick=False)


@pytest.mark.needs("g++")
def test_quick_plays_the_openings_where_the_choice_matters():
    report = riflemen_json("certify", "backtracking.cpp", "--quick", status=0)
    assert (report["passed"], report["games"], report["complete"]) == (2257, [], True)
    assert [row["accepted"] for row in report["by_n"].values()] == [1, 64, 744, 968, 392, 80, 8]


@pytest.mark.slow
def test_a_bot_that_always_loses_is_stopped_and_told_so():
    shown = riflemen("certify", "debug_on_stdout", status=1).stdout
    assert "19,465 of 19,565 openings were not played" in shown
    assert "riflemen play debug_on_stdout --opening ''" in shown
    assert "debug text" in shown


@pytest.mark.slow
def test_a_bot_that_always_times_out_is_stopped():
    report = riflemen_json("certify", "no_flush", status=1)
    assert (report["complete"], report["by_verdict"]) == (False, {"timeout": 5})


@pytest.fixture
def certify_a_few(monkeypatch, capsys):
    """The command in this process, on the first openings alone. Gives its status and output."""

    def run(count, *arguments):
        monkeypatch.setattr(
            certify_command, "all_cases", lambda quick: all_cases(quick=True)[:count]
        )
        return run_command(["certify", *arguments]), capsys.readouterr().out

    return run


@pytest.mark.parametrize(("limit", "value"), [("STREAK_GAMES", 2), ("STREAK_MS", 1500)])
def test_a_win_ends_a_losing_streak(certify_a_few, monkeypatch, limit, value):
    turns = itertools.count()

    def lose_every_other(edition, game, cancel):
        opening = game.case.setup
        best = [str(square) for square in ranked(opening)[0] if square not in opening]
        return result_of(edition, game.case, best if next(turns) % 2 else ["oops"], ms=1000)

    monkeypatch.setattr(cores, "play", lose_every_other)
    monkeypatch.setattr(certify, limit, value)
    report = json.loads(certify_a_few(6, "reference", "--json", "-j", "1")[1])
    assert (report["passed"], report["failed"], report["stopped"]) == (3, 3, None)


def test_only_a_full_run_claims_every_opening(certify_a_few):
    claim = "Certified: won 2 of 2 games, which is every valid opening."
    assert claim in certify_a_few(2, "reference")[1]
    status, shown = certify_a_few(2, "reference", "--quick")
    assert (status, "Certified" in shown, "every valid opening" in shown) == (0, False, False)
    assert "Won 2 of 2 games. Without --quick, every opening is played." in shown


@pytest.mark.slow
def test_keep_going_lists_every_loss_fewest_riflemen_first():
    report = riflemen_json("certify", "--command", "true", "--quick", "--keep-going", status=1)
    sizes = [len(game["opening"]) for game in report["games"]]
    assert (len(sizes), sizes) == (2257, sorted(sizes))


@pytest.mark.slow
def test_ctrl_c_prints_what_it_has(tmp_path):
    body = "if input() == '2': subprocess.run(['sleep', '62'])\nprint('nonsense')"
    family = Family()
    arguments = ("certify", python_bot(tmp_path, body), "--json", "--time-scale", "100", "-j", "1")
    with family.start(*arguments) as command:
        assert eventually(lambda: family.alive("sleep 62"))
        command.send_signal(signal.SIGINT)
        report = json.loads(command.communicate(timeout=15)[0])
    assert command.returncode == 130
    assert (report["stopped"], report["complete"]) == ("interrupted", False)
    assert 60 <= report["failed"] <= 65
    assert family.has_ended()


@pytest.mark.long
@pytest.mark.needs("g++")
@pytest.mark.parametrize("bot", ["bots/reference.py", "bots/accepted/backtracking.cpp"])
def test_a_right_bot_wins_every_opening(bot):
    assert "won 19,565 of 19,565 games" in riflemen("certify", bot, status=0).stdout


@pytest.mark.long
def test_the_cell_centre_bot_loses_two_openings_alone():
    report = riflemen_json("certify", "cell_centres", "--quick", status=1)
    assert [game["opening"] for game in report["games"]] == [["D5"], ["E4"]]
    assert (report["passed"], len(report["hints"])) == (2255, 1)
