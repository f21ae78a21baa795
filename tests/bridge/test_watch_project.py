"""A toolkit project's own viewer on the page of `riflemen watch`, and its page with no viewer."""

import json
import math
import shutil

import pytest
from playwright.sync_api import expect

from chromium import show_turn
from support import ROOT, needs_java, riflemen
from watching import new_page, open_still, picture, watching

pytestmark = [needs_java, pytest.mark.needs("chromium")]
GAME, BOT = ROOT / "tests/projects/countdown", ROOT / "tests/projects/countdown.py"
HOW = ("--test", "1-2", "--time-scale", 20, "--set", "STEP=2")
# A published game's intro asks the site for its avatars. Here that would be a console error.
FETCHING_INTRO = "export const demo = {views: [], agents: [{index: 0, avatar: '/avatar.png'}]};"
AVATAR = "graphics.createSprite().setImage(manager.getPlayer().getAvatarToken());"


def bar_length(canvas):
    """Of the yellow bar, which is 1,600 long at the start."""
    row = picture(canvas).crop((0, 660, 1920, 661)).getcolors(1920)
    return sum(count for count, (red, _, blue) in row if red > 200 and blue < 100)


def turn_on(page):
    """What was left before the step that is shown, and the step."""
    sent, printed = page.locator("#sent pre, #printed .line").all_inner_texts()
    return int(sent.split()[0]), int(printed)


@pytest.mark.parametrize("toolkit", ["3.15.2", "3.4.5"])  # the old one has no player to host
def test_each_games_picture_agrees_with_its_turns(browser, tmp_path, toolkit):
    game = shutil.copytree(GAME, tmp_path / "countdown")
    (game / "pom.xml").write_text((GAME / "pom.xml").read_text().replace("3.15.2", toolkit))
    (game / "src/main/resources/view/demo.js").write_text(FETCHING_INTRO)
    referee = game / "src/main/java/com/codingame/game/Referee.java"
    referee.write_text(referee.read_text().replace("bar = graphics", f"{AVATAR} bar = graphics"))
    with watching(BOT, "-e", game, *HOW) as (_, url), new_page(browser, url) as page:
        open_still(page, url)
        for number in (1, 2):
            case = json.loads((GAME / f"config/test{number}.json").read_text())
            start = int(case["testIn"].split()[0])
            page.select_option("#games", str(number))
            expect(page.locator("#turns button")).to_have_count(1 + math.ceil(start / 2))
            canvas = show_turn(page, 2)
            assert turn_on(page) == (start - 2, 2)
            assert page.inner_text("#shown pre") == f"{start - 4} left."
            assert bar_length(canvas) == pytest.approx(1600 * (start - 4) / start, abs=12)
            assert picture(canvas).getpixel((32, 32)) == (0x6C, 0xC7, 0xFF), "the bot's avatar"


def test_the_page_of_play_has_the_turns_and_their_summaries(browser, tmp_path):
    path = tmp_path / "games.html"
    riflemen("play", BOT, "-e", GAME, *HOW, "-o", path, status=0)
    with new_page(browser, "file:") as page:
        page.goto(path.as_uri())
        page.click("#turns [data-number='1']")
        start, step = turn_on(page)
        assert page.inner_text("#shown pre") == f"{start - step} left."
