"""Noticing that a bot failed for want of a file beside it, in a language that is not joined."""

import re
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from riflemen.judge.sources import MAX_CHARACTERS, Source
from riflemen.judge.sources.files import shown

_MAX_NEIGHBOURS = 2000  # to look at
_DECLARED = re.compile(
    r"\b(?:class|def|defn|enum|fun|func|function|interface|let|module|object|record|struct|type)"
    r"[ \t]+(\w+)",
    re.I,
)


def one_file_advice(source: Source, errors: str) -> list[str]:
    """A line, if `errors` and the bot both use a name that only a file nearby gives."""
    if source.language.joiner or source.folder is None:
        return []
    wanted = _words(errors) & _words(source.text)
    wanted -= {source.path.stem.lower(), *_declared(source.text)}
    near = chain(source.folder.glob("*.*"), source.folder.glob("[!.]*/*.*"))
    for path in sorted(islice(near, _MAX_NEIGHBOURS)):
        is_code = path.suffix == source.path.suffix
        if (is_code or path.name in errors) and wanted & _names_given(path):
            name = shown(source.path, path.relative_to(source.folder).as_posix())
            return [
                f"The site takes one file, and riflemen joins only Python, C, C++ and Rust. "
                f"If the bot needs {name}, copy what it holds into {source.path}."
            ]
    return []


def _names_given(path: Path) -> set[str]:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_CHARACTERS:
            return {path.stem.lower(), *_declared(path.read_text("utf-8", "replace"))}
    return set()


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower())) | set(re.findall(r"[\w-]+", text.lower()))


def _declared(text: str) -> list[str]:
    return _DECLARED.findall(text.lower())
