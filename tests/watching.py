"""What the tests of the games page share."""

import io
import json
import os
import signal
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from PIL import Image, ImageChops
from playwright.sync_api import expect

from chromium import open_replay, wait_for_drawing, watch_for_trouble
from riflemen.judge.bot import Bot
from riflemen.pages.games.saved import SavedGames
from support import Family, eventually, result_of

NO_JAVA = {"PATH": os.devnull, "JAVA_HOME": ""}
HOSTILE = r"</script><b>{{1+1}}$1\¤RED¤<img src=x onerror=alert(1)>"
PATIENCE = 90
VIEWPORT = {"width": 500, "height": 1500}
expect.set_options(timeout=1000 * PATIENCE)


def played(edition, case, *lines, **more):
    """The result of a bot that printed these lines."""
    return result_of(edition, case, lines, **more)


def nothing_recorded(case):
    return None


def bot_of(game, name="bot.py", command="one"):
    return Bot(name, [command], game.limits)


def page_of(edition, *results, **bot):
    games = SavedGames(edition, nothing_recorded)
    for result in results:
        games.hear(None, result)
    return games.html(bot_of(edition, **bot), [], [])


@contextmanager
def watching(*arguments, env=()):
    """The command and its URL. Afterwards, `said` is its stderr."""
    family = Family()
    family.env.update(env)
    with family.start("watch", *arguments, "--no-browser") as command:
        try:
            yield command, command.stdout.readline().strip()
        finally:
            command.send_signal(signal.SIGINT)
            command.said = command.communicate(timeout=PATIENCE)[1]
            assert "Traceback" not in command.said
    assert family.has_ended()


@contextmanager
def new_page(browser, url):
    """Narrow, as the player draws in software. Tall, as a click just after a scroll can miss."""
    with browser.new_page(viewport=VIEWPORT, reduced_motion="reduce") as page:
        page.set_default_timeout(1000 * PATIENCE)
        trouble = watch_for_trouble(page, url)
        yield page
    assert trouble == [], trouble


def get(url, path, host=None):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
    connection.request("GET", path, headers={"Host": host} if host else {})
    with connection.getresponse() as response:
        response.body = response.read()
        return response


def listing(url, is_wanted=lambda _: True):
    def look():
        found = json.loads(get(url, "/games.json").body)
        return is_wanted(found) and found

    found = eventually(look)
    assert found
    return found


def open_still(page, url):
    """Or the player would go on drawing an unchanged picture, in software, for 20 s."""
    open_replay(page, url)
    off = ("asyncRendering", "showConsole", "showRankings", "showSmallRankings", "showReplayPrompt")
    page.evaluate("(options) => player.setOptions(options)", dict.fromkeys(off, False))


# In the player's frame, the avatar is the only picture with such an address.
HOLD_AVATAR = """{
  const { set } = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src');
  Object.defineProperty(HTMLImageElement.prototype, 'src', { set(url) {
    if (!url.startsWith('data:image/png')) return set.call(this, url);
    Object.defineProperty(this, 'complete', { value: false, configurable: true });
    window.loadAvatar = () => new Promise((done) => {
      this.addEventListener('load', done);
      delete this.complete;
      set.call(this, url);
    }).then(() => {});
  } });
}"""


def choose_while_loading(page, url, turn):
    """The first game's canvas, after a click and a key that came before its code and avatar."""
    held = []
    page.add_init_script(HOLD_AVATAR)
    page.route("**/core/Drawer.js", lambda route: held.append(route), times=1)
    page.goto(f"{url}?game=1", wait_until="commit")
    page.locator("#turns button").nth(turn - 1).click()
    page.locator("body").press("ArrowRight")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    await_turn(page, turn)
    page.frames[1].wait_for_function("window.loadAvatar")
    page.frames[1].evaluate("loadAvatar()")
    canvas = page.frame_locator("#player iframe").locator("canvas:visible").first
    wait_for_drawing(canvas)
    return canvas


def printed(page):
    return page.locator("#stdout .lines > *").evaluate_all(
        "all => all.map(r => r.textContent + (r.dataset.remark ? `(${r.dataset.remark})` : ''))"
    )


def await_turn(page, turn):
    """The list, and the player's own counter."""
    expect(page.locator("#turns [aria-current=true]")).to_have_attribute("data-number", str(turn))
    counter = page.frame_locator("#player iframe").locator(".frame-position")
    expect(counter).to_contain_text(f"{turn}/")


def picture(canvas):
    return Image.open(io.BytesIO(canvas.screenshot())).convert("RGB").resize((1920, 1080))


def differ(a, b, box):
    return max(high for _, high in ImageChops.difference(a, b).crop(box).getextrema()) > 40
