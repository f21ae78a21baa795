import json
import re
import signal
from argparse import ArgumentParser
from datetime import date

import pytest

from chromium import watch_for_trouble
from riflemen.cli import tile
from riflemen.tiling.puzzle import SHIPPED
from riflemen.tiling.solver import Solver
from support import Family, riflemen, riflemen_json


def save(folder, board, **pieces):
    lines = [f'board = "{board}"', "[pieces]", *(f'"{n}" = "{p}"' for n, p in pieces.items())]
    (folder / "p.toml").write_text("\n".join(lines).replace("/", "\\n"), "utf-8")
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
        (["nonesuch"], "the puzzles are calendar, "),
        (["--fix", "Q"], "no piece Q"),
        (["-o", "no/such/folder.html"], "cannot write"),
        (["-o", "mine.toml"], "use .html"),
        (["calendar"], "leave 2 squares open, with --open LABEL or --today"),
        (["calendar", "--open", "dec"], "leave 1 more square open"),
        (["calendar", "--open", "Dez"], "no square has the label Dez; the labels are Jan Feb"),
        (["--open", "Dec"], "this puzzle has no labels"),
        (["--today"], "a calendar needs the labels"),
    ],
)
def test_bad_usage(tmp_path, arguments, reason):
    assert reason in riflemen("tile", *arguments, cwd=tmp_path, status=2).stderr


@pytest.mark.posix
@pytest.mark.parametrize("method", ["fast", "dancing-links"])
def test_a_long_run_shows_progress_and_stops_on_ctrl_c(tmp_path, method):
    endless = save(tmp_path, ("#" * 30 + "/") * 30, **{f"D{n}": "##" for n in range(450)})
    with Family().start("tile", endless, "--count", "--method", method) as command:
        progress = next(line for line in command.stderr if " 0 solutions" not in line)
        command.send_signal(signal.SIGINT)
        output, errors = command.communicate(timeout=15)
    assert re.match(r"\[[#-]+\] +\d+% +[\d,]+ solutions", progress)
    assert (command.returncode, output) == (130, "")
    assert re.search(r"Interrupted. Found [1-9]\d* solutions so far", errors)


def test_ctrl_c_leaves_only_a_moments_json_to_print(tmp_path, monkeypatch, capsys):
    def interrupted(solver, *_, listing):
        run(solver, 300, None, listing=listing)
        raise KeyboardInterrupt

    run, parser = Solver.run, ArgumentParser()
    monkeypatch.setattr(Solver, "run", interrupted)
    path = save(tmp_path, ("#" * 40 + "/") * 25, **{f"D{n}": "##" for n in range(500)})
    tile.configure(parser)
    assert tile.run(parser.parse_args([str(path), "--json"])) == 130
    shown = capsys.readouterr()
    report = json.loads(shown.out)
    assert (report["count"], report["complete"], len(report["solutions"])) == (300, False, 200)
    assert "The JSON lists the first 200" in shown.err


def test_the_calendar():
    shown = riflemen("tile", "calendar", "--open", "dec", "--open", "25", status=0).stdout
    assert shown.startswith("Found 92 solutions\n")
    assert shown.count("|[Dec]|") == shown.count("|[25] |") == 92
    began = date.today()
    report = riflemen_json("tile", "calendar", "--today", "--limit", "1")
    assert report["open"] in [[f"{day:%b}", str(day.day)] for day in (began, date.today())]


def test_copies_and_placed_pieces_in_json_that_is_also_saved(tmp_path):
    text = 'board = "###"\nplaced = "..A"\n[pieces.A]\nshape = "#"\ncount = 3'
    (tmp_path / "p.toml").write_text(text)
    report = riflemen_json("tile", "p.toml", "-o", "s.JSON", cwd=tmp_path)
    assert (report["placed"], report["solutions"]) == (["A:1"], [["A:2# A:3# A:1#"]])
    assert json.loads((tmp_path / "s.JSON").read_text()) == report
    assert riflemen_json("tile", "p.toml", "-o", "s.html", cwd=tmp_path) == report
    assert (tmp_path / "s.html").read_text().startswith("<!doctype html>")


def test_wide_letters_and_accents_keep_the_grid_straight(tmp_path):
    path = save(tmp_path, "#/#/#", **dict.fromkeys(["中", "E\u0301", "AB"], "#"))
    shown = riflemen("tile", path, env={"PYTHONUTF8": "1"}).stdout.splitlines()
    assert {"+-----+", "| 中  |", "| E\u0301   |", "| AB  |"} <= set(shown)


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
        assert page.locator(".piece b").inner_text() == "<i>$x"
        assert page.locator("h1 b, i").count() == 0
        widths = page.locator("figure use").evaluate_all("all => all.map(u => u.getBBox().width)")
    assert (len(widths), min(widths) > 0, trouble) == (16, True, [])


@pytest.mark.needs("chromium")
@pytest.mark.parametrize("width", [390, 1280])
def test_the_page_has_one_scale_readable_names_and_no_endless_length(browser, tmp_path, width):
    text = re.sub(r"(?m)^([A-N]) =", r"Marzipan\1 =", (SHIPPED / "draughtboard.toml").read_text())
    (tmp_path / "p.toml").write_text(text)
    riflemen("tile", "p.toml", "-o", "p.html", cwd=tmp_path, status=0)
    with browser.new_page(viewport={"width": width, "height": 800}) as page:
        page.goto((tmp_path / "p.html").as_uri())
        shown = page.locator("svg[role=img]:visible")
        scales = shown.evaluate_all("all => all.map(svg => svg.getScreenCTM().a)")
        texts = page.locator("text")
        sizes = texts.evaluate_all("all => all.map(text => +text.getAttribute('font-size'))")
        assert max(scales) < 1.02 * min(scales)
        assert min(sizes) * min(scales) >= 11
        assert len(set(page.locator(".piece text").all_text_contents())) == 14
        assert page.locator(".piece b").all_inner_texts()[-1] == "MarzipanN"
        assert "dark: b" in page.locator(".key").inner_text()
        first, second = (page.locator("figure").nth(n).bounding_box() for n in (0, 1))
        body = page.evaluate("[document.documentElement.scrollWidth, document.body.scrollHeight]")
        assert (first["y"], body[0], body[1] < 4000) == (second["y"], width, True)
        assert page.locator("figure").count() == 168
