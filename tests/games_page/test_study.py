"""What Invasion's page adds to the boards: the map of regions, the marks, and editing by hand."""

import re

import pytest

from boards import captions, marked, pixel, pointed_words, view_box
from riflemen.invasion import judge, parse_field
from riflemen.kit.case_files import read_case
from riflemen.kit.results import Case
from support import INVASION, ROOT, python_bot, riflemen_json
from watching import page_of, played

pytestmark = pytest.mark.needs("chromium")
SMALL = Case("small", parse_field(INVASION.example))


def shipped(number):
    path = INVASION.folder(ROOT) / f"config/test{number}.json"
    return Case(f"test{number}", INVASION.parse(read_case(path, INVASION).test_in))


def number(text):
    return int(re.sub("[+,]", "", text.replace("\N{MINUS SIGN}", "-")))


def click(page, x, y):
    page.mouse.click(*pixel(page, x, y))


@pytest.mark.parametrize("test", [21, 23])
def test_the_map_shares_out_the_lost_points_and_leads_to_the_worst_region(show, test):
    game = shipped(test)
    field = game.setup
    best = judge(field, INVASION.drawing.best(field).lines[0])
    lifted = [order for order in best.orders if order.kind == "R"][::3]
    line = ";".join(str(order) for order in best.orders if order not in lifted)
    page = show(page_of(INVASION, played(INVASION, game, line)))
    values, covered, regions = field.safe_values(), [], []
    for title, text in page.locator(".map button").evaluate_all(
        "all => all.map((button) => [button.title, button.textContent])"
    ):
        left, right, top, bottom = map(int, re.findall("[0-9]+", title))
        squares = [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
        lost = [values[y][x] for _, x, y in lifted if (x, y) in squares]
        assert number(text) == -sum(lost)
        covered += squares
        regions.append((sum(lost), len(lost), left, right, top, bottom))
    assert len(covered) == len(set(covered)) == field.width * field.height
    assert f"{best.score - judge(field, line).score:,} points behind" in page.inner_text("#regions")

    points, men, left, right, top, bottom = max(regions)
    page.click("#worst")
    x, y, width, height = view_box(page, 1)
    assert x < left < right < x + width < x + field.width
    assert y < top < bottom < y + height
    assert marked(page, "region", 1) == {(left - 0.5, top - 0.5)}
    table = [*map(number, page.locator("#regions td:not(:empty)").all_text_contents())]
    assert [b - a for a, b in zip(table[::2], table[1::2], strict=True)] == [points, men, 0]


def test_what_is_left_lying_is_marked_and_one_click_away(show):
    page = show(page_of(INVASION, played(INVASION, SMALL, "R 1 0;P 3 0")))
    room = {(4, 0), (3, 1), (4, 1), (0, 2), (2, 2), (3, 2), (4, 2)}
    assert (marked(page, "open"), marked(page, "idle")) == (room, {(3, 0)})
    assert page.locator("#left-lying li").all_text_contents() == [
        "7 free squares are in no line of fire. The best is worth 447, at (4, 2).",
        "No post is left over.",
        "1 post shields nobody, at (3, 0).",
    ]
    page.get_by_role("button", name="(4, 2)").click()
    assert pointed_words(page)[0].startswith("Free square at (4, 2): safe value 447")


def test_each_edit_shows_its_score_or_clash_and_can_be_undone(show):
    games = played(INVASION, SMALL, "R 4 0"), played(INVASION, SMALL._replace(name="other"), "")
    page = show(page_of(INVASION, *games), "?game=1")

    def state():
        line = page.input_value("#answer-line")
        pieces = {kind: marked(page, name) for kind, name in (("R", "placed"), ("P", "post"))}
        orders = judge(SMALL.setup, line).orders
        assert pieces == {k: {o.square for o in orders if o.kind == k} for k in "RP"}
        return line, page.inner_text("#edit-status")

    click(page, 4, 2)
    assert captions(page) == ["Yours 400 1 rifleman, 0 posts"], "a click only looks, at first"
    page.get_by_label("Rifleman", exact=True).check()
    place = pixel(page, 4, 2)
    click(page, 4, 2)
    assert pixel(page, 4, 2) == place, "the board stays under the pointer"
    clash = "Score 0: (4, 0) and (4, 2) are in each other's line of fire."
    assert (state(), marked(page, "fault")) == (("R 4 0;R 4 2", clash), {(4, 0), (4, 2)})
    page.get_by_label("Post", exact=True).check()
    click(page, 4, 1)
    mended = "R 4 0;R 4 2;P 4 1", "Score 847, which is 447 more than the bot's."
    assert (state(), marked(page, "fault")) == (mended, set())
    assert captions(page)[1].startswith("Yours 400 ")
    click(page, 0, 2)
    assert state() == (mended[0], "No post is left: this field allows 1 post.")
    click(page, 2, 1)
    assert state() == (mended[0], "(2, 1) holds a rock, which cannot be moved.")
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    assert state()[0] == "R 4 2;P 4 1"
    page.keyboard.press("Control+z")
    assert state() == mended
    page.click("#later")
    assert state()[0] == ""
    page.click("#earlier")
    assert state() == mended, "each game keeps its edits"
    page.click("#restore")
    assert state()[0] == "R 4 0"
    page.click("#undo")
    assert state() == mended


def test_play_gives_the_copied_line_the_pages_score(show, tmp_path):
    html = page_of(INVASION, played(INVASION, shipped(3), ""))
    page = show(html, permissions=["clipboard-read", "clipboard-write"])
    for tool in ("Rifleman", "Post", "Rifleman", "Rifleman", "Rifleman"):
        page.get_by_label(tool, exact=True).check()
        click(page, *max(marked(page, "open")))
    page.click("#copy")
    page.get_by_text("Copied.").wait_for()
    line = page.evaluate("navigator.clipboard.readText()")
    assert [order[0] for order in line.split(";")] == [*"RPRRR"]
    bot = python_bot(tmp_path, f"print({line!r})")
    score = riflemen_json("play", bot, "-e", "invasion", "--test", 3, status=0)["score"]
    assert captions(page)[0].startswith(f"Edited by hand {score:,} ")
