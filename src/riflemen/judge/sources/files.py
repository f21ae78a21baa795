"""Reading a bot's files, each once, whatever its language."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.text import INPUT_FILES, decode, read_bytes

MAX_FILES = 200
MAX_FILE_BYTES = 32 << 20  # of any file but the main one
MAX_JOINED = 2 * MAX_FILE_BYTES  # characters


class File(NamedTuple):
    data: bytes  # as it was saved
    text: str  # empty if the bot takes it as data
    pulls: dict[str, str]  # the name of the file that each reference in this one stands for


class Edit(NamedTuple):
    start: int
    end: int
    text: str


Files = Mapping[str, File]  # by their paths from the main file's folder; the main file is first
Check = Callable[[Path], None]  # raises InputError to refuse a file


class Gathering:
    def __init__(self, main: Path, check: Check | None) -> None:
        self.main, self._check = main, check
        self.files: dict[str, File] = {}
        self.paths: dict[str, Path] = {}  # the way by which each file was first reached
        self.wanted: list[Path] = []  # every path that was tried
        self._names: dict[str, str] = {}  # by real path

    def read_main(self, max_characters: int) -> None:
        self._read(self.main.name, self.main, 4 * max_characters + 4, is_text=True)
        if (size := len(self.files[self.main.name].text)) > max_characters:
            raise InputError(
                f"{self.main} has {size:,} characters; the limit is {max_characters:,}"
            )

    def find(self, paths: Iterable[Path], *, is_text: bool = True) -> str | None:
        """Read the first of `paths` that is a file, and give its name."""
        for path in paths:
            self.wanted.append(path)
            if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
                continue
            if known := self._names.get(os.path.realpath(path)):
                return known
            if len(self.files) == MAX_FILES:
                raise InputError(f"{self.main} pulls in more than the limit of {MAX_FILES} files")
            name = self._name(path)
            self._read(name, path, MAX_FILE_BYTES, is_text=is_text)
            return name
        return None

    def forget(self, name: str) -> None:
        """A file that proved to be no part of the bot."""
        path = self.paths.pop(name)
        del self.files[name], self._names[os.path.realpath(path)]
        INPUT_FILES.discard(path)

    def place(self, name: str, offset: int) -> str:
        """Such as "lib/ai.rs:3"."""
        line = self.files[name].text.count("\n", 0, offset) + 1
        return f"{shown(self.main, name)}:{line}"

    def _name(self, path: Path) -> str:
        if path.absolute().drive != self.main.absolute().drive:
            return path.as_posix()
        name = os.path.relpath(path, self.main.parent)
        real = os.path.realpath(path)
        if os.path.realpath(self.main.parent / name) != real:  # `..` led out of a linked folder
            name = os.path.relpath(real, self.main.parent.resolve())
        return Path(name).as_posix()

    def _read(self, name: str, path: Path, max_bytes: int, *, is_text: bool) -> None:
        if self._check:
            self._check(path)
        data = read_bytes(path, max_bytes)
        self.files[name] = File(data, decode(data, path) if is_text else "", {})
        self.paths[name] = path
        self._names[os.path.realpath(path)] = name


def shown(main: Path, name: str) -> str:
    """What a message calls one of the bot's files."""
    return str(main) if name == main.name else os.path.normpath(main.parent / name)


def edited(text: str, edits: Iterable[Edit]) -> str:
    parts, done = [], 0
    for start, end, replacement in sorted(edits):
        parts += [text[done:start], replacement]
        done = end
    return "".join([*parts, text[done:]])


def blanked(text: str) -> str:
    """As long as `text`, and with its line ends, but with nothing to find in it."""
    return re.sub(r"[^\n]", " ", text)
