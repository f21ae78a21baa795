"""Replays in CodinGame's own viewer, and the server that hosts them."""

import io
import re
import signal
from contextlib import contextmanager
from functools import cache
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from PIL import Image, ImageChops

import make_demo
from chromium import open_replay, show_turn, wait_for_drawing, watch_for_trouble
from support import Family, case, eventually, needs_java, python_bot, riflemen

pytestmark = needs_java
HOSTILE = r"<b>{{1+1}}$1\¤RED¤<img src=x onerror=alert(1)>"
# The bot's answer depends on the order of the opening's squares alone, so one server has all.
GAMES = {
    "accepted": ("A3 B5 E1 F7 H6", "print('C8\\nD4\\nG2')", "is the best possible"),
    "suboptimal": ("B5 A3 E1 F7 H6", "print('C2\\nD8\\nG4')", "but the best is"),
    "illegal": ("E1 A3 B5 F7 H6", "print('C8\\nG4')", "G4 and C8 share a diagonal"),
    "malformed": ("F7 A3 B5 E1 H6", "print('oops')", '"oops"'),
    "timeout": ("H6 A3 B5 E1 F7", "print('C8', flush=True); time.sleep(9)", "got 1"),
    "crashed": ("A3 E1 B5 F7 H6", "sys.exit('broken')", "exit code 1"),
    "hostile": ("F7 B5 A3 E1 H6", f"print({HOSTILE!r}, file=sys.stderr); print({HOSTILE!r})", "?"),
}
# Places in the viewer's 1920 x 1080 picture.
BASIN, VERDICT = (150, 56, 1078, 984), (1160, 712, 1860, 1022)
AN_EARLY_ONE, FREE = (150, 636, 266, 752), (846, 752, 962, 868)


@contextmanager
def watching(*arguments):
    family = Family()
    with family.start("watch", *arguments, "--no-browser") as command:
        try:
            yield command, command.stdout.readline().strip()
        finally:
            command.send_signal(signal.SIGINT)
            assert "Traceback" not in command.communicate(timeout=15)[1]
    assert eventually(lambda: not family.alive())


@pytest.fixture(scope="module")
def served(tmp_path_factory, java_build):
    script = {opening: code for opening, code, _ in GAMES.values()}
    body = f"exec({script!r}[' '.join(input() for _ in range(int(input())))])"
    bot = python_bot(tmp_path_factory.mktemp("watch"), body)
    with watching(bot, *(word for key in script for word in ("--opening", key))) as running:
        yield running


@contextmanager
def viewing(browser, url, name):
    """The page is closed at once, because it draws without pause, and in software."""
    with browser.new_page(viewport={"width": 512, "height": 800}, reduced_motion="reduce") as page:
        trouble = watch_for_trouble(page, url)
        open_replay(page, f"{url}?game={list(GAMES).index(name) + 1}")
        yield page
    assert trouble == []


def picture(canvas):
    return Image.open(io.BytesIO(canvas.screenshot())).convert("RGB").resize((1920, 1080))


@pytest.fixture(scope="module")
def ending(browser, served):
    @cache
    def load(name):
        with viewing(browser, served[1], name) as page:
            return picture(show_turn(page, -1)), page.inner_text("#turns")

    return load


def differ(a, b, box):
    return max(high for _, high in ImageChops.difference(a, b).crop(box).getextrema()) > 40


def share_of(image, box, is_wanted):
    counts = image.crop(box).getcolors(1 << 24)
    return sum(n for n, colour in counts if is_wanted(*colour)) / sum(n for n, _ in counts)


@pytest.mark.needs("chromium")
@pytest.mark.parametrize("name", GAMES)
def test_the_replay_draws_the_board_and_the_ending(ending, name):
    last, turns = ending(name)
    assert GAMES[name][2] in turns
    assert (
        share_of(last, AN_EARLY_ONE, lambda r, g, b: r > 200 and 130 < g < 200 and b < 110) > 0.02
    )
    pink = share_of(last, VERDICT, lambda r, g, b: r > 180 and g < 130)
    blue = share_of(last, VERDICT, lambda r, g, b: r < 120 and g > 140)
    assert (blue > 0.01, pink > 0.01) == (name == "accepted", name != "accepted")
    red = share_of(last, (380, 56, 1078, 640), lambda r, g, b: r > 230 and g < 110 and b > 90)
    assert (red > 0.005) == (name == "illegal"), "the clash is ringed and joined"


@pytest.mark.needs("chromium")
def test_a_free_square_is_bright_and_has_a_tooltip(browser, served):
    with viewing(browser, served[1], "accepted") as page:
        canvas = show_turn(page, 0)
        before = picture(canvas)
        for x in (224, 226):  # the first move only enters the square
            canvas.hover(position={"x": x, "y": 202})
        wait_for_drawing(canvas)
        assert share_of(before, FREE, lambda r, g, b: g > 140 and b < 140) > 0.4
        assert differ(before, picture(canvas), BASIN)


@pytest.mark.needs("chromium")
def test_a_bots_markup_changes_nothing_but_the_quoted_text(ending):
    (plain, _), (hostile, turns) = ending("malformed"), ending("hostile")
    assert turns.count(HOSTILE) == 2, "its stdout and its stderr, as text"
    assert '"<b>??1+1???1??RED?<img s..."' in turns
    assert not differ(plain, hostile, BASIN)
    assert differ(plain, hostile, VERDICT)


def get(url, path, host=None):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=10)
    connection.request("GET", path, headers={"Host": host} if host else {})
    with connection.getresponse() as response:
        return response.status


def test_it_serves_only_the_replay_and_only_on_loopback(served):
    command, url = served
    listening = [c for c in psutil.Process(command.pid).net_connections() if c.status == "LISTEN"]
    assert [c.laddr.ip for c in listening] == ["127.0.0.1"]
    assert get(url, "/") == 200
    assert {get(url, p) for p in ("/pom.xml", "/../pom.xml", "/test.html", "/core/")} == {404}
    assert get(url, "/games.json", host="elsewhere.invalid") == 403


def test_two_run_at_once_but_not_on_one_port(served):
    with watching("reference", "--opening", "A5") as (command, url):
        assert (get(url, "/"), get(served[1], "/")) == (200, 200)
    assert command.returncode == 0
    taken = urlsplit(served[1]).port
    assert "cannot listen" in riflemen("watch", "reference", "--port", taken, status=2).stderr


def test_the_intro_replay_is_what_the_game_draws_today(toolkit):
    assert make_demo.demo(toolkit) == make_demo.DEMO.read_text("utf-8"), "run `make demo`"


def test_no_text_is_smaller_than_moderators_allow(toolkit):
    views = toolkit.play_upload(case("A3 B5 E1 F7 H6"), ["C2", "D8", "G4"]).replay["views"]
    assert min(map(int, re.findall(r" s (\d+)", "".join(views)))) >= 36
