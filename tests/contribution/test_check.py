"""Each thing that an author can break makes the check name the file and the cause."""

import re
import shutil
from threading import Event

import pytest

from riflemen.contribution import check_config, check_games
from riflemen.contribution.cases import CaseFile
from riflemen.contribution.upload import Upload
from support import CLASSIC, ROOT, case, needs_java, riflemen


def write_case(root, number, opening, **changes):
    file = CaseFile(opening, "Title", "Titre", number % 2 == 1, number % 2 == 0)
    (root / f"config/test{number}.json").write_text(file._replace(**changes).to_json())


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text("utf-8"), count=1)
    assert count == 1
    path.write_text(text, "utf-8")


def faults(findings):
    return "\n".join(finding.text for finding in findings if finding.is_fault)


@pytest.fixture
def game(checkout):
    """One pair of cases and one bot, so that a whole check is quick."""
    for path in checkout.glob("config/test*"):
        path.unlink()
    for folder in checkout.glob("bots/*/"):
        shutil.rmtree(folder)
    write_case(checkout, 1, "A5 E2")
    write_case(checkout, 2, "B7 C4")
    return checkout


@pytest.mark.parametrize(
    ("number", "opening", "changes", "cause"),
    [
        (2, "E2 A5", {}, "test2.json: it repeats the opening of test1.json"),
        (3, "H8", {}, "test3.json: its pair, case 4, is missing"),
        (2, "B7 C4", {"is_test": True}, "test2.json: an even case is a validator"),
        (1, "A5 E2", {"french": ""}, "test1.json: it has no French title"),
    ],
)
def test_a_broken_case(game, number, opening, changes, cause):
    assert faults(check_config.check_cases(Upload(game, CLASSIC))) == ""
    write_case(game, number, opening, **changes)
    assert cause in faults(check_config.check_cases(Upload(game, CLASSIC)))


@needs_java
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        ("<p>", "<svg></svg><p>", "sanitiser drops or changes <svg>"),
        ("<p>", '<p style="position: absolute">', "position:absolute"),
        ("</div>", "", "never closed"),
        ("<p>", "<p><b>", "<b> is never closed"),
        ("statement-protocol", "x", "no text in the class statement-protocol"),
        (r"(example-out[^>]*>)..", r"\1I9", "the example's output is malformed"),
        (r"(example-in[^>]*>).", r"\g<1>9", "the example's input"),
        (r"\b2000\b", "1000", "time limit of 2000 ms"),
    ],
)
def test_a_broken_statement(game, toolkit, language, pattern, replacement, cause):
    assert faults(check_config.check_statements(Upload(game, CLASSIC), toolkit.jvm)) == ""
    edit(game / f"config/statement_{language}.html", pattern, replacement)
    found = faults(check_config.check_statements(Upload(game, CLASSIC), toolkit.jvm))
    assert found.startswith(f"config/statement_{language}.html")
    assert cause in found


@needs_java
@pytest.mark.needs("node")
@pytest.mark.parametrize(
    ("stub", "cause"), [("raed n:int", "generator refuses"), ("read x:int\nwrite A1", "loop N")]
)
def test_a_broken_stub(game, java_build, stub, cause):
    (game / "config/stub.txt").write_text(stub)
    assert cause in faults(check_config.check_stub(Upload(game, CLASSIC), java_build))


@needs_java
def test_without_node_it_says_that_the_stub_was_not_parsed(game, java_build, monkeypatch):
    monkeypatch.setenv("PATH", str(game))
    [finding] = check_config.check_stub(Upload(game, CLASSIC), java_build)
    assert ("could not be parsed" in finding.text, finding.is_fault) == (True, False)


@needs_java
def test_a_broken_config(game, toolkit):
    edit(game / "config/config.ini", "min_players.*", "")
    assert "min_players" in faults(
        check_config.check_with_toolkit(Upload(game, CLASSIC), toolkit.jvm)
    )


def test_the_matrix_prints_only_surprises(game):
    cases = [case("A5"), case("B7")]
    assert list(check_games.check_bots(game, CLASSIC, cases, print, Event())) == []
    (game / "bots/illegal").mkdir()
    (game / "bots/suboptimal").mkdir()
    shutil.copy(ROOT / "bots/suboptimal/cell_centres.py", game / "bots/suboptimal")
    (game / "bots/illegal/babbles.py").write_text("print('hello')")
    found = faults(check_games.check_bots(game, CLASSIC, cases, print, Event()))
    assert "cell_centres.py: this wrong bot wins every test and every validator" in found
    assert "such as D5 or E4" in found
    assert "babbles.py: malformed on A5 (and 1 more)" in found


@needs_java
@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        ("riflemen.game.rules", "TOLERANCE", 0.5),
        ("riflemen.classic.edition.Classic", "limits", CLASSIC.limits._replace(next_ms=100)),
    ],
)
def test_a_rule_changed_in_python_only(toolkit, monkeypatch, module, name, value):
    monkeypatch.setattr(f"{module}.{name}", value)
    assert "Java says" in faults(check_games.check_java_rules(toolkit, [case("A5")]))


@needs_java
def test_a_limit_changed_in_java_only_and_assets_over_budget(game):
    edit(game / "src/main/java/com/codingame/game/Referee.java", r"setup.nextLineMs\(\)", "150")
    (game / "src/main/resources/view/assets/huge.png").write_bytes(bytes(2_000_000))
    shown = riflemen("check", cwd=game, status=1).stdout
    assert "Java's time limits: [2000, 150" in shown
    assert "the budget is 2,000,000" in shown
    assert "2 faults to mend" in shown
