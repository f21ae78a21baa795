import shutil
import subprocess

import pytest

from riflemen.errors import InputError, ToolError
from riflemen.judge import bots
from riflemen.judge.languages import LANGUAGES, language_of
from riflemen.upload import sources
from support import CLASSIC, ROOT, command_for, needing, needs_java, riflemen, riflemen_json

needs = pytest.mark.needs
LAST = ("--opening", "A4 B6 C8 D2 E7 F1 G3")
WRITTEN_BY_HAND = [language_of(path) for path in sorted(CLASSIC.starters.glob("starter.*"))]


@pytest.mark.parametrize("language", [needing(row) for row in WRITTEN_BY_HAND])
def test_the_starter_plays_even_when_saved_by_notepad(tmp_path, language):
    path = tmp_path / f"mon bôt{language.extension.upper()}"
    riflemen("init", path, status=0)
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-16"))
    games = riflemen_json("play", path, *LAST, "--opening", "", "--time-scale", 10)["games"]
    assert [game["verdict"] for game in games] == ["accepted", "illegal"]
    assert games[1]["moves"] == ["A1", "B2"]


@pytest.mark.parametrize("name", ["bot.py", pytest.param("bot.cpp", marks=needs("g++"))])
def test_the_command_that_init_suggests_plays_invasion(tmp_path, name):
    said = riflemen("init", "-e", "invasion", name, cwd=tmp_path, status=0).stdout
    _, *suggested = said.splitlines()[-1].split()
    [game] = riflemen_json(*suggested, "--seeds", 38, cwd=tmp_path, status=0)["games"]
    assert game["score"] > 0


def test_init_never_overwrites(tmp_path):
    riflemen("init", cwd=tmp_path, status=0)
    (tmp_path / "bot.py").write_text("mine")
    assert "already exists" in riflemen("init", cwd=tmp_path, status=2).stderr
    assert (tmp_path / "bot.py").read_text() == "mine"
    assert ".rs" in riflemen("init", "bot.cobol", cwd=tmp_path, status=2).stderr


@needs("gcc")
def test_compiling_is_cached_by_content_and_errors_name_the_users_file(tmp_path):
    source = f'#include <stdio.h>\nint main() {{ puts("H5"); }} // {tmp_path}\n'
    for name, compiles in (("a.c", True), ("b.c", False)):
        (tmp_path / name).write_text(source)
        said = []
        command_for(tmp_path / name, said.append)
        assert bool(said) == compiles
    (tmp_path / "b.c").write_text(source.replace(";", ""))
    assert "b.c:2:" in riflemen("play", "b.c", cwd=tmp_path, status=2).stderr


@needs("gcc")
def test_a_bot_that_names_itself_is_not_given_anothers_build(tmp_path):
    for name in ("a.c", "b.c"):
        (tmp_path / name).write_text("#include <stdio.h>\nint main() { puts(__FILE__); }")
        assert subprocess.check_output(command_for(tmp_path / name, print)).decode() == (
            name + "\n"
        )


@needs("gcc", "node")
@pytest.mark.parametrize(
    ("name", "source", "built"),
    [
        ("bot.c", '#include <stdio.h>\nint main() { puts("H5"); }', "bot.exe"),
        ("bot.js", "print('H5')", "bot.js"),
    ],
)
def test_a_damaged_build_is_not_blamed_on_the_bot(tmp_path, monkeypatch, name, source, built):
    def answer():
        return subprocess.check_output(command_for(tmp_path / name, print))

    (tmp_path / name).write_text(source)
    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path / "cache"))
    assert answer() == b"H5\n"
    [file] = (tmp_path / "cache").rglob(built)
    file.write_bytes(file.read_bytes()[:5])
    assert answer() == b"H5\n"
    file.unlink()
    assert answer() == b"H5\n"


@needs_java
def test_a_missing_referee_class_starts_a_new_build(tmp_path, monkeypatch, java_build):
    def stop(_):
        raise StopIteration("Maven would now take its time")

    entry = shutil.copytree(java_build.folder, tmp_path / "java" / java_build.folder.name)
    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path))
    assert sources.java_build(ROOT, CLASSIC, stop).folder == entry
    [referee] = entry.rglob("Referee.class")
    referee.unlink()
    with pytest.raises(StopIteration):
        sources.java_build(ROOT, CLASSIC, stop)


@pytest.mark.posix
@pytest.mark.parametrize(
    ("launcher", "fault"),
    [
        ("#!/no/such/shell", "ghc cannot start"),
        ("#!/bin/sh\nexec gone", "`ghc --version` gives no"),
    ],
)
def test_a_broken_compiler_is_not_blamed_on_the_bot(tmp_path, launcher, fault):
    (tmp_path / "ghc").write_text(launcher + "\n")
    (tmp_path / "ghc").chmod(0o755)
    (tmp_path / "bot.hs").touch()
    error = riflemen("play", "bot.hs", cwd=tmp_path, env={"PATH": str(tmp_path)}, status=3).stderr
    assert fault in error
    assert "apt install ghc" in error


@pytest.mark.posix
def test_a_missing_compiler_is_named_here_and_in_the_list(tmp_path):
    for program, script in (("ruby", "echo ruby 3.1.2p20"), ("dotnet", "true")):  # it has no SDK
        (tmp_path / program).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / program).chmod(0o755)
    bare = {"PATH": str(tmp_path)}
    listing = riflemen("languages", env=bare, status=0).stdout.splitlines()
    assert listing[-1] == "2 of 27 run on this machine."
    error = riflemen("play", "backtracking.rs", env=bare, status=3).stderr
    assert "rustc was not found, so Rust cannot run here. Install Rust" in error
    for text in (error, next(line for line in listing if line.startswith("Rust"))):
        assert all(part in text for part in ("1.90", "rustc was not found", "rustup"))

    rows = {row["name"]: row for row in riflemen_json("languages", env=bare)["languages"]}
    assert (rows["Ruby"]["site"], rows["Ruby"]["found"]) == ("3.1", "ruby 3.1.2")
    assert rows["C#"]["found"] is None
    (tmp_path / "bot.cs").touch()
    assert "no SDK" in riflemen("play", tmp_path / "bot.cs", env=bare, status=3).stderr


def test_the_docs_table_is_the_judges():
    page = (ROOT / "docs/languages.md").read_text("utf-8")
    for row in LANGUAGES:
        extensions = ", ".join(f"`{extension}`" for extension in row.extensions)
        assert f"| {row.name} | {extensions} | {row.site} |" in page


@needs("perl")
def test_an_executable_of_a_later_language_still_starts_itself(tmp_path):
    script, binary, source, python = (tmp_path / n for n in ("a.rb", "b.d", "c.pl", "d.py"))
    script.write_text("#!/bin/sh\necho H5\n")
    shutil.copy(shutil.which("true"), binary)
    source.write_text('print "H5\\n";')  # as on a drive where every file is executable
    python.write_text("#!/bin/false\nprint('H5')\n")
    for path in (script, binary, source, python):
        path.chmod(0o755)
    for path in (script, binary):
        assert command_for(path, print) == [str(path)]
    for path in (source, python):
        assert subprocess.check_output(command_for(path, print)) == b"H5\n"


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("bot.sh", "rank=5\r\necho H$rank\r\n"),
        ("bot.sh", "\ufeffecho H5"),
        pytest.param("bot.php", '\ufeff<?php echo $undefined, "H5\\n";', marks=needs("php")),
        pytest.param("bot.pl", '# old Mac\rprint "H5\\n";', marks=needs("perl")),
    ],
)
def test_what_an_interpreter_would_trip_on_is_cleaned_first(tmp_path, name, saved):
    (tmp_path / name).write_bytes(saved.encode())
    assert subprocess.check_output(command_for(tmp_path / name, print)) == b"H5\n"


@needs("node")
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


@pytest.mark.parametrize(
    ("line", "cause"),
    [("sh 'a", "cannot split"), (" ", "is empty"), ("no-such-program x", "no such program")],
)
def test_a_command_line_that_cannot_start(line, cause):
    with pytest.raises(InputError, match=cause):
        bots.command_from_line(line)


def test_a_name_that_is_no_bot(tmp_path):
    with pytest.raises(InputError, match=r"no file or sample bot named nope\n.*top_left"):
        bots.locate("nope", ROOT)
    with pytest.raises(InputError, match="is not a file"):
        bots.read_source(tmp_path)


@pytest.mark.posix
@pytest.mark.parametrize(
    ("name", "scripts", "error", "cause"),
    [
        ("bot.cs", {"dotnet": "echo '8.0.1 [/no/sdk]'"}, ToolError, "no reference assemblies"),
        ("bot.kt", {"kotlinc": "", "java": ""}, ToolError, "has no lib/kotlin-stdlib"),
        ("bot.java", {"javac": "", "java": ""}, InputError, "no class with a main method"),
        ("bot.m", {"clang": "", "gcc": "", "gnustep-config": "exit 1"}, ToolError, "flags` failed"),
        (
            "bot.rs",
            {
                "rustc": "echo 'error[E0432]: `rand` 1.0'; [ \"$1\" = --version ]",
                "cargo": "echo no network; exit 1",
            },
            ToolError,
            "could not build the crate rand:\nno network",
        ),
    ],
)
def test_what_a_toolchain_lacks_is_named(tmp_path, monkeypatch, name, scripts, error, cause):
    for program, script in scripts.items():
        (tmp_path / program).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / name).touch()
    with pytest.raises(error, match=cause):
        command_for(tmp_path / name, print)
