"""-o loses nothing."""

import shutil

import pytest

from riflemen.cli.main import COMMANDS, build_parser
from riflemen.tiling.puzzle import SHIPPED
from support import ROOT, riflemen

NO_JAVA = {"PATH": "", "JAVA_HOME": ""}
# A quick use of each command that takes -o.
WRITERS = {
    "statement": "",
    "play": "reference --test 1",
    "submit": "reference --no-sandbox",
    "runs": "--source 1",
    "compare": "greedy greedy --seeds 1",
    "tune": "greedy N=1..2 --trials 1 --seeds 1",
    "rank": "reference --no-sandbox --test 1",
    "export": "",
    "explain": "knuth",
    "tile": "draughtboard-4x4",
}


def test_every_command_with_an_output_is_tried_and_takes_force():
    flags = {name: build_parser(name)._option_string_actions for name in COMMANDS}
    assert {name for name in COMMANDS if "-o" in flags[name]} == WRITERS.keys()
    assert all("--force" in flags[name] for name in WRITERS)


@pytest.mark.slow
@pytest.mark.parametrize("command", WRITERS)
def test_a_users_file_and_the_history_are_refused_before_any_game(tmp_path, command):
    history = shutil.copy(ROOT / "tests/saved/history-2.sqlite", tmp_path / "history.sqlite")
    mine = tmp_path / ("old_best.py" if command == "submit" else "marks.html")
    mine.write_text("mine")
    words, env = [command, *WRITERS[command].split()], {"RIFLEMEN_HISTORY": str(tmp_path)}
    refused = riflemen(*words, "-o", mine, env=env, status=2)
    assert ("add --force" in refused.stderr, refused.stdout, mine.read_text()) == (True, "", "mine")
    before = history.read_bytes()
    assert riflemen(*words, "-o", history, "--force", env=env, status=2).stdout == ""
    assert history.read_bytes() == before


@pytest.mark.parametrize("name", ["in.txt", "./in.txt", "symbolic", "hard"])
@pytest.mark.parametrize(
    ("command", "sample"),
    [
        (["tile"], SHIPPED / "draughtboard-4x4.toml"),
        (["explain", "--from"], ROOT / "tests/saved/trace-1.json"),
    ],
)
def test_an_input_is_not_written_over_under_any_name(tmp_path, command, sample, name):
    path = shutil.copy(sample, tmp_path / "in.txt")
    (tmp_path / "symbolic").symlink_to(path)
    (tmp_path / "hard").hardlink_to(path)
    result = riflemen(*command, "in.txt", "-o", name, cwd=tmp_path, status=2)
    assert "would be lost" in result.stderr
    assert path.read_bytes() == sample.read_bytes()


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("statement", "config/statement_en.html"),
        ("statement", "editions/invasion/config/test1.json"),
        ("explain", "bots/reference.py"),
        ("export", "pom.xml"),
        ("tile", "src/main/resources/view/config.js"),
    ],
)
def test_the_contributions_files_are_not_written_over(checkout, command, name):
    result = riflemen(command, "-o", checkout / name, env=NO_JAVA, status=2)
    assert "would be lost" in result.stderr
    assert (checkout / name).read_bytes() == (ROOT / name).read_bytes()
