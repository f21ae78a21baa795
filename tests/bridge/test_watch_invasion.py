"""CodinGame's viewer on the page of `riflemen watch`, on Invasion's games."""

import pytest

from boards import captions, pointed_words, surface
from chromium import show_turn
from support import needs_java
from watching import await_turn, differ, new_page, open_still, picture, watching

pytestmark = [needs_java, pytest.mark.needs("chromium")]


def test_the_arrows_step_the_viewer_unless_a_board_has_the_focus(browser):
    with (
        watching("greedy", "-e", "invasion", "--test", 3, "--time-scale", 12) as (_, url),
        new_page(browser, url) as page,
    ):
        open_still(page, url)
        assert captions(page)[1].startswith("Best known")
        opening, drawn = (picture(show_turn(page, turn)) for turn in (0, 1))
        assert differ(opening, drawn, (0, 0, 1920, 1080))
        assert page.locator("#turns button").first.text_content() == "The field"
        page.keyboard.press("ArrowLeft")
        await_turn(page, 0)
        surface(page).press("ArrowRight")
        assert " at (" in pointed_words(page)[0]
        await_turn(page, 0)
