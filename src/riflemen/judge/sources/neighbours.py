"""The files that a bot seems to need, beyond those that are joined."""

import os
import re
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from riflemen.judge.sources import MAX_CHARACTERS, Source
from riflemen.judge.sources.files import shown

_MAX_NEIGHBOURS = 2000  # to look at
_MAX_NAMED = 5
_QUOTED = re.compile(r"""["']([^"'\n\0]{1,300})(?=["'])|(?<=[\s<=])(~?/[\w./-]{1,300})""")
_SYSTEMS = ("/bin", "/dev", "/proc", "/usr")  # which the site has too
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


def paths_named(source: Source) -> list[str]:
    """The first few files of this machine whose paths stand in the bot's text."""
    own = {os.path.realpath(shown(source.path, name)) for name in source.files}
    texts = (file.text for file in source.files.values())
    words = dict.fromkeys("".join(found) for text in texts for found in _QUOTED.findall(text))

    def is_found(word: str) -> bool:
        if not word.strip("./~") or word.startswith(_SYSTEMS):
            return False
        paths = (os.path.join(f, os.path.expanduser(word)) for f in (source.path.parent, ""))  # noqa: PTH111, PTH118 (they never raise)
        return any(os.path.lexists(path) and os.path.realpath(path) not in own for path in paths)

    return list(islice(filter(is_found, words), _MAX_NAMED))


def names_file(source: Source, path: Path) -> bool:
    """Whether the bot may read that file, or load it in a language that is not joined."""
    names = [path.name] if source.language.joiner else [path.name, path.stem]
    named = re.compile(rf"""["'/](?:{"|".join(map(re.escape, names))})["']""")
    return any(named.search(file.text) for file in source.files.values())


def _names_given(path: Path) -> set[str]:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_CHARACTERS:
            return {path.stem.lower(), *_declared(path.read_text("utf-8", "replace"))}
    return set()


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower())) | set(re.findall(r"[\w-]+", text.lower()))


def _declared(text: str) -> list[str]:
    return _DECLARED.findall(text.lower())
