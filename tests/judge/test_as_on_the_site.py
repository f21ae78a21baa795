"""What works on CodinGame works here, and a known difference is told."""

import os
import subprocess
import venv
from pathlib import Path

import pytest

from riflemen.errors import InputError
from riflemen.judge.languages import installed, language_of
from riflemen.kit.refereeing import Limits
from support import command_for, record, riflemen

needs = pytest.mark.needs
LAST = ("--opening", "A4 B6 C8 D2 E7 F1 G3")
MAIN = 'public static void main(String[] a) { System.out.println("H5"); }'


@pytest.fixture
def play(tmp_path):
    """Gives a bot's first line. What the judge said meanwhile is in `play.said`."""

    def first_line(name, source, **options):
        (tmp_path / name).write_text(source, "utf-8")
        first_line.said = []
        command = command_for(tmp_path / name, first_line.said.append, **options)
        first_line.warnings = [line for line in first_line.said if line.startswith("Warning")]
        transcript = record(command, "", 1, Limits(30_000, 200))
        assert transcript.lines, transcript
        return transcript.lines[0]

    return first_line


@pytest.fixture(scope="module")
def recent_rust():
    version = installed.version(language_of(Path("bot.rs")))
    if int(version.split(".")[1]) < 90 and not os.environ.get("CI"):
        pytest.skip(f"needs the site's rustc 1.90, not {version}")


@needs("rustc")
def test_rust_is_a_release_build_of_edition_2024_and_std_time_is_no_crate(play, recent_rust):
    source = """use std::{hint::black_box, time};
    fn main() {
        let _ = time::Instant::now();
        if let Some(n) = black_box(Some(200u8)) && n > 0 { println!("{}", n * 2); }
    }"""
    assert play("bot.rs", source) == "144"
    assert [line.split()[0] for line in play.said] == ["Compiling"]


@needs("rustc")
def test_rust_of_2021_plays_with_a_warning_every_time(play, recent_rust):
    for _ in range(2):
        assert play("old.rs", 'fn main() { let gen = 5; println!("H{}", gen); }') == "H5"
        [warning] = play.warnings
        assert "edition 2021" in warning
        assert "`gen`" in warning


@needs("rustc", "cargo")
def test_rust_crates_are_built_once(play, recent_rust):
    source = 'use itertools::Itertools; fn main() { println!("H{}", [5].iter().join("")); }'
    assert play("bot.rs", source) == "H5"
    assert play("bot.rs", source.replace("H{}", "A{}")) == "A5"
    assert [line.split()[0] for line in play.said] == ["Compiling"]


@needs("rustc", "cargo")
def test_libc_is_the_sites_crate_and_not_the_toolchains_own(play, recent_rust):
    assert play("bot.rs", 'extern crate libc; fn main() { println!("{}", libc::EOF); }') == "-1"


@pytest.mark.long
@needs("rustc")
def test_all_of_the_sites_crates_work_together(play, recent_rust):
    source = """extern crate libc;
    use rand::prelude::*;
    use std::time::Instant;
    fn main() {
        let _ = (Instant::now(), chrono::Utc::now(), time::Duration::DAY, libc::EOF);
        let _: rand::rngs::SmallRng = rand::SeedableRng::seed_from_u64(1);
        let _ = (rand::rng().random::<u8>(), itertools::iproduct!(0..1, 0..1));
        println!("{}", regex::Regex::new("x+").unwrap().replace("Hxx", "5"));
    }"""
    assert play("bot.rs", source) == "H5"


@pytest.mark.parametrize(
    "name", [pytest.param("bot.c", marks=needs("gcc")), pytest.param("bot.cc", marks=needs("g++"))]
)
def test_c_links_crypt_and_needs_no_flush(play, name):
    source = """#include <crypt.h>
    #include <dlfcn.h>
    #include <stdio.h>
    int main() { dlerror(); puts(crypt("key", "H5")); getchar(); }"""
    assert play(name, source).startswith("H5")


@needs("javac")
def test_javas_top_level_types_may_be_public(play):
    source = """public enum File { H } // {
    public interface Rank { char BRACE = '{'; String WORDS = "public class \\" {"; }
    public record Square(int rank) {} public @interface Mark {}
    public /* { */ abstract class Player {
        public static void main(String[] a) { System.out.println(File.H + Rank.WORDS); }
    }"""
    assert play("my-answer.java", source) == 'Hpublic class " {'
    assert play.warnings == []


@needs("javac")
def test_javas_solution_plays_with_a_warning(play):
    assert play("bot.java", f"class Player {{}} class Solution {{ {MAIN} }}") == "H5"
    [warning] = play.warnings
    assert "Solution" in warning
    assert "Player" in warning


@needs("javac")
@pytest.mark.parametrize("variable", ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"])
def test_the_users_jvm_options_do_not_spoil_a_bot(play, monkeypatch, variable):
    monkeypatch.setenv(variable, "-XX:+UseG1GC -Xms1g -verbose:gc -XX:+PrintCommandLineFlags")
    assert play("bot.java", f"class Player {{}} class Solution {{ {MAIN} }}") == "H5"


@needs("node")
def test_a_javascript_trace_names_the_users_file_and_not_the_copy(play, tmp_path):
    for name in ("a.js", "b.js"):
        line = play(name, "\nif (require.main === module) print(new Error().stack.split('at ')[1])")
        assert f"({tmp_path / name}:2:" in line


@needs("tsc")
def test_a_type_error_is_fatal(play):
    with pytest.raises(InputError, match="TS2322"):
        play("bot.ts", "const n: number = readline(); console.log('H5');")


@needs("dotnet")
def test_c_sharp_may_be_unsafe_and_leaves_no_files(play, tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    source = """using System;
    class Player { static unsafe void Main() {
        int rank = 5; Console.WriteLine($"H{*&rank}"); Console.ReadLine();
    } }"""
    assert play("bot.cs", source) == "H5"
    assert list((tmp_path / "tmp").iterdir()) == []


def test_a_library_of_another_major_version_is_told_once(tmp_path):
    (tmp_path / "bot.py").write_text("import sys, numpy as np\nfrom numpy import sum\nprint('H5')")
    result = riflemen("play", tmp_path / "bot.py", *LAST, *LAST, "--time-scale", 20, status=0)
    assert result.stderr.count("numpy (2.") == 1
    assert "1.x on the site" in result.stderr


def test_another_python_brings_its_own_libraries(play, tmp_path):
    venv.create(tmp_path / "site", symlinks=True)
    python = str(tmp_path / "site/bin/python")
    [packages] = tmp_path.glob("site/lib/*/site-packages")
    (packages / "numpy.py").write_text("product = 'H5'")
    (packages / "numpy-1.23.2.dist-info").mkdir()
    (packages / "numpy-1.23.2.dist-info/METADATA").write_text("Name: numpy\nVersion: 1.23.2\n")
    source = "import numpy as np  # no pandas\nprint(np.product)\n"
    assert play("bot.py", source, python=python) == "H5"
    assert play.warnings == []
    riflemen("play", "bot.py", "--python", "site/bin/python", *LAST, cwd=tmp_path, status=0)

    play("bot.py", source + "import scipy.optimize", python=python)
    assert "scipy (not installed here" in play.warnings[0]
    for wrong in ("no-such-python", "true", str(tmp_path)):
        with pytest.raises(InputError, match="is not a program that runs Python"):
            play("bot.py", source, python=wrong)


@pytest.mark.parametrize(("faces", "warnings"), [(49_994, 0), (49_995, 1)])
def test_a_file_that_is_too_long_only_in_utf_16_plays_with_a_warning(play, faces, warnings):
    assert play("bot.py", "print('H5')#" + "\N{GRINNING FACE}" * faces) == "H5"
    assert len(play.warnings) == warnings
    assert all("100,002 UTF-16 units" in warning for warning in play.warnings)


@needs("gdb")
@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("my bot.c", "int main() {\nreturn 0; // here\n}", marks=needs("gcc")),
        pytest.param("my bot.cc", "int main() {\nreturn 0; // here\n}", marks=needs("g++")),
        pytest.param("my bot.rs", "fn main() {\nprintln!(); // here\n}", marks=needs("rustc")),
    ],
)
def test_a_debug_build_points_at_the_users_source(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    command = command_for(tmp_path / name, print, debug=True)
    ask = ["gdb", "-nx", "-batch", "-ex", f"list '{name}':2", "-ex", "info source", *command]
    answer = subprocess.run(ask, capture_output=True, text=True).stdout
    assert "// here" in answer
    assert f"Located in {tmp_path / name}\n" in answer
