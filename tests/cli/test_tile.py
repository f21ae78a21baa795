import re
import signal

import pytest

from chromium import watch_for_trouble
from riflemen.tiling.puzzle import SHIPPED
from support import Family, riflemen, riflemen_json


def save(folder, board, **pieces):
    lines = [f'board = "{board}"', "[pieces]", *(f'"{n}" = "{p}"' for n, p in pieces.items())]
    (folder / "p.toml").write_text("\n".join(lines).replace("/", "\\n"))
    return folder / "p.toml"


def test_it_prints_the_count_then_each_ruled_grid():
    shown = riflemen("tile", "--fix", "a", status=0).stdout
    assert shown.startswith("Found 37 solutions\n")
    assert f"+{'----+' * 8}\n| Ew | Mb | Mw | Mb | Kw | Kb | Nw | Nb |\n" in shown
    assert (shown.count("Solution "), "\x1b" in shown) == (37, False)


def test_count_limit_and_json():
    assert riflemen("tile", "--count", status=0).stdout == "168\n"
    assert riflemen("tile", "pentominoes", "--count", "--limit", "7").stdout == "7\n"
    report = riflemen_json("tile", "--limit", "3", "--distinct")
    assert (report["count"], report["complete"], len(report["solutions"])) == (3, False, 3)
    assert all(re.fullmatch(r"([A-N][bw] ?){8}", row) for row in report["solutions"][0])


def test_brute_force_solves_the_small_puzzle_and_declines_the_large():
    shown = riflemen("tile", "draughtboard-4x4", "--method", "brute-force", status=0).stdout
    assert "Found 4 solutions\nBrute force made 6144 iterations" in shown
    assert "order AN CN DN BN" in shown
    assert "hopeless" in riflemen("tile", "--method", "brute-force", status=2).stderr


def test_a_board_with_a_hole_and_one_with_no_solution(tmp_path):
    shown = riflemen("tile", save(tmp_path, "###/#.#/###", U="#.#/###", I="###"), status=0).stdout
    assert "| U  |    | U  |" in shown
    no_way = save(tmp_path, "###/###", T="###/.#.", D="##")
    result = riflemen("tile", no_way.stem, cwd=tmp_path, status=1)
    assert (result.stdout, "flips = true" in result.stderr) == ("Found 0 solutions\n", True)


def test_a_piece_in_two_parts_is_allowed_but_remarked_on(tmp_path):
    result = riflemen("tile", save(tmp_path, "###", A="# #", B="#"), "--count", status=0)
    assert (result.stdout, result.stderr.count("in separate parts")) == ("1\n", 1)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["nonesuch"], "the puzzles are draughtboard, "),
        (["--fix", "Q"], "no piece Q"),
        (["-o", "no/such/folder.html"], "cannot write"),
        (["-o", "mine.toml"], "use .html"),
    ],
)
def test_bad_usage(tmp_path, arguments, reason):
    assert reason in riflemen("tile", *arguments, cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize("method", ["fast", "dancing-links"])
def test_a_long_run_shows_progress_and_stops_on_ctrl_c(tmp_path, method):
    endless = save(tmp_path, "############/" * 12, **{f"D{n}": "##" for n in range(72)})
    with Family().start("tile", endless, "--count", "--method", method) as command:
        progress = command.stderr.readline()
        command.send_signal(signal.SIGINT)
        output, errors = command.communicate(timeout=15)
    assert re.match(r"\[[#-]+\] +\d+% +[\d,]+ solutions", progress)
    assert (command.returncode, output) == (130, "")
    assert re.search(r"Interrupted. Found [1-9]\d* solutions so far", errors)


@pytest.mark.needs("chromium")
def test_the_page_draws_everything_offline_and_keeps_names_as_text(browser, tmp_path):
    text = (SHIPPED / "draughtboard-4x4.toml").read_text().replace("A =", '"<i>$x" =')
    (tmp_path / "p.toml").write_text(text.replace("Draughtboard", "</title><b>"))
    path = tmp_path / "p.html"
    riflemen("tile", tmp_path / "p.toml", "-o", path, status=0)
    with browser.new_page() as page:
        trouble = watch_for_trouble(page, path.as_uri())
        page.goto(path.as_uri())
        assert page.locator("h1").inner_text() == "</title><b>, 4x4"
        assert page.get_by_label("Piece <i>$x").text_content() == "<i>$x"
        assert page.locator("b, i").count() == 0
        widths = page.locator("figure use").evaluate_all("all => all.map(u => u.getBBox().width)")
    assert (len(widths), min(widths) > 0, trouble) == (16, True, [])
