"""A bot gets its settings and what finds its toolchain, and no other variable of the shell."""

import subprocess
import sys

import pytest

from support import python_bot, riflemen, riflemen_json

LAST = ("--opening", "A4 B6 C8 D2 E7 F1 G3", "--time-scale", 20)
SHELL = {"TIME_MS": "5", "TEMP_START": "9", "MISE_GITHUB_TOKEN": "secret", "OMP_NUM_THREADS": "1"}


@pytest.mark.parametrize("as_command", [False, True])
def test_only_settings_and_a_toolchains_variables_arrive(tmp_path, as_command):
    bot = python_bot(tmp_path, "print(*os.environ, file=sys.stderr); print('H5')")
    words = ["--command", f"'{sys.executable}' '{bot}'"] if as_command else [bot]
    words += ["--set", "PYTHONHASHSEED=1", *LAST]
    [game] = riflemen_json("play", *words, env=SHELL | {"PYENV_VERSION": "system"})["games"]
    names = set(game["stderr"].split())
    assert names >= {"PATH", "PYENV_VERSION", "PYTHONHASHSEED"}
    assert names.isdisjoint({*SHELL, "RIFLEMEN_CACHE", "BROWSER"})


@pytest.mark.parametrize("as_command", [False, True])
def test_a_withheld_variable_that_the_source_names_is_told_once(tmp_path, as_command):
    bot = python_bot(tmp_path, "MY_TEMP_START = _ = 0; print('H' + os.getenv('TIME_MS', '4'))")
    words = ["--command", f"'{sys.executable}' '{bot}'"] if as_command else [bot]
    [note] = riflemen("play", *words, *LAST, *LAST, env=SHELL, status=1).stderr.splitlines()
    assert " names TIME_MS, but " in note
    advice = note.partition(" add ")[2].replace("VALUE.", "5").split()
    assert riflemen("play", *words, *LAST, *advice, env=SHELL, status=0).stderr == ""


@pytest.mark.needs("rustc")
def test_a_macro_does_not_build_a_variable_in(tmp_path):
    source = 'fn main() { println!("{}", option_env!("TIME_MS").unwrap_or("H5")); }'
    (tmp_path / "bot.rs").write_text(source)
    riflemen("play", tmp_path / "bot.rs", *LAST, env=SHELL, status=0)


@pytest.mark.posix
def test_the_line_that_debug_prints_withholds_them_too(tmp_path):
    (tmp_path / "bot.sh").write_text('echo "$TIME_MS|$WIDTH|$PATH"')
    line = riflemen("debug", tmp_path / "bot.sh", "--set", "WIDTH=a b", status=0).stdout
    shell = {**SHELL, "PATH": "/usr/bin:/bin"}
    assert subprocess.check_output(line, shell=True, env=shell) == b"|a b|/usr/bin:/bin\n"
