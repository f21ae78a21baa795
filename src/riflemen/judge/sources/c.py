"""C and C++: a bot's includes, the source file of each header, and one file that holds them.

No condition is evaluated here, so the joined file keeps every #if for the site's compiler. Nothing
is renamed either: `judge/clashes` finds out whether that file still means the same.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from riflemen.errors import InputError
from riflemen.judge.languages import language_of
from riflemen.judge.sources import c_text
from riflemen.judge.sources.c_text import Branches
from riflemen.judge.sources.files import MAX_JOINED, Edit, Files, Gathering, edited

MAX_PASTES = 500  # of one file
_HEADERS = (".h", ".hpp", ".hh", ".hxx")
_INCLUDE_FOLDERS = ("include", "inc")
_SOURCE = "source"  # in a header's `pulls`, whose other keys have quotes or angle brackets


class _Ring(Exception):
    """Its arguments are the ring's files, and the offset of the include that closes it."""


def gather(gathering: Gathering) -> None:
    language, home = language_of(gathering.main), gathering.main.parent
    assert language
    projects = [home, home / ".."] if home.resolve().name == "src" else [home]
    candidates = (project / name for project in projects for name in _INCLUDE_FOLDERS)
    include_folders = list(filter(os.path.isdir, candidates))
    if not (
        include_folders or re.search(r'include\s*"', gathering.files[gathering.main.name].text)
    ):
        return  # as most bots do, which need not wait for more
    done = 0
    while done < len(gathering.files):
        name = list(gathering.files)[done]
        path, file = gathering.paths[name], gathering.files[name]
        for spelling in dict.fromkeys(include["path"] for include in c_text.includes(file.text)):
            folders = [path.parent, home] if spelling[0] == '"' else []
            if found := gathering.find(f / spelling[1:-1] for f in (*folders, *include_folders)):
                file.pulls[spelling] = found
        if path.suffix.lower() in _HEADERS:
            known = len(gathering.files)
            source = gathering.find(
                place.with_suffix(suffix)
                for place in _places_of_source(path, home, include_folders)
                for suffix in (*language.extensions, ".c")
            )
            if source and not c_text.is_program(gathering.files[source].text):
                file.pulls[_SOURCE] = source
            elif source and len(gathering.files) > known:  # such as what `submit -o` wrote
                gathering.forget(source)
        done += 1
    try:
        if done > 1:
            join(gathering.files)
    except _Ring as ring:
        names, offset = ring.args
        raise InputError(
            f"{gathering.place(names[-1], offset)}: these files include each other without end: "
            f"{' -> '.join([*names, names[0]])}. Begin each with #pragma once."
        ) from None


def _places_of_source(header: Path, home: Path, include_folders: list[Path]) -> Iterator[Path]:
    """Beside it. For include/bot/a.h, also src/bot/a and src/a, and those by the main file."""
    yield header
    for folder in include_folders:
        inside = Path(os.path.relpath(header.parent.resolve(), folder.resolve()), header.name)
        if ".." not in inside.parts:
            for first in range(len(inside.parts)):
                yield from (
                    s.joinpath(*inside.parts[first:]) for s in (folder.parent / "src", home)
                )


def sources(files: Files) -> dict[str, str]:
    """The source file that must be compiled with each header that has one."""
    included = {n for file in files.values() for key, n in file.pulls.items() if key != _SOURCE}
    taken = included | {next(iter(files))}
    found = {name: file.pulls[_SOURCE] for name, file in files.items() if _SOURCE in file.pulls}
    return {header: source for header, source in found.items() if source not in taken}


def seen_by(files: Files, unit: str) -> list[str]:
    """A source file, and all that it may include."""
    seen = [unit]
    for name in seen:  # which grows meanwhile
        pulled = (other for key, other in files[name].pulls.items() if key != _SOURCE)
        seen += [other for other in dict.fromkeys(pulled) if other not in seen]
    return seen


def copy(files: Files, name: str, copies: Mapping[str, str]) -> str:
    """The file's text, which includes the `copies` of the others."""
    text, pulls = files[name][1:]
    found = [include for include in c_text.includes(text) if include["path"] in pulls]
    return edited(text, (Edit(*i.span("path"), f'"{copies[pulls[i["path"]]]}"') for i in found))


def join(files: Files) -> str:
    return "".join(joined_units(files).values())


def joined_units(files: Files) -> dict[str, str]:
    """Each source file's part of the joined file, in order."""
    return _Joining(files).units()


def line_mark(name: str, number: int) -> str:
    """Makes errors, `assert` and the debugger name the player's own file and line."""
    return f"#line {number} {c_text.literal(name)}\n"


class _Joining:
    def __init__(self, files: Files) -> None:
        self._files, self._sources = files, sources(files)
        self._marks = {name: f"JOINED_{number}" for number, name in enumerate(files)}
        self._pasted: dict[str, list[Branches]] = {}  # wherever each file has been pasted
        self._open: list[tuple[str, Branches]] = []  # the files that are being pasted
        self._size = 0

    def units(self) -> dict[str, str]:
        """The main file comes first, so that its #pragma lines hold for all the rest."""
        main = next(iter(self._files))
        parts = {main: self._paste(main, ())}
        while unit := next((u for u in self._due() if u not in self._pasted), None):
            headers = [header for header, source in self._sources.items() if source == unit]
            if any(() in self._pasted.get(header, ()) for header in headers):
                parts[unit] = self._paste(unit, ())
            else:
                wanted = " || ".join(f"defined {self._marks[header]}" for header in headers)
                parts[unit] = f"#if {wanted}\n{self._paste(unit, (object(),))}#endif\n"
        return parts

    def _due(self) -> list[str]:
        """Those that are sure to be needed come first: they may include the others' headers."""
        headers = [header for header in self._pasted if header in self._sources]
        return [self._sources[h] for h in sorted(headers, key=lambda h: () not in self._pasted[h])]

    def _paste(self, name: str, outer: Branches) -> str:
        text, pulls = self._files[name][1:]
        self._size += len(text)
        if self._size > MAX_JOINED or len(self._pasted.get(name, ())) > MAX_PASTES:
            raise InputError(f"{name} is included too often. Begin it with #pragma once.")
        self._pasted.setdefault(name, []).append(outer)
        own_macros = _OwnMacros(self._files, name) if self._sources and not self._open else None
        self._open.append((name, outer))
        edits, has_guard, is_once = [], c_text.has_guard(text), False
        line, counted, marked_depth = 1, 0, 0
        for directive, branches in c_text.walk(text):
            start, end = directive.start("all"), directive.end()
            line, counted = line + text.count("\n", counted, start), start
            is_marked = False
            if c_text.is_once(directive):
                is_once = True
                edits.append(Edit(*directive.span("all"), ""))
            elif directive["word"] == "include" and directive["path"] in pulls:
                here = (*outer, *branches[has_guard:])
                inner = self._include(pulls[directive["path"]], here, start)
                edits.append(Edit(*directive.span("all"), inner and inner + line_mark(name, line)))
                is_marked = bool(inner)
            elif own_macros and (saving := own_macros.save(directive, branches)):
                edits.append(Edit(start, start, saving + line_mark(name, line)))
                is_marked = True
            elif c_text.ends_a_branch(directive):
                # The compiler counts the lines of a branch that it skips, but not their marks.
                depth = len(branches) + (directive["word"] == "endif")
                is_marked = depth <= marked_depth and _is_plain_to_its_end(text, directive)
                if is_marked:
                    after = line + text.count("\n", start, end) + 1
                    edits.append(Edit(end, end, "\n" + line_mark(name, after).rstrip()))
            if is_marked:
                marked_depth = len(branches)
        self._open.pop()
        body, mark = line_mark(name, 1) + _ended(edited(text, edits)), self._marks[name]
        if any(self._pasted[name]) and is_once:
            body = f"#ifndef {mark}\n#define {mark}\n{body}#endif\n"
        elif outer and name in self._sources:
            body = f"#define {mark}\n{body}"
        return body + own_macros.undoing() if own_macros else body

    def _include(self, name: str, here: Branches, offset: int) -> str:
        is_pasted = any(here[: len(there)] == there for there in self._pasted.get(name, ()))
        if is_pasted and c_text.is_read_once(self._files[name].text):
            return ""  # whenever this line is reached, the compiler has seen the file
        ring: list[str] = []
        for member, there in reversed(self._open):
            if c_text.is_read_once(self._files[member].text):
                break  # which ends any ring through it
            ring.insert(0, member)
            if member == name:
                if here == there:
                    raise _Ring(ring, offset)
                return ""  # an #if ends this ring, as a guard would
        return self._paste(name, here)


class _OwnMacros:
    """What a source file does to macros, which must not reach the files joined after it."""

    def __init__(self, files: Files, unit: str) -> None:
        headers = seen_by(files, unit)[1:]
        self._shared = {macro for header in headers for macro in c_text.macros(files[header].text)}
        self._new: set[str] = set()
        self._saved: Counter[str] = Counter()

    def save(self, directive: c_text.Directive, branches: Branches) -> str:
        """The line that must come before this directive, if the macro may have had a value."""
        macro = directive["first"]
        if directive["word"] not in ("define", "undef") or not macro or macro in self._new:
            return ""
        may_have_a_value = branches or macro in self._shared or macro in self._saved
        if directive["word"] == "define" and not may_have_a_value:
            self._new.add(macro)
            return ""
        self._saved[macro] += 1
        return f'#pragma push_macro("{macro}")\n'

    def undoing(self) -> str:
        restored = (f'#pragma pop_macro("{macro}")\n' for macro in self._saved.elements())
        return "".join([*(f"#undef {macro}\n" for macro in sorted(self._new)), *restored])


def _is_plain_to_its_end(text: str, directive: c_text.Directive) -> bool:
    """False if a comment begins on its line and goes on, since a mark there would be hidden."""
    line = text[slice(*directive.span())]
    return line.rfind("/*") <= line.rfind("*/")


def _ended(text: str) -> str:
    """With a line end that no backslash can join to what follows."""
    text = text.rstrip()
    return text + ("\n\n" if text.endswith("\\") else "\n")
