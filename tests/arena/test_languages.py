import shutil

import pytest

from riflemen.arena.languages import LANGUAGES
from support import ROOT, needing, riflemen, riflemen_json

LAST = ("--opening", "A4 B6 C8 D2 E7 F1 G3")


@pytest.mark.parametrize("language", [needing(row) for row in LANGUAGES])
def test_the_starter_plays_even_when_saved_by_notepad(tmp_path, language):
    path = tmp_path / f"mon bôt{language.extensions[0].upper()}"
    riflemen("init", path, status=0)
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-16"))
    games = riflemen_json("play", path, *LAST, "--opening", "")["games"]
    assert [game["verdict"] for game in games] == ["accepted", "illegal"]
    assert games[1]["moves"] == ["A1", "B2"]


def test_init_never_overwrites(tmp_path):
    riflemen("init", cwd=tmp_path, status=0)
    (tmp_path / "bot.py").write_text("mine")
    assert "already exists" in riflemen("init", cwd=tmp_path, status=2).stderr
    assert (tmp_path / "bot.py").read_text() == "mine"
    assert ".rs" in riflemen("init", "bot.cobol", cwd=tmp_path, status=2).stderr


@pytest.mark.needs("gcc")
def test_compiling_is_cached_by_content_and_errors_name_the_users_file(tmp_path):
    source = f'#include <stdio.h>\nint main() {{ puts("H5"); }} // {tmp_path}\n'
    for name, compiles in (("a.c", True), ("b.c", False)):
        (tmp_path / name).write_text(source)
        result = riflemen("play", name, *LAST, cwd=tmp_path, status=0)
        assert ("Compiling" in result.stderr) == compiles
    (tmp_path / "b.c").write_text(source.replace(";", ""))
    assert "b.c:2:" in riflemen("play", "b.c", cwd=tmp_path, status=2).stderr


def test_a_missing_compiler_is_named(tmp_path):
    result = riflemen("play", "backtracking.rs", env={"PATH": str(tmp_path)}, status=3)
    assert "rustc was not found" in result.stderr


@pytest.mark.needs("javac")
@pytest.mark.parametrize("header", ["public class Player", "class Player {} class Solution"])
def test_javas_class_need_not_match_the_file(tmp_path, header):
    main = 'public static void main(String[] a) { System.out.println("H5"); }'
    (tmp_path / "my-answer.java").write_text(f"{header} {{ {main} }}")
    assert riflemen_json("play", tmp_path / "my-answer.java", *LAST)["passed"] == 1


@pytest.mark.needs("node")
def test_javascript_runs_beside_a_package_of_modules(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    shutil.copy(ROOT / "bots/accepted/backtracking.js", tmp_path)
    assert riflemen_json("play", "backtracking.js", *LAST, cwd=tmp_path)["passed"] == 1


def test_an_executable_or_a_command_line(tmp_path):
    path = tmp_path / "my bot"
    path.write_text("#!/bin/sh\necho H5\n")
    assert "neither executable" in riflemen("play", path, status=2).stderr
    riflemen("play", "--command", f"sh '{path}'", *LAST, status=0)
    path.chmod(0o755)
    riflemen("play", path.name, *LAST, cwd=tmp_path, status=0)
    path.write_text("no interpreter line")
    assert "cannot start" in riflemen("play", path, status=2).stderr


def test_a_source_past_the_platforms_limit_is_refused(tmp_path):
    (tmp_path / "big.py").write_text("#" * 100_001)
    assert "100,000" in riflemen("play", tmp_path / "big.py", status=2).stderr
