import pytest

from riflemen.arena import bots
from riflemen.arena.languages import LANGUAGES
from riflemen.arena.process import record
from riflemen.contribution.stub import generate_stubs
from riflemen.refereeing import Limits
from support import ROOT, needing, needs_java, riflemen_json

pytestmark = [needs_java, pytest.mark.needs("node")]
ON_THE_SITE = {"Python": "Python3"}


@pytest.fixture(scope="module")
def stubs(java_build):
    return generate_stubs((ROOT / "config/stub.txt").read_text(), java_build)


def test_the_stub_generates_in_all_27_languages(stubs):
    assert len(stubs) == 27
    assert all("A1" in code for code in stubs.values())


def test_the_stubs_are_those_of_a_game_with_a_referee(stubs):
    assert "class Player" in stubs["Java"]
    assert "STDOUT.sync" in stubs["Ruby"]


@pytest.mark.parametrize("language", [needing(row) for row in LANGUAGES])
def test_the_generated_code_runs(stubs, language, tmp_path):
    path = tmp_path / f"stub{language.extensions[0]}"
    path.write_text(stubs[ON_THE_SITE.get(language.name, language.name)])
    [game] = riflemen_json("play", path, "--opening", "B5 C8 D6 E3 F7 G2 H4")["games"]
    assert (game["verdict"], game["stderr"]) == ("accepted", "")

    # It has read all of the input: with the last line held back, it does not answer.
    command = bots.command_for(path, print)
    assert record(command, "2\nB5\n", 1, Limits(500, 200)).lines == ()
