"""What can be read from the text of a C or C++ file, with no compiler."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache

from riflemen.judge.sources.files import blanked

# Patterns are compiled when they are first used, which a bot of one file never does.
_NOT_CODE = r"""(?sx)(?P<kept>\#[ \t]*include[ \t]*(?:"[^"\n]*"|<[^>\n]*>)|\b\d[\w']*)
    |//(?:\\\n|[^\n])*|/\*.*?(?:\*/|\Z)|\b(?:u8|[uUL])?R"(?P<mark>[^\s()\\]{0,16})\(.*?\)(?P=mark)"
    |"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'"""
_DIRECTIVE = r"""(?mx)^[ \t]*(?P<all>\#[ \t]*(?P<word>\w+)[ \t]*
    (?:(?P<path>"[^"\n]+"|<[^>\n]+>)|(?P<first>\w+))?)(?:\\\n|.)*"""
_GUARD = r"\s*#\s*if(?:ndef\s+|\s*!\s*defined[\s(]*)(\w+)[\s)]*#\s*define\s+\1\b"
_MAIN = r"\b(?:int|signed|int32_t|auto|void)\s+main\s*\("
_CONST = r"(?:^|[;{}])\s*+(?:static\s+)?(?:[\w:]+\s+)?const(?:expr)?\b(?P<type>[^;{(]*?)"
_KEYWORDS = frozenset(
    {"auto", "bool", "char", "const", "double", "enum", "float", "int", "long", "namespace"}
    | {"noexcept", "operator", "short", "sizeof", "static_assert", "std", "struct", "void"}
)

Directive = re.Match[str]
Branches = tuple[object, ...]  # those of the open #ifs, outermost first


@lru_cache(maxsize=256)
def code(text: str) -> str:
    """With blanks in place of its comments, characters and strings."""
    return re.sub(_NOT_CODE, lambda token: token["kept"] or blanked(token[0]), text)


def literal(text: str) -> str:
    """As a string of C."""
    plain = b" !#$%&'()*+,-./:;<=>@[]^_`{|}~"
    characters = (bytes([byte]) for byte in os.fsencode(text))
    spelt = (c.decode() if c.isalnum() or c in plain else f"\\{c[0]:03o}" for c in characters)
    return f'"{"".join(spelt)}"'


def directives(text: str) -> Iterator[Directive]:
    return re.finditer(_DIRECTIVE, code(text))


def includes(text: str) -> list[Directive]:
    """The `path` of each has its quotes or its angle brackets."""
    return [found for found in directives(text) if found["word"] == "include" and found["path"]]


def macros(text: str) -> set[str]:
    return {d["first"] for d in directives(text) if d["word"] == "define" and d["first"]}


def tested_macros(text: str) -> list[str]:
    conditions = (d[0] for d in directives(text) if d["word"].startswith(("if", "elif")))
    return [word for condition in conditions for word in re.findall(r"\w+", condition)[1:]]


def walk(text: str) -> Iterator[tuple[Directive, Branches]]:
    """Each directive, with the branches that are open after it."""
    branches: Branches = ()
    for directive in directives(text):
        if ends_a_branch(directive):
            branches = branches[:-1]
        if directive["word"].startswith(("if", "el")):
            branches = (*branches, object())
        yield directive, branches


def ends_a_branch(directive: Directive) -> bool:
    return directive["word"].startswith(("el", "endif"))


def is_once(directive: Directive) -> bool:
    return (directive["word"], directive["first"]) == ("pragma", "once")


@lru_cache(maxsize=256)
def has_guard(text: str) -> bool:
    """Whether all of its code is inside one #ifndef, whose macro it defines."""
    if not re.match(_GUARD, code(text)):
        return False
    steps = list(walk(text))
    guard = steps[0][1]
    end = next((d for d, branches in steps if branches[:1] != guard), None)
    return end is not None and not code(text)[end.end() :].strip()


@lru_cache(maxsize=256)
def is_read_once(text: str) -> bool:
    return has_guard(text) or any(map(is_once, directives(text)))


def is_program(text: str) -> bool:
    """Whether it has a `main` of its own, outside any #if."""
    mains = {found.start(): None for found in re.finditer(_MAIN, code(text))}
    steps = {d.start(): branches for d, branches in walk(text)} if mains else {}
    is_in_branch = False
    for _, branches in sorted((steps | mains).items()):
        if branches is not None:
            is_in_branch = bool(branches)
        elif not is_in_branch:
            return True
    return False


@lru_cache(maxsize=256)
def declarations(text: str) -> dict[str, str]:
    """The macros, and the names that seem to be declared outside functions and classes.

    Each has its statement, without any body.
    """
    found = {d["first"]: d[0].strip() for d in directives(text) if d["word"] == "define"}
    statement: list[str] = []
    names, before, depth = [], ("", ""), 0
    for token in re.findall(r"\w+|::|\S", _statements(text)):
        if depth:
            depth += (token in "({[") - (token in ")}]")
            statement += [token] if statement else []  # a body ends its statement
            continue
        is_new = before[0] not in ("=", "::") and before[1].isidentifier()
        if is_new and token in "=;,([{}:" and before[1] not in _KEYWORDS:
            names.append(before[1])
        statement.append(token)
        before, depth = (before[1], token), int(token in "([")
        if token in ";{}":
            found |= dict.fromkeys(names, " ".join(statement))
            is_enum = "enum" in statement and "class" not in statement
            is_scope = is_enum or "namespace" in statement or statement == ["extern", "{"]
            statement, names, depth = [], [], int(token == "{" and not is_scope)
    return found


def declares_const(text: str, name: str, line: int) -> bool:
    """Whether the statement on that line declares `name` const, and not just what it points to."""
    statements = _statements(text)
    for found in re.finditer(rf"{_CONST}\b{re.escape(name)}\s*[=({{\[;][^;]*", statements):
        first, last = (statements.count("\n", 0, offset) + 1 for offset in found.span())
        is_pointer = found["type"].rstrip().endswith("*")
        if first <= line <= last and not is_pointer:
            return True
    return False


def _statements(text: str) -> str:
    return re.sub(_DIRECTIVE, lambda directive: blanked(directive[0]), code(text))
