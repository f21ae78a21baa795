"""What the pages draw agrees with the games, worked out separately."""

import re
import statistics

import pytest

from boards import marked
from chromium import watch_for_trouble
from riflemen.workbench.comparison import Comparison, Pair
from riflemen.workbench.page import plots
from riflemen.workbench.page.tuning import _labels
from riflemen.workbench.ranges import parse_range
from riflemen.workbench.records import GameRecord
from support import INVASION, python_bot

NOTE = "<img src=x onerror=alert(1)> $style " + "long" * 30
BOXES = "all => all.map(one => one.getBoundingClientRect().toJSON())"


def reader(page, plot, edge, size):
    """From a place on the screen to a percentage, by the plot's own labels."""
    ticks = page.locator(plot)
    values = [float(text.rstrip("%")) for text in ticks.all_text_contents()]
    places = [box[edge] + box[size] / 2 for box in ticks.evaluate_all(BOXES)]
    slope, start = statistics.linear_regression(places, values)
    return lambda place: pytest.approx(start + slope * place, abs=abs(2 * slope))


def centres(page, selector, edge="x", size="width"):
    return [box[edge] + box[size] / 2 for box in page.locator(selector).evaluate_all(BOXES)]


@pytest.fixture
def shown(browser, here, tmp_path):
    """The page that a command writes."""
    path, page = tmp_path / "page.html", browser.new_page()
    trouble = watch_for_trouble(page, path.as_uri())

    def show(*words):
        here(*words, "-o", path)
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert trouble == []


def at_each_width(page):
    for width in (1200, 320):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        assert page.evaluate("document.documentElement.scrollWidth") == width
        yield width


@pytest.mark.needs("chromium")
def test_the_page_draws_what_was_played(shown, make_bot, ask):
    a, b = make_bot("men = 3"), make_bot("men = 2 + width % 2 * 3", "<b>.py")
    page = shown("compare", a, b, "--seeds", "1-9", "--note", NOTE)
    query = (
        "SELECT run, seed, score, line FROM games NATURAL JOIN answers JOIN fields ON id = field"
    )
    games = {(run, seed): rest for run, seed, *rest in ask(query)}
    scores = {seed: (games[1, seed][0], games[2, seed][0]) for seed in range(1, 10)}
    gaps = {seed: 100 * (b - a) / max(a, b) for seed, (a, b) in scores.items()}
    assert min(gaps.values()) < 0 < max(gaps.values())
    families = [
        statistics.mean(gap for seed, gap in gaps.items() if INVASION.family(seed) == name)
        for name in sorted(set(map(INVASION.family, gaps)))
    ]
    shares = [100 * statistics.mean(s[side] / max(s) for s in scores.values()) for side in (0, 1)]

    for _ in at_each_width(page):
        read = reader(page, ".by-seed .up", "y", "height")
        for box, gap in zip(page.locator(".bar").evaluate_all(BOXES), gaps.values(), strict=True):
            assert (read(box["top"]), read(box["bottom"])) == (max(gap, 0), min(gap, 0))
        read = reader(page, ".by-family .tick", "x", "width")
        means = [*families, statistics.mean(gaps.values())]
        assert list(map(read, centres(page, ".by-family circle"))) == means
        read = reader(page, ".history .tick", "x", "width")
        assert list(map(read, centres(page, ".history circle"))) == shares

    drawn = [int(text.split()[1]) for text in page.locator("article h3").all_inner_texts()]
    assert drawn[:2] == sorted(gaps, key=lambda seed: -abs(gaps[seed]))[:2]
    assert {max(gaps, key=gaps.get), min(gaps, key=gaps.get)} <= set(drawn)
    for index, seed in enumerate(drawn):
        for side in (0, 1):
            placed = re.findall(r"R (\d+) (\d+)", games[side + 1, seed][1])
            assert marked(page, "placed", 2 * index + side) == {(int(x), int(y)) for x, y in placed}
    look = "(mark, name) => getComputedStyle(mark)[name]"
    marks = page.locator("article").first.locator("path.placed")
    of_a, of_b, in_key = (mark.evaluate(look, "fill") for mark in marks.all())
    assert in_key == of_a != of_b
    assert of_b in marks.last.locator("..").evaluate(look, "filter")
    assert NOTE in page.inner_text(".sides")
    assert "<b>.py" in page.inner_text(".history")


@pytest.mark.needs("chromium")
def test_a_lost_game_is_drawn_with_its_fault_and_its_stderr(shown, make_bot):
    wrong = make_bot("print('<i>oops', file=sys.stderr); print('R 0 0;R 0 0')", "wrong.py")
    page = shown("compare", make_bot(), wrong, "--test", "3")
    assert page.inner_text("h1").startswith("B loses 1 game that A wins")
    assert page.text_content("#losses pre") == "<i>oops\n"
    assert "too few cases for an interval" in page.inner_text("dl")
    assert not re.search("seed|family", page.inner_text("body"))
    page.click("#losses a")
    assert "B: illegal" in page.inner_text("article:target")
    assert (marked(page, "fault", 0), marked(page, "fault", 1)) == (set(), {(0, 0)})


@pytest.mark.needs("chromium")
def test_cut_bars_and_losses_are_marked_and_a_small_family_is_not_sure(shown, script):
    odd = {5: 2000, 12: None}
    script(
        lambda given, seed: odd.get(seed, 1010 + seed) if given else None if seed == 20 else 1000
    )
    page = shown("compare", "greedy", "greedy", "--set-b", "B=1", "--seeds", "1-30")
    for _ in at_each_width(page):
        bars = centres(page, ".bar")
        for mark, seeds in ((".arrow", (5, 12, 20)), (".cross", (12, 20))):
            expected = [bars[seed - 1] for seed in seeds]
            assert centres(page, f".by-seed {mark}") == pytest.approx(expected, abs=1)
        by_b, by_a = centres(page, ".by-seed .cross", "y", "height")
        assert by_a < centres(page, ".by-seed .zero", "y", "height")[0] < by_b
    assert "Beyond the edge: seed 5 (+50.0%)." in page.inner_text(".outliers")
    listed = [text.split()[:4] for text in page.locator("#losses li").all_inner_texts()]
    assert listed == [["B", "seed", "12", "timeout"], ["A", "seed", "20", "timeout"]]
    for row in page.locator(".by-family .row").all():
        is_small = int(row.locator("div small").inner_text().split()[0]) < 5
        assert row.locator(".neither.hollow").count() == is_small
        assert row.locator(".whisker").count() == (not is_small)


@pytest.mark.needs("chromium")
def test_every_lost_game_is_counted_and_says_whose_it_is(shown, script):
    script(lambda given, seed: None if (seed <= 9 if given else seed >= 11) else 1000)
    page = shown("compare", "greedy", "greedy", "--set-b", "B=1", "--seeds", "1-12")
    assert page.inner_text("#losses h2") == "11 lost games"
    assert page.locator("#losses li:visible").count() == 5
    page.get_by_text("Show 6 more").click()
    assert page.locator("#losses li:visible").count() == 11
    assert page.locator("#losses ul").evaluate_all(
        "all => all.every(list => list.scrollHeight === list.clientHeight)"
    )
    for row in page.locator(".by-family .row").all():
        name = row.locator("b").inner_text()
        seeds = [seed for seed in range(1, 13) if name in ("all", INVASION.family(seed))]
        lost = {"A": sum(seed >= 11 for seed in seeds), "B": sum(seed <= 9 for seed in seeds)}
        expected = [f"{side} lost {count}" for side, count in lost.items() if count]
        assert row.locator(".lost").all_inner_texts() == expected


@pytest.mark.needs("chromium")
def test_the_tuning_page_plots_each_trial(shown, script, here):
    def rule(given, _):
        n, mode = int(given.get("N", 1)), given.get("MODE")
        return None if (n, mode) == (2, "<a>") else 100 if (n, mode) == (3, "b") else 990 + n

    script(rule)
    words = "tune", "greedy", "N=1..8", "--choose", "MODE=<a>,b", "--seeds", "1-4", "-j", "1"
    page, trials = shown(*words), here(*words, "--json")["trials"]
    usual = [trial for trial in trials if trial["scores"][0] > 100]
    winner = next(t for t in usual if (t["scores"][0], t["state"]) == (998, "complete"))
    usual.sort(key=lambda trial: trial is winner)  # it is drawn on top
    assert (page.inner_text("h1").split()[0], len(usual)) == ("N=8", 14)
    for width in at_each_width(page):
        read = reader(page, "#setting-N .up", "y", "height")
        heights = map(read, centres(page, "#setting-N circle", "y", "height"))
        assert list(heights) == [100 * trial["scores"][0] / 998 for trial in usual]
        read = reader(page, "#setting-N .along", "x", "width")
        places = map(read, centres(page, "#setting-N circle"))
        assert list(places) == [int(trial["settings"]["N"]) for trial in usual]
        assert list(map(read, centres(page, "#setting-N .cross"))) == [2]
        assert list(map(read, centres(page, "#setting-N .trial:not(.lost) .arrow"))) == [3]
        read = reader(page, "#setting-MODE .tick", "x", "width")
        for row, mode in zip(page.locator("#setting-MODE .row").all(), ["<a>", "b"], strict=True):
            scores = [trial["scores"][0] for trial in usual if trial["settings"]["MODE"] == mode]
            assert row.inner_text().strip() == mode
            assert list(map(read, centres(row, "circle"))) == [100 * s / 998 for s in scores]
        leaders = page.locator("#leaders td").evaluate_all(BOXES)
        assert max(box["right"] for box in leaders) < width
    assert "the worst trial without a loss reached 10.0% of" in page.inner_text("body")
    hollow = sum(trial["state"] == "dropped" for trial in usual)
    assert page.locator("#setting-N .hollow circle").count() == hollow > 0


# The cost is a fraction, and is below zero, zero or above it. On seed 7, a guess of 3 is lost.
COSTS = """
from riflemen.kit import Lost
LOWER_IS_BETTER = True
def play(player, seed):
    guess = float(player.ask("guess")[0])
    if (seed, guess) == (7, 3):
        raise Lost("Too far.")
    return (seed - 3) * guess / 4
"""
GUESSER = "input(); print(os.environ.get('GUESS', 2))"


def test_a_comparison_of_costs_of_any_sign_says_who_is_better(shown, tmp_path):
    game, bot = python_bot(tmp_path, COSTS, "costs.py"), python_bot(tmp_path, GUESSER)
    page = shown("compare", bot, bot, "--set-b", "GUESS=3", "-e", game, "--seeds", "1-7")
    costs = {seed: ((seed - 3) * 2 / 4, (seed - 3) * 3 / 4) for seed in range(1, 7)}
    gains = {s: 100 * (a - b) / max(abs(a), abs(b)) for s, (a, b) in costs.items() if a != b}
    read = reader(page, ".by-seed .up", "y", "height")
    for box, gain in zip(page.locator(".bar").evaluate_all(BOXES), gains.values(), strict=False):
        assert (read(box["top"]), read(box["bottom"])) == (max(gain, 0), min(gain, 0))
    rows = [row.split("\t") for row in page.locator("#widest tbody tr").all_inner_texts()]
    assert sorted(rows) == [
        *([f"seed {s}", *(f"{c:g}" for c in costs[s]), f"{g:+.1f}%"] for s, g in gains.items()),
        ["seed 7", "2", "lost", "-100.0%"],
    ]
    words = " ".join(page.inner_text("body").split())
    for phrase in ("scores 3.5 in all", "scores 2.25 in all", "lower is better"):
        assert phrase in words
    assert "sum of scores" not in words  # B's is the lower only for lacking a game
    assert "B is better on 2 of 7 the same on 1, worse on 4" in words
    assert page.locator("board-pair, .by-family").count() == 0


def test_a_game_with_no_score_shows_none(shown, tmp_path):
    game = python_bot(tmp_path, COSTS.replace("return", "_ ="), "plain.py")
    bot = python_bot(tmp_path, GUESSER)
    page = shown("compare", bot, bot, "--set-b", "GUESS=3", "-e", game, "--seeds", "6-7")
    assert page.inner_text("#widest tbody").split() == ["seed", "7", "won", "lost", "-100.0%"]
    assert not re.search(r"\bscore|None", page.inner_text("body"))


def test_a_tuning_with_no_score_places_trials_by_the_games_that_they_pass(shown, tmp_path):
    game = python_bot(tmp_path, COSTS.replace("return", "_ ="), "plain.py")
    bot = python_bot(tmp_path, GUESSER)
    page = shown("tune", bot, "--choose", "GUESS=3,4", "-e", game, "--seeds", "6-7")
    read = reader(page, "#setting-GUESS .tick", "x", "width")
    assert list(map(read, centres(page, "#setting-GUESS :is(.cross, circle)"))) == [50, 100]
    assert not re.search(r"mean score|None|importance", page.inner_text("body"))


def test_a_choice_that_no_trial_took_is_marked(shown, tmp_path):
    game, bot = python_bot(tmp_path, COSTS, "costs.py"), python_bot(tmp_path, GUESSER)
    page = shown("tune", bot, "--choose", "GUESS=4,5,6", "--trials", 2, "-e", game, "--seeds", 1)
    rows = page.locator("#setting-GUESS .row").all()
    drawn = [(row.locator(".trial").count(), "not tried" in row.inner_text()) for row in rows]
    assert sorted(drawn) == [(0, True), (1, False), (1, False)]


@pytest.mark.parametrize(("guesses", "keeps_own"), [("1,1.5", False), ("4,6", True)])
def test_a_tuning_of_costs_puts_the_lowest_first(shown, tmp_path, guesses, keeps_own):
    game, bot = python_bot(tmp_path, COSTS, "costs.py"), python_bot(tmp_path, GUESSER)
    page = shown("tune", bot, "--choose", f"GUESS={guesses}", "-e", game, "--seeds", "4-5")
    low, high = map(float, guesses.split(","))
    assert page.inner_text("h1").startswith("Keep the bot's" if keeps_own else f"GUESS={low:g}")
    assert ("best settings" in page.inner_text("header")) != keeps_own
    read = reader(page, "#setting-GUESS .tick", "x", "width")
    assert list(map(read, centres(page, "#setting-GUESS circle"))) == [100, 100 * low / high]
    first = page.locator("#leaders tbody td").all_inner_texts()[1:5]
    assert first == ["0", f"{low * 1.5 / 4:g}", "100.0%", f"GUESS={low:g}"]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("0.05..0.5", "0.1 0.2 0.3 0.4 0.5"),
        ("0.001..30", "0.001 0.01 0.1 1 10"),
        ("1..20", "1 3 10"),
        ("1000000000..9000000000", "2000000000 6000000000"),
        ("-2..1", "-2 -1 0 1"),
    ],
)
def test_a_range_is_labelled_with_round_values(text, labels):
    assert _labels(parse_range("X", text)) == labels.split()


def test_many_seeds_share_a_bar_that_keeps_their_extremes():
    def game(seed, score):
        return GameRecord(seed, "", "plain", 1, "accepted", score, 0)

    pairs = [Pair(game(n, 100), game(n, 50 if n == 4321 else 101)) for n in range(9000)]
    bars = [pair for column in plots.BySeed(Comparison(pairs)).columns for pair in column.extremes]
    assert (len(bars), pairs[4321] in bars) == (plots.MOST_COLUMNS + 1, True)
