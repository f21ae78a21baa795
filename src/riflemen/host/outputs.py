"""The one rule for every file that a command writes for its user.

A file is replaced only if it is empty, or is the unedited output of the same command for the same
bots or problem. `force` lifts that, but never for an input, a history or a kept secret.
The cache has a receipt for each output, so deleting the cache only makes the rule stricter.
"""

import errno
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path
from tempfile import TemporaryFile

from riflemen.errors import InputError
from riflemen.host.cache import cache_root
from riflemen.host.files import replace_file
from riflemen.host.user_data import data_folder
from riflemen.text import INPUT_FILES, shorten

_DATABASE_SUFFIXES = (".sqlite", ".sqlite-journal")
_DATABASE_HEADER = b"SQLite format 3\0"
_STDOUT = 1


def claim(path: Path, made_from: Sequence[str | Path], force: bool = False) -> "Output":
    """Call this before the long work, so that a refusal wastes none of it.

    `made_from` is the command's name, and then what names its game and its bots or problem.
    """
    output = Output(path, made_from, force)
    output.check()
    return output


class Output:
    def __init__(self, path: Path, made_from: Sequence[str | Path], force: bool) -> None:
        command, *names = map(str, made_from)
        # A file is the same bot or problem however its path was typed.
        files = {name: os.path.realpath(name) for name in names if os.path.lexists(name)}
        INPUT_FILES.update(map(Path, files.values()))
        self.path, self._force = path, force
        self._made_from = [command, *(files.get(name, name) for name in names)]
        self._target = Path(os.path.realpath(path))
        self._receipt = cache_root() / "outputs" / sha256(os.fsencode(self._target)).hexdigest()
        self._written = ""  # the digest of the latest write, in case the cache is read-only

    def write(self, data: bytes, *, private: bool = False) -> None:
        """The check is made again, because the user may have saved the file meanwhile."""
        self.check()
        if _is_same_file(self.path, _STDOUT):  # renaming over it would lose what `>>` keeps
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
        elif self.path.exists() and not self.path.is_file():
            replace_file(self.path, data)
        else:
            replace_file(self._target, data, private=private)
            self._written = sha256(data).hexdigest()
            with suppress(OSError):
                self._receipt.parent.mkdir(parents=True, exist_ok=True)
                self._receipt.write_text(json.dumps([self._made_from, self._written]))

    def check(self) -> None:
        path, target = self.path, self._target
        try:
            if path.is_dir() or target.is_symlink() or not target.parent.is_dir():  # links may loop
                raise InputError(f"cannot write {path}: name a file in a folder that exists")
            if _is_same_file(path, _STDOUT) or (path.exists() and not target.is_file()):
                return  # a pipe or a device keeps nothing
            if why := self._why_never():
                raise InputError(f"{path} would be lost: {why}. Name another file.")
            if target.exists() and not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, "it is read-only")
            TemporaryFile(dir=target.parent).close()
            if not self._force and (why := self._why_not()):
                raise InputError(f"{path} would be lost: {why}. Name another file, or add --force.")
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None

    def _why_never(self) -> str:
        target = self._target
        if target.suffix.lower() in _DATABASE_SUFFIXES:  # even one that a game is about to make
            return "such a file holds a history of runs"
        if not target.exists():
            return ""
        if any(_is_same_file(target, known) for known in INPUT_FILES):
            return "this command reads it"
        if target.parent == data_folder().resolve():
            return "your secrets are kept in that folder"
        with target.open("rb") as file:
            is_database = file.read(len(_DATABASE_HEADER)) == _DATABASE_HEADER
        return "it is a history of runs, or another database" if is_database else ""

    def _why_not(self) -> str:
        if not (self._target.exists() and self._target.stat().st_size):
            return ""
        try:
            made_from, written = json.loads(self._receipt.read_bytes())
        except (OSError, ValueError):
            if not self._written:
                return "it is not an earlier output of this command"
            made_from, written = self._made_from, self._written
        if made_from != self._made_from:
            return f"it is the output of `{shorten(' '.join(made_from), 200)}`"
        with self._target.open("rb") as file:
            is_unedited = file_digest(file, sha256).hexdigest() in (written, self._written)
        return "" if is_unedited else "it was changed after this command wrote it"


def _is_same_file(path: Path, other: Path | int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.stat(other))  # noqa: PTH116 (it takes a descriptor)
    except OSError:
        return False
