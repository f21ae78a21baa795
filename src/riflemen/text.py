"""Foreign text on its way in from a file, and on its way out to a terminal."""

import math
import os
import re
import warnings
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from riflemen.errors import InputError, InputWarning

Parsed = TypeVar("Parsed")

STDIN = Path("stdin")  # this very object stands for it, and not a file of that name
INPUT_FILES: set[Path] = set()  # all that this command has read, which no output may replace
_parsing: ContextVar[Path | None] = ContextVar("the file being parsed", default=None)
_USUAL_ON_WINDOWS = "windows-1252"


def read_text(path: Path, max_bytes: int) -> str:
    """The file's text with LF line ends, however an editor saved it."""
    return decode(read_bytes(path, max_bytes), path)


def read_bytes(path: Path, max_bytes: int) -> bytes:
    INPUT_FILES.add(path)
    try:
        with open(0, "rb", closefd=False) if path is STDIN else path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > max_bytes:
        raise InputError(f"{path} is larger than the limit of {max_bytes:,} bytes")
    return data


def decode(data: bytes, path: Path) -> str:
    """As `read_text`, for bytes that came from `path`."""
    try:
        text: str | None = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = _decode_other(data, path)
    if text is None or "\0" in text:
        raise InputError(f"{path} is not text in a known encoding; save it as UTF-8")
    return re.sub(r"\r(?:(?<!\r\r)\r*+\n)?", "\n", text)


def parse_file(path: Path, max_bytes: int, parse: Callable[[str], Parsed]) -> Parsed:
    """`parse` of the file's text. Its refusals and warnings name the file."""
    text = read_text(path, max_bytes)
    token = _parsing.set(path)
    try:
        return parse(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    finally:
        _parsing.reset(token)


def find_file(name: str | os.PathLike[str], shipped: Path, suffix: str, noun: str) -> Path:
    """The file `name`, else the one of that name in `shipped`, else `name` with the suffix."""
    stem = os.fspath(name).lower().removesuffix(suffix)
    stems = sorted(path.stem for path in shipped.glob(f"*{suffix}"))
    own = [shipped / f"{stem}{suffix}"] if stem in stems else []
    for path in (Path(name), *own, Path(f"{name}{suffix}")):
        if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112 (never raise)
            return path
    known = ", ".join(stems)
    raise InputError(f"there is no file or {noun} named {name}; the {noun}s are {known}")


def warn(cause: str) -> None:
    path = _parsing.get()
    warnings.warn(f"{path}: {cause}" if path else cause, InputWarning, stacklevel=1)


def _decode_other(data: bytes, path: Path) -> str | None:
    import logging

    from bs4 import UnicodeDammit  # slow to import, and nearly every file is UTF-8

    logging.getLogger("bs4").setLevel(logging.ERROR)  # our refusal says it, with the file's name
    read = UnicodeDammit(data, user_encodings=[_USUAL_ON_WINDOWS])
    # Any other encoding would be the library's guess at a damaged file.
    wanted = read.detector.sniffed_encoding or _USUAL_ON_WINDOWS
    if read.original_encoding != wanted or read.contains_replacement_characters:
        return None
    if wanted == _USUAL_ON_WINDOWS and b"\0" not in data:
        warn(f"{path} is not Unicode, so it was read as Windows-1252; save it as UTF-8")
    return read.unicode_markup


def printable(text: str) -> str:
    """One line that no terminal takes for a command: control characters become escapes."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def printable_lines(text: str) -> list[str]:
    return [printable(line.rstrip("\r").expandtabs(4)) for line in text.rstrip("\n").split("\n")]


def shorten(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[:width] + "..."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def percent(share: float) -> str:
    """Rounded down, so that only the whole is 100.0%."""
    return f"{math.floor(share * 1000 + 1e-9) / 10:.1f}%"
