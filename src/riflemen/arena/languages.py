"""The languages that a bot's source may be in, one row each."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import InputError

STARTERS = Path(__file__).parent.with_name("classic") / "starters"


class Language(NamedTuple):
    """Commands are split at spaces; then {source}, {folder}, {main} and the like are filled in."""

    name: str
    extensions: tuple[str, ...]
    install: str  # what to install when a command's program is missing
    compile: str  # runs in the build folder; empty if the language needs none
    run: str
    source: str  # the file's name in the build folder
    in_place: bool = False  # a UTF-8 file runs where it is, so its errors name the real path
    adapt: Callable[[str], str] = str
    main: Callable[[Path], str] = str

    @property
    def starter(self) -> Path:
        return STARTERS / f"starter{self.extensions[0]}"


def _without_public_class(source: str) -> str:
    """javac ties a public class to its file's name, and the platform's editor has no file."""
    return re.sub(r"\bpublic(?=\s+(?:final\s+)?class\b)", " " * len("public"), source)


def _java_main_class(folder: Path) -> str:
    signature = b"([Ljava/lang/String;)V"
    found = [path for path in sorted(folder.rglob("*.class")) if signature in path.read_bytes()]
    if not found:
        raise InputError("the Java bot has no class with a main method; name it Player or Solution")
    chosen = min(found, key=lambda path: path.stem not in ("Player", "Solution"))
    return ".".join(chosen.relative_to(folder).with_suffix("").parts)


# The platform does not optimise C or C++. The heaps of Java and Node are capped so that they
# collect garbage before the process passes the memory limit.
LANGUAGES = (
    Language("Python", (".py",), "Python", "", "{python} {source}", "bot.py", in_place=True),
    Language(
        "C",
        (".c",),
        "gcc",
        "gcc -std=gnu17 -O0 -o bot.exe bot.c -lm -lpthread",
        "{folder}/bot.exe",
        "bot.c",
    ),
    Language(
        "C++",
        (".cpp", ".cc", ".cxx"),
        "g++",
        "g++ -std=gnu++20 -O0 -o bot.exe bot.cpp -lm -lpthread",
        "{folder}/bot.exe",
        "bot.cpp",
    ),
    Language(
        "Java",
        (".java",),
        "a JDK",
        "javac -encoding UTF-8 -proc:none -d . Bot.java",
        "java -Xmx640m -XX:+UseSerialGC -XX:-UsePerfData -cp {folder} {main}",
        "Bot.java",
        adapt=_without_public_class,
        main=_java_main_class,
    ),
    Language(
        "JavaScript",
        (".js",),
        "Node.js",
        "",
        "node --max-old-space-size=640 --require {readline} {source}",
        "bot.cjs",
    ),
    Language(
        "Rust",
        (".rs",),
        "Rust",
        "rustc --edition 2021 -o bot.exe bot.rs",
        "{folder}/bot.exe",
        "bot.rs",
    ),
    Language("Go", (".go",), "Go", "go build -o bot.exe bot.go", "{folder}/bot.exe", "bot.go"),
    Language("Bash", (".sh", ".bash"), "Bash", "", "bash {source}", "bot.sh"),
)

FIXED_WORDS = {"python": sys.executable, "readline": Path(__file__).with_name("readline.cjs")}
KNOWN_EXTENSIONS = ", ".join(language.extensions[0] for language in LANGUAGES)


def language_of(path: Path) -> Language | None:
    return next((row for row in LANGUAGES if path.suffix.lower() in row.extensions), None)
