"""The page of a game that goes turn by turn."""

import textwrap
from contextlib import ExitStack
from unittest.mock import Mock

import pytest
from playwright.sync_api import expect

from legibility import illegible
from riflemen.cli import watch
from riflemen.errors import ToolError
from riflemen.judge.game_file import GameFile
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import Ending, Result, Transcript
from riflemen.pages.games.report import Earlier, Report
from riflemen.pages.games.saved import SavedGames
from support import ROOT, python_bot, riflemen, riflemen_json
from watching import HOSTILE, PATIENCE, bot_of, listing, new_page, nothing_recorded, watching

in_browser = pytest.mark.needs("chromium")
FIREBREAK = ROOT / "examples/firebreak/firebreak.py"
PATIENT = ("--time-scale", 200)
DOUBLING = f"""
    from riflemen.kit import Lost
    LOWER_IS_BETTER = True

    def play(player, seed):
        player.show({HOSTILE!r})
        total = 0
        for turn in range(1, seed + 1):
            [answer] = player.ask(str(turn))
            if int(answer) < 0:
                raise Lost("Too low.")
            total += int(answer)
            player.show(f"total {{total}}")
        return total / 8 - 3
"""


def game_and_bot(folder, answer="2 * turn"):
    (folder / "doubling.py").write_text(textwrap.dedent(DOUBLING), "utf-8")
    body = f"""
        while turn := int(input()):
            print("at", turn, file=sys.stderr, flush=True)
            print({answer}, flush=True)
    """
    return python_bot(folder, body), "-e", folder / "doubling.py", *PATIENT


def written(folder, *arguments, status=0):
    report = riflemen_json("play", *arguments, "-o", folder / "turns.html", status=status)
    return (folder / "turns.html").read_text("utf-8"), report


def turn_on(page):
    """Its name, and then what was shown, sent, printed and written to stderr."""
    return page.locator("#turn-name, #turn pre:visible, #printed:visible .lines").all_inner_texts()


def turn(number, count):
    total = f"total {number * (number + 1)}"
    return [f"Turn {number:,} of {count:,}", total, str(number), str(2 * number), f"at {number}"]


@in_browser
def test_each_control_steps_and_every_turn_shows_its_own_texts(show, tmp_path):
    page = show(written(tmp_path, *game_and_bot(tmp_path), "--seeds", 5)[0])
    assert page.inner_text("#headline").startswith("Score 0.75 ")
    for number in (5, 4, 3, 2, 1):
        assert turn_on(page) == turn(number, 5)
        page.keyboard.press("ArrowLeft")
    assert turn_on(page) == ["The start", HOSTILE]
    assert page.locator("#turns button").all_inner_texts() == ["The start", *"2468", "10"]
    page.click("#forth")
    page.click("#turns [data-number='4']")
    assert page.locator("#shown mark").all_text_contents() == ["2", "0"], "12 became 20"
    page.click("#back")
    assert turn_on(page) == turn(3, 5)
    page.locator("#slider").press("ArrowLeft")
    assert turn_on(page) == turn(2, 5), "the slider's own key moves it once"
    page.locator("#games").press("ArrowLeft")
    assert turn_on(page) == turn(2, 5), "the picker keeps its keys"
    page.locator("#play").press("Space")
    expect(page.locator("#turn-name")).to_have_text("Turn 5 of 5")
    expect(page.locator("#play")).to_have_text("Play")
    page.locator("#slider").press("Home")
    page.keyboard.press("Space")  # a slider has no use for it
    expect(page.locator("#turn-name")).to_have_text("Turn 5 of 5")


@in_browser
def test_a_long_game_shows_its_gap(show, tmp_path):
    page = show(written(tmp_path, *game_and_bot(tmp_path), "--seeds", 3456)[0])
    assert turn_on(page) == turn(3456, 3456)
    numbers = page.locator("#turns button").evaluate_all("all => all.map((b) => +b.dataset.number)")
    missing = sorted(set(range(3457)) - set(numbers))
    assert page.inner_text("#turns .gap") == f"{len(missing):,} turns not kept"
    page.click(f"#turns [data-number='{missing[0] - 1}']")
    assert turn_on(page) == turn(missing[0] - 1, 3456)
    page.keyboard.press("ArrowRight")
    assert turn_on(page) == turn(missing[-1] + 1, 3456)


@in_browser
@pytest.mark.parametrize(
    ("third", "verdict", "printed", "status"),
    [("-1", "lost", "-1", 1), ("'six'", "error", "six", 3), ("exit(4)", "crashed", "nothing", 1)],
)
def test_a_loss_opens_on_its_last_turn(show, tmp_path, third, verdict, printed, status):
    arguments = game_and_bot(tmp_path, f"2 * turn if turn < 3 else {third}")
    html, report = written(tmp_path, *arguments, "--seeds", "2,9", status=status)
    page = show(html)
    assert page.locator("#games option").all_text_contents() == [
        "seed 2: score -2.25",
        f"seed 9: {verdict}",
    ]
    assert page.inner_text("#message") == report["games"][1]["message"]
    name, shown, sent, answer, stderr = turn_on(page)
    assert (name, shown, sent, stderr) == ("Turn 3 of 3", "total 6", "3", "at 3")
    assert printed in answer
    assert page.inner_text("#shown h3") == "Shown after turn 2"
    assert page.inner_text("#last-stderr pre").endswith("at 3")
    assert page.is_visible("#traceback") == page.is_visible("#last-line") == (verdict == "error")
    if verdict == "error":
        assert "if int(answer) < 0:" in page.inner_text("#traceback")
        assert page.inner_text("#last-line pre") == "six"
        assert illegible(page) == []


@in_browser
def test_a_game_with_no_score_and_no_picture_still_has_its_turns(show, tmp_path):
    arguments = game_and_bot(tmp_path)
    (tmp_path / "doubling.py").write_text("def play(player, seed):\n    player.ask(str(seed))\n")
    page = show(written(tmp_path, *arguments, "--seeds", "3,4")[0])
    assert turn_on(page) == ["Turn 1 of 1", "3", "6", "at 3"]
    assert page.inner_text("#status") == "Won 2 of 2 played."
    assert "score" not in page.inner_text("main").lower() + page.inner_text("#picked")


@in_browser
def test_the_example_is_drawn_as_it_was_played(show, tmp_path):
    bot = FIREBREAK.with_name("good.py")
    html, report = written(tmp_path, bot, "-e", FIREBREAK, *PATIENT, "--seeds", "1-3")
    page = show(html)
    worst = max(report["games"], key=lambda game: game["score"])
    assert page.inner_text("#picked") == f"{worst['name']}: score {worst['score']}"
    assert page.inner_text("#shown pre").endswith(f"cost {worst['score']}")
    assert "(lower is better)" in page.inner_text("#status")
    name, shown, sent, printed = turn_on(page)
    assert name == f"Turn {worst['turns']} of {worst['turns']}"
    x, y = map(int, printed.split())
    assert (sent.split("\n")[1 + y][x] in "TH", shown.split("\n")[y][x]) == (True, ".")
    assert illegible(page) == []


@in_browser
def test_under_watch_a_save_keeps_the_turn_and_tells_the_change(browser, tmp_path):
    with (
        watching(*game_and_bot(tmp_path), "--seeds", 5) as (command, url),
        new_page(browser, url) as page,
    ):
        page.goto(url)
        page.wait_for_selector("#turns [aria-current]")
        page.locator("#slider").fill("2")
        game_and_bot(tmp_path, "turn")
        since = "1.875 better than before the last save (0.75)."
        expect(page.locator("#since")).to_have_text(since)
        assert turn_on(page) == ["Turn 2 of 5", "total 3", "2", "2", "at 2"]
    assert command.returncode == 0


@in_browser
def test_a_fault_of_the_page_is_not_taken_for_a_server_that_stopped(browser, tmp_path):
    with watching(*game_and_bot(tmp_path), "--seeds", 5) as (_, url), browser.new_page() as page:
        page.route("**/games/1.json", lambda route: route.fulfill(json={}))
        with page.expect_event("pageerror", timeout=1000 * PATIENCE) as fault:
            page.goto(url)
        assert fault.value.name == "TypeError"


def test_watch_exits_as_play_does_when_the_referee_failed(tmp_path):
    with watching(*game_and_bot(tmp_path, "'six'"), "--seeds", 5) as (command, url):
        assert listing(url)["games"][0]["verdict"] == "error"
    assert command.returncode == 3


def test_watch_cannot_insist_on_a_viewer_that_the_game_lacks(tmp_path):
    done = riflemen("watch", *game_and_bot(tmp_path), "--engine", "toolkit", status=2)
    assert "doubling has no viewer for CodinGame's player: leave out --engine" in done.stderr


@pytest.fixture(scope="module")
def game():
    return GameFile(FIREBREAK)


def test_a_viewer_that_cannot_be_built_is_left_out_with_the_reason(game, monkeypatch):
    monkeypatch.setattr(game, "open_viewer", Mock(side_effect=ToolError("no network")))
    notice = "The game's viewer is left out: no network"
    assert watch._chosen_viewer(game, None, ExitStack()) == (None, notice)
    with pytest.raises(ToolError):
        watch._chosen_viewer(game, "toolkit", ExitStack())


def ended(game, score, verdict=Verdict.ACCEPTED, seed=1):
    return Result(game.seed_case(seed), Transcript(), Ending(verdict, "", score))


@pytest.mark.parametrize(
    ("score", "earlier", "words", "since"),
    [
        (0, Earlier((), -0.5), "score 0", "0.5 worse than before the last save (-0.5)."),
        (-7, Earlier((), 0, False), "score -7", "7 better than the last time that it passed (0)."),
        (2.5, Earlier((), 2.5), "score 2.5", "The same score as before the last save."),
        (None, Earlier((), None), "accepted", ""),
    ],
)
def test_any_score_is_told_and_lower_is_better(game, score, earlier, words, since):
    report = Report(game, ended(game, score), earlier=earlier)
    assert (report.entry()["words"], report.in_full(bot_of(game))["since"]) == (words, since)


def test_of_a_long_run_it_keeps_the_highest_scores_when_lower_is_better(game):
    games = SavedGames(game, nothing_recorded)
    for seed in range(70):
        games.hear(None, ended(game, seed - 35, seed=seed))
    assert [seed for seed in range(70) if games.earlier(game.seed_case(seed))] == [*range(20, 70)]
    assert "keeps the 50 weakest wins, by score." in games.html(bot_of(game), [], [])
