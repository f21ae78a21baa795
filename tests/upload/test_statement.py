import math
import re
from pathlib import Path

import pytest

from chromium import watch_for_trouble
from riflemen.invasion.figures import EXAMPLE, LESSON
from riflemen.invasion.referee import judge
from riflemen.kit.edition import EDITIONS, load_edition
from riflemen.upload import statement
from riflemen.upload.statement import LANGUAGES
from support import CLASSIC, INVASION, needs_java, riflemen

languages = pytest.mark.parametrize("language", LANGUAGES)
# The texts of a page that is too wide, a formula on two lines, or a legend that spills.
FLAWS = """() => Object.entries({
  '.statement-body': (e) => e.scrollWidth > innerWidth,
  'b': (e) => e.textContent.includes('√')
    && e.getBoundingClientRect().height > 30,
  '.legend': (e) => e.scrollHeight > e.clientHeight,
}).flatMap(([selector, isFlawed]) =>
  [...document.querySelectorAll(selector)].filter(isFlawed).map((e) => e.textContent))"""


@needs_java
@pytest.mark.needs("chromium")
def test_the_page_has_the_sites_style_and_needs_no_network(browser, tmp_path):
    path = tmp_path / "statement.html"
    riflemen("statement", "--lang", "FR", "-o", path, status=0)
    with browser.new_page() as page:
        trouble = watch_for_trouble(page, path.as_uri())
        page.goto(path.as_uri())
        icon = page.locator(".icon-goal").evaluate("e => getComputedStyle(e).backgroundImage")
    assert icon.startswith('url("data:image/png')
    assert trouble == []


@needs_java
@pytest.mark.needs("chromium")
def test_on_a_phone_nothing_spills_and_no_formula_breaks(browser, java_build):
    style = statement.toolkit_stylesheet(java_build.runner_jar)
    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        for edition in map(load_edition, EDITIONS):
            for language in LANGUAGES:
                text = edition.statement(language)
                page.set_content(statement.page(edition.title, text, language, style))
                assert page.evaluate(FLAWS) == []


@pytest.mark.parametrize(("name", "words"), [("classic", "squad"), ("invasion", "postLimit")])
def test_without_java_it_is_shown_plainly(tmp_path, name, words):
    no_java = {"PATH": str(tmp_path), "JAVA_HOME": "", "RIFLEMEN_CACHE": str(tmp_path)}
    result = riflemen("statement", "-e", name, env=no_java, status=0)
    assert "plain style" in result.stderr
    assert words in Path(result.stdout.strip()).read_text("utf-8")


def shown(edition, language, name):
    """A figure of the shipped statement: its text, or its table's cells by row."""
    text = edition.statement(language)
    html = re.search(f"<!--={name}-->(.*?)<!--/-->", text, re.S)[1]
    html = html.replace("&nbsp;", " ")
    return [re.findall("<td.*?>(.*?)</td>", row) for row in html.split("<tr")[1:]] or html


@languages
@pytest.mark.parametrize(("name", "squares"), [("winning", "C8 D4 G2"), ("losing", "C2 D8 G4")])
def test_a_calculator_agrees_with_the_classic_sums(language, name, squares):
    terms = shown(CLASSIC, language, f"{name}-sum").replace(",", ".").split(" + ")
    result = shown(CLASSIC, language, f"{name}-total").replace(",", ".")
    board = shown(CLASSIC, language, f"{name}-board")[:8]
    drawn = {
        (x, 7 - y): mark
        for y, row in enumerate(board)
        for x, mark in enumerate(row[1:])
        if mark in ("●", "■")
    }
    assert {f"{'ABCDEFGH'[x]}{y + 1}" for (x, y), m in drawn.items() if m == "●"} == {
        *squares.split()
    }
    assert f"{sum(map(float, terms)):.2f}" == result
    assert f"{sum(math.hypot(*square) for square in drawn):.2f}" == result


def grid(language, name):
    rows = shown(INVASION, language, name)[1:]
    return {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row[1:])}


@languages
@pytest.mark.parametrize(("name", "field"), [("values", LESSON), ("won-board", EXAMPLE)])
def test_invasions_boards_follow_the_formula_in_its_text(language, name, field):
    cells, ufos = grid(language, name), INVASION.parse(field).squares("U")
    assert [at for at, cell in cells.items() if cell in ("UFO", "ovni")] == ufos
    values = {at: int(cell.split()[-1]) for at, cell in cells.items() if cell[-1].isdigit()}
    assert len(values) > 15
    assert values == {at: math.floor(100 * min(math.dist(at, u) for u in ufos)) for at in values}


@languages
def test_invasions_lines_of_fire_run_until_something_stops_them(language):
    cells, walked = grid(language, "lines"), set()
    [(x, y)] = (at for at, cell in cells.items() if cell == "●")
    lines = {at for at, cell in cells.items() if "\u2500" <= cell < "\u2580"}
    for dx, dy in {(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {(0, 0)}:
        at = x + dx, y + dy
        while at in lines or cells.get(at) == "":
            walked.add(at)
            at = at[0] + dx, at[1] + dy
    assert lines == walked


@languages
def test_invasions_example_adds_up_and_can_be_beaten(language):
    terms = [int(term) for term in shown(INVASION, language, "won-sum").split(" + ")]
    score = int(shown(INVASION, language, "won-score"))
    drawn = [int(cell[2:]) for cell in grid(language, "won-board").values() if cell[0] in "●■"]
    assert (sorted(terms), sum(terms)) == (sorted(drawn), score)
    better = "P 1 3;R 3 0;R 1 1;R 5 1;R 2 3;R 4 3"
    assert judge(INVASION.parse(EXAMPLE), better).score > score
