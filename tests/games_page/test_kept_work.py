"""Edits, the zoom and the clipboard on a page that is opened from a file, in both browsers."""

import pytest
from marionette_driver.keys import Keys

from riflemen.invasion import judge, parse_field
from riflemen.kit.results import Case
from support import INVASION, eventually
from watching import page_of, played

pytestmark = pytest.mark.filterwarnings("ignore:.telnetlib. is deprecated")
FIELD = Case("wide", parse_field("30 30 2\nU" + "." * 29 + ("\n" + "." * 30) * 29))
OTHER = FIELD._replace(setup=FIELD.setup._replace(posts=3))
STATE = """[
  document.querySelector('#answer-line').value,
  document.querySelector('figcaption').textContent,
  document.querySelector('.surface svg').getAttribute('viewBox').split(' ').map(Math.round),
]"""


class Chromium:
    def __init__(self, browser):
        self.page = browser.new_page()
        self.go, self.click, self.run = self.page.goto, self.page.click, self.page.evaluate

    def press(self, *keys):
        self.page.keyboard.press("+".join(keys))


class Firefox:
    def __init__(self, driver):
        self.driver, self.go = driver, driver.navigate

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def press(self, *names):
        special = {"Control": Keys.CONTROL, "Shift": Keys.SHIFT, "Enter": Keys.ENTER}
        keys = [(special | {"ArrowDown": Keys.ARROW_DOWN}).get(name, name) for name in names]
        typing = self.driver.actions.sequence("key", "keyboard")
        for key in keys:
            typing.key_down(key)
        for key in reversed(keys):
            typing.key_up(key)
        typing.perform()


@pytest.fixture(
    params=[pytest.param(n, marks=pytest.mark.needs(n)) for n in ("chromium", "firefox-esr")]
)
def tab(request):
    if request.param == "chromium":
        chromium = Chromium(request.getfixturevalue("browser"))
        with chromium.page:
            yield chromium
    else:
        yield Firefox(request.getfixturevalue("firefox"))


def test_edits_and_zoom_outlive_a_reload_and_stay_with_their_game(tab, tmp_path):
    def load(*games, file="games.html", **bot):
        results = (played(INVASION, case, line) for case, line in games)
        (tmp_path / file).write_text(page_of(INVASION, *results, **bot), "utf-8")
        tab.go("about:blank")
        tab.go((tmp_path / file).as_uri() + "?game=1")
        assert eventually(lambda: tab.run("!!document.querySelector('.ruler span')"))
        return tab.run(STATE)

    def line():
        return tab.run(STATE)[0]

    own = FIELD, "R 1 0"
    untouched = load(own)
    tab.click("[title='Zoom in']")
    tab.click("[name=tool][value=P]")
    tab.click(".surface")
    for key in ("ArrowDown", "Enter"):
        tab.press(key)
    edited = tab.run(STATE)
    first, second = edited[0].rpartition(";")[0], edited[0]
    assert [order.kind for order in judge(FIELD.setup, second).orders] == [*"RPP"]
    assert edited[2][2] == untouched[2][2] / 2
    assert load(own) == edited

    tab.press("Control", "z")
    assert line() == load(own)[0] == first
    tab.press("Control", "Shift", "z")
    assert line() == second
    tab.click("#undo")
    tab.click("#redo")
    assert (line(), tab.run("document.querySelector('#redo').disabled")) == (second, True)

    assert load((OTHER, "R 1 0"), own) == untouched, "another field, of the same name and place"
    tab.click("#later")
    assert tab.run(STATE) == edited
    assert load(own, name="other.py") == load(own, file="other.html") == untouched
    assert load((FIELD, "R 2 0"))[0] == second, "the same bot, whose answer is random"

    assert load((FIELD, "R 3 0"), command="changed")[0] == "R 3 0"
    tab.click("#undo")
    assert load((FIELD, "R 3 0"), command="changed")[0] == second

    tab.click("#copy")
    status = "document.querySelector('#edit-status').textContent"
    assert eventually(lambda: tab.run(status) == "Copied.")
    tab.run("document.body.appendChild(document.createElement('textarea')).focus()")
    tab.press("Control", "v")
    assert eventually(lambda: tab.run("document.querySelector('textarea').value") == second)


def test_two_tabs_share_their_edits_and_a_full_store_is_told_of(browser, tmp_path):
    path = tmp_path / "games.html"
    path.write_text(page_of(INVASION, played(INVASION, FIELD, "R 1 0")), "utf-8")
    with browser.new_context() as context:
        one, two = context.new_page(), context.new_page()
        for page in (one, two):
            page.goto(path.as_uri())
            page.click("[name=tool][value=P]")
        one.click(".surface")
        two.wait_for_selector("#undo:enabled")
        assert two.input_value("#answer-line") == one.input_value("#answer-line") != "R 1 0"
        two.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
        two.click("#undo")
        assert "will not keep your edits: copy the line" in two.inner_text("#edit-status")
        assert two.input_value("#answer-line") == "R 1 0"
