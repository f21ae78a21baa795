"""The parts of the check that judge cases, sample bots, rules and quotas."""

import re
import shutil
from threading import Event

import pytest

from riflemen.bridge import maven
from riflemen.bridge.engine import open_toolkit
from riflemen.kit.case_files import CaseFile
from riflemen.kit.results import Case
from riflemen.upload import check_config, check_view, sources
from riflemen.upload.check_bots import check_bots
from riflemen.upload.check_rules import check_java_rules
from riflemen.upload.edition_upload import EditionUpload
from support import CLASSIC, INVASION, ROOT, case, needs_java


def write_case(root, number, opening, **changes):
    file = CaseFile(opening, "Title", "Titre", number % 2 == 1, number % 2 == 0)
    (root / f"config/test{number}.json").write_text(file._replace(**changes).to_json())


def faults(findings):
    return "\n".join(finding.text for finding in findings if finding.is_fault)


@pytest.fixture(autouse=True)
def _no_sample(monkeypatch):
    """One case shows each of these faults. test_parity.py compares the rules on all openings."""
    monkeypatch.setattr("riflemen.game.twin.ClassicTwin.sample", lambda _: ())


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
    assert faults(check_config.check_cases(EditionUpload(game, CLASSIC))) == ""
    write_case(game, number, opening, **changes)
    assert cause in faults(check_config.check_cases(EditionUpload(game, CLASSIC)))


@needs_java
def test_without_node_it_says_what_was_not_parsed(game, java_build, toolkit, monkeypatch):
    upload = EditionUpload(game, CLASSIC)
    monkeypatch.setenv("PATH", str(game))
    [stub] = check_config.check_stub(upload, java_build)
    [view] = check_view.check_view(upload, java_build, toolkit.jvm)
    assert ("could not be parsed" in stub.text, stub.is_fault) == (True, False)
    assert ("scripts were not parsed" in view.text, view.is_fault) == (True, False)


@pytest.mark.slow
def test_the_matrix_prints_only_surprises(game):
    cases = [case("A5"), case("B7")]
    assert list(check_bots(game, CLASSIC, cases, print, Event())) == []
    (game / "bots/illegal").mkdir()
    (game / "bots/suboptimal").mkdir()
    shutil.copy(ROOT / "bots/suboptimal/cell_centres.py", game / "bots/suboptimal")
    (game / "bots/illegal/babbles.py").write_text("print('hello')")
    found = faults(check_bots(game, CLASSIC, cases, print, Event()))
    assert "cell_centres.py: this wrong bot wins every test and every validator" in found
    assert "such as D5 or E4" in found
    assert "babbles.py: malformed on A5 (and 1 more)" in found


@pytest.mark.parametrize(("rocks", "lenient"), [(".#", "test"), ("#.", "validator"), ("##", "")])
def test_a_wrong_bot_must_lose_both_a_test_and_a_validator(tmp_path, rocks, lenient):
    bots = INVASION.folder(tmp_path) / "bots"
    (bots / "illegal").mkdir(parents=True)
    (bots / "idle.py").write_text("print()")
    (bots / "illegal/blind.py").write_text("print('R 1 0')")
    cases = [Case(rock, INVASION.parse(f"2 1 0\nU{rock}")) for rock in rocks]
    found = faults(check_bots(tmp_path, INVASION, cases, print, Event()))
    assert re.findall(r"blind\.py: this wrong bot wins every ([\w ]+)\.", found) == lenient.split()


@needs_java
@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        ("riflemen.game.rules", "TOLERANCE", 0.5),
        ("riflemen.game.edition.Classic", "limits", CLASSIC.limits._replace(next_ms=100)),
    ],
)
def test_a_rule_changed_in_python_only(toolkit, monkeypatch, module, name, value):
    monkeypatch.setattr(f"{module}.{name}", value)
    assert re.search("Java says|Java's time", faults(check_java_rules(toolkit, [case("A5")])))


@needs_java
def test_a_limit_changed_in_java_only(game):
    referee = game / "src/main/java/com/codingame/game/Referee.java"
    referee.write_text(referee.read_text().replace("setup.nextLineMs()", "150"))
    with open_toolkit(sources.java_build(game, CLASSIC, print), CLASSIC) as changed:
        found = faults(check_java_rules(changed, [case("A5")]))
    assert "Java's time limits: [2000, 150" in found


@needs_java
def test_a_twin_with_no_winning_answer_proves_nothing(toolkit, monkeypatch):
    monkeypatch.setattr("riflemen.game.twin.ClassicTwin.probes", lambda *_: [["hello"]])
    assert "no answer of the edition's twin.py wins" in faults(
        check_java_rules(toolkit, [case("A5")])
    )


@needs_java
def test_a_node_that_fails_is_named(game, java_build, toolkit, monkeypatch):
    monkeypatch.setattr("riflemen.host.children.require", lambda *_: shutil.which("false"))
    upload = EditionUpload(game, CLASSIC)
    [stub] = check_config.check_stub(upload, java_build)
    [view] = check_view.check_view(upload, java_build, toolkit.jvm)
    assert ("failed under Node" in stub.text, "Node failed" in view.text) == (True, True)


def test_a_java_error_names_the_file_in_the_checkout(game, monkeypatch):
    def build(*_):
        raise maven.BrokenSources("src/main/java/com/codingame/game/Field.java:[3,1] oops")

    monkeypatch.setattr(maven, "build_edition", build)
    with pytest.raises(maven.BrokenSources, match=r"^editions/invasion/src/main/java/.*oops"):
        sources.java_build(game, INVASION, print)


def frame(entities=0, size=0):
    return f'0\n{{"entitymodule":"C{";".join("S" * entities)}\\nU"}}'.ljust(size)


@pytest.mark.parametrize(
    ("views", "causes"),
    [
        ([frame(150, 100_000), frame(50, 30_000)], []),
        ([frame(150), frame(51)], ["the view has 201 entities, over 200"]),
        ([frame(size=100_001)], ["frame 0 of the view has 100,001 bytes, over 100,000"]),
        ([frame(), frame(size=30_001)], ["frame 1 of the view has 30,001 bytes, over 30,000"]),
        ([frame(size=30_000)] * 18, ["the view has 540,000 bytes, over 524,288"]),
    ],
)
def test_the_views_quotas(views, causes):
    assert list(check_view.quota_faults(views)) == causes


@needs_java
def test_a_real_games_entities_are_counted(toolkit, monkeypatch):
    monkeypatch.setattr(check_view, "MAX_ENTITIES", 64)  # there is a shade on each square
    assert "entities, over 64" in faults(check_java_rules(toolkit, [case("A5")]))
