import pytest

from riflemen.judge.languages import LANGUAGES
from riflemen.kit.refereeing import Limits
from riflemen.upload.stub import code_in, generate_stubs
from support import ROOT, command_for, needing, needs_java, record, riflemen, riflemen_json

pytestmark = [needs_java, pytest.mark.needs("node")]
ONLY_A1 = ("--opening", "B5 C8 D6 E3 F7 G2 H4")


@pytest.fixture(scope="module")
def stubs(java_build):
    return generate_stubs((ROOT / "config/stub.txt").read_text(), java_build.runner_jar)


def test_the_stub_generates_in_all_27_languages(stubs):
    assert len(stubs) == 27
    assert all("A1" in code for code in stubs.values())


def test_the_stubs_are_those_of_a_game_with_a_referee(stubs):
    assert "class Player" in stubs["Java"]
    assert "STDOUT.sync" in stubs["Ruby"]


@pytest.mark.parametrize("language", [needing(row) for row in LANGUAGES])
def test_the_generated_code_runs(stubs, language, tmp_path):
    path = tmp_path / f"stub{language.extension}"
    path.write_text(code_in(language, stubs), "utf-16", newline="\r\n")  # as Notepad can
    [game] = riflemen_json("play", path, *ONLY_A1, "--time-scale", 10)["games"]
    assert (game["verdict"], game["stderr"]) == ("accepted", "")

    # It has read all of the input: with the last line held back, it does not answer.
    command = command_for(path, print)
    assert record(command, "2\nB5\n", 1, Limits(500, 200)).lines == ()


def test_init_gives_the_generators_code_where_no_starter_is_written(stubs, tmp_path):
    riflemen("init", tmp_path / "bot.rb", status=0)
    assert (tmp_path / "bot.rb").read_text().strip() == stubs["Ruby"].strip()


@pytest.mark.needs("perl")
def test_init_gives_invasions_own_generated_code(tmp_path):
    riflemen("init", "-e", "invasion", "bot.pl", cwd=tmp_path, status=0)
    assert "post_limit" in (tmp_path / "bot.pl").read_text()
    riflemen("play", "-e", "invasion", "bot.pl", "--seeds", 38, cwd=tmp_path, status=0)


def test_init_says_what_the_generator_lacks_and_writes_nothing(tmp_path):
    result = riflemen("init", "bot.rb", cwd=tmp_path, env={"PATH": str(tmp_path)}, status=3)
    assert all(part in result.stderr for part in ("Maven", "node was not found", ".py"))
    assert list(tmp_path.iterdir()) == []
