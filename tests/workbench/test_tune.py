"""The search for settings."""

import json
import random
import signal
import sqlite3
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest

from riflemen.errors import InputError
from riflemen.number_lists import numbers_text, parse_numbers
from riflemen.workbench import proposals
from riflemen.workbench.importance import importances
from riflemen.workbench.ranges import parse_range
from support import INVASION, Family, eventually

PEAKED = "men = 7 - round(abs(float(os.environ.get('X', 0)) - 6))"


@pytest.fixture
def tune(here):
    return lambda words, **options: here("tune", "greedy", "-j", "1", *words.split(), **options)


def tried(result, name):
    return [trial["settings"][name] for trial in result["trials"]]


def test_it_finds_the_peak_drops_poor_trials_and_checks_on_unseen_seeds(script, tune, ask):
    script(lambda given, seed: seed % 10 + round(1e5 - 999 * abs(float(given.get("X", 0)) - 6)))
    result = tune("X=0.0..12 --seeds 1-4 --trials 25 --json")
    assert float(result["best"]["X"]) == pytest.approx(6, abs=0.5)
    lengths = {(trial["state"], len(trial["scores"])) for trial in result["trials"]}
    assert (len(result["trials"]), lengths) == (25, {("complete", 4), ("dropped", 2)})
    check = result["check"]
    assert (check["better"], check["b"]["settings"]) == (4, result["best"])
    recorded = ask("SELECT seed, score FROM games JOIN fields ON id = field WHERE run = 2")
    assert sorted(seed for seed, _ in recorded) == [1_000_001, 1_000_002, 1_000_003, 1_000_004]
    assert check["b"]["score"] == sum(score for _, score in recorded)


@pytest.mark.parametrize(
    ("words", "size"), [("N=1..4", 4), ("N=1..25", 25), ("N=1..3 --choose M=a,b", 6)]
)
def test_no_settings_are_played_twice_and_a_used_up_space_ends(script, tune, words, size):
    played = script(lambda given, _: 100 - abs(int(given.get("N", 0)) - 3))
    words += " --seeds 1 --check-seeds 2"
    tune(f"{words} --trials 3")
    assert "Every possible choice of settings has been tried." in tune(words).out
    searched = [tuple(given.values()) for given, seed in played if seed == 1]
    assert len(searched) == len(set(searched)) == size


def test_a_space_is_used_up_even_if_chance_misses_its_last_values(script, tune, monkeypatch):
    monkeypatch.setattr(proposals, "RANDOM_TRIES", 0)
    script(lambda given, _: int(given.get("N", 0)))
    assert sorted(map(int, tried(tune("N=1..15 --seeds 1 --json"), "N"))) == [*range(1, 16)]


@pytest.mark.parametrize("cores", [1, 16, 128])
def test_poor_trials_are_dropped_on_any_number_of_cores(script, tune, cores):
    script(lambda given, _: int(given.get("N", 0)))
    result = tune(f"N=1..16 --seeds 1-8 -j {cores} --json")
    assert result["best"] == {"N": "16"}
    assert sum(trial["state"] == "dropped" for trial in result["trials"]) >= 7


def test_fewer_losses_beat_a_higher_sum(script, tune):
    script(lambda given, seed: 10 if given.get("N") != "2" else None if seed == 3 else 1000)
    result = tune("N=1..2 --seeds 1-3 --json")
    assert result["best"] == {"N": "1"}
    assert {t["failed"]: sum(t["scores"]) for t in result["trials"]} == {0: 30, 1: 2000}


def test_a_trial_that_loses_is_dropped_though_it_scores_most(script, tune):
    script(lambda given, seed: 10 if given.get("N") != "4" else None if seed == 1 else 1000)
    result = tune("N=1..4 --seeds 1-4 -j 4 --json")
    assert [t["settings"] for t in result["trials"] if t["state"] == "dropped"] == [{"N": "4"}]


def test_a_loss_that_does_not_repeat_sinks_no_trial(script, tune):
    def rule(given, seed):
        is_unlucky = (given, seed) == ({"N": "2"}, 2) and played.count((given, seed)) == 1
        return None if is_unlucky else int(given.get("N", 1))

    played = script(rule)
    assert "The winner needed a second try in 1 game." in tune("N=1..2 --seeds 1-3").out
    result = tune("N=1..2 --seeds 1-3 --json")
    assert (result["best"], [trial["failed"] for trial in result["trials"]]) == ({"N": "2"}, [0, 0])


def test_choices_a_first_trial_and_a_fresh_start(script, tune, ask):
    played = script(lambda given, _: 2 if given.get("MODE") == "deep" else 1)
    words = "T=0.1..0.9 LIST=a,b --choose MODE=fast,deep --seeds 1 --trials 6 --json"
    first = tune(f"{words} --start T=0.1234567 --start MODE=fast")
    assert played[0] == ({"LIST": "a,b", "T": "0.1234567", "MODE": "fast"}, 1)
    assert first["best"]["MODE"] == "deep"
    assert tune(f"{words} --start T=0.1234567")["trials"] == first["trials"]
    assert tried(tune(f"{words} --start T=.50"), "T") == [*tried(first, "T"), "0.5"]

    fresh = tune(f"{words} --fresh")
    assert set(tried(fresh, "T")).isdisjoint(tried(first, "T"))
    assert tune(words)["trials"] == fresh["trials"]
    assert ask("SELECT attempt, count(*) FROM trials GROUP BY 1") == [(0, 7), (1, 6)]


def test_it_says_which_settings_mattered(script, tune):
    script(lambda given, _: round(1000 + 900 * float(given.get("REAL", 0))))
    words = "IDLE=0.0..1 REAL=0.0..1 --choose MODE=a,b --seeds 1"
    assert "It takes 10 trials to tell" in tune(f"{words} --trials 9").out
    result = tune(f"{words} --json")
    shares, scores = result["importance"], [trial["scores"][0] for trial in result["trials"]]
    assert (shares["REAL"] > 0.6, sum(shares.values())) == (True, pytest.approx(1))
    said = tune(words).out
    assert f"Which settings mattered, roughly: REAL {shares['REAL']:.0%}; " in said
    assert f"the worst trial reached {1000 * min(scores) // max(scores) / 10}% of" in said
    assert "REAL is at an end of its range" in said
    assert "No setting mattered" in tune("IDLE=1..9 --choose MODE=a,b --seeds 1").out


def test_the_unseen_seeds_keep_to_the_family(script, tune):
    played = script(lambda *_: 1)
    tune("N=1..2 --seeds 1-14 --family rooms")
    tune("N=1..2 --seeds 1-14 --family rooms --check-seeds 21-27")
    seeds = {seed for _, seed in played}
    assert ({INVASION.family(seed) for seed in seeds}, len(seeds)) == ({"rooms"}, 2 + 2 + 1)


def test_a_bot_that_needs_its_settings_is_said_to(script, tune):
    script(lambda given, _: 5 if given else None)
    assert "the bot lost every game. With them it lost 0 of 2." in tune("N=1..2 --seeds 1-2").out


@pytest.mark.slow
def test_it_tunes_on_tests_checks_on_seeds_and_its_advice_works(make_bot, here):
    words = "tune", make_bot(), "MEN=3..4", "--test", "20-21"
    said = here(*words).out
    assert "MEN=4\nOn 2 unseen seeds (1000001-1000002) its" in said
    assert (
        "B is better" in here(*said.rpartition("For more: riflemen")[2].split("\n")[0].split()).out
    )
    assert "Resuming after 2 trials" in here(*words).err
    assert "Resuming" not in here(*words[:-1], "19-20").err


@pytest.mark.slow
@pytest.mark.posix
def test_it_resumes_after_ctrl_c_in_the_middle_of_a_trial(stalling, ask, here):
    bot, gate, starts = stalling(6, PEAKED)
    words = ["tune", bot, "X=1.0..9.0", "--seeds", "1-4", "--trials", "3", "--check-seeds", "9"]
    words += ["-j", "1", "--time-scale", "50"]
    with Family().start(*words) as command:
        assert eventually(lambda: starts() == 7)
        command.send_signal(signal.SIGINT)
        assert "the same command goes on" in command.communicate()[1]
    before = ask("SELECT settings, state FROM trials")
    assert [state for _, state in before] == ["complete", "playing"]
    gate.unlink()
    trials = here(*words, "--json")["trials"]
    assert [trial["settings"] for trial in trials[:2]] == [json.loads(row[0]) for row in before]
    assert len({trial["settings"]["X"] for trial in trials}) == 3
    games = sum(len(trial["scores"]) for trial in trials)
    assert starts() == games + 1 + 2  # the game that was cut off, and the check's

    bot.write_text(bot.read_text() + "# edited")
    said = here(*words, "--trials", "1")
    assert ("Resuming" in said.err, "Best of 1 trial" in said.out) == (False, True)


def test_a_bot_that_never_scores_has_no_winner(here):
    words = "tune", "prints_a_tuple", "HEAT=1..2", "--seeds", "1", "--trials", "1"
    said = here(*words, status=1).err
    assert ("does not mention HEAT" in said, "seed 1: malformed" in said) == (True, True)
    result = here(*words, "--json", status=1)
    assert (result["best"], result["trials"][0]["verdicts"]) == (None, ["malformed"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("X=3", "name a setting to search"),
        ("X=1..2 --check-seeds 28-30", "plays seed 28"),
        ("X=1..2 --check-seeds 29 --family rooms", "none of --check-seeds"),
        ("X=1..2 --choose X=a,b", "X is set twice"),
        ("--choose X=a,a", "two or more values"),
        ("--choose X=a,,b", "two or more values"),
        ("X=1..2 --start Y=1", "--start names Y, but the search is over X"),
        ("X=1..2 --start X=3", "X=3 is not among whole numbers from 1 to 2"),
        ("X=1..2 --start X=1.5", "is not among"),
        ("--choose X=a,b --start X=c", "X=c is not among a, b"),
        ("X=1..2 -o nowhere/page.html", "cannot write"),
    ],
)
def test_bad_requests(script, tune, words, cause):
    played = script(lambda *_: 1)
    assert (cause in tune(words, status=2).err, played) == (True, [])


@pytest.mark.parametrize("text", ["2..1", "1..1", "a..b", "1...2", "..2", "0..1e999", "nan..1"])
def test_bad_ranges(text):
    with pytest.raises(InputError, match="range"):
        parse_range("X", text)


def test_a_value_is_short_and_stays_in_its_range():
    assert parse_range("X", "2..9").text(3.0) == "3"
    assert parse_range("X", "0.05..0.5").text(0.123456789) == "0.1235"
    assert parse_range("X", "0.123449..0.5").text(0.123449) == "0.123449"
    assert [parse_range("X", text).is_log for text in ("1..19", "1..20", "0..99")] == [0, 1, 0]
    assert numbers_text(parse_numbers("9,1,2,3,5-6", "seed")) == "9,1-3,5-6"


@pytest.mark.parametrize(
    ("words", "extra"),
    [
        ("tune greedy X=1..2", "tune"),
        ("play greedy --seeds 1 --cluster nowhere", "cluster"),
        ("rank greedy --seeds 1 --no-sandbox --cluster nowhere", "cluster"),
    ],
)
def test_a_missing_extra_is_named(words, extra, history, here, monkeypatch):
    for name in ("optuna", "distributed"):
        monkeypatch.setitem(sys.modules, name, None)
    assert f'pip install "eight-riflemen[{extra}]"' in here(*words.split(), status=3).err
    assert not history.exists()


@pytest.mark.parametrize(
    ("unseen", "why"),
    [(5, "does worse"), (10, "does no better"), (None, "loses games that they win")],
)
def test_a_winner_that_fails_its_check_is_not_recommended(script, tune, unseen, why):
    script(lambda given, seed: 10 if not given else int(given["N"]) * 20 if seed < 9 else unseen)
    said = tune("N=1..2 --seeds 1-2").out
    assert f"\nKeep the bot's own settings: on unseen seeds, the winner {why}.\nBest of" in said
    assert "riflemen submit" not in said
    result = tune("N=1..2 --seeds 1-2 --json")
    assert (result["keep_own"], result["submit"]) == (True, None)


def test_the_last_line_submits_the_searched_values_alone(script, tune):
    script(lambda given, _: int(given.get("N", 0)))
    *_, words, line = tune("N=1..2 MS=9 --set DEEP=1 --seeds 1").out.splitlines()
    assert line == "  riflemen submit greedy -e invasion --set N=2 -o site.py"
    assert "It leaves out the fixed DEEP=1 MS=9." in words


@pytest.mark.posix
def test_a_bot_that_takes_no_values_is_told_what_to_write(script, here, tmp_path):
    script(lambda given, _: int(given.get("N", 0)))
    (tmp_path / "bot.sh").write_text("echo $N")
    assert "so write N=2 into" in here("tune", tmp_path / "bot.sh", "N=1..2", "--seeds", "1").out


def test_settings_that_change_nothing_may_not_be_read(script, tune):
    script(lambda *_: 7)
    assert "The bot may not read A or B from" in tune("A=1..2 B=1..2 --seeds 1").out


@pytest.mark.parametrize("trials", [10, 40])
def test_a_setting_that_is_not_read_gets_no_importance(script, tune, trials):
    script(lambda given, _: 1000 * (float(given.get("A", 0)) >= 0.9))
    words = f"A=0.0..1 B=0.0..1 C=0.0..1 --start A=0.95 --seeds 1 --trials {trials}"
    found = tune(f"{words} --json")["importance"]
    assert found == {"A": 1, "B": 0, "C": 0}
    assert "A 100%; the trials show no effect of B" in tune(words).out


def test_one_very_bad_trial_does_not_hide_a_setting_that_matters():
    dice, space = random.Random(1), {name: parse_range(name, "1..9") for name in "AB"}
    results = {}
    for number in range(40):
        settings = {name: str(dice.randint(1, 9)) for name in space}
        trial = Mock(settings=settings)
        results[trial] = -9 if number == 0 else 0.4 if settings["A"] > "7" else dice.uniform(0.8, 1)
    assert importances(space, results) == {"A": 1, "B": 0}


def test_noise_is_no_importance_and_two_real_settings_both_have_one(script, tune):
    dice = random.Random(1)
    script(lambda *_: dice.randrange(1000, 2000))
    assert tune("A=0.0..1 B=0.0..1 --seeds 1 --json")["importance"] is None
    said = tune("A=0.0..1 B=0.0..1 --seeds 1").out
    assert "do not show which settings" in said and "may not read A or B" in said
    peaks = ("A", 0.3, 900), ("B", 0.6, 600)
    script(lambda given, _: 9000 - sum(abs(float(given.get(n, 0)) - x) * w for n, x, w in peaks))
    found = tune("A=0.0..1 B=0.0..1 C=0.0..1 --seeds 1 --json")["importance"]
    assert found["A"] > found["B"] > found["C"] == 0


@pytest.mark.slow
def test_two_commands_at_once_share_one_search(stalling, ask):
    bot, gate, starts = stalling(0, PEAKED)
    words = "tune", bot, "X=0..12", "--trials", "4", "--seeds", "1", "--time-scale", "100"
    with Family().start(*words) as first:
        assert eventually(starts)
        with Family().start(*words) as second:
            assert any("Waiting for it to end" in line for line in second.stderr)
            gate.unlink()
            first.communicate()
            assert "Resuming after 4 trials of 4" in second.stderr.read()
    assert ask("SELECT count(*), count(DISTINCT settings) FROM trials") == [(4, 4)]


def test_trials_that_two_commands_both_played_count_once(script, tune, history):
    script(lambda given, _: int(given.get("X", 0)) + 1)
    tune("X=0..12 --trials 8 --seeds 1")
    with closing(sqlite3.connect(history)) as database, database:
        columns = "search, settings, scores, state, verdicts, rules"
        database.execute(f"INSERT INTO trials ({columns}) SELECT {columns} FROM trials")
    assert sorted(map(int, tried(tune("X=0..12 --seeds 1 --json"), "X"))) == [*range(13)]
