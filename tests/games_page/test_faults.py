"""Finding a lost game's fault on the page, and mending it by hand."""

import random

import pytest

from boards import captions, marked, pixel, pointed_words, surface
from riflemen.invasion import judge, parse_field
from riflemen.kit.results import Case, Silence
from support import CLASSIC, INVASION, case
from watching import page_of, played

pytestmark = pytest.mark.needs("chromium")
SMALL = Case("small", parse_field(INVASION.example))  # a UFO at (0, 0), rocks at (2, 1) and (1, 2)
PHONE = {"viewport": {"width": 375, "height": 660}}


def is_in_the_window(locator):
    box, height = locator.bounding_box(), locator.page.viewport_size["height"]
    return -1 <= box["y"] <= box["y"] + box["height"] <= height + 1


def test_the_orders_after_a_bad_one_are_kept_and_it_can_be_removed(show):
    [game] = INVASION.named_cases("21")
    good = INVASION.drawing.best(game.setup).lines[0].split(";")
    x, y = game.setup.squares("#")[40]
    orders = [*good[:5], f"R {x} {y}", *good[5:]]
    page = show(page_of(INVASION, played(INVASION, game, ";".join(orders))))
    assert len(marked(page, "placed") | marked(page, "post")) == len(good) > 270
    assert page.input_value("#answer-line").split(";") == orders
    assert page.inner_text("#edit-status").startswith(f'Order 6, "R {x} {y}", is on a rock.')
    page.get_by_label("Post", exact=True).check()
    page.mouse.click(*pixel(page, *map(int, good[-1].split()[1:])))
    assert page.input_value("#answer-line").split(";") == orders[:-1]
    page.click("#undo")
    for remove in (lambda: page.mouse.click(*pixel(page, x, y)), lambda: page.click("#remove")):
        remove()
        assert page.input_value("#answer-line").split(";") == good
        score = judge(game.setup, ";".join(good)).score
        assert captions(page)[0].startswith(f"Edited by hand {score:,} ")
        page.click("#undo")


def test_every_kind_of_bad_order_is_named_and_all_go_at_once(show):
    bad = {
        "R 9 0": "is off the field",
        "R 0 0": "is on a UFO",
        "P 4 0": "is on a square that an earlier order took",
        "<b>oops 3": "cannot be read",
        "P 3 2": "is one post too many",
    }
    line = ";".join(["R 4 0", "P 4 1", *bad, "R 4 2"])
    page = show(page_of(INVASION, played(INVASION, SMALL, line)))
    page.get_by_text("Remove all 5 bad orders").click()
    assert page.input_value("#answer-line") == "R 4 0;P 4 1;R 4 2"
    page.click("#undo")
    for order, reason in bad.items():
        assert page.inner_text("#edit-status").startswith(f'Order 3, "{order}", {reason}.')
        page.click("#remove")
    assert page.inner_text("#edit-status") == "Score 847. The bot's own answer fails."


def test_the_page_and_the_referee_refuse_the_same_lines(show):
    chance, drawing = random.Random(1), INVASION.drawing
    words = [*(f"{k} {x} {y}" for k in "RrP" for x in range(6) for y in range(3)), "R 1", "2x"]
    lines = [
        chance.choice("; \t").join(chance.sample(words, chance.randrange(4))) for _ in range(400)
    ]
    lines.append("R 1 " + "9" * 5000)
    page = show(page_of(INVASION, played(INVASION, SMALL, "")))
    work = """async ([setup, answers]) => {
      const { Picture } = await import('picture.js');
      return answers.map((answer) => new Picture(setup, answer).withOrders(answer.orders))
        .map(({ isLegal, score }) => [isLegal, score]);
    }"""
    answers = [drawing.answer(SMALL.setup, [line]) for line in lines]
    outcomes = [judge(SMALL.setup, line) for line in lines]
    assert page.evaluate(work, [drawing.setup(SMALL.setup), answers]) == [
        [outcome.verdict == "accepted", outcome.score] for outcome in outcomes
    ]
    assert {outcome.verdict for outcome in outcomes} == {"accepted", "illegal", "malformed"}


@pytest.mark.parametrize(
    ("lines", "marks", "links"),
    [
        (["R 4 0;  r\t2 1;R 0 2"], ["r   2 1"], ["(2, 1)"]),
        (["R 4 0;P 1 0;R 4 2"], ["R 4 0", "R 4 2"], ["(4, 0)", "(4, 2)"]),
        (["R 4 0;R 5 9"], ["R 5 9"], []),
        (["R 4 0;R 1;R 0 2;?"], ["R 1"], []),
        (["R 4 0"], [], []),
        (["C8", "g4", "D4"], ["g4"], ["G4", "C8"]),
        (["C8", "(4, 0)"], ["(4, 0)"], []),
    ],
)
def test_the_bad_order_is_marked_and_the_verdicts_squares_are_links(show, lines, marks, links):
    edition, game = (INVASION, SMALL) if len(lines) == 1 else (CLASSIC, case("A3 B5 E1 F7 H6"))
    result = played(edition, game, *lines)
    page = show(page_of(edition, result))
    assert page.locator("#stdout mark").all_text_contents() == marks
    assert page.locator("#message button").all_text_contents() == links
    assert page.text_content("#message") == result.ending.message
    assert page.is_visible("#to-fault") == bool(marks)
    for name in links:
        page.get_by_role("button", name=name).click()
        assert f"{name}: " in pointed_words(page)[0]


def test_on_a_phone_each_link_brings_its_place_into_the_window(show):
    [game] = INVASION.named_cases("21")
    good = INVASION.drawing.best(game.setup).lines[0].split(";")
    lost = played(INVASION, game, ";".join([*good, good[0]]))
    page = show(page_of(INVASION, lost, played(INVASION, game._replace(name="won"), "")), **PHONE)
    page.click("#to-fault")
    mark, box = page.locator("#stdout mark").bounding_box(), page.locator("#stdout").bounding_box()
    assert is_in_the_window(page.locator("#stdout mark"))
    assert box["y"] < mark["y"] < box["y"] + box["height"]
    page.click("#message button")
    assert is_in_the_window(surface(page))
    page.click("#later")
    for link in ("#left-lying button", "#worst"):
        page.click(link)
        assert is_in_the_window(surface(page))


def test_on_a_phone_the_classic_board_has_its_grid_and_every_label(show):
    page = show(page_of(CLASSIC, played(CLASSIC, case("A3 B5 E1 F7 H6"), "C8")), **PHONE)
    for board in page.locator("board-pair figure").all():
        assert "".join(board.locator(".ruler span").all_text_contents()) == "ABCDEFGH87654321"
        assert (
            board.locator(".grid-lines").evaluate("(grid) => +getComputedStyle(grid).opacity") > 0
        )


def test_only_a_loss_has_the_end_of_stderr_in_its_verdict(show):
    stderr = "".join(f"line {n}\n" for n in range(30))
    crashed = played(INVASION, SMALL, silence=Silence(1, exit_status=1), stderr=stderr)
    page = show(page_of(INVASION, crashed, played(INVASION, SMALL, "", stderr=stderr)))
    assert page.inner_text("#verdict pre:visible") == "line 26\nline 27\nline 28\nline 29"
    page.click("#later")
    assert page.locator("#verdict pre:visible").count() == 0
