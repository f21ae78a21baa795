"""Finding the main file among a student's files, as a person would.

Files are searched with patterns and never parsed, since no cap holds the judge here.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.judge.languages import language_of
from riflemen.judge.sources import MAX_CHARACTERS, Source

_USUAL_NAMES = ("main", "__main__", "bot", "player", "solution", "answer", "program")
_TEST = re.compile(r"(^|/)((tests?|spec)/|(?i:tests?)[_-][^/]*$)|([_.-](tests?|spec)|Tests?)\.\w+$")
_TOOL = re.compile(
    r"(^|/)(setup\.py|conftest\.py|__init__\.py|build\.rs|[^/]*\.(config\.js|d\.ts))$"
)
_SET_ASIDE = re.compile(r"(^|[/ _.-])(old|backup|bak|build|dist|out|examples?)[/ _.-]", re.I)
_IMPORT = re.compile(
    r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?(?:import|#[ \t]*include|(?:pub )?mod|source)\b(.*)"
    r"|\brequire(?:_relative)?\b(.*)",
    re.M,
)
_MAIN_FUNCTION = re.compile(r"\bmain\s*\(|__main__", re.I)
_NEEDS_MAIN_FUNCTION = ("C", "C++", "D", "Dart", "Go", "Java", "Kotlin", "Objective-C", "Rust")
_READS_INPUT = re.compile(
    r"\binput\s*\(|stdin|\bcin\b|\bscanf\b|\bgetchar\b|System\.in\b|\bread_?l(ine|n)\b"
    r"|\bio\.read\b|\bgets\b|\bfmt\.scan|\bopen\(0|^[ \t]*read[ \t]",
    re.I | re.M,
)
_MOST_NAMED = 6  # files in a message


class NoClearMain(InputError):
    """Several files could be the bot."""


class MainFile(NamedTuple):
    path: Path
    doubt: str = ""  # a sentence for the teacher, if another choice could be defended


class _Source(NamedTuple):
    path: Path
    name: str  # its path in the student's folder
    digest: bytes
    imports: set[str]  # the words of the lines that pull other files in
    has_main_function: bool
    reads_input: bool

    @property
    def module(self) -> str:
        """A package's file is imported by its folder's name."""
        is_package = self.path.name in ("__init__.py", "mod.rs")
        return self.path.parent.name if is_package else self.path.stem


def has_usual_name(path: Path) -> bool:
    return path.stem.lower() in _USUAL_NAMES and language_of(path) is not None


def find_main(folder: Path, origins: Mapping[Path, str], wanted: Sequence[str] = ()) -> MainFile:
    """`origins` has each file in `folder`, with its path in the download. `wanted` is --main."""
    environments = (path.parent for path in origins if path.name == "pyvenv.cfg")
    installed = {environment / name for environment in environments for name in ("bin", "Scripts")}
    sources = [_read(p, folder) for p in origins if language_of(p) and p.parent not in installed]
    if not sources:
        names = [path.relative_to(folder).as_posix() for path in origins]
        held = f"no source file, only {_listed(names)}" if names else "no file"
        raise InputError(f"no bot: there is {held}")
    for name in wanted:
        if named := [s for s in sources if _is_called(name, s.name, origins[s.path])]:
            return _choose(named, sources)
    found = _choose(_programs(sources), sources)
    if wanted and not found.doubt:
        name = found.path.relative_to(folder).as_posix()
        return MainFile(found.path, f"there is no {' or '.join(wanted)}, so {name} plays")
    return found


def missed_files(bot: Source, paths: Iterable[Path]) -> str:
    """A sentence on the files that the bot names but cannot have: data, or a second Java file."""
    text = "\n".join(file.text for file in bot.files.values())
    words = {*re.findall(r"\w+", text), *re.findall(r"[\w.-]+", text)}

    def is_missed(path: Path) -> bool:
        language = language_of(path)
        if language is None:
            return path.name in words and "." in path.name
        return language is bot.language and not language.joiner and path.stem in words

    held = {Path(name).name for name in bot.files}
    names = _listed(sorted({path.name for path in paths if is_missed(path)} - held))
    return names and f"the bot plays without {names}, since the site takes only one file of code"


def _read(path: Path, folder: Path) -> _Source:
    with path.open("rb") as file:
        data = file.read(4 * MAX_CHARACTERS)
    text = data.replace(b"\0", b"").decode("ascii", "ignore")  # enough for a BOM and for UTF-16
    text = text.replace("\r", "\n")
    lines = " ".join(part for groups in _IMPORT.findall(text) for part in groups)
    return _Source(
        path,
        path.relative_to(folder).as_posix(),
        sha256(data).digest(),
        set(re.findall(r"\w+", lines)) - {path.stem},
        bool(_MAIN_FUNCTION.search(text)),
        bool(_READS_INPUT.search(text)),
    )


def _is_called(wanted: str, *paths: str) -> bool:
    """With or without its folders and its extension, in any letter case."""
    end = "/" + wanted.replace("\\", "/").removeprefix("./").casefold()
    forms = [f"/{form}".casefold() for path in paths for form in (path, path.rpartition(".")[0])]
    return any(form.endswith(end) for form in forms)


def _programs(sources: list[_Source]) -> list[_Source]:
    """The files that are meant to be run, and are not tests."""
    own = [source for source in sources if not _TOOL.search(source.name)]
    # A bot may be called test_bot.py, or lie in a folder that is called test.
    own = [s for s in own if not _TEST.search(s.name)] or [s for s in own if s.reads_input]
    if not own:
        names = _listed(source.name for source in sources)
        raise InputError(f"no bot: there are only tests and build files, {names}")
    own = _preferring(own, lambda s: s.has_main_function or not _needs_main_function(s))
    imported = _imported_by(source for source in sources if not _TEST.search(source.name))
    return _preferring(own, lambda s: s.has_main_function or s.module not in imported)


def _choose(programs: list[_Source], sources: list[_Source]) -> MainFile:
    by_nearness = sorted(programs, key=lambda s: (s.name.count("/"), len(s.name), s.name))
    # Of equal copies, one is as good as another if the files beside them are equal too.
    beside: dict[Path, set[bytes]] = defaultdict(set)
    for source in sources:
        beside[source.path.parent].add(source.digest)
    company = {folder: frozenset(digests) for folder, digests in beside.items()}
    stems = {source.path.stem for source in sources}
    different: dict[object, _Source] = {}
    for source in by_nearness:
        needs = company[source.path.parent] if source.imports & stems else None
        different.setdefault((source.digest, needs), source)
    candidates = left = list(different.values())
    readers, imported = _readers(sources), _imported_by(candidates)
    left = _preferring(left, lambda s: not _SET_ASIDE.search(s.name))
    left = _preferring(left, lambda s: s.name in readers)
    usual = _preferring(left, lambda s: has_usual_name(s.path))
    # Beside bot.py, "bot (1).py" or bot_final.py may well be the newer one.
    stems = {source.path.stem.lower() for source in usual}
    starts, paths = tuple(stems), {source.path for source in usual}
    versions = (s for s in left if s.path.stem.lower().startswith(starts) and not s.imports & stems)
    left = usual + [source for source in versions if source.path not in paths]
    left = _preferring(left, lambda s: s.module not in imported)
    if len(left) > 1:
        raise NoClearMain(f"no clear main file among {_listed(source.name for source in left)}")
    [main] = left
    others = _listed(source.name for source in candidates if source is not main)
    return MainFile(main.path, others and f"{main.name} plays, and not {others}")


def _preferring(sources: list[_Source], test: Callable[[_Source], bool]) -> list[_Source]:
    return list(filter(test, sources)) or sources


def _needs_main_function(source: _Source) -> bool:
    language = language_of(source.path)
    return language is not None and language.name in _NEEDS_MAIN_FUNCTION


def _imported_by(sources: Iterable[_Source]) -> set[str]:
    return {word for source in sources for word in source.imports}


def _readers(sources: list[_Source]) -> set[str]:
    """The files that read the input, themselves or through what they import."""
    importers = defaultdict(list)
    for source in sources:
        for word in source.imports:
            importers[word].append(source)
    found, waiting = set(), [source for source in sources if source.reads_input]
    while waiting:
        source = waiting.pop()
        found.add(source.name)
        waiting += importers.pop(source.module, [])
    return found


def _listed(names: Iterable[str]) -> str:
    names = list(names)
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
