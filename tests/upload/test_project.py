"""statement, init, check and export, for a toolkit project and for a game in a Python file."""

import json
import re
import shutil
import zipfile
from contextlib import nullcontext
from pathlib import Path

import pytest

from riflemen.bridge.game import ProjectGame
from riflemen.bridge.jvm import start_jvm
from riflemen.cli import check as command
from riflemen.upload import check_project
from support import ROOT, needs_java, python_bot, riflemen, riflemen_json

COUNTDOWN = ROOT / "tests/projects/countdown"
FIREBREAK = ROOT / "examples/firebreak/firebreak.py"
VIEW = "src/main/resources/view/"
REFEREE = "src/main/java/com/codingame/game/Referee.java"
needs_node = pytest.mark.needs("node")


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(COUNTDOWN, tmp_path / "my game")


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def statement_of(game, *flags):
    result = riflemen("statement", "-e", game, "--no-browser", *flags, status=0)
    return Path(result.stdout.strip()).read_text("utf-8"), result.stderr


@needs_java
def test_a_statement_is_in_the_sites_style_and_english_stands_in_for_french(project):
    page, said = statement_of(project, "--lang", "fr")
    assert ("Count down to" in page, "data:image/png" in page) == (True, True)
    assert "this is the English one" in said
    (project / "config/statement_fr.html").write_text("<p>Décompte</p>", "utf-16")
    assert "Décompte" in statement_of(project, "--lang", "fr")[0]


@needs_java
@pytest.mark.parametrize("start", ["<p>", '<p class="statement-body">'])
def test_a_statements_script_does_not_run(project, browser, start):
    script = "<script>document.body.textContent = 'ran'</script>"
    (project / "config/statement_en.html").write_text(f"{start}Rules</p>{script}")
    with browser.new_page() as page:
        page.set_content(statement_of(project)[0])
        assert "Rules" in page.inner_text("body")


@needs_java
@needs_node
def test_init_writes_the_stub_and_the_command_that_plays_it(project, tmp_path):
    said = riflemen("init", "-e", "my game", cwd=tmp_path, status=0).stdout
    assert "riflemen play -e 'my game' bot.py" in said
    flags = "-e", "my game", "--test", 1, "--time-scale", 20
    [game] = riflemen_json("play", "bot.py", *flags, cwd=tmp_path)["games"]
    assert (game["verdict"], game["turns"]) == ("accepted", 10)  # the stub takes steps of 1
    assert contents(project) == contents(COUNTDOWN)


@pytest.mark.parametrize(
    ("words", "name", "cause"),
    [
        ("statement", "statement_en.html", "has no statement_en.html"),
        ("init", "stub.txt", "no starter"),
    ],
)
def test_a_missing_part_is_named(project, tmp_path, words, name, cause):
    (project / "config" / name).unlink()
    assert cause in riflemen(words, "-e", project, cwd=tmp_path, status=2).stderr
    assert list(tmp_path.iterdir()) == [project]


@needs_java
@needs_node
@pytest.mark.slow
def test_the_zip_has_the_game_and_its_cases_in_one_form(project, tmp_path):
    (project / "config/test1.json").unlink()
    (project / "config/Test01.YML").write_text("title: Short\ntestIn: |\n\t10 3\nistest: yes")
    statement = project / "config/statement_en.html"
    statement.write_text(statement.read_text(), "utf-16")
    for extra in ("bot.py", "src/test/java/Main.java", "target/a.class", "config/stub.txt.bak"):
        (project / extra).parent.mkdir(parents=True, exist_ok=True)
        (project / extra).write_text("not for the site")
    before, wanted = contents(project), contents(COUNTDOWN)
    said = riflemen("export", "-e", project, cwd=tmp_path, status=0).stdout
    assert ("No fault found" in said, "no intro replay" in said) == (True, True)
    assert contents(project) == before
    with zipfile.ZipFile(tmp_path / "countdown.zip") as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    assert zipped.keys() == wanted.keys()
    for name, data in wanted.items():
        if name.endswith(".json"):
            case = json.loads(data)
            if name == "config/test1.json":
                del case["title"]["1"]
            assert json.loads(zipped[name]) == case
        else:
            assert zipped[name] == data


@pytest.fixture(scope="module")
def built(java_build):
    with start_jvm(java_build) as jvm:
        yield ProjectGame(COUNTDOWN).build(), jvm


@pytest.fixture
def run_check(built, project, monkeypatch, capsys):
    """The command in this process, with the module's one JVM. Gives its status and output."""
    monkeypatch.chdir(project)
    monkeypatch.setattr(check_project, "start_jvm", lambda _: nullcontext(built[1]))
    for number in range(3, 7):
        (project / f"config/test{number}.json").unlink()

    def run(bot=None):
        return command.run(game=".", bot=bot and str(bot)), capsys.readouterr().out

    return run


@needs_node
@pytest.mark.parametrize(
    ("name", "old", "new", "status", "cause"),
    [
        ("config/test1.json", '"2": "Short", ', "", 1, "test1.json: it has no English title"),
        ("config/test1.json", "10 3", "", 1, 'test1.json: its "testIn" is empty'),
        ("config/test1.json", '"false"}', '"false",}', 1, "test1.json.*no trailing comma"),
        (
            "config/test2.json",
            "true",
            "false",
            1,
            '(?s)no case has "isValidator".*2.json: it is ne',
        ),
        ("config/test2.json", "13 4", "10 3", 0, "test2.json: .*players can read it"),
        ("config/test2.json", "13 4", "x", 1, "(?s)test2 Short, with no answer.*NumberFormat"),
        ("config/config.ini", "min_players", "least", 1, "the toolkit says: Missing min_players"),
        ("config/stub.txt", "left:int", "left:number", 1, "stub.txt: the toolkit's generator"),
        ("config/statement_en.html", "<h2>", "<h2 id=a><svg></svg>", 0, r"id=a .*<svg> .line 3"),
        ("config/statement_en.html", "<h2>", "<h2><b>", 0, "line 3: <b> is never closed"),
        ("config/statement_en.html", "</h2>", '<a href="/x">x</a></h2>', 0, "ok +statements"),
        ("config/statement_en.html", "<h2>", '<h2 style="margin: .5em">', 0, "ok +statements"),
        (VIEW + "config.js", "./entity-", "./absent-", 1, "config.js: it imports ./absent-"),
        (VIEW + "config.js", "[GraphicEntityModule]", "[]", 1, "config.js: it must export"),
        (VIEW + "demo.js", "null", "{}", 1, "demo.js: it must export"),
    ],
)
def test_a_break_is_named(run_check, built, monkeypatch, name, old, new, status, cause):
    monkeypatch.setattr(ProjectGame, "build", lambda _: built[0])
    edit(Path(name), old, new)
    found, shown = run_check()
    assert (found, bool(re.search(cause, shown))) == (status, True), shown


@needs_node
def test_whole_games_are_measured_with_a_bot(run_check, tmp_path):
    assert "`riflemen check --bot BOT`" in run_check()[1]
    status, shown = run_check(python_bot(tmp_path, "print(0)"))
    assert (status, "test1 Short (and 1 more): " in shown) == (0, True)
    assert "does not win" in shown


@needs_node
@pytest.mark.slow
def test_a_referee_that_breaks_a_quota_sends_no_score_or_throws_at_nonsense(run_check, tmp_path):
    edit(Path("config/config.ini"), "=Seconds", "=Points")
    many = "for (int i = 0; i < 300; i++) { graphics.createCircle(); }"
    edit(Path(REFEREE), "manager.setMaxTurns(500);", many)
    edit(Path(REFEREE), "NumberFormatException", "ArithmeticException")
    status, shown = run_check(python_bot(tmp_path, "print('1\\n' * 20, flush=True); time.sleep(9)"))
    assert status == 1
    for cause in ("303 entities, over 200", "sent no Points", 'with the answer "nonsense"'):
        assert cause in shown


@needs_java
@pytest.mark.slow
def test_a_referee_that_does_not_compile_gets_no_zip(project, tmp_path):
    edit(project / REFEREE, "left -= step;", "left -= stride;")
    said = riflemen("export", "-e", project, cwd=tmp_path, status=1).stdout
    assert ("Referee.java" in said, "stride" in said) == (True, True)
    assert list(tmp_path.iterdir()) == [project]


def test_an_edition_takes_no_bot():
    assert "is for a toolkit project" in riflemen("check", "--bot", "reference", status=2).stderr


def test_a_python_files_statement_is_its_docstring_as_text(tmp_path):
    (tmp_path / "g.py").write_text('"""Print `<b>` & win."""\ndef play(player, seed): ...')
    assert "Print <code>&lt;b&gt;</code> &amp; win." in statement_of(tmp_path / "g.py")[0]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("check", "CodinGame takes only a project"),
        ("export", "CodinGame takes only a project"),
        ("init bot.rb", "has no starter in Ruby"),
        ("generate 1", "only for the invasion edition"),
        ("solve", "only for the classic edition"),
        ("certify reference", "only for the classic edition"),
    ],
)
def test_a_command_that_cannot_apply_to_a_python_file_says_why(tmp_path, words, cause):
    assert cause in riflemen(*words.split(), "-e", FIREBREAK, cwd=tmp_path, status=2).stderr
    assert list(tmp_path.iterdir()) == []
