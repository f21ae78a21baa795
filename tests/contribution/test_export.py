"""The zip, taken as CodinGame takes it: plain Maven, RefereeMain, and no Python referee."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from riflemen.arena.process import record
from riflemen.contribution.upload import Upload
from riflemen.game.referee import LIMITS
from support import CLASSIC, ROOT, needs_java, riflemen

pytestmark = needs_java


@pytest.fixture(scope="module")
def exported(tmp_path_factory, java_build):
    """The bytes that `riflemen export` writes, as the test of the README's commands shows."""
    path = tmp_path_factory.mktemp("export") / "game.zip"
    path.write_bytes(Upload(ROOT, CLASSIC).zipped())
    return path


@pytest.fixture(scope="module")
def built(exported):
    """The unzipped folder, and the command that starts a class of it."""
    folder = exported.with_name("unzipped")
    with zipfile.ZipFile(exported) as archive:
        archive.extractall(folder)
    plugin = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
    maven = ["mvn", "-B", "-q", "compile", plugin, "-Dmdep.outputFile=jars.txt"]
    subprocess.run(maven, cwd=folder, check=True, timeout=900)
    jars = (folder / "jars.txt").read_text()
    assert "py4j" not in jars
    classpath = f"{folder / 'target/classes'}{os.pathsep}{jars}"
    return folder, ["java", "-Dfile.encoding=UTF-8", "-Dgame.mode=solo", "-cp", classpath]


def play_in_production(java, test_in, bot):
    """The platform's side of the referee's protocol. Returns the score and the last summary."""
    main = "com.codingame.gameengine.core.RefereeMain"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*java, main], encoding="utf-8", **pipes) as referee:

        def send(command, *lines):
            print(f"[[{command}] {len(lines)}]", *lines, sep="\n", file=referee.stdin, flush=True)

        send("INIT", 1, *test_in.split("\n"))
        answer = None
        while True:
            send("GET_GAME_INFO")
            news = {}
            while not ("SCORES" in news or {"NEXT_PLAYER_INPUT", "NEXT_PLAYER_INFO"} <= set(news)):
                name, count = re.match(r"\[\[(\w+)\] ?(\d+)\]", referee.stdout.readline()).groups()
                news[name] = "".join(referee.stdout.readline() for _ in range(int(count)))
                assert name != "FAIL", news
            if "SCORES" in news:
                return int(news["SCORES"].split()[1]), news.get("SUMMARY") or news["INFOS"]
            if answer is None:
                sent = news["NEXT_PLAYER_INPUT"]
                answer = list(record([sys.executable, bot], sent, 8 - int(sent[0]), LIMITS).lines)
            send("SET_PLAYER_OUTPUT", answer.pop(0)) if answer else send("SET_PLAYER_TIMEOUT")


@pytest.mark.parametrize(
    ("bot", "score", "words"),
    [
        ("reference.py", 1, "is the best possible"),
        ("suboptimal/minimises.py", 0, "but the best is"),
        ("illegal/ignores_diagonal.py", 0, "share a diagonal"),
        ("malformed/one_line.py", 0, "Expected one square"),
        ("timeout/no_flush.py", 0, "expected 7 lines, got 0"),
    ],
)
def test_the_upload_plays_as_in_production(built, bot, score, words):
    result = play_in_production(built[1], "1\nB7", str(ROOT / "bots" / bot))
    assert (result[0], words in result[1]) == (score, True), result


def test_an_exported_case_is_won_as_it_stands(built):
    test_in = json.loads((built[0] / "config/test1.json").read_bytes())["testIn"]
    assert play_in_production(built[1], test_in, str(ROOT / "bots/reference.py"))[0] == 1


def test_the_toolkit_accepts_it_and_assembles_its_view(built, toolkit, tmp_path):
    folder, java = built
    assert toolkit.jvm.ask("check-config", str(folder)) == []
    assert toolkit.jvm.ask("check-config", str(tmp_path)) != []
    exporter = [f"-Djava.io.tmpdir={tmp_path}", "com.codingame.gameengine.runner.Exporter"]
    subprocess.run([*java, *exporter, "/hashed_assets/"], cwd=folder, check=True, timeout=120)
    assert "background.jpg" in (tmp_path / "codingame/assets.js").read_text()


def test_the_zip_is_small_and_holds_only_what_the_platform_needs(exported):
    assert exported.stat().st_size < 1_000_000
    with zipfile.ZipFile(exported) as archive:
        for name in archive.namelist():
            assert re.match(r"pom\.xml$|config/|src/main/", name)
            assert Path(name).suffix != ".py"
            assert b"py4j" not in archive.read(name)


def test_the_zip_does_not_depend_on_dates_or_litter(exported, checkout):
    for path in checkout.rglob("*"):
        os.utime(path, (1e9, 1e9))
    (checkout / "src/main/java/.DS_Store").write_text("litter")
    stub = checkout / "config/stub.txt"
    stub.write_bytes(stub.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert Upload(checkout, CLASSIC).zipped() == exported.read_bytes()


def test_a_failed_export_leaves_the_earlier_zip(checkout):
    (checkout / "old.zip").write_text("earlier")
    (checkout / "config/test1.json").write_text('{"testIn": "A1 B3"}')
    result = riflemen("export", "-o", "old.zip", cwd=checkout, status=1)
    assert "the checkout you are in" in result.stdout
    assert "config/test1.json: invalid opening" in result.stdout
    assert (checkout / "old.zip").read_text() == "earlier"
