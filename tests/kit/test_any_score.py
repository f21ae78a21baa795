"""The workbench, on games whose scores are fractions, negative, absent or better when lower."""

import json
import re
import statistics

import pytest

from support import ROOT, python_bot

LOWER = "LOWER_IS_BETTER = True"
# The bot's table gives its score on each seed. "x" loses, and "?" breaks the referee.
TABLE = """
[answer] = player.ask(seed)
if answer == "x":
    raise Lost("It gave up.")
return float(answer)
"""


@pytest.fixture
def ask(command):
    return lambda *words, **more: json.loads(command(*words, "--json", **more).stdout)


@pytest.fixture
def scoring(tmp_path):
    def write(name, *scores):
        return python_bot(tmp_path, f"print({scores}[int(input()) - 1])", name).name

    return write


@pytest.mark.slow
@pytest.mark.parametrize(("top", "sign"), [("", 1), (LOWER, -1)])
def test_a_positive_difference_always_means_that_b_is_better(ask, write_game, scoring, top, sign):
    a, b = scoring("a.py", 2.5, -4, 0, -1, "x", 3), scoring("b.py", 10, -2, 0, 3, 900, "?")
    found = ask("compare", a, b, "-e", write_game(TABLE, top), "--seeds", "1-6")
    gains = [sign * 7.5 / 10, sign * 2 / 4, 0, sign * 4 / 3, 1, -1]
    assert found["difference"] == pytest.approx(statistics.mean(gains))
    assert (found["a"]["score"], found["b"]["score"], found["errors"]) == (0.5, 911, 1)
    assert found["ranked_first"] == ("B" if sign > 0 else "A")
    assert "The referee failed in 1 game" in found["remarks"][-1]


def test_a_sum_of_costs_that_lacks_a_game_is_not_called_lower(command, write_game, scoring):
    flags = "-e", write_game(TABLE, LOWER), "--seeds", "1-2"
    whole, better, losing = scoring("a.py", 5, 5), scoring("b.py", 4, 4), scoring("c.py", 5, "x")
    assert "changes by -2 (-20.0%)" in command("compare", whole, better, *flags).stdout
    assert "changes by" not in command("compare", whole, losing, *flags).stdout


@pytest.mark.slow
def test_records_and_shares_when_lower_is_better(ask, command, write_game, scoring):
    game = "-e", write_game(TABLE, LOWER)
    ask("play", scoring("a.py", 8, 2, -3, 5), *game, "--seeds", "1-4")
    later = ask("play", scoring("b.py", 4, 2.5, -5, "x"), *game, "--seeds", "1-4", status=1)
    assert [(g["best_recorded"], g["share"]) for g in later["games"]] == [
        *((4, 1), (2, 0.8), (-5, None), (5, None))
    ]
    means = [(0.5 + 1 + 1) / 3, (1 + 0.8 + 0) / 3]
    assert later["share"] == pytest.approx(means[1])
    listed = ask("runs", *game)["runs"]
    assert [run["share"] for run in listed] == pytest.approx(means)
    assert [ask("runs", n, *game)["share"] for n in (1, 2)] == pytest.approx(means)
    assert [(run["score"], run["rivalled"]["games"]) for run in listed] == [(12, 2), (1.5, 3)]
    said = command("runs", 2, *game).stdout
    assert "Score 1.5 in all, and 0.5 a seed (lower is better)." in said
    assert "Worst seeds: 4 (lost), 2 (80.0%)." in said


def test_a_game_with_no_score_is_ordered_by_games_passed(ask, command, write_game, scoring):
    game = "-e", write_game(TABLE.replace("return float(answer)", ""))
    words = "compare", scoring("a.py", 1, "x"), scoring("b.py", 1, 1), *game, "--seeds", "1-2"
    found = ask(*words)
    assert (found["ranked_first"], found["difference"], found["b"]["score"]) == ("B", 0.5, None)
    assert "sum of scores, which" not in command(*words).stdout
    assert {(run["score"], run["share"]) for run in ask("runs", *game)["runs"]} == {(None, None)}


def test_each_game_has_a_history_of_its_own(ask, write_game, scoring, tmp_path):
    (tmp_path / "other").mkdir()
    games = [write_game(TABLE, name=name) for name in ("invasion.py", "other/invasion.py")]
    bot = scoring("a.py", 1)
    assert [ask("play", bot, "-e", game, "--seeds", 1)["run"] for game in games] == [1, 1]
    assert len(ask("runs", "-e", "./invasion.py")["runs"]) == 1
    assert ask("runs", "-e", "invasion")["runs"] == []


@pytest.mark.slow
def test_scores_are_shared_only_under_the_same_rules(ask, command, write_game, scoring, tmp_path):
    bot, game = scoring("a.py", 5), ("-e", write_game(TABLE), "--seeds", "1")
    ask("play", bot, *game)
    write_game(TABLE, "# a remark")
    assert ask("compare", 1, bot, *game)["equal"] == 1
    write_game(TABLE.replace("float(answer)", "float(answer) / 2"))
    assert ask("play", bot, *game)["games"][0]["best_recorded"] == 2.5
    for pair in ((1, 3), (bot, 2)):
        assert "played under other rules" in command("compare", *pair, *game, status=2).stderr
    assert ask("compare", 1, 2, *game)["equal"] == 1
    listed = command("runs", *game[:2]).stdout.splitlines()[1:]
    assert ["(other rules)" in line for line in listed] == [True, True, False]
    ask("compare", 3, bot, *game, "-o", page := tmp_path / "page.html")
    assert re.findall(r">(\d+)\. <", page.read_text("utf-8")) == ["3", "4"]


@pytest.mark.slow
def test_tune_seeks_the_lowest_score_and_begins_anew_under_new_rules(
    ask, command, write_game, tmp_path
):
    bot = python_bot(tmp_path, "print(abs(int(os.environ.get('X', 0)) - 3) - 1.5)")
    words = "tune", bot, "X=1..4", "-e", write_game(TABLE, LOWER), "--seeds", "1"
    found = ask(*words)
    assert (found["best"], found["keep_own"], found["check"]["b"]["score"]) == ({"X": "3"}, 0, -1.5)
    write_game(TABLE)
    said = command(*words)
    assert ("Resuming" in said.stderr, "Keep the bot's own settings" in said.stdout) == (0, 1)


def test_the_examples_good_bot_beats_its_starter(ask):
    folder = ROOT / "examples/firebreak"
    game = folder / "firebreak.py"
    found = ask("compare", folder / "starter.py", folder / "good.py", "-e", game, "--seeds", "1-6")
    assert (found["a"]["failed"], found["b"]["failed"], found["ranked_first"]) == (0, 0, "B")
    assert len(game.read_text().splitlines()) < 80
