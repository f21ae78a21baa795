"""The page of `riflemen watch`, on Invasion's games. One command serves each bot that is saved."""

import pytest
from playwright.sync_api import expect

from chromium import show_turn
from support import ROOT, needs_java, riflemen, riflemen_json
from watching import (
    HOSTILE,
    await_turn,
    choose_while_loading,
    differ,
    listing,
    new_page,
    open_still,
    picture,
    printed,
    watching,
)

pytestmark = [needs_java, pytest.mark.needs("chromium")]
BOTS = ROOT / "editions/invasion/bots"
CASES = ("-e", "invasion", "--test", 3, "--test", 4, "--time-scale", 12)
WHOLE = (0, 0, 1920, 1080)


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    path = tmp_path_factory.mktemp("invasion") / "a & b.py"
    path.write_text("print()")
    return path


@pytest.fixture(scope="module")
def url(bot):
    with watching(bot, *CASES) as (_, url):
        yield url


@pytest.fixture(scope="module")
def page(browser, url):
    with new_page(browser, url) as page:
        open_still(page, url)
        yield page


@pytest.fixture
def save(bot, url, page):
    def save(source, verdict):
        old = max(game.get("version", 0) for game in listing(url)["games"])
        bot.write_text(source)
        listing(url, lambda found: all(game.get("version", 0) > old for game in found["games"]))
        expect(page.locator("main:not(.outdated) #verdict h2")).to_contain_text(verdict)
        expect(page.locator("#status")).to_contain_text("of 2 played")
        page.wait_for_selector("#turns [aria-current]")

    return save


def test_a_loss_shows_the_bot_the_kinds_all_output_and_the_hint_of_play(page, bot, save):
    both = f"print({HOSTILE!r}); print({HOSTILE!r}, file=sys.stderr)"
    save(f"import sys; {both}; print('R 0 0'); print('bye', end='')", "malformed")
    assert page.title() == "a & b.py · Eight Riflemen: Invasion"
    assert page.inner_text("h1") == "a & b.py Eight Riflemen: Invasion"
    assert page.locator("#games option").all_text_contents() == [
        "test3 A small outpost (test): malformed",
        "test4 A small outpost (validator): malformed",
    ]
    assert printed(page) == [HOSTILE, "The referee never read:", "R 0 0", "bye(no line end)"]
    assert page.inner_text("#stderr pre").strip() == HOSTILE
    assert page.locator("main :is(b, img)").count() == 0
    hints = riflemen_json("play", bot, *CASES, status=1)["hints"]
    assert hints
    expect(page.locator("#hints li")).to_have_text(hints)


def test_an_illegal_answer_is_pictured_as_by_play(page, bot, save):
    save((BOTS / "illegal/ignores_diagonals.py").read_text(), "illegal")
    shown = page.inner_text("#picture pre").splitlines()
    assert "X at fault" in shown[-1]
    played = riflemen("play", bot, *CASES, status=1).stdout
    assert "\n".join(line and f"    {line}" for line in shown) in played


def test_the_keys_step_and_a_turn_chosen_while_loading_is_drawn(browser, page, url, save):
    save((BOTS / "greedy.py").read_text(), "score")
    opening, drawn = (picture(show_turn(page, turn)) for turn in (0, 1))
    assert differ(opening, drawn, WHOLE)
    page.focus("#games")
    for key, turn in [("Left", 0), ("Right", 1)]:
        page.keyboard.press(f"Arrow{key}")
        await_turn(page, turn)
    with new_page(browser, url) as other:
        assert not differ(drawn, picture(choose_while_loading(other, url, 1)), WHOLE)
