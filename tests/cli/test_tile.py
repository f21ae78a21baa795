import json
import re
import signal
from collections import Counter
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from subprocess import CompletedProcess

import pytest

from chromium import watch_for_trouble
from riflemen.cli.main import run_command
from riflemen.cover.dlx import parse_dlx
from riflemen.errors import InputError
from riflemen.host.system import split_command
from riflemen.tiling import hints, load_puzzle, solver
from riflemen.tiling.puzzle import SHIPPED
from support import Family, riflemen

CARD = 'board = "####\\n####"\nplaced = "{}"\n[pieces.D]\nshape = "##"\ncount = "any"'


@pytest.fixture
def tile(tmp_path, monkeypatch, capsys):
    """The command, run in this process and in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(hints, "SECONDS_TO_ADVISE", 600)  # or a slow machine gets other advice

    def run(*arguments, status=0):
        try:
            code, refusal = run_command(["tile", *map(str, arguments)]), ""
        except InputError as error:
            code, refusal = 2, str(error)
        except SystemExit as ending:
            code, refusal = ending.code, ""
        shown = capsys.readouterr()
        assert code == status, shown.out + shown.err + refusal
        return CompletedProcess(arguments, code, shown.out, shown.err + refusal)

    run.json = lambda *arguments, **more: json.loads(run(*arguments, "--json", **more).stdout)
    return run


def save(folder, board, **pieces):
    lines = [f'board = "{board}"', "[pieces]", *(f'"{n}" = "{p}"' for n, p in pieces.items())]
    (folder / "p.toml").write_text("\n".join(lines).replace("/", "\\n"), "utf-8")
    return folder / "p.toml"


def test_it_prints_the_count_then_each_ruled_grid(tile):
    shown = tile("--fix", "a").stdout
    assert shown.startswith("Found 37 solutions\n")
    assert f"+{'----+' * 8}\n| Ew | Mb | Mw | Mb | Kw | Kb | Nw | Nb |\n" in shown
    assert (shown.count("Solution "), "\x1b" in shown) == (37, False)


def test_count_limit_and_json(tile):
    assert tile("--count").stdout == "168\n"
    assert tile("pentominoes", "--count", "--limit", "7").stdout == "7\n"
    report = tile.json("--limit", "3", "--distinct")
    assert (report["count"], report["complete"], len(report["solutions"])) == (3, False, 3)
    assert all(re.fullmatch(r"([A-N][bw] ?){8}", row) for row in report["solutions"][0])


def test_brute_force_solves_the_small_puzzle_and_declines_the_large(tile):
    shown = tile("draughtboard-4x4", "--method", "brute-force").stdout
    assert "Found 4 solutions\nBrute force made 6144 iterations" in shown
    assert "order AN CN DN BN" in shown
    assert "hopeless" in tile("--method", "brute-force", status=2).stderr


def test_a_board_with_a_hole_and_one_with_no_solution(tile, tmp_path):
    shown = tile(save(tmp_path, "###/#.#/###", U="#.#/###", I="###")).stdout
    assert "| U  |    | U  |" in shown
    no_way = save(tmp_path, "###/###", T="###/.#.", D="##")
    result = tile(no_way.stem, status=1)
    assert (result.stdout, result.stderr) == ("Found 0 solutions\n", "")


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
        (["calendar"], "leave 2 squares open, with --open LABEL, --today or --date DAY"),
        (["calendar", "--open", "dec"], "leave 1 more square open"),
        (["calendar", "--open", "Dez"], "no square has the label Dez; the labels are Jan Feb"),
        (["--open", "Dec"], "this puzzle has no labels"),
        (["calendar", "--date", "2027-02-29"], "expected a real day such as 2027-05-01"),
        (["calendar", "--date", "2027-05-01", "--today"], "not allowed with"),
        (["calendar", "--date", "2027-01-01", "--placed", "LLLL/L"], "Jan cannot be open"),
        (["pentominoes", "--placed", "LLL/L"], "--placed: that is not piece L"),
        (["pentominoes", "--placed", "//////IIIII"], "--placed, line 7 of its picture: 'I' is off"),
        (["--hint", "--count"], "--count does not go with --hint"),
        (["--dlx", "--distinct"], "--distinct does not go with --dlx"),
        (["--dlx", "--json"], "--json does not go with --dlx"),
        (["--today"], "a calendar needs the labels"),
    ],
)
def test_bad_usage(tile, arguments, reason):
    assert reason in tile(*arguments, status=2).stderr


@pytest.mark.posix
@pytest.mark.parametrize("method", ["fast", "dancing-links"])
@pytest.mark.slow
def test_a_long_run_shows_progress_and_stops_on_ctrl_c(tmp_path, method):
    endless = save(tmp_path, ("#" * 24 + "/") * 24, **{f"D{n}": "##" for n in range(288)})
    with Family().start("tile", endless, "--count", "--method", method) as command:
        progress = next(line for line in command.stderr if " 0 solutions" not in line)
        command.send_signal(signal.SIGINT)
        output, errors = command.communicate(timeout=15)
    assert re.match(r"\[[#-]+\] +\d+% +[\d,]+ solutions?\b", progress)
    assert (command.returncode, output) == (130, "")
    assert re.search(r"Interrupted. Found [1-9]\d* solutions so far", errors)


def test_ctrl_c_leaves_only_a_moments_json_to_print(tile, monkeypatch):
    def interrupted(self):
        yield from islice(totals(self), 30)
        raise KeyboardInterrupt

    totals = solver.Solver._totals
    monkeypatch.setattr(solver.Solver, "_totals", interrupted)
    monkeypatch.setattr("riflemen.tiling.solutions_report.SQUARES_AFTER_CTRL_C", 20 * 64)
    assert tile(status=130).stdout.count("Solution ") == 5
    shown = tile("--json", status=130)
    report = json.loads(shown.stdout)
    assert (report["count"], report["complete"], len(report["solutions"])) == (30, False, 20)
    assert "The JSON lists the first 20." in shown.stderr


def test_the_calendar(tile):
    shown = tile("calendar", "--open", "dec", "--open", "25").stdout
    assert shown.startswith("Found 92 solutions\n")
    assert shown.count("|[Dec]|") == shown.count("|[25] |") == 92
    began = date.today()
    report = tile.json("calendar", "--today", "--limit", "1")
    assert report["open"] in [[f"{day:%b}", str(day.day)] for day in (began, date.today())]


def test_copies_and_placed_pieces_in_json_that_is_also_saved(tile, tmp_path):
    text = 'board = "###"\nplaced = "..A"\n[pieces.A]\nshape = "#"\ncount = 3'
    (tmp_path / "p.toml").write_text(text)
    report = tile.json("p.toml", "-o", "s.JSON")
    assert (report["placed"], report["solutions"]) == (["A:1"], [["A:2# A:3# A:1#"]])
    assert json.loads((tmp_path / "s.JSON").read_text()) == report
    assert tile.json("p.toml", "-o", "s.html") == report
    assert (tmp_path / "s.html").read_text().startswith("<!doctype html>")


def test_the_outputs_name_chooses_its_format(tile):
    assert tile("draughtboard-4x4", "-o", "s.json").stdout == "Found 4 solutions\n"
    assert json.loads(Path("s.json").read_text()) == tile.json("draughtboard-4x4")
    tile("draughtboard-4x4", "-o", "s.dlx")
    assert Path("s.dlx").read_text() == tile("draughtboard-4x4", "--dlx").stdout
    tile("draughtboard-4x4", "--hint", "-o", "h.json")
    assert json.loads(Path("h.json").read_text()) == tile.json("draughtboard-4x4", "--hint")


def test_a_list_and_a_page_say_where_they_stop(tile, monkeypatch):
    monkeypatch.setattr(solver, "MOST_LISTED", 150)
    monkeypatch.setattr("riflemen.tiling.page.MAX_DRAWN", 101)
    assert "Stopped: a list holds at most" in tile("-o", "p.html").stderr
    html = Path("p.html").read_text()
    assert "Found 150 solutions, before the search was stopped. The first 101 are drawn." in html
    assert re.findall("<summary>(.*)<", html) == ["Solutions 25 to 100", "Solution 101"]
    assert tile("--count").stdout == "168\n"


def test_counts_that_cannot_make_the_area_are_the_reason(tile):
    board = "\\n".join(["#" * 13] * 11)
    Path("p.toml").write_text(f'board = "{board}"\npieces.I = {{shape = "###", count = "any"}}')
    for flags in ([], ["--count"], ["--hint"], ["--method", "dancing-links"]):
        assert "the 143 squares to cover (their sizes: 3)" in tile("p", *flags, status=1).stderr
    assert "143 squares" in tile.json("p", status=1)["reason"]


def test_flips_are_advised_only_where_they_give_a_solution(tile, tmp_path):
    path = save(tmp_path, "####/####", L="###/#..", J="###/..#")
    assert "set flips = true" in tile(path, status=1).stderr
    assert "set flips = true" in tile(path, "--hint", status=1).stderr
    path.write_text("flips = true\n" + path.read_text())
    assert tile(path, "--count").stdout == "2\n"


def test_placed_pieces_are_blamed_and_flips_are_not_advised(tile, tmp_path):
    path = save(tmp_path, "####/####/####", A="###/#..", B="###/#..", C="##/##")
    remarks = tile(path, "--placed", ".CC/.CC", status=1).stderr
    assert remarks == "The placed pieces are the cause. --hint tells which of them to take back.\n"
    assert tile.json(path, "--placed", ".CC/.CC", "--hint", status=1)["take_back"] == ["C"]
    path.write_text("flips = true\n" + path.read_text())
    tile(path, "--placed", ".CC/.CC")  # so flips would have helped too


def test_placed_pieces_are_not_blamed_for_a_puzzle_that_has_no_solution(tile, tmp_path):
    path = save(tmp_path, "###/###", T="###/.#.", D="##")
    remarks = tile(path, "--placed", "TTT/.T", status=1).stderr
    assert remarks == "It has no solution on an empty board either.\n"


def test_placed_pieces_are_only_suspected_if_the_empty_board_takes_too_long(tile, monkeypatch):
    monkeypatch.setattr(hints, "SECONDS_TO_ADVISE", -1)
    remarks = tile("pentominoes", "--placed", ".X/XXX/.X", status=1).stderr
    assert remarks.startswith("The placed pieces lead to no solution: no choice of the pieces")


def test_a_file_is_not_a_picture_for_placed(tile):
    Path("hint").write_text("AAAA\n...A\n")
    for name in ("hint", "hint.txt", "my/hint.TXT"):
        refusal = tile("draughtboard-4x4", "--placed", name, status=2).stderr
        assert f"takes the picture itself, not a file such as {name}." in refusal
    tile("draughtboard-4x4", *re.search(r"as in (--placed) (\S+),", refusal).groups())


@pytest.mark.parametrize("between", [",", " ", ";", "|", r"\n"])
def test_rows_that_are_parted_by_something_else_get_advice(tile, between):
    refusal = tile("draughtboard-4x4", "--placed", f"AAAA{between}...A", status=2).stderr
    assert "Type its rows with / between them" in refusal
    assert "Type its rows" not in tile("draughtboard-4x4", "--placed", "AAA", status=2).stderr


@pytest.mark.parametrize("name", ["D", "Gap"])
def test_the_advice_on_gaps_can_be_followed(tile, tmp_path, name):
    path = save(tmp_path, "##/##", **{name: "##"})
    lines = tile(path, status=2).stderr.partition("end the file with these lines:")[2]
    path.write_text(path.read_text() + lines)
    assert tile(path, "--count").stdout == "4\n"


def cover_count(text):
    return parse_dlx(text).cover().count()


def test_cover_reads_what_dlx_prints(tile):
    tile("calendar", "--date", "2026-12-25", "-o", "c.dlx")
    assert riflemen("cover", Path("c.dlx").resolve(), "--count", status=0).stdout == "92\n"
    assert cover_count(tile("--dlx").stdout) == 168
    assert cover_count(tile("--dlx", "--fix", "A").stdout) == 37
    Path("p.toml").write_text(CARD.format("DD") + '\n[pieces.gap]\nshape = "#"\ncount = [1, 2]')
    assert cover_count(tile("p", "--dlx").stdout) == int(tile("p", "--count").stdout) == 8
    assert cover_count(tile("p", "--dlx", "--placed", "D D gap gap/D D d d").stdout) == 1


def test_dlx_renames_the_pieces_that_the_format_would_misread(tile, tmp_path):
    names = ["a:b", "|", "r0c0", "Marzipan12", "p1"]
    pieces = {name: "#" * size for size, name in enumerate(names, 1)}
    text = tile(save(tmp_path, "#" * 15, **pieces), "--dlx").stdout
    assert (cover_count(text), "| p2 stands for a:b.\n" in text) == (120, True)
    assert max(map(len, parse_dlx(text).primary)) <= 8


def follow_hints(tile, *arguments):
    """Run each command that a hint suggests. Gives the squares of the pieces that were hinted."""
    laid = []
    while arguments:
        if hint := tile.json(*arguments)["hint"]:
            laid.append(hint)
        suggested = tile(*arguments).stdout.partition("Next hint: riflemen tile ")[2]
        arguments = split_command(suggested)
    return laid


def assert_fills(laid, puzzle, left_open=()):
    def corner(squares):
        top, left = (min(square[axis] for square in squares) for axis in (0, 1))
        return sorted((square[0] - top, square[1] - left) for square in squares)

    covered = [tuple(square) for hint in laid for square in hint["squares"]]
    assert sorted([*covered, *left_open]) == [square[:2] for square in puzzle.board]
    assert sorted(hint["piece"] for hint in laid) == sorted(puzzle.pieces)
    for hint in laid:
        mirrored = [[(r * a, c * b) for r, c in hint["squares"]] for a in (1, -1) for b in (1, -1)]
        poses = mirrored + [[square[::-1] for square in pose] for pose in mirrored]
        assert corner(puzzle.pieces[hint["piece"]]) in map(corner, poses)


@pytest.mark.parametrize("name", ["pentominoes", "draughtboard"])
@pytest.mark.slow
def test_following_the_hints_solves_a_puzzle(tile, name):
    assert_fills(follow_hints(tile, name, "--hint"), load_puzzle(name))


@pytest.mark.parametrize("step", range(10))
@pytest.mark.slow
def test_following_the_hints_solves_a_date(tile, step):
    day = date(2028, 2, 29) + timedelta(37 * step)
    laid = follow_hints(tile, "calendar", "--date", day, "--hint")
    assert_fills(laid, load_puzzle("calendar"), [divmod(day.month - 1, 6), divmod(day.day + 13, 7)])


def test_hints_go_on_from_the_files_pieces_with_the_same_flags(tile):
    Path("my card.toml").write_text('labels = "a b c -d\\ne f g h"\n' + CARD.format("DD"))
    laid = follow_hints(tile, "my card", "--open=-d", "--open", "h", "--hint")
    assert [hint["squares"] for hint in laid] == [[[0, 2], [1, 2]], [[1, 0], [1, 1]]]


def test_a_hint_shows_one_piece_and_no_more(tile):
    shown = tile("pentominoes", "--placed", "LLLL/L", "--hint", "-o", "h.html", "--json").stdout
    name = json.loads(shown)["hint"]["piece"]
    board = re.search('class="board">.*?</svg>', Path("h.html").read_text(), re.S)[0]
    assert re.findall("<title>(.)", board) == ["L", name]
    cells = re.findall(r"\|(.\S)", tile("pentominoes", "--placed", "LLLL/L", "--hint").stdout)
    assert Counter(cells) == {" L": 5, f"*{name}": 5, " .": 50}


@pytest.mark.slow
def test_a_dead_end_names_the_pieces_to_take_back(tile):
    arguments = ["pentominoes", "--placed", ".X/XXX/.X///IIIII"]
    remarks = tile(*arguments, status=1).stderr
    assert "1 square cut off at row 1, column 1" in remarks
    assert "--hint" in remarks
    report = tile.json(*arguments, "--hint", status=1)
    assert (report["hint"], report["take_back"]) == (None, ["X"])
    tile(*arguments, "--hint", "-o", "h.html", status=1)
    board = re.search('class="board">.*?</svg>', Path("h.html").read_text(), re.S)[0]
    drawn = board.split("<title>")[1:]
    assert [(piece[0], "stripes" in piece) for piece in drawn] == [("I", True), ("X", False)]
    shown = tile(*arguments, "--hint", status=1).stdout
    assert (shown.startswith("Dead end: take back X"), shown.count("*X")) == (True, 5)
    assert len(follow_hints(tile, *split_command(shown.partition("riflemen tile ")[2]))) == 11


@pytest.mark.parametrize(
    "picture",
    ["VVV/V/V.....L/.PP...L/.PP...L/.P...LL", "...PP/...PP/...YP/..YYYY/V/V/VVV"],
)
def test_a_take_back_has_no_piece_too_many(tile, picture):
    """Here a search that may take back two pieces would use both."""
    puzzle = ["calendar", "--date", "2027-12-25"]
    (piece,) = tile.json(*puzzle, "--placed", picture, "--hint", status=1)["take_back"]
    tile(*puzzle, "--placed", picture, "--count", status=1)
    tile(*puzzle, "--placed", picture.replace(piece, "."), "--count", status=0)


def test_a_hints_page_marks_its_pieces_as_its_words_and_its_key_do(tile, browser):
    Path("p.toml").write_text('board = "####\\n####"\n[pieces.D]\ncount = 4\nshape = "##"')
    squares = """(piece) => [...piece.querySelector('.squares').getAttribute('d')
        .matchAll(/M(\\d+) (\\d+)/g)].map(([, x, y]) => [y / 10, x / 10])"""
    with browser.new_page() as page:
        hint = tile.json("p", "--placed", "DD", "--hint", "-o", "h.html")["hint"]
        page.goto(Path("h.html").resolve().as_uri())
        assert page.locator(".board .lay").evaluate(squares) == hint["squares"]
        assert page.inner_text(".key li:has(.lay)") == "lay this piece"
        assert page.locator(".take-back").count() == 0

        tile("p", "--placed", "DD../.dd.", "--hint", "-o", "h.html", status=1)
        page.reload()
        assert page.inner_text("h2") == "Dead end: take back D:2."
        assert page.locator(".board text").all_text_contents() == ["D", "D:2"]
        assert page.locator(".board .take-back").evaluate(squares) == [[1, 1], [1, 2]]
        assert page.inner_text(".key li:has(.take-back)") == "take this piece back"
        assert page.locator(".lay").count() == 0


def test_a_page_with_no_solution_says_when_the_placed_pieces_are_the_cause(tile):
    tile("draughtboard-4x4", "--placed", "A/AAAA", "-o", "p.html", status=1)
    html = Path("p.html").read_text()
    assert "Found 0 solutions, with the placed pieces." in html
    assert "The placed pieces are the cause" in html


def test_the_files_own_pieces_go_back_only_if_they_must(tile):
    Path("p.toml").write_text(CARD.format("DD"))
    assert tile.json("p", "--placed", "/.DD", "--hint", status=1)["take_back"] == ["D:2"]
    Path("p.toml").write_text(CARD.format("DD\\n.dd"))
    assert "take that out of `placed` in p" in tile("p", "--hint", status=1).stdout


def test_a_full_board_needs_no_hint(tile, tmp_path):
    arguments = [save(tmp_path, "##", D="##"), "--placed", "DD", "--hint"]
    assert tile(*arguments).stdout == "The puzzle is solved\n"
    assert tile.json(*arguments) == {
        "hint": None,
        "take_back": [],
        "solved": True,
        "next_placed": None,
    }


def test_wide_letters_and_accents_keep_the_grid_straight(tile, tmp_path):
    path = save(tmp_path, "#/#/#", **dict.fromkeys(["中", "E\u0301", "AB"], "#"))
    shown = tile(path).stdout.splitlines()
    assert {"+-----+", "| 中  |", "| E\u0301   |", "| AB  |"} <= set(shown)


@pytest.mark.needs("chromium")
def test_the_page_draws_everything_offline_and_keeps_names_as_text(tile, browser, tmp_path):
    text = (SHIPPED / "draughtboard-4x4.toml").read_text().replace("A =", '"<i>$x" =')
    (tmp_path / "p.toml").write_text(text.replace("Draughtboard", "</title><b>"))
    path = tmp_path / "p.html"
    tile(tmp_path / "p.toml", "-o", path)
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
def test_the_page_has_one_scale_readable_names_and_no_endless_length(
    tile, browser, tmp_path, width
):
    text = re.sub(r"(?m)^([A-N]) =", r"Marzipan\1 =", (SHIPPED / "draughtboard.toml").read_text())
    (tmp_path / "p.toml").write_text(text)
    tile("p.toml", "-o", "p.html")
    with browser.new_page(viewport={"width": width, "height": 800}) as page:
        page.goto((tmp_path / "p.html").as_uri())
        shown = page.locator("svg[role=img]:visible")
        scales = shown.evaluate_all("all => all.map(svg => svg.getScreenCTM().a)")
        texts = page.locator("text")
        sizes = texts.evaluate_all("all => all.map(text => +text.getAttribute('font-size'))")
        assert max(scales) < 1.02 * min(scales)
        assert min(sizes) * min(scales) >= 12
        assert len(set(page.locator(".piece text").all_text_contents())) == 14
        assert page.locator(".piece b").all_inner_texts()[-1] == "MarzipanN"
        assert "dark: b" in page.locator(".key").inner_text()
        first, second = (page.locator("figure").nth(n).bounding_box() for n in (0, 1))
        body = page.evaluate("[document.documentElement.scrollWidth, document.body.scrollHeight]")
        assert (first["y"], body[0], body[1] < 4000) == (second["y"], width, True)
        assert page.locator("figure").count() == 168


@pytest.mark.needs("chromium")
def test_the_calendars_labels_do_not_touch(tile, browser):
    tile("calendar", "--date", "2027-05-01", "--limit", "2", "-o", "p.html")
    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        page.goto(Path("p.html").resolve().as_uri())
        labels = page.locator(".board text")
        widths = labels.evaluate_all("all => all.map(text => text.getComputedTextLength())")
    assert (len(widths), max(widths) < 8.5) == (43, True)  # a square is 10
