"""Listing what a folder or an archive holds, and copying one student's files out of it.

Only the bytes of plain files are copied, to paths that are checked here. No link is ever followed
or made, and no library is asked to extract anything.
"""

import gzip
import io
import os
import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tarfile import TarError, TarFile
from tempfile import TemporaryFile
from typing import IO, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from riflemen.errors import InputError
from riflemen.text import shorten

MAX_DOWNLOAD_ENTRIES, MAX_DOWNLOAD_BYTES = 250_000, 10 * 10**9
MAX_STUDENT_ENTRIES, MAX_STUDENT_BYTES = 20_000, 200 * 10**6
MAX_NESTING = 3  # archives within each other, inside the download
MAX_FOLDER_DEPTH = 40

ARCHIVE = re.compile(r"\.(zip|tar|tar\.gz|tgz)$", re.I)
_HIDDEN = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*|#.*#|.*~|.*:Zone\.Identifier")
_GENERATED = re.compile(
    r"__pycache__|node_modules|site-packages|venv|target|obj|CMakeFiles|cmake-build-.*"
)
_NEVER_READ = re.compile(r"\.(pdf|docx?|pptx?|odt|png|jpe?g|gif|mp4|mov|mkv|webm|rar|7z)$", re.I)
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zlib.error, BadZipFile, TarError)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1  # flags of a zip's entry
_NOT_PLAIN = "is a link or a special file"
_MOST_NOTES = 3

Parts = tuple[str, ...]


class Entry(NamedTuple):
    parts: Parts  # of the path that it should have
    origin: str  # its path in the download
    open: Callable[[], IO[bytes]] | None = None  # None for a folder, or if it has a fault
    size: int = 0
    fault: str = ""  # why it is left out

    @property
    def is_folder(self) -> bool:
        return not (self.open or self.fault)


def is_hidden(name: str) -> bool:
    """What editors and systems leave behind."""
    return name != ".." and bool(_HIDDEN.fullmatch(name))


def _is_clutter(parts: Parts) -> bool:
    return any(map(is_hidden, parts)) or any(map(_GENERATED.fullmatch, parts[:-1]))


@contextmanager
def open_download(path: Path) -> Iterator[list[Entry]]:
    """The entries of a folder or a zip. They can be read until the block ends."""
    with ExitStack() as stack:
        try:
            if path.is_dir():
                entries = _folder_entries(path)
            else:
                entries = _zip_entries(stack.enter_context(path.open("rb")), MAX_DOWNLOAD_ENTRIES)
                if sum(entry.size for entry in entries) > MAX_DOWNLOAD_BYTES:
                    raise InputError(f"it unpacks to more than {MAX_DOWNLOAD_BYTES // 10**9} GB")
        except _DAMAGE as error:
            raise InputError(f"cannot read {path}: {_cause(error)}") from None
        yield entries


def names_in_zip(entry: Entry) -> set[str]:
    """What lies at the top of a zip that is a file of its own. A damaged one has nothing."""
    if entry.open is None or not entry.origin.lower().endswith(".zip"):
        return set()
    with suppress(*_DAMAGE), entry.open() as file:
        return {inner.parts[0] for inner in _zip_entries(file, MAX_DOWNLOAD_ENTRIES)}
    return set()


def start_of(entry: Entry, size: int) -> bytes:
    """Damage is reported later, when the entry is unpacked."""
    if entry.open is None:
        return b""
    with suppress(*_DAMAGE), entry.open() as file:
        return file.read(size)
    return b""


class Unpacked:
    """One student's files, in an empty folder. Raises InputError if they cannot all be had."""

    def __init__(self, entries: Iterable[Entry], folder: Path) -> None:
        self.origins: dict[Path, str] = {}  # where each file lies in the download
        self._left_out: list[str] = []
        self._folder, self._entries, self._bytes = folder, 0, 0
        self._add(list(entries), nesting=0)

    @property
    def notes(self) -> list[str]:
        """Of the entries that were left out, as there may be thousands."""
        more = len(self._left_out) - _MOST_NOTES
        return self._left_out[:_MOST_NOTES] + [f"{more:,} more are left out"] * (more > 0)

    def _add(self, entries: list[Entry], nesting: int) -> None:
        for entry in entries:
            if entry.is_folder or _is_clutter(entry.parts):
                continue
            name = "/".join(entry.parts)
            if entry.open is None:
                self._left_out.append(f"{shorten(name, 200)} is left out, as it {entry.fault}")
                continue
            try:
                if ARCHIVE.search(name):
                    self._add_archive(entry, entry.open, nesting + 1)
                else:
                    self._add_file(entry, entry.open)
            except _Refusal:
                raise
            except _DAMAGE as error:
                raise _Refusal(f"cannot unpack {name}: {_cause(error)}") from None

    def _add_file(self, entry: Entry, open_entry: Callable[[], IO[bytes]]) -> None:
        path = self._folder.joinpath(*entry.parts)
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            path = path.with_stem(f"{path.stem} ({len(self.origins)})")
        self.origins[path] = entry.origin
        with path.open("xb") as copy:
            if not _NEVER_READ.search(path.name):  # a long video must not cost a student the row
                with open_entry() as source:
                    self._copy(source, copy)

    def _add_archive(self, entry: Entry, open_entry: Callable[[], IO[bytes]], nesting: int) -> None:
        """It becomes a folder of the same name."""
        if nesting > MAX_NESTING:
            raise InputError(f"archives lie more than {MAX_NESTING} deep in each other")
        name = entry.parts[-1].lower()
        with open_entry() as packed, TemporaryFile(dir=self._folder) as file:
            self._copy(gzip.GzipFile(fileobj=packed) if name.endswith("gz") else packed, file)
            file.seek(0)
            entries_of = _zip_entries if name.endswith(".zip") else _tar_entries
            inner = entries_of(file, MAX_STUDENT_ENTRIES)
            self._entries += len(inner)
            if self._entries > MAX_STUDENT_ENTRIES:
                raise _too_many(MAX_STUDENT_ENTRIES)
            placed = [
                e._replace(parts=entry.parts + e.parts, origin=f"{entry.origin}/{e.origin}")
                for e in inner
            ]
            self._add(placed, nesting)

    def _copy(self, source: IO[bytes] | gzip.GzipFile, copy: IO[bytes]) -> None:
        """The bytes are counted as they come, since an archive may lie about its sizes."""
        while block := source.read(1 << 20):
            self._bytes += len(block)
            if self._bytes > MAX_STUDENT_BYTES:
                raise InputError(f"a student's files may take {MAX_STUDENT_BYTES // 10**6} MB")
            copy.write(block)


class _Refusal(InputError):
    """It already names the entry, so the archives around that one add nothing."""


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    return getattr(error, "strerror", None) or "it is damaged, or is not what its name says"


def _too_many(limit: int) -> InputError:
    return InputError(f"it has more than the limit of {limit:,} entries")


def _folder_entries(root: Path) -> list[Entry]:
    entries: list[Entry] = []
    waiting: list[Parts] = [()]
    while waiting:
        parts = waiting.pop()
        try:
            found = sorted(os.scandir(root.joinpath(*parts)), key=lambda item: item.name)
        except OSError as error:
            if not parts:
                raise
            entries.append(_entry("/".join(parts), fault=f"cannot be read: {error.strerror}"))
            continue
        for item in found:
            origin = "/".join([*parts, item.name])
            if item.is_dir(follow_symlinks=False):
                entries.append(entry := _entry(origin))
                is_generated = parts and _GENERATED.fullmatch(item.name)
                if not (is_hidden(item.name) or is_generated or entry.fault):
                    waiting.append((*parts, item.name))
            elif item.is_file(follow_symlinks=False):
                entries.append(_entry(origin, partial(io.FileIO, item.path)))
            else:
                entries.append(_entry(origin, fault=_NOT_PLAIN))
        if len(entries) > MAX_DOWNLOAD_ENTRIES:
            raise _too_many(MAX_DOWNLOAD_ENTRIES)
    return entries


def _entry(
    origin: str, open: Callable[[], IO[bytes]] | None = None, size: int = 0, fault: str = ""
) -> Entry:
    """Windows writes backslashes, and macOS parts an accent from its letter."""
    path = unicodedata.normalize("NFC", origin).replace("\\", "/")
    parts = tuple(part for part in path.split("/") if part not in ("", ".")) or (".",)
    if path.startswith("/") or any(re.fullmatch(r"\.\. *|[A-Za-z]:.*", part) for part in parts):
        fault = "has a path that leads out of its folder"
    elif len(parts) > MAX_FOLDER_DEPTH:
        fault = f"lies more than {MAX_FOLDER_DEPTH} folders deep"
    return Entry(parts, origin, None if fault or path.endswith("/") else open, size, fault)


class _CountedIndex(io.BufferedReader):
    """ZipFile reads a zip's whole index at once, and then takes long to parse a huge one."""

    limit: int | None = None

    def read(self, size: int | None = -1, /) -> bytes:
        if self.limit is not None and (size or 0) > 1000 * (self.limit + 1):
            raise _too_many(self.limit)
        data = super().read(size)
        if self.limit is not None and data.count(b"PK\1\2") > self.limit:
            raise _too_many(self.limit)
        return data


def _zip_entries(file: IO[bytes], limit: int) -> list[Entry]:
    reader = _CountedIndex(io.FileIO(file.fileno(), closefd=False))
    reader.limit = limit
    archive = ZipFile(reader)
    reader.limit = None
    return [
        _entry(
            _zip_name(info),
            partial(_open_in_zip, archive, info),
            info.file_size,
            _NOT_PLAIN if stat.S_ISLNK(info.external_attr >> 16) else "",
        )
        for info in archive.infolist()
    ]


def _zip_name(info: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so."""
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _open_in_zip(archive: ZipFile, info: ZipInfo) -> IO[bytes]:
    if info.flag_bits & _ENCRYPTED:
        raise InputError("it has a password")
    # With its other methods, zipfile inflates a block whole, to any size.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError("it is not compressed by a zip's usual method, Deflate")
    return archive.open(info)


def _tar_entries(file: IO[bytes], limit: int) -> list[Entry]:
    archive = TarFile(fileobj=file)
    entries: list[Entry] = []
    for info in archive:
        if len(entries) == limit:
            raise _too_many(limit)
        read = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
        fault = "" if info.isfile() or info.isdir() else _NOT_PLAIN
        entries.append(_entry(info.name, read if info.isfile() else None, info.size, fault))
    return entries
