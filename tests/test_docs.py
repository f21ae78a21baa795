"""The examples and figures in the README and docs/ are true."""

import csv
import doctest
import io
import re
import runpy
import shlex
import shutil
import sys
import zipfile

import pytest

from riflemen.game import parse_opening
from riflemen.game.referee import input_text
from support import COMMAND, ROOT, needs_java, riflemen, run_to_url

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


GUESSER = """low, high = 1, 1000
while clue := input():
    if clue != "start":
        low, high = (guess + 1, high) if clue == "higher" else (low, guess - 1)
    print(guess := (low + high) // 2, flush=True)
"""


def save_files(page, folder):
    saved = r"Save this as `(\S+)`:\s+```\w+\n(.*?)^```"
    for name, text in re.findall(saved, page.read_text("utf-8"), re.M | re.S):
        (folder / name).write_text(text)


@needs_java
@pytest.mark.needs("node", "bwrap")
def test_the_readmes_commands_run(tmp_path):
    """A toolkit project of ours stands in for the published game, and for the author's."""
    save_files(PAGES[0], tmp_path)
    for name in ("2048", "my-game"):
        shutil.copytree(ROOT / "tests/projects/countdown", tmp_path / name)
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as download:
        download.writestr("first/bot.py", GUESSER)
        download.writestr("second/bot.py", "print('many')")
    lines = [line for block in blocks(PAGES[0], "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line[:9] == "riflemen "]
    assert len(commands) >= 8
    for arguments in commands:
        riflemen(*arguments, cwd=tmp_path, status=0)
        if arguments[:2] == ["init", "mover.py"]:
            shutil.copy(ROOT / "tests/projects/countdown.py", tmp_path / "mover.py")
    watch = [*COMMAND, "watch", "bot.py", "-e", "invasion"]
    assert "Eight Riflemen" in run_to_url(watch, tmp_path)
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as marks:
        assert [row["passed"] for row in csv.DictReader(marks)] == ["20", "0"]
    assert len(list((tmp_path / "feedback").iterdir())) == 2


@pytest.mark.slow
@pytest.mark.needs("bwrap")
def test_the_example_game_goes_through_the_commands_of_its_page(tmp_path):
    page, folder = ROOT / "docs/writing-a-game.md", tmp_path / "firebreak"
    shutil.copytree(ROOT / "examples/firebreak", folder)
    for line in blocks(page, "sh")[0].splitlines():
        quick = ["--trials", "2", "--seeds", "1-2"] if " tune " in line else []
        slack = [] if " statement " in line else ["--time-scale", "20"]
        riflemen(*shlex.split(line, comments=True)[1:], *quick, *slack, cwd=folder, status=0)
    source = (folder / "firebreak.py").read_text("utf-8")
    assert (blocks(page, "python")[0] in source, len(source.splitlines()) < 80) == (True, True)


@pages
def test_examples_and_links(page, tmp_path):
    save_files(page, tmp_path)
    for case in blocks(page, "json"):
        (tmp_path / "case.json").write_text(case, "utf-8")
        riflemen("play", "reference", "--test", tmp_path / "case.json", status=0)
    for block in blocks(page, "console"):
        command, _, expected = block.partition("\n")
        shown = riflemen(*shlex.split(command)[2:], cwd=tmp_path).stdout
        expected = re.sub(r"\d+ ms", "... ms", expected)
        assert doctest.OutputChecker().check_output(expected, shown, LOOSELY), shown
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]+)', page.read_text("utf-8")):
        assert (page.parent / link).exists(), link


def nodes_visited(bot, opening, monkeypatch):
    frames = {}  # a generator's frame is entered many times, but is one node

    def count(frame, event, _):
        if event == "call" and frame.f_code.co_name in ("is_legal", "search"):
            frames[id(frame)] = frame

    monkeypatch.setattr(sys, "stdin", io.StringIO(input_text(parse_opening(opening))))
    sys.setprofile(count)
    try:
        runpy.run_path(str(ROOT / "bots/accepted" / bot))
    finally:
        sys.setprofile(None)
    return len(frames)


@pytest.mark.parametrize("bot", ["permutations.py", "backtracking.py", "dancing_links.py"])
@pytest.mark.slow
def test_the_nodes_that_each_bot_visits(bot, monkeypatch):
    counts = [f"{nodes_visited(bot, opening, monkeypatch):,}" for opening in ("", "A5", "A5 E2")]
    assert f"{bot}) | {' | '.join(counts)} |" in (ROOT / "docs/search.md").read_text("utf-8")
