"""CodinGame's viewer on the page of `riflemen watch`, on classic games, and its server."""

import re
from functools import cache

import psutil
import pytest
from playwright.sync_api import expect

from chromium import show_turn, wait_for_drawing
from support import case, eventually, needs_java, python_bot
from watching import (
    HOSTILE,
    VIEWPORT,
    await_turn,
    choose_while_loading,
    differ,
    get,
    new_page,
    open_still,
    picture,
    printed,
    watching,
)

pytestmark = needs_java
in_browser = pytest.mark.needs("chromium")
# The bot's answer depends on the order of the opening's squares alone, so one server has all.
GAMES = {
    "accepted": ("A3 B5 E1 F7 H6", "print('C8\\nD4\\nG2')", "is the best possible"),
    "suboptimal": ("B5 A3 E1 F7 H6", "print('C2\\nD8\\nG4')", "but the best is"),
    "illegal": ("E1 A3 B5 F7 H6", "print('C8\\nG4')", "G4 and C8 share a diagonal"),
    "malformed": ("F7 A3 B5 E1 H6", "print('oops')", '"oops"'),
    "timeout": ("H6 A3 B5 E1 F7", "print('C8', flush=True); time.sleep(9)", "got 1"),
    "crashed": ("A3 E1 B5 F7 H6", "1 / 0", "exit code 1"),
    "hostile": ("F7 B5 A3 E1 H6", f"print({HOSTILE!r}, file=sys.stderr); print({HOSTILE!r})", "?"),
    "unended": ("H6 B5 E1 A3 F7", r"print('C8\nD4', end='')", "no line end"),
    "long": ("", "print(*'A3 B5 C8 D4 E1 F7 G2 H6'.split(), sep='\\n')", "Total"),
}
# Places in the viewer's 1920 x 1080 picture.
BASIN, VERDICT = (150, 56, 1078, 984), (1160, 712, 1860, 1022)
AN_EARLY_ONE, FREE = (150, 636, 266, 752), (846, 752, 962, 868)


@pytest.fixture(scope="module")
def served(tmp_path_factory, java_build):
    script = {opening: code for opening, code, _ in GAMES.values()}
    body = f"exec({script!r}[' '.join(input() for _ in range(int(input())))])"
    bot = python_bot(tmp_path_factory.mktemp("watch"), body)
    with watching(bot, *(word for key in script for word in ("--opening", key))) as running:
        yield running


@pytest.fixture(scope="module")
def page(browser, served):
    with new_page(browser, served[1]) as page:
        open_still(page, served[1])
        yield page


def pick(page, name):
    page.select_option("#games", index=list(GAMES).index(name))
    await_game(page, name)


def await_game(page, name):
    squares = GAMES[name][0].split()
    expect(page.locator("#stdin pre")).to_have_text(" ".join([str(len(squares)), *squares]))
    page.wait_for_selector("#turns [aria-current]")


@pytest.fixture(scope="module")
def ending(page):
    @cache
    def load(name):
        pick(page, name)
        return picture(show_turn(page, -1)), page.inner_text("main")

    return load


def share_of(image, box, is_wanted):
    counts = image.crop(box).getcolors(1 << 24)
    return sum(n for n, colour in counts if is_wanted(*colour)) / sum(n for n, _ in counts)


@in_browser
@pytest.mark.parametrize("name", list(GAMES)[:7])
def test_the_replay_draws_the_board_and_the_ending(ending, name):
    last, words = ending(name)
    assert GAMES[name][2] in words
    assert (
        share_of(last, AN_EARLY_ONE, lambda r, g, b: r > 200 and 130 < g < 200 and b < 110) > 0.02
    )
    pink = share_of(last, VERDICT, lambda r, g, b: r > 180 and g < 130)
    blue = share_of(last, VERDICT, lambda r, g, b: r < 120 and g > 140)
    assert (blue > 0.01, pink > 0.01) == (name == "accepted", name != "accepted")
    red = share_of(last, (380, 56, 1078, 640), lambda r, g, b: r > 230 and g < 110 and b > 90)
    assert (red > 0.005) == (name == "illegal"), "the clash is ringed and joined"


@in_browser
def test_a_free_square_is_bright_and_has_a_tooltip(page):
    pick(page, "accepted")
    canvas = show_turn(page, 0)
    before = picture(canvas)
    for x in (224, 226):  # the first move only enters the square
        canvas.hover(position={"x": x, "y": 202})
    wait_for_drawing(canvas)
    assert share_of(before, FREE, lambda r, g, b: g > 140 and b < 140) > 0.4
    assert differ(before, picture(canvas), BASIN)
    canvas.hover(position={"x": 470, "y": 5})


@in_browser
def test_a_bots_markup_changes_nothing_but_the_quoted_text(ending):
    (plain, _), (hostile, words) = ending("malformed"), ending("hostile")
    assert words.count(HOSTILE) == 3, "its stdout, its stderr and the verdict's copy, as text"
    assert '"</script><b>??1+1???1??R..."' in words
    assert not differ(plain, hostile, BASIN)
    assert differ(plain, hostile, VERDICT)


@in_browser
@pytest.mark.parametrize("name", ["accepted", "suboptimal", "illegal"])
def test_the_turns_name_every_rifleman_and_then_the_verdict(page, name):
    pick(page, name)
    drops = [f"A rifleman drops onto {line}." for line in printed(page)]
    drops[-1] += "\n" + page.inner_text("#message")
    assert page.locator("#turns button").all_text_contents() == ["The opening", *drops]


@in_browser
def test_the_picker_keeps_its_keys_and_elsewhere_the_arrows_step(page):
    pick(page, "hostile")
    page.focus("#games")
    for key, name in (("ArrowDown", "unended"), ("ArrowRight", "long")):
        page.keyboard.press(key)
        await_game(page, name)
    show_turn(page, 0)
    for key, turn in [("Left", 0), ("Right", 1), ("Down", 2), ("Left", 1)]:
        page.keyboard.press(f"Arrow{key}")
        await_turn(page, turn)
    assert page.inner_text("#stdout .current") == "A3"
    assert page.input_value("#games") == "9"


@in_browser
def test_the_list_follows_the_player_and_a_click_stops_it(page):
    pick(page, "long")
    show_turn(page, 0)
    page.set_viewport_size(VIEWPORT | {"height": 500})
    page.evaluate("player.setSpeed(10)")
    page.click("h1")
    page.keyboard.press("Space")
    await_turn(page, 8)
    whole, last = (page.locator(s).last.bounding_box() for s in ("#turns", "#turns button"))
    assert whole["height"] < 8 * last["height"], "the list is too long for its box"
    assert last["y"] + last["height"] <= whole["y"] + whole["height"] + 1
    page.set_viewport_size(VIEWPORT)
    page.evaluate("player.setSpeed(0.001); player.play()")  # it stays on turn 1
    await_turn(page, 1)
    show_turn(page, 3)
    await_turn(page, 3)
    page.evaluate("player.setSpeed(1)")


@in_browser
def test_a_turn_chosen_while_the_player_loads_is_the_one_drawn(browser, served, ending):
    drawn = ending("accepted")[0]
    with new_page(browser, served[1]) as page:
        assert not differ(drawn, picture(choose_while_loading(page, served[1], 3)), VERDICT)


# The player hands over a game's frames some time after it has begun to say which one to draw.
HOLD_NEXT_GAME = """async () => {
  const { prototype } = (await import('/riflemen-drawer.js')).Drawer;
  const { initFrames, update } = prototype;
  const chosen = new Promise((done) => {
    prototype.update = function (...moment) { done(); update.apply(this, moment); };
  });
  prototype.initFrames = async function (...game) {
    await chosen;
    Object.assign(prototype, { initFrames, update });
    window.isHandedOver = true;
    this.initFrames(...game);
  };
}"""


@in_browser
def test_a_loss_opens_on_its_end_though_its_frames_come_late(page, ending):
    drawn = ending("illegal")[0]
    pick(page, "malformed")  # which has fewer frames
    canvas = show_turn(page, -1)
    page.frames[1].evaluate(HOLD_NEXT_GAME)
    pick(page, "illegal")
    page.frames[1].wait_for_function("window.isHandedOver")
    assert eventually(lambda: not differ(drawn, picture(canvas), VERDICT))


def test_it_serves_only_the_replay_and_only_on_loopback(served):
    command, url = served
    listening = [c for c in psutil.Process(command.pid).net_connections() if c.status == "LISTEN"]
    assert {c.laddr.ip for c in listening} == {"127.0.0.1"}
    absent = ("/pom.xml", "/../pom.xml", "/test.html", "/core/", "/games/0.json", "/games/99.json")
    assert {get(url, path).status for path in absent} == {404}
    for path in ("/", "/games.json", "/games/1.json", "/news/1.json"):
        assert get(url, path).status == 200
        assert get(url, path).getheader("Access-Control-Allow-Origin") is None
        assert get(url, path, host="elsewhere.invalid").status == 403


def test_no_text_is_smaller_than_moderators_allow(toolkit):
    views = toolkit.play_upload(case("A3 B5 E1 F7 H6"), ["C2", "D8", "G4"]).replay["views"]
    assert min(map(int, re.findall(r" s (\d+)", "".join(views)))) >= 36
