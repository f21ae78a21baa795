"""Bots that run on the JVM: compiled to classes once, then started by `java` alone."""

import os
import re
from pathlib import Path

from riflemen.errors import InputError
from riflemen.judge.languages import installed
from riflemen.judge.languages.recipe import Recipe

_MAIN = (b"\x00\x04main", b"([Ljava/lang/String;)V")  # as a class file's constants spell it
_MAX_CLASSPATH = 30_000  # bytes
_LIB_FOLDERS = ("lib", "libexec/lib", "libexec/*/lib")  # as shipped, by Homebrew, by conda
_JAVA_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"{3}(?:\\.|[^\\])*?"{3}|(["'])(?:\\.|[^\\\n])*?\1|[{}]|[\w$]+""", re.S
)


class Jvm(Recipe):
    def start(self, **places: object) -> list[str]:
        classpath = os.pathsep.join([str(self.folder), *self.library()])
        return super().start(**places, classpath=classpath, main=self._main_class())

    def library(self) -> list[str]:
        if not self.language.jars:
            return []
        home = Path(self.tool).resolve().parent.parent
        jars = [jar for lib in _LIB_FOLDERS for jar in home.glob(f"{lib}/{self.language.jars}")]
        if not jars:
            raise installed.Missing(self.language, f"{home} has no lib/{self.language.jars}")
        return sorted(map(str, jars))

    def _main_class(self) -> str:
        found = [
            ".".join(path.relative_to(self.folder).with_suffix("").parts)
            for path in self.folder.rglob("*.class")
            if all(sign in path.read_bytes() for sign in _MAIN)
        ]
        if not found:
            raise InputError(f"{self.source.path} has no class with a main method")

        def rank(name: str) -> tuple[bool, bool, bool, str]:
            last = name.rpartition(".")[2]
            return last != "Player", last != "Solution", "$" in name, name

        chosen, wanted = min(found, key=rank), self.language.main
        if wanted and chosen != wanted:
            self.warn(f"starts in {chosen}, but the site is reported to need the name {wanted}")
        return chosen


class Java(Jvm):
    def adapt(self, text: str) -> str:
        """javac ties a public type to its file's name, and the site's editor has no file."""
        depth = 0

        def blanked(token: re.Match[str]) -> str:
            nonlocal depth
            depth += (token[0] == "{") - (token[0] == "}")
            return " " * len("public") if token[0] == "public" and depth == 0 else token[0]

        return _JAVA_TOKEN.sub(blanked, text)


class Clojure(Jvm):
    def library(self) -> list[str]:
        """Its launcher alone knows where the jars are, so compile.clj writes that down."""
        written = self.folder / "classpath.txt"
        # The bot's own code ran before that, and may have ended the build or replaced the file.
        jars = written.read_bytes()[:_MAX_CLASSPATH] if written.is_file() else b""
        return [os.fsdecode(jars.partition(b"\0")[0])]
