"""In every language, an error names the user's file and line."""

import re
from urllib.parse import unquote

import pytest

from riflemen.errors import InputError
from riflemen.judge.batch import Match
from riflemen.judge.bot import bot_from_file
from riflemen.judge.languages import LANGUAGES
from riflemen.judge.match import play
from support import CLASSIC, case, command_for, needing

# Each fails on its third line when it runs. A | is a line end.
C = "#include <assert.h>|int main() {|assert(0);|}"
FAILING = {
    "Bash": "||no_such_program",
    "C": C,
    "C#": "class Player {|static void Main() {|throw new System.Exception();|}}",
    "C++": C,
    "Clojure": "(ns Player (:gen-class))|(defn -main []|(/ 1 0)|)",
    "D": '#!/bin/false|void main() {|throw new Exception("no");|}',
    "Dart": "|void main() {|throw 1;|}",
    "F#": '||failwith "no"',
    "Go": "package main|func main() {|panic(1)|}",
    "Groovy": "||throw new Exception()",
    "Haskell": '|main :: IO ()|main = error "no"',
    "Java": "class Player {|public static void main(String[] a) {|throw new Error();|}}",
    "JavaScript": "||null.length;",
    "Kotlin": "|fun main() {|throw Error()|}",
    "Lua": '||error("no")',
    "Objective-C": C,
    "OCaml": "||assert false",
    "Pascal": "{$mode objfpc} uses sysutils;|begin|StrToInt('no');|end.",
    "Perl": "||die;",
    "PHP": "<?php||throw new Exception();",
    "Python": "||1 / 0",
    "Ruby": "||raise",
    "Rust": "|fn main() {|panic!();|}",
    "Scala": "|object Player extends App {|throw new Error()|}",
    "Swift": "||fatalError()",
    "TypeScript": "interface Erased {|}|throw new Error();",
    "VB.NET": "Module Player|Sub Main()|Throw New Exception()|End Sub|End Module",
}
LINE_3 = r"""(:|\(|:line |: line |", line | line |: |" at line )3\b"""


def saved(folder, language, text):
    path = folder / f"mon bôt-2{language.extension}"
    path.write_text(text.replace("|", "\n") + "\n", "utf-8")
    return path


@pytest.mark.parametrize("language", [needing(row) for row in LANGUAGES])
def test_a_crash(language, tmp_path):
    path = saved(tmp_path, language, FAILING[language.name])
    bot = bot_from_file(str(path), path, CLASSIC.limits.scaled(60), print)
    stderr = play(CLASSIC, Match(bot, case("E2"))).transcript.stderr
    stderr, name = unquote(stderr), re.escape(path.name)  # Dart writes it as a URL
    assert re.search(f"{name}{LINE_3}|line 3 of {name}", stderr), stderr
    assert not re.search(rf"(cache/\w+/|\.\.\.)\S*{name}", stderr), stderr


@pytest.mark.parametrize("language", [needing(row) for row in LANGUAGES if row.compile])
def test_a_source_that_does_not_compile(language, tmp_path):
    lines = FAILING[language.name].split("|")
    path = saved(tmp_path, language, "|".join([*lines[:2], "(x = = (x .) x)", *lines[3:]]))
    with pytest.raises(InputError) as refusal:
        command_for(path, print)
    assert re.search(rf"(^|[\s\"(]){re.escape(str(path))}({LINE_3}|: 3)", str(refusal.value))
