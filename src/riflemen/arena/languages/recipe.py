"""Following a language's row, from the user's text to a command."""

import locale
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from riflemen.arena.languages import installed
from riflemen.errors import InputError
from riflemen.host import children, system

if TYPE_CHECKING:
    from riflemen.arena.languages.row import Language

SUPPORT = Path(__file__).with_name("support")
COMPILE_SECONDS = 300
ERROR_LINES = 60


class Request(NamedTuple):
    path: Path
    text: str
    announce: Callable[[str], None]
    python: str | None
    debug: bool


class Recipe:
    """Most languages need only this. The others override `adapt`, `compile` or `start`."""

    def __init__(self, language: "Language", request: Request) -> None:
        self.language, self.request = language, request
        path = request.path
        self.debug = language.debug if request.debug else ""
        self.name = str(path.resolve()) if self.debug else _plain(path.name)
        self.copy = language.copy.format(stem=_plain(path.stem)) + language.extension
        self.tool, *others = installed.programs(language)
        self.places: dict[str, object] = {
            "tool": self.tool,
            "runner": others[-1] if others else self.tool,
            "name": self.name,
            "stem": _plain(path.stem),
            "path": path.resolve(),
        }

    def command(self) -> list[str]:
        if self._runs_in_place():
            return self.start(source=self.request.path.absolute())
        from riflemen.host.cache import cached  # a Python bot needs no hashing

        self.folder = cached("bots", self._content(), self._build)
        return self.start(folder=self.folder, source=self.folder / self.copy)

    def adapt(self, text: str) -> str:
        if self.language.prelude:
            text = re.sub(r"\A#!.*", "", text)  # it is only allowed on the first line
            return f"{self.language.prelude.format(name=self.name)}\n{text}"
        return text

    def compile(self, **places: object) -> str | None:
        """The compiler's errors, if it fails."""
        row = self.language
        links = [flag for sign, flag in row.links.items() if re.search(sign, self.request.text)]
        template = " ".join([row.compile, self.debug, *links])
        command = self._fill(template, folder=self.folder, source=self.copy, **places)
        try:
            succeeded, output = children.run(command, self.folder, COMPILE_SECONDS)
        except OSError as error:  # or the cache would be blamed
            raise installed.Missing(row, f"{self.tool} cannot start ({error.strerror})") from None
        return None if succeeded else output

    def start(self, **places: object) -> list[str]:
        return self._fill(self.language.run, **places)

    def warn(self, message: str) -> None:
        self.request.announce(f"Warning: {self.request.path} {message}")

    def _runs_in_place(self) -> bool:
        if not self.language.in_place:
            return False
        saved = self.request.path.read_bytes().decode(errors="replace")
        same = saved.removeprefix("\ufeff").replace("\r\n", "\n") == self.request.text
        return same and not any(character in saved for character in self.language.trips_on)

    def _content(self) -> list[bytes]:
        row, text = self.language, self.request.text
        name = self.name if self.debug or re.search(row.names_itself, text) else ""
        age = Path(self.tool).stat().st_mtime_ns
        facts = (row, self.debug, name, self.tool, age, self.adapt(text))
        return [ascii(facts).encode(), *((SUPPORT / f).read_bytes() for f in row.support.split())]

    def _build(self, folder: Path) -> None:
        self.folder, path = folder, self.request.path
        for name in self.language.support.split():
            (folder / "support").mkdir(exist_ok=True)
            shutil.copyfile(SUPPORT / name, folder / "support" / name)
        (folder / self.copy).write_bytes(self.adapt(self.request.text).encode())
        if not self.language.compile:
            return
        self.request.announce(f"Compiling {path} ({self.language.name})")
        if (errors := self.compile()) is not None:
            lines = self._with_users_path(errors).strip("\n").splitlines()
            if not any(str(path) in line for line in lines):
                installed.version(self.language)  # a launcher with no compiler behind it raises
            raise InputError("\n".join([f"{path} does not compile:", *lines[:ERROR_LINES]]))

    def _with_users_path(self, errors: str) -> str:
        from urllib.parse import quote

        names = "|".join(map(re.escape, (self.name, self.copy, quote(self.copy))))
        folders = "|".join(map(re.escape, (f"{self.folder}{os.sep}", "./", "package:bot/")))
        ours = rf"(?<![\w/\\.-])({folders})?({names})(?!\w)"
        return re.sub(ours, lambda _: str(self.request.path), errors)

    def _fill(self, template: str, **places: object) -> list[str]:
        places = {**self.places, **places}
        settings = self.language.environment.split()
        words = ["/usr/bin/env", *settings] if settings and system.POSIX else []
        for word in re.findall(r"`[^`]*`|\S+", template):
            if word.startswith("`"):
                if (answer := installed.ask(word.strip("`").split())) is None:
                    raise installed.Missing(self.language, f"{word} failed")
                words += answer.split()
            elif isinstance(several := places.get(word[1:-1]), list):
                words += several
            else:
                words.append(word.format(**places))
        return words


def _plain(name: str) -> str:
    """A name that no compiler takes for a flag or for code, and that the locale can spell."""
    encoding = locale.getencoding()
    return re.sub(r"^\W|[^\w .+-]", "_", name.encode(encoding, "replace").decode(encoding))
