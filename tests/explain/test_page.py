"""The page in Chromium. Every test also fails on a console error, or on a request."""

import json

import pytest
from playwright.sync_api import expect

from chromium import watch_for_trouble
from support import bare_trace, riflemen, riflemen_json

pytestmark = pytest.mark.needs("chromium")
DESK, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def default_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("explain") / "explain.html"
    riflemen("explain", "-o", path, status=0)
    return path


@pytest.fixture
def visit(browser, default_page, tmp_path):
    opened = []

    def load(*arguments, at="", **options):
        path = tmp_path / "other.html" if arguments else default_page
        if arguments:
            riflemen("explain", *arguments, "-o", path, status=0)
        page = browser.new_page(**{"viewport": DESK, **options})
        opened.append((page, watch_for_trouble(page, path.as_uri())))
        page.goto(path.as_uri() + at)
        return page

    yield load
    for page, trouble in opened:
        page.close()
        assert trouble == []


def step(page):
    return int(page.inner_text("#position").split()[1])


def marked(page, selector, attribute):
    script = f"all => all.map(element => element.dataset.{attribute}).sort().join(' ')"
    return page.locator(selector).evaluate_all(script)


def test_the_default_page_is_small(default_page):
    assert default_page.stat().st_size < 300_000


def test_keys_and_buttons_step(visit):
    page = visit()
    for key, reached in (
        ("ArrowUp", 1),
        ("ArrowDown", 2),
        ("End", 65),
        ("ArrowUp", 64),
        ("Home", 1),
    ):
        page.keyboard.press(key)
        assert step(page) == reached
    for button, reached in (
        ("#last", 65),
        ("#next", 65),
        ("#back", 64),
        ("#first", 1),
        ("#next", 2),
    ):
        page.click(button)
        assert step(page) == reached
    page.keyboard.press("Space")
    assert (step(page), page.is_visible("#matrix")) == (2, True), (
        "not a press of the focused button"
    )


def test_both_views_show_the_live_options(visit):
    page = visit(at="#step=4")
    assert marked(page, '#compact .live[data-cell^="AH"]', "cell") == "AH e4 AH g2"
    live = marked(page, "#compact .live", "cell")
    page.keyboard.press("Space")
    assert (page.is_visible("#compact"), page.is_visible("#matrix")) == (False, True)
    assert page.locator("#matrix td").count() == 64 * 46
    assert marked(page, "#matrix td .live", "cell") == live
    page.click("#view")
    assert page.is_visible("#compact")


def test_the_list_the_tree_and_the_address_lead_to_a_step(visit):
    page = visit()
    page.locator("#snapshots button").nth(64).click()
    assert marked(page, ".square.placed", "square") == "a1 b5 c8 d6 e3 f7 g2 h4"
    page.click('#tree [data-step="9"] rect')
    assert marked(page, "#tree .path", "step") == "1 2 3 7 8 9"
    page.keyboard.press("Space")
    assert page.url.endswith("#step=9&view=matrix")
    page.reload()
    assert (step(page), page.is_visible("#matrix")) == (9, True)
    page.evaluate("location.hash = 'step=nonsense'")
    expect(page.locator("#position")).to_have_text("Step 1 of 65")
    page.click("#to-legend")
    expect(page.get_by_role("link", name="Dancing Links", exact=True)).to_be_in_viewport()


@pytest.mark.parametrize("view", ["compact", "matrix"])
def test_hovering_lights_lines_and_items(visit, view):
    page = visit(at=f"#view={view}")
    page.hover(f'#{view} [data-item="AC"]')
    assert marked(page, ".square.lit", "square") == "a3 b2 c1"
    page.hover('[data-square="a1"]')
    assert marked(page, f"#{view} .head.lit", "item") == "AA BH CA R1"
    page.hover("h1")
    assert page.locator(".lit").count() == 0


@pytest.mark.parametrize("view", ["compact", "matrix"])
def test_a_cells_links_dance_as_one_steps(visit, view):
    page = visit(at=f"#step=3&view={view}")
    page.hover(f'#{view} [data-cell="CG g5"]')
    page.hover("h1")
    for presses, state, skip in (
        (0, "Linked", "g5"),
        (1, "Just unlinked", "g6"),
        (3, "Just re", "g5"),
    ):
        for _ in range(presses):
            page.keyboard.press("ArrowDown")
        told = page.inner_text("#links")
        assert all(words in told for words in (state, "g5.up → g4", f"g4.down → {skip}")), told
    assert page.locator("#arrows g").count() == 4
    page.keyboard.press("Escape")
    assert page.locator("#arrows g").count() == 0


def test_captions_and_marks_come_from_the_data(visit):
    page = visit(at="#step=4")
    assert "Next is CF (file f), with 1 live option: f4" in page.inner_text("#caption")
    page.locator("#snapshots button").nth(5).click()
    assert "R6 (rank 6) is starved" in page.inner_text("#caption")
    assert "goes back to step 3 (a1 b3), to try c6" in page.inner_text("#caption")
    sign = "element => getComputedStyle(element, '::before').content"
    signs = [page.locator(f'#compact [data-item="{i}"]').evaluate(sign) for i in ("R6", "R1", "R2")]
    assert signs == ['"✕"', '"✓"', "none"], "shapes, not colours alone"
    captions = set()
    page.keyboard.press("Home")
    for _ in range(65):
        captions.add(page.inner_text("#caption"))
        page.keyboard.press("ArrowDown")
    assert len(captions) == 65
    assert not any("undefined" in caption or "NaN" in caption for caption in captions)


def test_play_pause_and_speed(visit):
    page = visit()
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.click("#play")
    page.clock.run_for(3000)
    assert step(page) == 5
    page.keyboard.press("p")
    page.clock.run_for(3000)
    assert (step(page), page.url.endswith("#step=5")) == (5, True)
    page.select_option("#speed", label="very fast")
    page.click("#play")
    page.clock.run_for(3000)
    assert (step(page), page.inner_text("#play")) == (65, "Play")


def test_the_keyboard_alone_reaches_squares_items_and_links(visit):
    page = visit()
    for _ in range(10):
        page.keyboard.press("Tab")
    for key in ("Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert marked(page, "#compact .head.lit", "item") == "AC BH CB R2"
    page.keyboard.press("Tab")
    assert marked(page, ".square.lit", "square") == "a1 a2 a3 a4 a5 a6 a7 a8"
    page.keyboard.press("ArrowRight")
    assert "a1.up → CA" in page.inner_text("#links")
    page.keyboard.press("Space")
    assert marked(page, "#matrix :focus", "cell") == "CA a1"


@pytest.mark.parametrize("view", ["compact", "matrix"])
def test_a_phone_in_the_dark(visit, view):
    page = visit(at=f"#view={view}", viewport=PHONE, has_touch=True, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(14, 16, 36)"
    page.tap(f'#{view} [data-cell="CB b2"]')
    expect(page.locator("#links")).to_be_in_viewport()
    page.tap("#let-go")
    assert "Point at a cell" in page.inner_text("#links")


def test_best_ends_on_the_best_total(visit):
    page = visit("--best", at="#step=99999")
    assert "The best of 92 formations" in page.inner_text("#caption")
    assert page.inner_text("#score") == "92 formations, best so far 45.139323"
    assert not page.is_visible("#cut")


def test_a_cut_trace_says_so(visit):
    assert "cut after 5000 snapshots" in visit("--size", "13", "--best").inner_text("#cut")


def test_markup_in_a_loaded_trace_stays_text(visit, tmp_path):
    option, item = "</script><img/src=x/onerror=alert(1)>", "<b>$data</b>"
    text = json.dumps(bare_trace(riflemen_json("explain")))
    (tmp_path / "t.json").write_text(text.replace("b3", option).replace("CC", item))
    page = visit("--from", tmp_path / "t.json", at="#step=3")
    assert f"Placed {option}" in page.inner_text("#caption")
    assert f"Next is {item}" in page.inner_text("#caption")
    assert page.locator("img, main b, #caption b").count() == 0
