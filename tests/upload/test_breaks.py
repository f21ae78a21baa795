"""Each thing that an author can break makes `check` exit 1, and name the file and the cause."""

import re
import shutil
from contextlib import nullcontext

import pytest

from riflemen.bridge.engine import open_toolkit
from riflemen.cli import check as command
from riflemen.game.square import BOARD, Square
from riflemen.invasion import rules
from riflemen.kit.edition import EDITIONS, load_edition
from riflemen.upload import check_config, check_edition
from riflemen.upload.edition_upload import EditionUpload
from riflemen.upload.sources import java_build
from support import CLASSIC, INVASION, ROOT, needs_java, riflemen
from write_statements import write_statements

pytestmark = [needs_java, pytest.mark.needs("node")]
VIEW = "src/main/resources/view/"
# Each takes a while, so it runs only for the files that it reads. test_check.py has the other two.
SLOW_PARTS = (
    (check_edition, "check_view", VIEW),
    (check_edition, "_listed", VIEW),
    (check_config, "check_stub", "config/stub.txt"),
    (check_edition, "check_java_rules", None),
    (check_edition, "check_bots", None),
)


def swap(pattern, replacement):
    def change(path):
        text, count = re.subn(pattern, replacement, path.read_text("utf-8"), count=1)
        assert count == 1
        path.write_text(text, "utf-8")

    return change


def holding(content):
    return lambda path: path.write_bytes(content)


def halve(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def delete(path):
    path.unlink()


@pytest.fixture(scope="module", params=EDITIONS)
def built(request):
    edition = load_edition(request.param)
    build = java_build(ROOT, edition, print)
    with open_toolkit(build, edition) as toolkit:
        yield build, toolkit


@pytest.fixture
def edition(built):
    return built[1].game


@pytest.fixture
def run_check(built, edition, checkout, monkeypatch, capsys):
    """The command in this process, with the module's one JVM. Gives its status and output."""

    def run(changed=""):
        monkeypatch.chdir(checkout)
        monkeypatch.setattr(check_edition, "java_build", lambda *_: built[0])
        monkeypatch.setattr(check_edition, "open_toolkit", lambda *_: nullcontext(built[1]))
        for module, part, reads in SLOW_PARTS:
            if not (reads and changed.startswith(reads)):
                monkeypatch.setattr(module, part, lambda *_: ())
        return command.run(game=edition.name), capsys.readouterr().out

    return run


@pytest.mark.parametrize("part", [VIEW, "config/stub.txt"])
def test_the_shipped_game_has_no_fault(run_check, part):
    status, shown = run_check(part)
    assert (status, "cannot judge their prose" in shown) == (0, True), shown


STATEMENT_BREAKS = [
    (swap("<p>", "<svg></svg><p>"), "sanitiser drops or changes <svg>"),
    (swap("<p>", '<p style="position: absolute">'), "position:absolute"),
    (swap("</div>", ""), "never closed"),
    (swap("<p>", "<p><b>"), "<b> is never closed"),
    (swap("statement-protocol", "x"), "no text in the class statement-protocol"),
    (swap("(example-out.*?-->)..", r"\1I9"), "the example's output is malformed"),
    (swap("(<!--=input-->).", r"\g<1>9"), "the example's input"),
    (swap("-->2000<", "-->1000<"), r"other figures for \w+-ms \(line \d+\)"),
    (swap(r"(-sum-->)\d", r"\g<1>9"), r"other figures for \w+-sum"),
    (swap(r"(?s)(<!--=values-->.*?>)(\d[\d.,]{2})<", r"\g<1>0<"), "other figures for values"),
    (swap(r"(?s)<!--=values-->(.*?)<!--/-->", r"\1"), "it lacks the figure values"),
    (swap("<p>", "<p><!--=moon-->1<!--/-->"), "no figure named moon"),
]
BREAKS = [
    (VIEW + "config.js", swap(r"\];", ";"), "SyntaxError"),
    (VIEW + "config.js", swap(r"Module\.js", "Modul.js"), "Modul.js, which does not exist"),
    (VIEW + "config.js", swap(r"Module \}", "Modul }"), "does not provide an export"),
    (VIEW + "config.js", swap(r"Module\]", "Modul]"), "Modul is not defined"),
    (VIEW + "demo.js", holding(b"export const demo = null;"), "`make demo` writes it"),
    (VIEW + "demo.js", halve, "SyntaxError"),
    (VIEW + "demo.js", holding(b""), "a whole replay"),
    (VIEW + "assets/ufo.png", holding(b"a UFO"), "not a PNG"),
    (VIEW + "assets/ufo.png", halve, "cut short"),
    (VIEW + "assets/background.jpg", halve, "cut short"),
    (VIEW + "assets/logo.png", delete, "missing"),
    ("src/main/resources/film.mp4", holding(bytes(30_000_000)), "the budget is 2,000,000"),
    ("config/stub.txt", holding(b"raed n:int"), "generator refuses"),
    ("config/stub.txt", holding(b"read x:int\nwrite A1"), "it must read"),
    ("config/config.ini", swap("min_players.*", ""), "min_players"),
    *(
        (f"config/statement_{('en', 'fr')[index % 2]}.html", *each)
        for index, each in enumerate(STATEMENT_BREAKS)
    ),
]


def assert_blamed(result, path, cause):
    status, shown = result
    assert status == 1, shown
    assert re.search(rf"^ +{re.escape(path.as_posix())}: .*{cause}", shown, re.M), shown


@pytest.mark.parametrize(("name", "change", "cause"), BREAKS, ids=[row[2] for row in BREAKS])
def test_a_broken_file(run_check, edition, checkout, name, change, cause):
    path = edition.folder(checkout) / name
    change(path)
    assert_blamed(run_check(name), path.relative_to(checkout), cause)


def test_a_fault_in_an_imported_script_is_laid_at_its_own_door(run_check, edition, checkout):
    view = edition.folder(checkout) / VIEW
    (view / "extra.js").write_text("import './gone.js';")
    swap("^", "import './extra.js';")(view / "config.js")
    status, shown = run_check(VIEW)
    assert_blamed((status, shown), (view / "extra.js").relative_to(checkout), "gone.js")
    assert "1 fault to mend" in shown


@pytest.mark.parametrize("built", [INVASION.name], indirect=True)
@pytest.mark.parametrize("row", ["word(65)", "string(64)"])
def test_a_stub_that_some_language_cannot_read_a_row_with(run_check, checkout, row):
    path = INVASION.folder(checkout) / "config/stub.txt"
    swap(r"string\(65\)", row)(path)
    assert_blamed(run_check("config/stub.txt"), path.relative_to(checkout), r"string\(65\)")


def test_an_example_that_loses(run_check, edition, checkout):
    path = edition.folder(checkout) / "config/statement_en.html"
    losing = {CLASSIC: "C2<br>D8<br>G4", INVASION: "R 5 1;R 5 3"}[edition]
    swap("(example-out[^>]*>).*</div>", rf"\1{losing}</div>")(path)
    assert_blamed(run_check(), path.relative_to(checkout), "output is (suboptimal|illegal)")


def test_a_changed_rule_leaves_the_statements_false_until_they_are_written(
    run_check, edition, checkout, monkeypatch
):
    moved = {square: Square(square.file, 7 - square.rank).safe_value for square in BOARD}
    monkeypatch.setattr(Square, "safe_value", property(moved.get))
    monkeypatch.setattr("riflemen.game.rules._SAFE_VALUES", moved)
    monkeypatch.setattr(rules, "isqrt", lambda square: square // 1000)
    result = run_check()
    for path in edition.folder(checkout).glob("config/statement_*"):
        assert_blamed(result, path.relative_to(checkout), r"values \(line .*-sum \(line")
    write_statements(checkout)
    assert run_check()[0] == 0


def test_python_rules_that_are_not_the_running_ones(run_check, checkout):
    package = checkout / "src/riflemen"
    shutil.copytree(ROOT / "src/riflemen", package, ignore=shutil.ignore_patterns("*.pyc"))
    assert run_check()[0] == 0
    swap("1e-9", "0.5")(package / "game/rules.py")
    status, shown = run_check()
    assert_blamed((status, shown), (package / "game/rules.py").relative_to(checkout), "other code")
    assert "Java rules" not in shown


@pytest.mark.parametrize("built", [INVASION.name], indirect=True)
def test_secret_validators_are_preferred_and_named(run_check, checkout):
    public = EditionUpload(checkout, INVASION).files
    assert "the validators are public" in run_check()[1]
    riflemen("generate", "--validators", "a secret for one test", cwd=checkout, status=0)
    status, shown = run_check()
    assert (status, "Using 15 secret validators" in shown, "public" in shown) == (0, True, False)
    files = EditionUpload(checkout, INVASION).files
    changed = {name for name in files if files[name] != public[name]}
    assert changed == {f"config/test{number}.json" for number in range(2, 31, 2)}
