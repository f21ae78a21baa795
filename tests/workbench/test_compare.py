"""Whether B is better: the statistics, the sentences and the command."""

import math
import random
import statistics

import pytest

from riflemen.workbench import comparison_report as wording
from riflemen.workbench.comparison import Comparison, Pair, paired, t_quantile
from riflemen.workbench.records import GameRecord
from support import INVASION, riflemen_json


def game(score, seed=0, field=""):
    return GameRecord(seed, field, "plain", 1, "accepted" if score else "crashed", score, 0)


def of(*scores):
    return Comparison([Pair(game(a, n), game(b, n)) for n, (a, b) in enumerate(scores)])


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 5, 6, 10, 49, 999])
def test_the_t_quantile_holds_95_percent_of_the_density(freedom):
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    step = t_quantile(freedom) / 2000
    heights = ((1 + ((n + 0.5) * step) ** 2 / freedom) ** (-(freedom + 1) / 2) for n in range(2000))
    area = 2 * step * sum(heights) * scale / math.sqrt(freedom * math.pi)
    assert area == pytest.approx(0.95, abs=1e-4)


# On very few seeds the interval errs on the wide side.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("seeds", "loss_rate", "most"), [(50, 0, 970), (100, 0.05, 970), (5, 0, 980)]
)
def test_the_interval_of_two_equal_bots_covers_zero_95_times_in_100(seeds, loss_rate, most):
    dice = random.Random(13)

    def pair():
        size, noise = dice.uniform(4e4, 6e5), dice.uniform(0.005, 0.05)
        return [round(size * dice.gauss(1, noise)) * (dice.random() >= loss_rate) for _ in "AB"]

    intervals = [of(*(pair() for _ in range(seeds))).interval for _ in range(1000)]
    covered = sum(low <= 0 <= high for low, high in intervals)
    print(f"{covered} of 1,000")
    assert 930 <= covered <= most


def test_the_figures_of_a_worked_example():
    result = of((80, 100), (100, 90), (0, 0), (0, 7), (50, 50))
    assert (result.better, result.equal, result.worse, result.losses) == (2, 2, 1, [2, 1])
    reach = 2.776445 * statistics.stdev([0.2, -0.1, 0, 1, 0]) / math.sqrt(5)
    assert result.interval == pytest.approx((0.22 - reach, 0.22 + reach))


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ([(100, 110), (100, 111)] * 6, "B is better than A: +9.50% a seed on 12 seeds"),
        ([(110, 100), (111, 100)] * 6, "B is worse than A: -9.50%"),
        ([(100, 110), (100, 111), (100, 110)], "the interval is rough"),
        ([(100, 110)], "More seeds are needed."),
        ([(100, 110), (100, 95)] * 2, "More seeds are needed: about 120 "),  # (2.8 * 8.14 / 2.05)^2
        ([(100_000, 150_000), (149_999, 100_000)], "More seeds will hardly help"),
        ([(5, 5)] * 3, "B scores the same as A, on 3 seeds."),
        ([(0, 0)] * 3, "Both lost every game"),
        ([(5, 5), (0, 0)], "B scores the same as A, and each loses 1 game, on 2 seeds."),
        ([(0, 5), (5, 0), (0, 5)], "B wins 2 games that A loses, and loses 1 that A wins, so the"),
        ([(0, 5), (5, 0)], "whether B is better than A, and each loses 1 game: 0%"),
        ([(10, 20), (1000, 900)], "the mean favours B, but the sum of scores favours A"),
    ],
)
def test_what_is_said(scores, words):
    result = of(*scores)
    said = " ".join([*wording.verdict(result), *wording.cautions(result)])
    assert words in said
    assert ("disagree" in said) == ("favours" in words)


def test_a_seed_that_came_to_give_another_field_is_not_paired():
    old, new = [game(1, 1, "x"), game(1, 2, "y")], [game(2, 2, "y"), game(2, 1, "other")]
    assert paired(old, new) == [(old[1], new[0])]


def test_reference_is_found_better_than_greedy():
    result = riflemen_json(
        "compare", "greedy", "reference", "--seeds", "1-7", "--set", "TIME_MS=150"
    )
    assert (result["games"], result["winner"]) == (7, "B")
    assert 0 < result["interval"][0] < result["difference"] < result["interval"][1]


def test_a_loss_comes_first_though_the_mean_is_for_the_loser(script, here):
    script(lambda given, seed: 100 if "B" not in given else None if seed == 7 else 125)
    words = "compare", "greedy", "greedy", "--set-b", "B=1", "--seeds", "1-30"
    result = here(*words, "--json")
    assert (result["winner"], result["ranked_first"]) == ("B", "A")
    assert result["difference"] == pytest.approx((29 * 0.2 - 1) / 30)
    assert result["remarks"] == ["Only B loses seed 7 (timeout)."]
    sentences = [line for line in here(*words).out.splitlines() if line.endswith(".")]
    assert sentences[0] == "B loses 1 game that A wins, so the site would rank it lower."
    assert sentences[-1].startswith("On the 29 seeds that both win, B's gain is +20.0% against A")
    assert [line for line in sentences if "better" in line] == []


def test_a_sides_own_setting_wins_over_the_shared_one(script, here):
    played = script(lambda *_: 1)
    here("compare", "greedy", "greedy", "--set", "N=3", "--set-b", "N=4", "--seeds", "1")
    assert played == [({"N": "3"}, 1), ({"N": "4"}, 1)]


def test_a_family_keeps_only_its_seeds_of_bots_and_of_runs(script, here):
    played = script(lambda *_: 1)
    rooms = [seed for seed in range(1, 22) if INVASION.family(seed) == "rooms"]
    here("compare", "greedy", "greedy", "--seeds", "1-21", "--family", "rooms")
    assert sorted({seed for _, seed in played}) == rooms
    here("compare", "greedy", "greedy", "--seeds", "1-21")
    families = here("compare", "3", "4", "--family", "rooms", "--json")["families"]
    assert {name: part["games"] for name, part in families.items()} == {"rooms": len(rooms)}


def test_cases_without_a_seed_are_compared_recorded_and_played_again(make_bot, here, tmp_path):
    bot, own = make_bot(), tmp_path / "own.txt"
    own.write_text(INVASION.seed_case(5).setup.text)
    cases = "--test", "10,9", "--test", "9", "--test", own, "--seeds", "5"
    live = here("compare", bot, bot, "--set-b", "MEN=3", *cases, "--json")
    games = here("play", bot, "--test", "9,10", "--test", own, "--seeds", "5", "--json")["games"]
    assert (live["games"], live["a"]["score"]) == (4, sum(game["score"] for game in games))
    assert here("compare", "1", "2", "--test", "9", "--json")["a"]["score"] == games[0]["score"]

    own.unlink()
    assert "B scores the same as A, on 4 cases." in here("compare", "1", bot).out
    names = [game["name"].split()[0] for game in here("runs", "3", "--json")["results"]]
    assert names == ["seed", "own", "test9", "test10"]
    assert "Worst cases: " in here("runs", "1").out


def test_two_bots_take_turns_and_can_be_compared_again_as_runs(make_bot, here, tmp_path):
    log = tmp_path / "turns"
    bot = make_bot(f"print(men, end='', file=open({str(log)!r}, 'a'), flush=True)")
    live = here("compare", bot, bot, "--set-b", "MEN=3", "--seeds", "1-4", "-j", "1", "--json")
    assert (log.read_text(), live["better"]) == ("23322332", 4)
    assert here("compare", "1", "2", "--json") == live
    part = here("compare", "2", "1", "--seeds", "2-3,9", "--json")
    assert (part["worse"], part["remarks"]) == (
        2,
        ["Only 2 of the 3 seeds count: those both played."],
    )

    said = here("compare", "1", bot, "--time-scale", "2").out
    assert "B scores the same as A, on 4 seeds." in said
    assert "The conditions differ" in said
    here("play", bot, "--seeds", "5")
    for words, cause in [
        ("1 9", "no run 9"),
        ("1 4", "no case in common"),
        ("1 2 --seeds 8", "none on those seeds"),
        ("1 2 --set-a MEN=1", "takes no setting"),
        ("1 2 --note again", "are not played again"),
        ("greedy greedy -o nowhere/page.html", "cannot write"),
    ]:
        assert cause in here("compare", *words.split(), status=2).err
    assert len(here("runs", "--json")["runs"]) == 4
