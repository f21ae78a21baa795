"""C and C++: quoted includes, the source file beside each header, and one file that holds them.

No condition is evaluated here, so the joined file keeps every #if for the site's compiler.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache

from riflemen.errors import InputError
from riflemen.judge.languages import language_of
from riflemen.judge.sources.files import MAX_JOINED, Edit, Files, Gathering, blanked, edited

MAX_PASTES = 500  # of one file
_HEADERS = (".h", ".hpp", ".hh", ".hxx")
_BESIDE = "//beside"  # in a header's `pulls`; no include is spelt so
# Patterns are compiled when they are first used, which a bot of one file never does.
_NOT_CODE = r"""(?sx)(?P<kept>\#[ \t]*include[ \t]*(?:"[^"\n]*"|<[^>\n]*>)|\b\d[\w']*)
    |//(?:\\\n|[^\n])*|/\*.*?(?:\*/|\Z)|\b(?:u8|[uUL])?R"(?P<mark>[^\s()\\]{0,16})\(.*?\)(?P=mark)"
    |"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'"""
_DIRECTIVE = (
    r'(?m)^[ \t]*(?P<all>#[ \t]*(?P<word>\w+)[ \t]*(?:"(?P<path>[^"\n]+)"|(?P<first>\w+))?)'
)
_GUARD = r"\s*#\s*if(?:ndef\s+|\s*!\s*defined[\s(]*)(\w+)[\s)]*#\s*define\s+\1\b"
_MAIN = r"\b(?:int|signed|int32_t|auto|void)\s+main\s*\("
_PRIVATE = r"(?m)^(static|const|constexpr)\b[^(){};=]*?(?<![:\w])(\w+)\s*[(\[{=;,]"
_USE = r"#[ \t]*include.*|(?:\.|->|\w::)\s*\w+|\boperator\b|(?P<name>\b\w+\b(?!::))"
_Branches = tuple[object, ...]  # those of the open #ifs, outermost first


class _Ring(Exception):
    """Its arguments are the ring's files, and the offset of the include that closes it."""


def gather(gathering: Gathering) -> None:
    language = language_of(gathering.main)
    assert language
    done = 0
    while done < len(gathering.files):
        name = list(gathering.files)[done]
        path, file = gathering.paths[name], gathering.files[name]
        for include in _includes(file.text):
            folders = path.parent, gathering.main.parent
            if found := gathering.find(folder / include["path"] for folder in folders):
                file.pulls[include["path"]] = found
        if path.suffix.lower() in _HEADERS:
            known = len(gathering.files)
            beside = gathering.find(map(path.with_suffix, (*language.extensions, ".c")))
            if beside and not _is_program(gathering.files[beside].text):
                file.pulls[_BESIDE] = beside
            elif beside and len(gathering.files) > known:  # such as what `submit -o` wrote
                gathering.forget(beside)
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


def units(files: Files) -> dict[str, str]:
    """The source file that must be compiled with each header that has one."""
    included = {n for file in files.values() for key, n in file.pulls.items() if key != _BESIDE}
    taken = included | {next(iter(files))}
    beside = {name: file.pulls[_BESIDE] for name, file in files.items() if _BESIDE in file.pulls}
    return {header: unit for header, unit in beside.items() if unit not in taken}


def copy(files: Files, name: str, copies: Mapping[str, str]) -> str:
    """The file's text, which includes the `copies` of the others."""
    text, pulls = files[name][1:]
    found = [include for include in _includes(text) if include["path"] in pulls]
    return edited(text, (Edit(*i.span("path"), copies[pulls[i["path"]]]) for i in found))


def join(files: Files) -> str:
    return _Joining(files).whole()


class _Joining:
    def __init__(self, files: Files) -> None:
        self._files, self._units = files, units(files)
        self._marks = {name: f"JOINED_{number}" for number, name in enumerate(files)}
        self._pasted: dict[str, list[_Branches]] = {}  # wherever each file has been pasted
        self._open: list[tuple[str, _Branches]] = []  # the files that are being pasted
        self._size = 0

    def whole(self) -> str:
        """The main file comes first, so that its #pragma lines hold for all the rest."""
        main = next(iter(self._files))
        self._renames = _renames(self._files, [main, *dict.fromkeys(self._units.values())])
        parts, last = [self._paste(main, ())], main
        while unit := next((u for u in self._due() if u not in self._pasted), None):
            headers = [header for header, its_unit in self._units.items() if its_unit == unit]
            parts += [f"#undef {macro}\n" for macro in self._own_macros(last)]
            if any(() in self._pasted.get(header, ()) for header in headers):
                parts.append(self._paste(unit, ()))
            else:
                wanted = " || ".join(f"defined {self._marks[header]}" for header in headers)
                parts.append(f"#if {wanted}\n{self._paste(unit, (object(),))}#endif\n")
            last = unit
        return "".join(parts)

    def _due(self) -> list[str]:
        """Those that are sure to be needed come first: they may include the others' headers."""
        headers = [header for header in self._pasted if header in self._units]
        return [self._units[h] for h in sorted(headers, key=lambda h: () not in self._pasted[h])]

    def _own_macros(self, unit: str) -> list[str]:
        """They would not reach another source file if that were compiled apart."""
        headers = self._files.keys() - {next(iter(self._files)), *self._units.values()}
        shared = {macro for header in headers for macro in _macros(self._files[header].text)}
        return sorted(_macros(self._files[unit].text) - shared)

    def _paste(self, name: str, outer: _Branches) -> str:
        text, pulls = self._files[name][1:]
        self._size += len(text)
        if self._size > MAX_JOINED or len(self._pasted.get(name, ())) > MAX_PASTES:
            raise InputError(f"{name} is included too often. Begin it with #pragma once.")
        self._pasted.setdefault(name, []).append(outer)
        self._open.append((name, outer))
        edits, has_guard = list(self._renames.get(name, ())), _has_guard(text)
        for directive, branches in _walk(text):
            if _is_once(directive):
                edits.append(Edit(*directive.span("all"), ""))
            elif directive["word"] == "include" and directive["path"] in pulls:
                here = (*outer, *branches[has_guard:])
                inner = self._include(pulls[directive["path"]], here, directive.start())
                edits.append(Edit(*directive.span("all"), inner))
        self._open.pop()
        body, mark = edited(text, edits).rstrip() + "\n", self._marks[name]
        if any(self._pasted[name]) and any(map(_is_once, _directives(text))):
            body = f"#ifndef {mark}\n#define {mark}\n{body}#endif\n"
        elif outer and name in self._units:
            body = f"#define {mark}\n{body}"
        return f"// {name!a}\n{body}"

    def _include(self, name: str, here: _Branches, offset: int) -> str:
        is_pasted = any(here[: len(there)] == there for there in self._pasted.get(name, ()))
        if is_pasted and _is_read_once(self._files[name].text):
            return ""  # whenever this line is reached, the compiler has seen the file
        ring: list[str] = []
        for member, there in reversed(self._open):
            if _is_read_once(self._files[member].text):
                break  # which ends any ring through it
            ring.insert(0, member)
            if member == name:
                if here == there:
                    raise _Ring(ring, offset)
                return ""  # an #if ends this ring, as a guard would
        return self._paste(name, here)


def _renames(files: Files, sources: list[str]) -> dict[str, list[Edit]]:
    """New names for what two source files each keep to themselves under one name."""
    others = " ".join(_code(file.text) for name, file in files.items() if name not in sources)
    declared = set(re.findall(r"\w+", others)) if len(sources) > 1 else set()
    private = {
        name: {
            word
            for kind, word in re.findall(_PRIVATE, _code(files[name].text))
            if kind == "static" or word not in declared
        }
        for name in sources
    }
    owners = Counter(word for words in private.values() for word in words)
    return {
        name: [
            Edit(*use.span("name"), f"{use['name']}_{number}_")
            for use in re.finditer(_USE, _code(files[name].text))
            if use["name"] in private[name] and owners[use["name"]] > 1
        ]
        for number, name in enumerate(sources[1:], 2)
    }


@lru_cache(maxsize=256)
def _code(text: str) -> str:
    return re.sub(_NOT_CODE, lambda token: token["kept"] or blanked(token[0]), text)


def _directives(text: str) -> Iterator[re.Match[str]]:
    return re.finditer(_DIRECTIVE, _code(text))


def _includes(text: str) -> list[re.Match[str]]:
    if not re.search(r'include\s*"', text):  # as in most bots, which need not wait for more
        return []
    return [found for found in _directives(text) if found["word"] == "include" and found["path"]]


def _macros(text: str) -> set[str]:
    return {d["first"] for d in _directives(text) if d["word"] == "define" and d["first"]}


def _walk(text: str) -> Iterator[tuple[re.Match[str], _Branches]]:
    """Each directive, with the branches that are open after it."""
    branches: _Branches = ()
    for directive in _directives(text):
        if directive["word"].startswith(("el", "endif")):
            branches = branches[:-1]
        if directive["word"].startswith(("if", "el")):
            branches = (*branches, object())
        yield directive, branches


def _is_once(directive: re.Match[str]) -> bool:
    return (directive["word"], directive["first"]) == ("pragma", "once")


@lru_cache(maxsize=256)
def _has_guard(text: str) -> bool:
    """Whether all of its code is inside one #ifndef, whose macro it defines."""
    if not re.match(_GUARD, code := _code(text)):
        return False
    steps = list(_walk(text))
    guard = steps[0][1]
    end = next((d for d, branches in steps if branches[:1] != guard), None)
    return end is not None and not code[end.end() :].strip()


def _is_read_once(text: str) -> bool:
    return _has_guard(text) or any(map(_is_once, _directives(text)))


def _is_program(text: str) -> bool:
    """Whether it has a `main` of its own, outside any #if."""
    for found in re.finditer(_MAIN, _code(text)):
        before = [branches for d, branches in _walk(text) if d.start() < found.start()]
        if not (before and before[-1]):
            return True
    return False
