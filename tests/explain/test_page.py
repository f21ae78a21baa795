"""The page's controls, in Chromium. test_frames.py checks what each frame shows."""

import json

import pytest
from playwright.sync_api import expect

from riflemen.explain import trace as recording
from riflemen.game import best_total, parse_opening
from support import ROOT, bare_trace

pytestmark = pytest.mark.needs("chromium")


def place(page):
    return page.get_attribute("#position", "href").removeprefix("#step=")


def press(page, *selectors):
    """Quicker than a real click, which waits for the browser to draw."""
    page.evaluate("all => all.forEach(s => document.querySelector(s).click())", selectors)


def marked(page, selector, attribute):
    script = f"all => all.map(element => element.dataset.{attribute}).sort().join(' ')"
    return page.locator(selector).evaluate_all(script)


def test_the_list_the_tree_and_the_address_lead_to_a_step(visit):
    page = visit()
    press(page, "#snapshots button:last-child")
    assert marked(page, "#board .placed", "square") == "a1 b5 c8 d6 e3 f7 g2 h4"
    page.click('#tree [data-step="9"] rect')
    assert marked(page, "#tree .path", "step") == "1 2 3 7 8 9"
    page.keyboard.press("Space")
    assert page.url.endswith("#step=9&view=matrix")
    assert (page.is_visible("#lists"), page.is_visible("#matrix")) == (False, True)
    for address, reached in (
        ("step=nonsense", "Step 1 of 65"),
        ("step=6&back=2&item=4", "Step 6 of 65, back 2"),
        ("step=7&back=9&item=9", "Step 7 of 65"),
        ("step=999", "Step 65 of 65"),
    ):
        page.evaluate(f"location.hash = '{address}'")
        expect(page.locator("#position")).to_have_text(reached)
    press(page, "#to-legend")
    expect(page.get_by_role("link", name="Dancing Links", exact=True)).to_be_in_viewport()


@pytest.mark.parametrize("view", ["lists", "matrix"])
def test_hovering_lights_lines_and_items(visit, view):
    page = visit(at=f"#view={view}")
    page.hover(f'#{view} [data-item="AC"]')
    assert marked(page, ".square.lit", "square") == "a3 b2 c1"
    page.hover('[data-square="a1"]')
    assert marked(page, f"#{view} .head.lit", "item") == "AA BH CA R1"
    page.hover("h1")
    assert page.locator(".lit").count() == 0


def test_markup_in_a_loaded_trace_stays_text(visit, trace_of, tmp_path):
    option, item = "</script><img/src=x/onerror=alert(1)>", "<b>{{data}}</b>"
    text = json.dumps(bare_trace(trace_of()))
    (tmp_path / "t.json").write_text(text.replace("b3", option).replace("CC", item))
    page = visit("--from", tmp_path / "t.json", at="#step=3")
    assert f"Chose {option}" in page.inner_text("#caption")
    assert f"Next is item {item}" in page.inner_text("#caption")
    assert page.locator("img, #items-panel b, #caption b").count() == 0


def test_keys_and_buttons_step(visit):
    page = visit()
    for key, reached in (("ArrowUp", "1"), ("ArrowDown", "2"), ("End", "65"), ("Home", "1")):
        page.keyboard.press(key)
        assert place(page) == reached
    for button, reached in (("#last", "65"), ("#next", "65"), ("#back", "64"), ("#first", "1")):
        press(page, button)
        assert place(page) == reached


def test_a_focused_control_keeps_its_own_keys(visit):
    page = visit(at="#step=3")
    page.press("#speed", "ArrowDown")
    assert (place(page), page.input_value("#speed")) == ("3", "1000")
    page.press("#seek", "ArrowUp")
    assert place(page) == "4", "the slider's Up goes forward, and the page's goes back"
    page.press("#next", "Space")
    assert place(page) == "5", "and the view is the same"
    page.press("#next", "ArrowUp")
    assert place(page) == "4"
    page = visit("knuth")
    was_open = page.locator("#about[open]").count()
    page.press("#about summary", "Space")
    assert (page.locator("#about[open]").count(), place(page)) == (1 - was_open, "1")


def test_a_frame_opens_item_by_item(visit):
    page = visit(at="#step=7")
    for key, reached in (
        ("i", "7&item=1"),
        ("ArrowUp", "6&back=3&item=3"),
        ("ArrowUp", "6&back=3&item=2"),
        ("I", "6&back=3"),
    ):
        page.keyboard.press(key)
        assert place(page) == reached
    press(page, "#parts [title^=R5]")
    assert marked(page, "#board .back", "square") == "f5 g5 h5"
    assert marked(page, "#lists .turning", "item") == "R5"


def test_cells_return_one_after_another_in_reverse_order(visit):
    page = visit(at="#step=4", reduced_motion="no-preference")
    timed = """all => all.map(s => [s.parentNode.dataset.square, getComputedStyle(s)])
        .filter(([, style]) => style.animationName !== 'none')
        .map(([name, style]) => [parseFloat(style.animationDelay), name])"""

    def in_order_of_moving(selector):
        """The caption lists them in the order that test_frames.py checks."""
        delays = sorted(page.locator(selector).evaluate_all(timed))
        names = [name for _, name in delays]
        assert len(dict(delays)) == len(names)
        assert page.inner_text("#arrival").endswith(f": {' '.join(names)}.")
        return names

    left = in_order_of_moving("#board .left span")
    for _ in range(5):
        page.keyboard.press("ArrowDown")
    back = in_order_of_moving("#board .back span")
    assert len(back) == 7
    assert back == [name for name in left if name[0] != "c"][::-1]


@pytest.mark.parametrize("view", ["lists", "matrix"])
def test_a_click_pins_a_cell_and_the_pointer_only_previews(visit, view):
    page = visit(at=f"#step=3&view={view}")
    page.hover(f'#{view} [data-cell="CG g4"]')
    assert "g4 in the list of CG" in page.inner_text("#links")
    page.hover("h1")
    assert page.locator("#arrows g").count() == 0
    page.click(f'#{view} [data-cell="CG g5"]')
    page.hover(f'#{view} [data-cell="CB b2"]')
    press(page, "#next")
    told = page.inner_text("#links")
    assert all(words in told for words in ("Just unlinked", "g5.up → g4", "g4.down → g6")), told
    assert page.locator("#arrows g").count() == 4
    page.keyboard.press("Escape")
    assert page.locator("#arrows g").count() == 0


def test_what_the_opening_removed_never_returns(visit):
    page = visit("A5", "E2", "--best", at="#step=3")
    press(page, '#lists [data-cell="CB b4"]')
    told = page.inner_text("#links p")
    assert ("stays out" in told, "return" in told, "way back" in told) == (True, False, False)
    kept = page.locator('#lists [data-cell="CA a1"]')
    assert kept.evaluate("cell => getComputedStyle(cell).color") == "rgb(85, 90, 117)", "not a dot"


def test_play_moves_the_address_at_each_speed(visit):
    page = visit("A5", "E2", "--best", tab="with a clock")
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.reload()
    page.add_style_tag(content="main { display: none }")  # laying it out takes most of the time
    page.focus("#play")
    page.keyboard.press("Space")
    words = len(page.inner_text("#story").split())
    page.clock.run_for(words * 60_000 // 300)
    assert place(page) == "2", "a quick reader, at 300 words a minute, gets to the caption's end"
    page.clock.run_for(2000)
    assert (page.evaluate("location.hash"), page.inner_text("#play")) == ("#step=3", "Pause")
    page.keyboard.press("Space")
    assert (page.inner_text("#play"), page.inner_text("#view")) == ("Play", "Show matrix")

    page.keyboard.press("ArrowDown")
    page.select_option("#speed", label="25 a second")
    page.evaluate("""() => {
        const write = history.replaceState.bind(history);
        window.writes = 0;
        history.replaceState = (...all) => { writes++; write(...all); };
    }""")
    page.keyboard.press("p")
    page.clock.run_for(3000)
    assert (page.evaluate("location.hash"), page.inner_text("#play")) == ("#step=end", "Play")
    assert 15 < page.evaluate("writes") < 30, "fewer than the 45 frames, as browsers demand"

    page.select_option("#speed", label="fastest")
    page.keyboard.press("p")
    page.clock.run_for(240)
    assert place(page) == "end", "it skips frames"


def test_the_keyboard_alone_reaches_squares_items_and_links(visit):
    page = visit()
    for _ in range(11):
        page.keyboard.press("Tab")
    for key in ("Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert marked(page, "#lists .head.lit", "item") == "AC BH CB R2"
    page.keyboard.press("Tab")
    assert marked(page, ".square.lit", "square") == "a1 a2 a3 a4 a5 a6 a7 a8"
    for key in ("ArrowRight", "Enter", "ArrowRight", "Space"):
        page.keyboard.press(key)
    assert "a1.up → CA" in page.inner_text("#links")
    assert marked(page, "#matrix :focus", "cell") == "CA a2"


def test_best_ends_on_the_best_formation_with_a_link_to_its_step(visit):
    page = visit("A5", "E2", "--best")
    page.keyboard.press("End")
    best = best_total(parse_opening("A5 E2"))
    assert f"with a total of {best:.6f}" in page.inner_text("#caption.solved")
    squares = marked(page, "#board .placed", "square")
    page.click("#outlook a")
    expect(page.locator("#outlook")).to_contain_text(f"from the UFO of {best:.6f}, the best so far")
    assert marked(page, "#board .placed", "square") == squares
    assert not page.is_visible("#cut")


def test_an_opening_with_no_completion_ends_by_saying_so(visit):
    page = visit("A1", "B3", at="#step=end")
    assert "No formation contains a1 b3" in page.inner_text("#caption.dead")


def test_the_whole_search_says_that_its_last_step_is_the_only_solution(visit):
    assert "The search stops here" in visit("knuth", at="#step=end").inner_text("#caption")
    page = visit("knuth", "--all", at="#step=end")
    assert "Here again is the only solution: #4 #1 #5" in page.inner_text("#caption.solved")


def test_a_search_that_the_placed_pieces_doom_does_not_say_that_there_is_no_tiling(visit):
    page = visit("pentominoes", "--placed", ".X/XXX/.X", at="#step=end")
    assert "There is no tiling that keeps the placed pieces" in page.inner_text("#caption.dead")


def test_a_page_that_the_browser_saved_works(visit, tmp_path):
    page = visit("--size", "4", at="#step=3&view=matrix")
    press(page, '#matrix [data-cell="CC c2"]')
    (tmp_path / "saved.html").write_text(page.content(), "utf-8")
    press(page, "#next")
    fresh = page.inner_html("main")
    page = visit(path=tmp_path / "saved.html", at="#step=3&view=matrix")
    press(page, '#matrix [data-cell="CC c2"]', "#next")
    assert page.inner_html("main") == fresh


def test_a_trace_that_version_1_saved_keeps_its_steps(visit):
    page = visit("--from", ROOT / "tests/saved/trace-1.json", at="#step=4")
    assert marked(page, "#board .placed", "square") == "a2 b4 c1 d3"
    assert "9.767829. The search stops here" in page.inner_text("#outlook")


def test_a_trace_that_jumps_about_or_is_wrong_shows_the_real_links(visit, trace_of, tmp_path):
    trace = bare_trace(trace_of())
    trace["snapshots"] = [trace["snapshots"][n] for n in (3, 5, 5, 2, 0, 30, 64, 1)]
    trace["snapshots"][3]["entries"].pop("CC")
    (tmp_path / "t.json").write_text(json.dumps(trace))
    page = visit("--from", tmp_path / "t.json", at="#step=4")
    assert "At step 4" in page.inner_text("#cut")
    assert "Next is CC (file c), with 4 live options" in page.inner_text("#outlook")
    captions = page.locator("#snapshots button").evaluate_all(
        "all => all.map(row => (row.click(), document.querySelector('#story').textContent))"
    )
    assert len(captions) == 8 + 18 + 1, "snapshots, undos and the result"
    assert not any("undefined" in caption for caption in captions)


def test_a_cut_trace_says_so(visit, monkeypatch, capsys):
    monkeypatch.setattr(recording, "MAX_STEPS", 1000)
    page = visit("--best", at="#step=end")
    assert "cut after 1,000 steps" in capsys.readouterr().err
    assert "cut after 1,000 steps" in page.inner_text("#cut")
    assert "formations so far" in page.inner_text("#outlook")


def test_markup_in_a_puzzle_or_a_comment_stays_text(visit, tmp_path):
    markup = "<img/src=x>"
    puzzle = f'title = "{markup}"\nboard = "###"\nlabels = "{markup}"\n[pieces]\n"{markup}" = "##"'
    (tmp_path / "p.toml").write_text(puzzle)
    (tmp_path / "p.dlx").write_text(f"| {markup}\n2|{markup} | X\n{markup} X:{markup}")
    for arguments in (("p.toml", "--open", markup), ("p.dlx",)):
        page = visit(tmp_path / arguments[0], *arguments[1:], at="#step=end")
        assert markup in page.inner_text("#board-panel")
        assert page.locator("img").count() == 0


def test_the_draughtboards_long_search_is_a_small_page(visit, written):
    assert written().stat().st_size < 200_000
    assert written("draughtboard").stat().st_size < 1_000_000
    page = visit("draughtboard", at="#step=end")
    assert page.inner_text("#position") == "Step 4,107 of 4,107"
    areas = page.locator("#laid .area").evaluate_all("all => all.map(a => a.getAttribute('d'))")
    squares = [square for area in areas for square in area.split("M")[1:]]
    assert (len(areas), len(squares), len(set(squares))) == (14, 64, 64)
    assert "(4107)" in page.text_content('#tree [data-step="1"]')
    for view in ("Options", "The matrix: 998 options"):
        assert page.inner_text("#items-title").startswith(view)
        assert page.locator("main *").count() < 3000, "only what is near the step is drawn"
        page.keyboard.press("m")

    page.locator("#seek").fill("3000")
    step = page.inner_text("#position")
    press(page, "#snapshots [aria-current] + button", "#back")
    assert page.inner_text("#position") == step != "Step 4,107 of 4,107"


def test_a_large_matrix_keeps_the_rows_and_columns_that_are_in_play(visit, trace_of):
    day = ("calendar", "--date", "2027-12-25")
    before, now = trace_of(*day)["snapshots"][:2]
    page = visit(*day, at="#step=2&view=matrix")
    assert "all but Dec and 25" in page.inner_text("#intro")
    live = [f"{item} {name}" for item, names in now["entries"].items() for name in names.split()]
    assert marked(page, "#matrix .spot.live", "cell") == " ".join(sorted(live))
    assert marked(page, "#matrix .head", "item") == " ".join(sorted(before["entries"]))
    options = {cell.split()[1] for cell in live}
    in_play = f"{len(options):,} \N{MULTIPLICATION SIGN} {len(now['entries'])} still in play"
    assert page.inner_text("#items-title").endswith(f", with {in_play}")


def test_a_tiling_shows_the_list_of_what_is_clicked_and_the_place_of_a_picture(visit, trace_of):
    live = trace_of("draughtboard-4x4")["snapshots"][1]["entries"]["D"].split()
    page = visit("draughtboard-4x4", at="#step=2")
    page.click('#board [data-item="D"]')
    listed = marked(page, '#lists .live[data-cell^="D "]', "cell")
    assert listed == " ".join(sorted(f"D {option}" for option in live))
    page.click(f'#lists [data-cell="D {live[0]}"]')
    assert marked(page, "#ghost .piece", "option") == live[0]
    press(page, "#next", "#next")
    assert f"{live[0]} in the list of D" in page.inner_text("#links")
    assert page.locator("#arrows g").count() >= 2
