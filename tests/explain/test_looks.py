"""The page can be read: its legend, its contrast, and on a phone."""

import pytest
from playwright.sync_api import expect

from legibility import contrast

pytestmark = pytest.mark.needs("chromium")
PHONE = {"width": 320, "height": 640, "has_touch": True, "is_mobile": True}


def test_the_legend_has_every_mark_and_says_what_a_total_is(visit):
    page = visit("A5", "E2", "--best")
    unexplained = page.evaluate("""() => {
        const looks = (where) => [...document.querySelector(where)
            .querySelectorAll('.head, .spot, .square, .cell:not(.label *)')]
            .flatMap(({ classList: [kind, ...marks] }) => marks.map((mark) => `${kind}.${mark}`));
        const seen = new Set();
        document.body.style.display = 'none';  // laying it out would take most of the time
        for (let n = 0; n < 42; n++) {
            looks('main').forEach((look) => seen.add(look));
            if (n % 7 === 6) document.querySelector('#view').click();
            document.querySelector(n < 40 ? '#next' : '#open').click();
        }
        document.body.style.display = '';
        looks('footer').forEach((look) => seen.delete(look));
        return [...seen].sort().join(' ');
    }""")
    assert unexplained == "head.open head.starts-line square.dark square.starts-line", "no marks"
    assert all(mark in page.inner_text("#legend") for mark in "✕★↩")
    assert "UFO lies on a1" in page.inner_text("#goal")
    ufo, corner = (page.locator(s).bounding_box() for s in ("#board .ufo", '[data-square="a1"]'))
    assert ufo["x"] < corner["x"] < ufo["x"] + ufo["width"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_black_and_white_squares_differ_on_the_board_and_on_every_piece(visit, scheme):
    page = visit("draughtboard-4x4", "--placed", "AAAA/...A", at="#step=end")
    page.emulate_media(color_scheme=scheme)
    fills = page.locator(".table :is(.ground, .piece)").evaluate_all("""all => all.map((area) => {
        const canvas = new OffscreenCanvas(1, 1).getContext('2d');
        return ['.black', '.white'].map((shade) => {
            canvas.fillStyle = getComputedStyle(area.querySelector(shade)).fill;
            canvas.fillRect(0, 0, 1, 1);
            return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
        });
    })""")
    page.emulate_media(color_scheme="light")
    assert (len(fills), page.locator(".table .before").count()) == (5, 1)
    assert all(contrast(black, white) >= 3 for black, white in fills), fills
    assert all(sum(black) < sum(white) for black, white in fills)


@pytest.mark.parametrize("view", ["lists", "matrix"])
def test_the_largest_board_on_the_smallest_phone(visit, view):
    page = visit("--size", "13", at=f"#step=12&view={view}", **PHONE)
    page.add_style_tag(content='body { font-family: "DejaVu Sans" }')  # a wide fallback
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    labels = page.locator(f"#{view} :is(.head, .cell), nav button, #inside button, .square span")
    clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    assert labels.evaluate_all(clipped) == []
    sizes = "all => all.map(e => parseFloat(getComputedStyle(e).fontSize))"
    assert min(page.locator(f"#{view} :is(.head, .cell)").evaluate_all(sizes)) >= 12

    cell = page.locator(f'#{view} [data-cell="CM m12"]')
    cell.evaluate("cell => cell.scrollIntoView({ block: 'center', inline: 'center' })")
    page.evaluate("y => scrollBy(0, y - 600)", cell.bounding_box()["y"])
    page.touchscreen.tap(cell.bounding_box()["x"] + 8, cell.bounding_box()["y"] + 8)
    expect(page.locator("#links")).to_contain_text("m12 in the list of CM")
    expect(page.locator("#links p")).to_be_in_viewport(ratio=1)
    on_top = """e => {
        const { x, y, width, height } = e.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === e;
    }"""
    assert cell.evaluate(on_top)
    if view == "matrix":
        page.evaluate("scrollBy(0, 250)")
        name = page.locator('#matrix [data-item="CM"]').element_handle()
        page.wait_for_function(on_top, arg=name)


def test_a_scroll_on_a_phone_picks_no_cell(visit):
    page = visit(**PHONE)
    cell = page.locator('#lists [data-cell="CB b2"]')
    cell.scroll_into_view_if_needed()
    start, box = page.evaluate("scrollY"), cell.bounding_box()
    finger = page.context.new_cdp_session(page)
    for kind, rise in (("touchStart", 0), ("touchMove", 40), ("touchMove", 90)):
        points = [{"x": box["x"] + 8, "y": box["y"] + 8 - rise}]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function("start => scrollY > start", arg=start)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.locator("#links ul, .lit").count() == 0


@pytest.mark.parametrize("name", ["draughtboard", "knuth"])
def test_a_phone_shows_the_caption_and_the_whole_board_at_once(visit, name):
    page = visit(name, at="#step=3", **PHONE | {"width": 390, "height": 780})
    assert "dead end" in page.inner_text("#intro")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.evaluate("document.querySelector('#caption').scrollIntoView()")
    for part in ("#next", "#caption", ".table" if name == "draughtboard" else "#matrix"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_no_list_is_hidden_in_a_scroller(visit):
    page = visit("--size", "13", width=1280)
    overflow = "e => e.scrollHeight - e.clientHeight"
    assert page.locator("#scroller").evaluate(overflow) == 0
