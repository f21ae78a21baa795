"""Finding and building a toolkit project, and the commands on it."""

import json
import pickle
import re
import shlex
import shutil
import zipfile
from io import BytesIO
from pathlib import Path
from unittest.mock import Mock

import pytest

from riflemen.bridge import project
from riflemen.bridge.game import ProjectGame
from riflemen.bridge.pom import Pom, stand_ins
from riflemen.bridge.project import find_project, read_settings
from riflemen.bridge.referee import Conversation
from riflemen.errors import InputError
from riflemen.kit.edition import load_edition
from riflemen.kit.game import CaseList
from riflemen.kit.player import KnownAnswer
from riflemen.upload.edition_upload import EditionUpload
from riflemen.workbench.unseen import held_back
from support import ROOT, needs_java, riflemen, riflemen_json

COUNTDOWN, BOT = ROOT / "tests/projects/countdown", ROOT / "tests/projects/countdown.py"
REFEREE = "src/main/java/com/codingame/game/Referee.java"
CASES = [(10, 3), (13, 4), (40, 5), (45, 6), (100, 30), (90, 20)]  # a start, and the longest step
SLOW = ("--time-scale", 40)


@pytest.fixture
def clone(tmp_path):
    """A repository with its game in a subfolder."""
    shutil.copytree(COUNTDOWN, tmp_path / "a clone/Rocket é")
    (tmp_path / "a clone/docs").mkdir()
    return tmp_path / "a clone/Rocket é"


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def everything_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def refusal(folder, *more, status=2, **options):
    return riflemen("play", BOT, "-e", folder, *more, status=status, **options).stderr


@needs_java
def test_a_clone_plays_as_it_is_and_is_built_once(clone):
    before = everything_in(clone.parent)
    played = riflemen_json("play", BOT, "-e", clone.parent, *SLOW, status=0)
    turns = [-(-start // step) for start, step in CASES]
    assert [(g["turns"], g["score"]) for g in played["games"]] == [(n, n / 2) for n in turns]
    assert [g["kind"] for g in played["games"]] == ["test", "validator"] * 3
    assert (played["edition"], played["lower_is_better"]) == ("Rocket é", True)
    assert played["score"] == sum(turns) / 2
    assert everything_in(clone.parent) == before

    shutil.copy(BOT, clone / "bot.py")
    (clone / "own.txt").write_bytes(b"\xef\xbb\xbf7 2\r\n")
    edit(clone / "config/test1.json", "10 3", "11 1")
    words = ["play", "bot.py", "-e", ".", "--test", "own.txt", "--test", 1, *SLOW, "--json"]
    again = riflemen(*words, cwd=clone, status=0)
    assert [game["score"] for game in json.loads(again.stdout)["games"]] == [2, 5.5]
    assert "Building" not in again.stderr


@needs_java
def test_a_loss_has_no_score_though_the_referee_sets_one():
    played = riflemen_json("play", BOT, "-e", COUNTDOWN, "--set", "STEP=0", "--test", 1, *SLOW)
    [game] = played["games"]
    assert (game["verdict"], game["score"], played["score"]) == ("lost", None, None)
    assert game["message"] == "A step of 0 is not allowed."


@needs_java
def test_a_title_or_a_loss_is_not_said_twice(clone):
    edit(clone / "config/test1.json", "Short", "Test1")
    said = riflemen("play", BOT, "-e", clone, "--set", "STEP=0", "--test", 1, *SLOW).stdout
    assert " test1 (test) " in said
    assert said.count("A step of 0 is not allowed.") == 1


@needs_java
@pytest.mark.needs("bwrap")
def test_a_bot_in_the_sandbox_may_lie_in_the_clone_and_cannot_read_its_cases(clone):
    spy = f"import os\nassert not os.path.exists({str(clone / 'config/test1.json')!r})\n"
    (clone / "bot.py").write_text(spy + BOT.read_text())
    riflemen("play", "bot.py", "-e", ".", "--sandbox", "--test", 1, *SLOW, cwd=clone, status=0)


@needs_java
def test_the_workbench_knows_that_lower_is_better(tmp_path):
    def seconds(cases, step):
        return sum(-(-start // min(step, longest)) for start, longest in cases) / 2

    here = {"cwd": tmp_path, "env": {"RIFLEMEN_HISTORY": str(tmp_path / "history")}, "status": 0}
    (tmp_path / "timid.py").write_text(BOT.read_text().replace('"100"', '"2"'))
    game, unseen = ("-e", COUNTDOWN, *SLOW), CASES[1::2]
    assert "Recorded as run 1." in riflemen("play", "timid.py", *game, **here).stdout
    compared = riflemen_json("compare", 1, BOT, *game, **here)
    assert compared["winner"] == "B"
    assert compared["score_change"] == seconds(CASES, 100) - seconds(CASES, 2)

    tuned = riflemen_json("tune", "timid.py", "STEP=1..3", *game, **here)
    assert tuned["best"] == {"STEP": "3"}
    assert sum(min(trial["scores"] for trial in tuned["trials"])) == seconds(CASES[::2], 3)
    runs = riflemen_json("runs", "-e", COUNTDOWN, **here)["runs"]
    assert [run["score"] for run in runs[2:]] == [seconds(unseen, 2), seconds(unseen, 3)]
    submitted = riflemen(*shlex.split(tuned["submit"])[1:], *SLOW, **here).stdout
    assert f"Score {seconds(unseen, 3):g} in all (lower is better)." in submitted


@needs_java
def test_debug_gives_the_bot_all_that_the_referee_sent():
    shown = riflemen("debug", BOT, "-e", COUNTDOWN, "--test", 1)
    said = shown.stdout + shown.stderr
    assert "In 4 turns, test1 Short (test): accepted." in said
    sent = Path(re.search(r"The bot reads (.*)", said)[1]).read_text()
    assert sent == "10 3\n7 3\n4 3\n1 3\n"


@needs_java
def test_a_pickled_game_needs_nothing_of_this_machine(clone):
    game = ProjectGame(clone)
    build, data = game.build(), pickle.dumps(game)
    shutil.rmtree(clone)
    assert bytes(build.folder) not in data
    assert pickle.loads(data).build() == build


@needs_java
@pytest.mark.parametrize(
    ("name", "bots"),
    [
        ("classic", ["reference", "first_found", "ignores_diagonal", "one_line", "index_error"]),
        ("invasion", ["greedy", "ignores_diagonals", "prints_a_tuple", "swaps_x_and_y"]),
    ],
)
def test_our_own_uploads_give_the_results_of_the_python_rules(tmp_path, name, bots):
    edition = load_edition(name)
    zipfile.ZipFile(BytesIO(EditionUpload(ROOT, edition).zipped())).extractall(tmp_path)
    for bot in bots:
        [path] = edition.sample_folder.glob(f"bots/**/{bot}.py")
        words = ["play", path, *SLOW, *(() if bot == bots[0] else ("--test", "5-8")), "-e"]
        ours, theirs = (riflemen_json(*words, game)["games"] for game in (name, tmp_path))
        for python, java in zip(ours, theirs, strict=True):
            verdict = python["verdict"] if python["verdict"] in ("accepted", "crashed") else "lost"
            score = python.get("score") if verdict == "accepted" else None
            assert (java["name"], java["verdict"], java["score"]) == (
                python["name"],
                verdict,
                score,
            )
            assert verdict == "crashed" or java["message"].endswith(python["message"])


def test_what_is_no_solo_game_is_refused(clone):
    assert "docs holds no game" in refusal(clone.parent / "docs")
    assert "has no seeds: --test names its cases" in refusal(clone, "--seeds", 1)
    assert "all of its cases are public" in refusal(clone, "--secret", "a long and secret text")
    assert "there is no case 9; the cases are 1-6" in refusal(clone, "--test", 9)
    other = shutil.copytree(clone, clone.with_name("other"))
    assert f"holds several games; name one: {clone}, {other}" in refusal(clone.parent)
    for path in other.glob("config/test*"):
        path.unlink()
    assert "config: there is no case" in refusal(other)
    edit(other / "config/config.ini", "max_players=1", "max_players=2")
    assert "is a game for several players" in refusal(other)
    (other / "config/config.ini").write_text("")
    assert "sets neither type nor max_players" in refusal(other)
    (other / "config/config.ini").unlink()
    assert "config.ini is missing" in refusal(other)
    edit(clone / "pom.xml", "</project>", "")
    assert "pom.xml is not valid XML" in refusal(clone, status=3)


def test_a_range_of_cases_passes_over_gaps_in_their_numbers(clone):
    for number in (3, 4):
        (clone / f"config/test{number}.json").unlink()
    game = ProjectGame(clone)
    assert [case.arguments[1] for case in game.named_cases("6,2-5")] == ["6", "2", "5"]
    for text, missing in (("1,3", 3), ("3-4", 4), ("1-7", 7)):
        with pytest.raises(InputError, match=f"no case {missing}; the cases are 1-2,5-6$"):
            game.named_cases(text)


def test_without_java_it_says_what_to_install(tmp_path):
    env = {"PATH": str(tmp_path), "JAVA_HOME": ""}
    assert "needs JDK 17 or newer, and Maven" in refusal(COUNTDOWN, env=env, status=3)


@needs_java
@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        (REFEREE, "left -= step;", "left -= stride;", f"{REFEREE}:[48,21] cannot find symbol"),
        ("pom.xml", "3.15.2", "4.6.99", "needs version 4.6.99 of CodinGame's toolkit"),
        (
            REFEREE,
            "package com.codingame.game;",
            "package x; import com.codingame.game.*;",
            "has no class",
        ),
    ],
)
def test_a_game_that_cannot_be_built_says_why(clone, name, old, new, words):
    edit(clone / name, old, new)
    assert refusal(clone, status=3).count(words) == 1


@needs_java
def test_a_game_for_a_newer_jdk_is_built_with_this_one(clone):
    edit(clone / "pom.xml", ">1.8<", ">99<")
    edit(clone / "pom.xml", "<gamengine.version>3.15.2", "<v>3.15.99</v><gamengine.version>${v}")
    assert "Toolkit 3.15.99 cannot be downloaded" in refusal(clone, "--test", 1, *SLOW, status=0)


@needs_java
def test_a_first_build_without_a_network_says_so(clone, tmp_path):
    (tmp_path / ".m2").mkdir()
    (tmp_path / ".m2/settings.xml").write_text("<settings><offline>true</offline></settings>")
    edit(clone / REFEREE, "Timeout.", "Late.")
    env = {"MAVEN_OPTS": f"-Duser.home={tmp_path}"}
    assert "the first build needs the network" in refusal(clone, env=env, status=3)


def test_only_the_referee_and_its_score_are_the_rules(clone):
    rules = ProjectGame(clone).rules
    (clone / REFEREE).write_bytes((clone / REFEREE).read_bytes().replace(b"\n", b"\r\n"))
    for name in ("src/main/resources/view/config.js", "config/test1.json", "README.md", "bot.py"):
        (clone / name).write_text("changed")
    assert ProjectGame(clone).rules == rules
    seen = {rules}
    for name, old, new in (
        (REFEREE, "2.0", "3.0"),
        ("pom.xml", "3.15.2", "3.4.5"),
        ("config/config.ini", "asc", "desc"),
    ):
        edit(clone / name, old, new)
        seen.add(ProjectGame(clone).rules)
    assert len(seen) == 4


def test_a_project_holds_what_its_pom_names_inside_it(clone):
    paths = ("${basedir}/lib/own.jar", "../docs/out.jar", str(clone / "bot.py"), "${basedir}/.")
    extra = "".join(f"<dependency><systemPath>{path}</systemPath></dependency>" for path in paths)
    edit(clone / "pom.xml", "</dependencies>", f"{extra}</dependencies>")
    before = find_project(clone).files.keys()
    for name in (
        "lib/own.jar",
        "../docs/out.jar",
        "bot.py",
        "src/main/node_modules/a",
        "src/test/A",
    ):
        (clone / name).parent.mkdir(exist_ok=True)
        (clone / name).touch()
    assert find_project(clone).files.keys() - before == {"lib/own.jar"}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("=asc", "=asc # best first", "sorting_order is 'asc # best first', but must be asc or"),
        ("max_players=1", 'max_players="1"', """max_players is '"1"', but must be a number"""),
        ("=opti", "=optim", "type is 'optim', but must be solo, opti or multi"),
        ("sorting_order", "order", "an optimisation game must set sorting_order"),
        ("=Seconds", "=", "an optimisation game must set criteria"),
    ],
)
def test_a_setting_that_could_be_misread_is_refused(clone, old, new, words):
    edit(clone / "config/config.ini", old, new)
    assert f"config.ini: {words}" in refusal(clone)


def test_settings_may_be_in_capitals_or_in_the_first_league(clone):
    (clone / "config/config.ini").write_text("TYPE=OPTI\nSorting_Order=desc\nCriteria=Seconds")
    (clone / "config/level1").mkdir()
    (clone / "config/level1/config.ini").write_text("sorting_order=ASC")
    game = ProjectGame(clone)
    assert (game.is_scored, game.lower_is_better) == (True, True)


def test_config_ini_is_a_properties_file():
    text = (
        "# a=1\n ! b=2\\\nc : d=e \nf\\ g h\\\n   i\nj\nk=\\u00e0\\ud83d\\ude00\\t\\:\nc2=1\nc2=2"
    )
    assert read_settings(text) == {"c": "d=e", "f g": "hi", "j": "", "k": "à😀\t:", "c2": "2"}


@pytest.mark.parametrize(
    ("version", "others"),
    [
        ("2.15", ["2.11"]),
        ("3.4.3", ["3.4.5"]),
        ("3.4.5", []),
        ("3.4.10", ["3.10.1", "3.12.0", "3.15.2", "4.2.1", "4.3.0"]),
        ("3.15.2", ["3.12.0", "3.10.1", "4.2.1", "4.3.0"]),
        ("4.4.4", ["4.3.0", "4.2.1", "3.15.2", "3.12.0", "3.10.1"]),
        ("4.5.0", []),
        ("LATEST", []),
    ],
)
def test_a_toolkit_stands_in_only_for_one_that_plays_alike(version, others):
    assert stand_ins(version) == others


def test_an_old_pom_is_lifted_and_a_new_library_is_kept():
    def entry(tag, group, artifact, version, more=""):
        names = f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        return f"<{tag}>{names}<version>{version}</version>{more}</{tag}>"

    def compiler(version, level):
        more = f"<configuration><source>{level}</source></configuration>"
        return entry("plugin", "org.apache.maven.plugins", "maven-compiler-plugin", version, more)

    gson = entry("dependency", "com.google.code.gson", "gson", "2.11.0")
    pom = Pom(
        f"""\n<project xmlns="x"><properties><old>1.16.8</old></properties><dependencies>{gson}
        {entry("dependency", "com.google.inject", "guice", "4.0")}
        {entry("dependency", "org.projectlombok", "lombok", "${old}")}
        {entry("dependency", "junit", "junit", "4", "<scope>test</scope>")}
        </dependencies><build><plugins>{compiler("2.3", "1.6")}</plugins></build>
        </project>""".encode()
    )
    pom.lift()
    text = bytes(pom).decode()
    assert all(part in text for part in (gson, compiler("3.8.1", 8), "6.0.0", "1.18.42", "guava"))
    assert not any(part in text for part in ("junit", ">4.0<"))


def test_a_folder_that_cannot_be_listed_or_is_too_large_is_refused(clone, monkeypatch):
    with pytest.raises(InputError, match=r"cannot read .*pom\.xml: Not a directory"):
        find_project(clone / "pom.xml")
    monkeypatch.setattr(project, "MAX_BYTES", 10**6)
    for name in "ab":
        (clone / "config" / name).write_bytes(bytes(600_000))
    with pytest.raises(InputError, match="the game's files are more than 1 MB"):
        find_project(clone)


def test_tune_holds_back_every_other_case_or_refuses_to_see_them_all():
    game = ProjectGame(COUNTDOWN)
    cases = list(game.usual_cases())
    assert [list(half) for half in held_back(game, None)] == [cases[::2], cases[1::2]]
    with pytest.raises(InputError, match="leaves none to check its winner on"):
        held_back(game, CaseList(game, cases))


def test_a_referee_that_breaks_the_protocol_is_an_error():
    report = {"said": "[[VIEW] 0]\n", "trace": "", "ended": False, "reusable": True}
    ending = Conversation(Mock(ask=Mock(return_value=report)), KnownAnswer([]), "").play("1")
    assert ending[:2] == ("error", "The referee broke the toolkit's protocol.")


@needs_java
@pytest.mark.needs("node")
def test_init_names_a_stub_that_cannot_be_read(clone):
    edit(clone / "config/stub.txt", "left:int", "left:number")
    said = riflemen("init", "bot.py", "-e", clone, cwd=clone.parent, status=2).stderr
    assert "config/stub.txt of " in said
