"""Each zip, taken as CodinGame takes it: plain Maven, RefereeMain, and no Python referee."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from riflemen.kit.edition import EDITIONS, load_edition
from riflemen.upload.edition_upload import EditionUpload
from support import ROOT, needs_java, record, riflemen

pytestmark = needs_java
# For each edition an input, and what comes of some answers to it: a win's 1, metadata and words.
GAMES = {
    "classic": (
        "5\nA3\nB5\nE1\nF7\nH6",
        [
            ("C8\nD4\nG2", 1, {}, "is the best possible"),
            ("C2\nD8\nG4", 0, {}, "but the best is"),
            ("C8\nG4", 0, {}, "share a diagonal"),
            ("C8 D4 G2", 0, {}, "Expected one square"),
            (None, 0, {}, "expected 3 lines, got 0"),
        ],
    ),
    "invasion": (
        "5 3 1\nU....\n..#..\n.#...",
        [
            ("R 4 0;P 4 1;R 4 2;R 0 2", 1, {"Score": 400 + 447 + 200}, "Score 1047"),
            ("", 1, {"Score": 0}, "with 0 riflemen"),
            ("R 4 0;R 4 2", 0, {"Score": 0}, "are in each other's line of fire"),
            ("R 4", 0, {"Score": 0}, "should be"),
            (None, 0, {"Score": 0}, "expected 1 line, got 0"),
        ],
    ),
}


@pytest.fixture(scope="module", params=EDITIONS)
def edition(request):
    return load_edition(request.param)


@pytest.fixture(scope="module")
def exported(tmp_path_factory, edition):
    """The bytes that `riflemen export` writes, as the test of the README's commands shows."""
    path = tmp_path_factory.mktemp("export") / "game.zip"
    path.write_bytes(EditionUpload(ROOT, edition).zipped())
    return path


@pytest.fixture(scope="module")
def built(exported):
    """The unzipped folder, and the command that starts a class of it."""
    folder = exported.with_name("unzipped")
    with zipfile.ZipFile(exported) as archive:
        archive.extractall(folder)
    plugin = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
    maven = ["mvn", "-B", "-q", "compile", plugin, "-Dmdep.outputFile=jars.txt"]
    env = {"MAVEN_OPTS": "-XX:TieredStopAtLevel=1", **os.environ}
    subprocess.run(maven, cwd=folder, env=env, check=True, timeout=900)
    jars = (folder / "jars.txt").read_text()
    assert "py4j" not in jars
    classpath = f"{folder / 'target/classes'}{os.pathsep}{jars}"
    quick = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    settings = [*quick, "-Dfile.encoding=UTF-8", "-Dgame.mode=solo"]
    return folder, ["java", *settings, "-cp", classpath]


def play_in_production(java, test_in, answer):
    """The platform's side of the referee's protocol. `answer` gives the lines for an input.

    Returns the score, the metadata and the last summary.
    """
    main = "com.codingame.gameengine.core.RefereeMain"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*java, main], encoding="utf-8", **pipes) as referee:

        def send(command, *lines):
            print(f"[[{command}] {len(lines)}]", *lines, sep="\n", file=referee.stdin, flush=True)

        send("INIT", 1, *test_in.split("\n"))
        lines, clock = None, []
        while True:
            send("GET_GAME_INFO")
            news = {}
            while not ("SCORES" in news or {"NEXT_PLAYER_INPUT", "NEXT_PLAYER_INFO"} <= set(news)):
                name, count = re.match(r"\[\[(\w+)\] ?(\d+)\]", referee.stdout.readline()).groups()
                news[name] = "".join(referee.stdout.readline() for _ in range(int(count)))
                assert name != "FAIL", news
            if "SCORES" in news:
                metadata = {name: float(v) for name, v in json.loads(news["METADATA"]).items()}
                summary = news.get("SUMMARY") or news["INFOS"]
                return int(news["SCORES"].split()[1]), metadata, summary
            if lines is None:
                lines = list(answer(news["NEXT_PLAYER_INPUT"]))
            if "MONITORING" in news:  # toolkit 4.7.8 asks for the bot's time, in ms
                clock = [1]
            if lines:
                send("SET_PLAYER_OUTPUT", *clock, lines.pop(0))
            else:
                send("SET_PLAYER_TIMEOUT")


def test_the_upload_plays_as_in_production(built, edition):
    test_in, games = GAMES[edition.name]
    for answer, *scores, words in games:
        lines = [] if answer is None else answer.split("\n")
        *result, summary = play_in_production(built[1], test_in, lambda _, lines=lines: lines)
        assert (result, words in summary) == (scores, True), summary


def test_the_reference_bot_wins_an_exported_case_as_it_stands(built, edition):
    test_in = json.loads((built[0] / "config/test1.json").read_bytes())["testIn"]
    referee = edition.referee(edition.parse(test_in))
    bot = [sys.executable, str(edition.folder(ROOT) / "bots/reference.py")]

    def answer(sent):
        lines = record(bot, sent, referee.expected_lines, edition.limits.scaled(10)).lines
        for line in lines:
            referee.judge(line)
        return lines

    won, metadata, summary = play_in_production(built[1], test_in, answer)
    assert (won, metadata) == (1, edition.twin.metadata(referee))
    assert referee.outcome.message in summary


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


def test_the_zip_does_not_depend_on_dates_or_litter(exported, edition, checkout):
    for path in checkout.rglob("*"):
        os.utime(path, (1e9, 1e9))
    (edition.folder(checkout) / "src/main/java/.DS_Store").write_text("litter")
    stub = edition.folder(checkout) / "config/stub.txt"
    stub.write_bytes(stub.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert EditionUpload(checkout, edition).zipped() == exported.read_bytes()


def test_a_failed_export_leaves_the_earlier_zip(checkout):
    (checkout / "old.zip").write_text("earlier")
    (checkout / "config/test1.json").write_text('{"testIn": "A1 B3"}')
    result = riflemen("export", "-o", "old.zip", "--force", cwd=checkout, status=1)
    assert "the checkout you are in" in result.stdout
    assert "config/test1.json: invalid opening" in result.stdout
    assert (checkout / "old.zip").read_text() == "earlier"
