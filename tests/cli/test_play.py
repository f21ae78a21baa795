import shlex

import pytest

from support import ROOT, python_bot, riflemen, riflemen_json


def test_solve():
    assert riflemen("solve", status=0).stdout == "A4\nB6\nC8\nD2\nE7\nF1\nG3\nH5\n"
    assert riflemen("solve", "a5,e2").stdout == riflemen("solve", "A5", "E2").stdout
    totals = [float(line.split()[-1]) for line in riflemen("solve", "--all").stdout.splitlines()]
    assert (len(totals), totals) == (92, sorted(totals, reverse=True))
    assert riflemen_json("solve", "A5")["best"] == pytest.approx(45.077100717037396, abs=1e-12)


def test_json_lists_games_in_the_order_asked(tmp_path):
    (tmp_path / "mine.yaml").write_text("testIn: E2 A5")
    asked = ("--opening", "a5", "--test", tmp_path / "mine.yaml", "--opening", "", "--test", "1")
    report = riflemen_json("play", "first_found", *asked, status=1)
    assert [game["opening"] for game in report["games"][:3]] == [["A5"], ["E2", "A5"], []]
    assert report["passed"] + report["failed"] == 4
    game = report["games"][0]
    assert game["verdict"] == "suboptimal"
    assert game["total"] < game["best"] == pytest.approx(45.077100717037396, abs=1e-12)
    assert {"name", "moves", "message", "time_ms", "stderr"} <= game.keys()


def test_a_loss_shows_the_clash_the_input_stderr_and_a_replay_that_works(tmp_path):
    bot = python_bot(tmp_path, r"sys.stderr.write('\x1b[2Jthinking\n'); print('H5')", "my $bot.py")
    shown = riflemen("play", bot, "--opening", "E2 A5", status=1).stdout
    assert "H5 and E2 share a diagonal" in shown
    assert "5 @ . . . . . . X\n    4 . . . . . . * .\n" in shown
    assert "2 / E2 / A5" in shown
    assert r"\x1b[2Jthinking" in shown
    assert "\x1b" not in shown
    replay = shlex.split(shown.partition("replay")[2].splitlines()[0])
    [game] = riflemen_json(*replay[1:])["games"]
    assert (game["opening"], game["verdict"]) == (["E2", "A5"], "illegal")


def test_a_suboptimal_board_stands_beside_a_best_one():
    shown = riflemen("play", "minimises", "--opening", "", status=1).stdout
    assert "your bot: 42.796362       best: 45.139323" in shown


def test_verbose_shows_won_games_with_each_lines_time():
    shown = riflemen("play", "reference", "--opening", "A4 B6 C8", "-v", status=0).stdout
    assert (shown.count(" ms\n"), shown.count("replay")) == (5, 1)


def test_python_bots_are_buffered_as_on_the_platform(tmp_path):
    bot = python_bot(tmp_path, "print(os.environ.get('PYTHONUNBUFFERED'))")
    report = riflemen_json("play", bot, "--opening", "", env={"PYTHONUNBUFFERED": "1"})
    assert '"None"' in report["games"][0]["message"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--opening", "A5", "--opening", "A1 B3"], "no formation"),
        (["--test", "9999"], "no case 9999"),
        (["--test", "nowhere.json"], "cannot read nowhere.json"),
        (["--command", "true"], "name one bot"),
        (["--opening", "A5", "E2"], "in quotes"),
        (["-j", "0"], "whole number"),
        (["--time-scale", "nan"], "expected a number"),
        (["--time-scale", "13", "--engine", "toolkit"], "at most 12"),
    ],
)
def test_bad_input_is_refused_before_any_bot_starts(tmp_path, arguments, reason):
    bot = python_bot(tmp_path, "open(__file__ + '.ran', 'w')")
    assert reason in riflemen("play", bot, *arguments, status=2).stderr
    assert list(tmp_path.iterdir()) == [bot]


def test_the_checkout_you_stand_in_supplies_the_cases(checkout):
    for path in checkout.glob("config/test*"):
        path.unlink()
    (checkout / "config/test1.json").write_text('{"testIn": "1\\nH8"}')
    report = riflemen_json("play", "reference", cwd=checkout / "bots/accepted")
    assert [game["opening"] for game in report["games"]] == [["H8"]]


def test_a_repeated_crash_is_shown_once_with_both_ends_of_its_stderr(tmp_path):
    bot = python_bot(tmp_path, "sys.exit('the cause' + '\\nframe' * 50 + '\\nthe end')")
    shown = riflemen("play", bot, "--opening", "A5", "--opening", "B7", status=1).stdout
    assert (shown.count("the cause"), shown.count("the end"), shown.count("frame")) == (1, 1, 12)
    assert "--opening B7" in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("{rank + 1}", "{rank}", "prints ranks from 0"),
        ("hypot(file, rank)", "round(hypot(file, rank), 2)", "two decimals"),
        ("int(input())", "int(input('n: '))", "debug text"),
        ("{FILES[file]}", "{65 + file}", None),
    ],
)
def test_a_beginners_slip_gets_a_true_hint_or_none(tmp_path, old, new, hint):
    (tmp_path / "bot.py").write_text((ROOT / "bots/reference.py").read_text().replace(old, new))
    openings = ["A5", "D5", "", "B7", "B6 F4", "D8 A4 C5", "A4 B6 C8 D2 E7 F1 G3"]
    asked = [word for opening in openings for word in ("--opening", opening)]
    hints = riflemen_json("play", tmp_path / "bot.py", *asked, status=1)["hints"]
    assert [hint in text for text in hints] == ([True] if hint else []), hints


def test_a_missing_bot_is_named():
    assert "nope.py" in riflemen("play", "nope.py", status=2).stderr
