"""Two answers side by side, as any page can have them."""

import math

import pytest

from boards import captions, marked, page_with_boards, pixel, pointed_words, surface, view_box
from riflemen.invasion import parse_field
from riflemen.kit.drawing import Answer
from riflemen.pages.games import boards
from support import CLASSIC, INVASION, case

pytestmark = pytest.mark.needs("chromium")
SMALL = parse_field(INVASION.example)
WIDE = parse_field("40 40 2\n" + "\n".join(["U" + "." * 39, *["." * 40] * 38, "." * 39 + "U"]))
WHOLE = pytest.approx([-0.5, -0.5, 40, 40], abs=0.01)


def page_of(edition, setup, *answers):
    drawing = edition.drawing
    pair = boards.pair(drawing, setup, [Answer(label, lines) for label, lines in answers])
    return page_with_boards(drawing, f"{pair}<p style=height:200vh>")


def wide(show, **options):
    return show(page_of(INVASION, WIDE, ("A", ["R 5 5"]), ("B", ["R 9 5;P 7 5"])), **options)


def test_each_side_has_its_pieces_and_its_label_as_text(show):
    label = "</script><b>A"
    page = show(page_of(INVASION, SMALL, (label, ["R 4 0;P 4 1;R 4 2;R 0 2"]), ("B", ["r 1 0"])))
    assert captions(page) == [f"{label} 1,047 3 riflemen, 1 post", "B 100 1 rifleman, 0 posts"]
    assert [marked(page, kind) for kind in ("placed", "post", "rock", "ufo")] == [
        {(4, 0), (4, 2), (0, 2)},
        {(4, 1)},
        {(2, 1), (1, 2)},
        {(0, 0)},
    ]
    assert marked(page, "placed", 1) == {(1, 0)}


def test_a_lost_answer_is_drawn_whole_with_its_faults_ringed(show):
    lost = [
        (["R 4 0;R 4 2;R 1 0"], "2 clashes", {(4, 0), (4, 2), (1, 0)}),
        (["R 4 0;P 2 1;R 0 2"], "illegal", {(2, 1)}),
        (["P 4 0;P 4 1"], "illegal", {(4, 1)}),
        (["R 99 -7"], "illegal", {(4.5, -0.5)}),
        (["oops"], "malformed", set()),
        ([], "no answer", set()),
    ]
    more = (boards.pair(INVASION.drawing, SMALL, [Answer("A", lines)]) for lines, *_ in lost[1:])
    page = show(page_of(INVASION, SMALL, ("A", lost[0][0])) + "".join(more))
    assert page.locator("figcaption:visible b").all_text_contents() == [w for _, w, _ in lost]
    assert [marked(page, "fault", 2 * n) for n in range(len(lost))] == [at for *_, at in lost]
    assert marked(page, "placed", 2) == {(4, 0), (0, 2)}


def test_pointing_tells_a_squares_value_ufo_and_lines_on_both_boards(show):
    page = wide(show)
    page.mouse.move(*pixel(page, 6, 5))
    value = f"Free square at (6, 5): safe value {math.isqrt(610_000)}, from the UFO at (0, 0)."
    assert pointed_words(page) == [f"{value} In 1 line of fire.", f"{value} In no line of fire."]
    assert [len(marked(page, "pointed-lines", side)) for side in (0, 1)] == [1, 0]
    page.mouse.move(*pixel(page, 30, 35, 1))
    assert "from the UFO at (39, 39)" in pointed_words(page)[0]
    page.mouse.move(*pixel(page, 5, 5))
    assert len(marked(page, "pointed-lines")) == 8
    page.mouse.move(*pixel(page, 7, 5))
    assert "Post at (7, 5): stops 1 line of fire, and keeps 0 pairs" in pointed_words(page)[1]


def test_the_classic_board_has_a1_at_the_lower_left(show):
    opening = case("A3 B5 E1 F7 H6").setup
    page = show(page_of(CLASSIC, opening, ("A", ["C8", "G4"]), CLASSIC.drawing.best(opening)))
    assert captions(page) == ["A a clash ", "Best 44.141194 "]
    assert marked(page, "fault") == {(2, 0), (6, 4)}
    assert marked(page, "placed", 1) == {(2, 0), (3, 4), (6, 6)}
    page.mouse.move(*pixel(page, 4, 3))
    assert pointed_words(page)[1] == (
        f"E5: safe value {math.sqrt(32):.6f}, from the UFO at A1. "
        "In line with 3 riflemen: B5, E1, D4."
    )


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans_both_boards(show):
    page = wide(show)
    assert view_box(page) == WHOLE
    at = pixel(page, 30, 10)
    page.mouse.move(*at)
    page.mouse.wheel(0, -300)
    page.wait_for_selector(".zoomed")
    assert view_box(page)[2] == pytest.approx(40 / math.e)
    assert pixel(page, 30, 10) == pytest.approx(at, abs=2)
    page.mouse.down()
    page.mouse.move(at[0] - 60, at[1] + 40)
    page.mouse.up()
    assert pixel(page, 30, 10) == pytest.approx((at[0] - 60, at[1] + 40), abs=2)
    assert view_box(page, 1) == view_box(page)
    assert surface(page).locator("text", has_text=str(math.isqrt(10_000 * 922))).count() >= 1
    page.get_by_title("Show the whole board").click()
    assert view_box(page) == WHOLE
    page.mouse.move(*at)
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY > 0")


def test_the_keys_point_zoom_and_follow(show):
    page = wide(show)
    page.keyboard.press("Tab")
    for key in ("ArrowRight", "+", "+", "+", *["Shift+ArrowLeft"] * 3, "ArrowDown"):
        page.keyboard.press(key)
    assert pointed_words(page)[0].startswith("Free square at (0, 21)")
    left, _, width, _ = view_box(page, 1)
    assert (left, width) == pytest.approx((-0.5, 40 / 1.5**3))
    page.keyboard.press("0")
    assert view_box(page) == WHOLE


def test_two_fingers_pinch_one_pans_and_a_tap_points(show):
    page = wide(show, has_touch=True, viewport={"width": 390, "height": 844})
    session = page.context.new_cdp_session(page)

    def touch(*steps):
        kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*steps, []], strict=True):
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    x, y = pixel(page, 20, 20)
    touch(*([(x - gap, y), (x + gap, y)] for gap in (30, 60, 90)))
    assert view_box(page)[2] == pytest.approx(40 / 3, rel=0.02)
    x, y = pixel(page, 20, 20)
    touch(*([(x, y + down)] for down in (0, 40, 80)))
    assert pixel(page, 20, 20) == pytest.approx((x, y + 80), abs=2)
    page.touchscreen.tap(*pixel(page, 21, 17))
    assert pointed_words(page)[1].startswith("Free square at (21, 17)")
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]
