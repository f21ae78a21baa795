"""Values that are written into a bot hold from the first line that could read them."""

import subprocess

import pytest

from riflemen.errors import InputError
from riflemen.judge.sources import gather
from riflemen.judge.sources.values import with_values
from support import command_for, saved

needs = pytest.mark.needs
ODD = "a \"b\" 'c' \\n ??/ é{0}%s"
READ = 'print(__import__("os").environ["WORD"], end="")'
PYTHON = {
    "a helper's first line": {"bot.py": "import brain", "brain.py": READ},
    "a docstring and a future": {
        "bot.py": f'#!/usr/bin/env python3\n"""é\n"""\nfrom __future__ import (\n annotations)\n'
        f'assert __doc__ == "é\\n"\n{READ}'
    },
    "semicolons": {"bot.py": f'"é"; from __future__ import annotations ;{READ}'},
    "a decorator": {"bot.py": f"@lambda f: {READ}\ndef f(): pass"},
    "an encoding": {"bot.py": f"# coding: latin-1\nassert len('é') == 1\n{READ}"},
}
BOTS = [
    *(pytest.param(texts, id=name) for name, texts in PYTHON.items()),
    pytest.param(
        {
            "bot.c": "#define _GNU_SOURCE\n#include <stdio.h>\n#include <stdlib.h>\n"
            '__attribute__((constructor)) void say(void) { printf("%s", getenv("WORD")); }\n'
            "int main() { return !secure_getenv; }"
        },
        marks=needs("gcc"),
        id="c",
    ),
    pytest.param(
        {
            "bot.cpp": '#include <cstdio>\n#include "a.h"\n#define char wchar_t\n'
            'int main() { printf("%s", word); }',
            "a.h": "extern const char *word;",
            "a.cpp": '#include <cstdlib>\nconst char *word = std::getenv("WORD");',
        },
        marks=needs("g++"),
        id="c++",
    ),
    pytest.param(
        {
            "bot.rs": "#![forbid(unsafe_code)]\nmod a;\n// fn main() {\n"
            "fn main() -> Result<(), ()> {\n#![allow(unused)]\na::main(); Ok(()) }",
            "a.rs": 'pub fn main() { print!("{}", std::env::var("WORD").unwrap()) }',
        },
        marks=needs("rustc"),
        id="rust",
    ),
]


@pytest.mark.parametrize("texts", BOTS)
def test_the_latest_written_value_holds_unless_the_variable_is_set(tmp_path, texts):
    source = gather(saved(tmp_path, texts))
    text = source.joined.decode()
    for value in ("older", ODD):
        text = with_values(text, source.language, {"WORD": value, "OTHER": "1"})
    command = command_for(saved(tmp_path / "alone", {source.path.name: text}))
    for variables, word in (({}, ODD), ({"WORD": "set"}, "set")):
        environment = {"PYTHONUTF8": "1", "SYSTEMROOT": "C:\\Windows", **variables}
        assert subprocess.check_output(command, env=environment).decode() == word


def test_rust_with_no_main_of_its_own_is_told_what_to_edit(tmp_path):
    source = gather(saved(tmp_path, {"bot.rs": "mod a { pub fn main() {} }\nuse a::main;"}))
    with pytest.raises(InputError, match="Give it one that calls the other"):
        with_values(source.text, source.language, {"N": "1"})
