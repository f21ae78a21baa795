"""The examples and figures in the README and docs/ are true."""

import doctest
import io
import re
import runpy
import shlex
import sys

import pytest

from riflemen.game import parse_opening
from riflemen.game.referee import input_text
from riflemen.upload.edition_upload import EditionUpload
from support import CLASSIC, COMMAND, ROOT, needs_java, riflemen, run_to_url

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@needs_java
def test_the_readmes_commands_run(tmp_path):
    lines = [line for block in blocks(PAGES[0], "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line[:9] == "riflemen "]
    assert len(commands) >= 8
    for arguments in commands:
        riflemen(*arguments, cwd=tmp_path, status=0)
    watch = [*COMMAND, "watch", "bot.py", "-e", "invasion"]
    assert "Eight Riflemen" in run_to_url(watch, tmp_path)
    assert (tmp_path / "eight-riflemen.zip").read_bytes() == EditionUpload(ROOT, CLASSIC).zipped()


@pages
def test_examples_and_links(page, tmp_path):
    saved = r"Save this as `(\S+)`:\s+```toml\n(.*?)^```"
    for name, puzzle in re.findall(saved, page.read_text("utf-8"), re.M | re.S):
        (tmp_path / name).write_text(puzzle)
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
def test_the_nodes_that_each_bot_visits(bot, monkeypatch):
    counts = [f"{nodes_visited(bot, opening, monkeypatch):,}" for opening in ("", "A5", "A5 E2")]
    assert f"{bot}) | {' | '.join(counts)} |" in (ROOT / "docs/search.md").read_text("utf-8")
