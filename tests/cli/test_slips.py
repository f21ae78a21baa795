"""Every command, crossed with every slip in a file's name that applies to it.

The commands and their arguments come from the parser, so a new one cannot be left out.
"""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from riflemen.cli.main import COMMANDS, build_parser
from support import COMMAND, ROOT, python_bot, riflemen, riflemen_json

pytestmark = pytest.mark.posix

# A good use of each command. A slip replaces the argument of that name, or adds its flag.
GOOD = {
    "statement": {},
    "init": {},
    "play": {"bot": "reference"},
    "watch": {"bot": "reference"},
    "debug": {"bot": "reference"},
    "submit": {"bot": "reference"},
    "languages": {},
    "solve": {},
    "certify": {"bot": "reference"},
    "generate": {"seed": "1"},
    "runs": {"": "--source 1"},
    "compare": {"a": "greedy", "b": "greedy"},
    "tune": {"bot": "greedy", "": "N=1..2"},
    "rank": {"bots": "reference", "": "--no-sandbox"},
    "check": {},
    "export": {},
    "explain": {},
    "tile": {"puzzle": "draughtboard-4x4"},
    "cover": {"problem": "knuth"},
}
SCORED = ("compare", "tune", "runs", "generate")
CLASSIC_ONLY = ("certify", "solve", "explain")
LONG = "n" * 300
NO_SUCH_FILE = ("missing{}", "refrence", LONG + "{}", "dangling{}", "ring{}", "folder{}")
BAD_FILE = (*NO_SUCH_FILE, "unreadable{}", "huge{}")
NO_SUCH_PLACE = ("nowhere/new{}", LONG + "{}", "folder{}", "ring{}", "astray{}", "mine.cpp/new{}")
SLIPS = {
    "bot": (*BAD_FILE, "OTHER_BOT"),
    "entrant": (
        "missing{}",
        "refrence",
        LONG + "{}",
        "folder{}",
        "OTHER_BOT",
    ),  # others get a row
    "case": (*BAD_FILE, "empty{}", "OTHER_CASE"),
    "data": (*BAD_FILE, "empty{}"),
    "program": (*NO_SUCH_FILE, "unreadable{}", "empty{}"),
    "new file": (*NO_SUCH_PLACE, "mine.cpp"),
    "output": (*NO_SUCH_PLACE, "mine.cpp", "to_mine{}"),
    "rewritten program": NO_SUCH_PLACE,
    "folder to fill": (LONG, "ring{}", "astray{}", "mine.cpp", "mine.cpp/new"),
}
SUFFIXES = (".py", ".json", ".toml", ".dlx", ".html")


def kind_of(command, action):
    """What kind of file this argument names, and its usual suffix; None if it names none."""
    by_name = {
        "bot": ("bot", ".py"),
        "a": ("bot", ".py"),
        "b": ("bot", ".py"),
        "bots": ("entrant", ".py"),
        "python": ("program", ".py"),
        "path": ("new file", ".py"),
        "output": ("rewritten program", ".py") if command == "submit" else ("output", ".html"),
        "feedback": ("folder to fill", ".html"),
        "puzzle": ("data", ".toml"),
        "problem": ("data", ".dlx"),
    }
    by_flag = {"--test": ("case", ".json"), "--from": ("data", ".json")}
    if command == "explain" and not action.option_strings:
        return "data", ".toml"
    kind = by_name.get(action.dest) or by_flag.get("".join(action.option_strings))
    names_a_file = action.type is Path or re.search("FILE|BOT|PATH|PUZZLE", action.metavar or "")
    assert kind or not names_a_file, f"which slips apply to {command}'s {action.dest}?"
    return kind


def crossings():
    for command in COMMANDS:
        for action in build_parser(command)._actions:
            kind, suffix = kind_of(command, action) or (None, "")
            for slip in SLIPS.get(kind, ()):
                culprit = slip.format(suffix)
                if (command, kind) == ("watch", "bot") and slip in ("unreadable{}", "huge{}"):
                    continue  # it says so, and waits for a save
                name = f"{command} {action.dest} {culprit.replace(LONG, 'long')}"
                yield pytest.param(command, action, culprit, id=name)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    here = tmp_path_factory.mktemp("slips")
    (here / "mine.cpp").write_text("int main() {}\n")
    (here / "field.txt").write_text("5 3 1\nU....\n..#..\n.#...\n")
    (here / "opening.txt").write_text("2\nA5\nE2\n")
    for suffix in SUFFIXES:
        (here / f"folder{suffix}").mkdir()
        (here / f"empty{suffix}").touch()
        with (here / f"huge{suffix}").open("wb") as file:
            file.truncate(2**32)
        # Even root cannot read the start of a process's memory.
        links = {"dangling": "gone", "ring": f"ring{suffix}", "unreadable": "/proc/self/mem"}
        for name, target in (links | {"astray": "nowhere/gone", "to_mine": "mine.cpp"}).items():
            (here / f"{name}{suffix}").symlink_to(target)
    return here


@pytest.fixture(autouse=True)
def _history(tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/saved/history-1.sqlite", tmp_path / "history.sqlite")
    monkeypatch.setenv("RIFLEMEN_HISTORY", str(tmp_path))


def words_of(command, **changes):
    parts = (GOOD[command] | changes).values()
    return [command, *(word for part in parts for word in part.split())]


def state_of(folder):
    return {path: (path.lstat().st_size, path.lstat().st_mtime_ns) for path in folder.rglob("*")}


def test_every_command_is_in_the_table():
    assert sorted(GOOD) == sorted(COMMANDS)


@pytest.mark.parametrize(("command", "action", "culprit"), list(crossings()))
@pytest.mark.slow
def test_a_slip_is_named_and_changes_no_file(folder, command, action, culprit):
    others = ("top_left", "opening.txt") if command in SCORED else ("greedy", "field.txt")
    culprit = dict(zip(("OTHER_BOT", "OTHER_CASE"), others, strict=True)).get(culprit, culprit)
    words = words_of(command, **{action.dest: " ".join([*action.option_strings[:1], culprit])})
    before = state_of(folder)
    said = riflemen(*words, cwd=folder, status=2).stderr
    assert culprit[:20] in said
    assert state_of(folder) == before
    if culprit in others:  # it suggests a command, which must not be refused in its turn
        [advice] = re.findall(r"^  riflemen (.*)", said, re.M)
        quick = ["--test", "1"] if "--test" not in advice else []
        assert riflemen(*shlex.split(advice), *quick, cwd=folder).returncode in (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize("command", [*SCORED, *CLASSIC_ONLY])
def test_a_command_for_one_edition_takes_its_name_and_refuses_the_other(folder, command):
    own, other = ("invasion", "classic") if command in SCORED else ("classic", "invasion")
    bot = ROOT / "editions/invasion/bots/greedy.py"
    words = [bot if word == "greedy" else word for word in words_of(command)]
    said = riflemen(*words, "-e", other, cwd=folder, status=2).stderr
    assert (own in said, other in said) == (True, True)
    quick = {
        "compare": "compare 1 2",
        "tune": "tune greedy N=1..2 --trials 1 --seeds 1",
        "certify": "certify --command true",
        "explain": "explain --json",
    }
    words = quick[command].split() if command in quick else words_of(command)
    for env, flag in (({}, ["-e", own]), ({"RIFLEMEN_EDITION": other}, [])):
        assert riflemen(*words, *flag, cwd=folder, env=env).returncode in (0, 1)


def test_every_command_about_a_game_takes_an_edition():
    def takes(command, flag):
        return flag in build_parser(command)._option_string_actions

    assert {name for name in COMMANDS if not takes(name, "-e")} == {"languages", "tile", "cover"}
    assert all(takes(name, "--set") for name in COMMANDS if takes(name, "--python"))


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_a_deleted_folder_is_named_if_it_matters(tmp_path, command):
    (tmp_path / "gone").mkdir()
    line = f'rmdir "$PWD"; exec {shlex.join([*COMMAND, *words_of(command)])}'
    result = subprocess.run(line, shell=True, cwd=tmp_path / "gone", capture_output=True, text=True)
    # `runs` is given the history's folder here.
    matters = command not in ("languages", "solve", "generate", "runs", "explain", "tile", "cover")
    assert result.returncode == (2 if matters else 0)
    assert ("the current folder no longer exists" in result.stderr) == matters


def test_an_empty_name_and_a_folder_to_watch_are_refused(folder):
    assert "is empty" in riflemen("play", "", status=2).stderr
    assert "folder.py" in riflemen("play", "folder.py", "--on-save", cwd=folder, status=2).stderr
    assert "needs a file" in riflemen("play", "--command", "true", "--on-save", status=2).stderr


def test_an_empty_file_may_always_be_replaced(tmp_path):
    (tmp_path / "bot.cpp").touch()
    riflemen("explain", "-o", tmp_path / "bot.cpp", status=0)
    assert "<html" in (tmp_path / "bot.cpp").read_text("utf-8")


def test_an_executable_is_not_replaced(tmp_path):
    program = Path(shutil.copy(shutil.which("true"), tmp_path / "bot"))
    assert "would be lost" in riflemen("explain", "-o", program, status=2).stderr
    assert program.read_bytes() == Path(shutil.which("true")).read_bytes()


def test_a_list_of_tests_unless_a_file_has_that_name(tmp_path):
    def played(value):
        report = riflemen_json("play", "--command", "true", "--test", value, cwd=tmp_path)
        return [game["name"].split()[0] for game in report["games"]]

    assert played("3-5,1") == ["test3", "test4", "test5", "test1"]
    (tmp_path / "3-5,1").write_text("1\nA5\n")
    assert played("3-5,1") == ["3-5,1"]
    assert "no case 99" in riflemen("play", "reference", "--test", "25-99", status=2).stderr


def test_settings_reach_a_bot_on_any_case_and_its_replay(tmp_path):
    bot = python_bot(tmp_path, "print(os.environ['WORD'])")
    shown = riflemen("play", bot, "--test", "1", "--set", "WORD=a b", status=1).stdout
    [replay] = re.findall(r"replay +riflemen (.*)", shown)
    assert riflemen_json(*shlex.split(replay))["games"][0]["output"] == ["a b"]


@pytest.mark.parametrize("bot", [["--command", "true"], ["/bin/true"]])
def test_an_ignored_python_gets_a_warning(bot):
    said = riflemen("play", *bot, "--test", "1", "--python", "python3", status=1).stderr
    assert "--python is ignored" in said


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--test 1 -e invasion --family rooms", "give it --seeds"),
        ("--seeds 1-9 --family moon", "there is no family moon"),
        ("--seeds 1 --family rooms", "none of those seeds"),
        ("--seeds 1 --engine toolkit --cluster tcp://127.0.0.1:1", "needs the Python engine"),
        ("--seeds 1 --opening A5", "the game classic has no seeds"),
    ],
)
def test_flags_that_do_not_fit_together(flags, cause):
    assert cause in riflemen("play", "greedy", *flags.split(), status=2).stderr
