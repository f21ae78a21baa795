"""Syntax that the site's Python cannot parse, whichever Python runs this."""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

SITE = (3, 11)
# Before 3.12, an f-string ended where any other string would.
_STRING = re.compile(
    r"""\w*(?:("{3}|'{3})(?:\\.|(?!\1)[^\\])*+\1|(["'])(?:\\.|(?!\2)[^\\\n])*+\2)""", re.S
)


class Fault(NamedTuple):
    line: int
    words: str
    parses_here: bool


def fault_in(text: str) -> Fault | None:
    with warnings.catch_warnings(action="ignore"):
        for version in (None, SITE):
            try:
                compile(ast.parse(text, feature_version=version), "", "exec")
            except SyntaxError as error:
                words = f"{type(error).__name__}: {error.msg}"
                return Fault(error.lineno or 1, words, version is not None)
            except (RecursionError, MemoryError):
                return None
        for line, what in _in_f_strings(text):
            return Fault(line, f"SyntaxError: {what} needs Python 3.12", True)
    return None


def _in_f_strings(text: str) -> Iterator[tuple[int, str]]:
    """`feature_version` lets these pass. Python 3.11 has no such tokens, and needs none of this."""
    starts = [0, *accumulate(map(len, io.StringIO(text)))]

    def offset(place: tuple[int, int]) -> int:
        return starts[place[0] - 1] + place[1]

    open_strings: list[tuple[int, list[str]]] = []  # where each begins, and its open brackets
    before_last = last = tokenize.TokenInfo(tokenize.NL, "", (1, 0), (1, 0), "")
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind, row = tokenize.tok_name[token.type], token.start[0]
        if kind == "FSTRING_START":
            open_strings.append((offset(token.start), []))
        elif kind == "FSTRING_END":
            if not _STRING.fullmatch(text, open_strings.pop()[0], offset(token.end)):
                yield row, "its own quote or a line end between an f-string's braces"
        elif open_strings:
            brackets = open_strings[-1][1]
            is_own_text = kind == "FSTRING_MIDDLE" and len(open_strings) == 1
            gap = text[offset(last.end) : offset(token.start)]
            if kind == "COMMENT":
                yield row, "a comment between an f-string's braces"
            elif "\\" in gap + token.string and not is_own_text:
                yield row, "a backslash between an f-string's braces"
            elif gap and (before_last.type, before_last.string) == (tokenize.OP, "!"):
                yield row, "a space after an f-string's !r, !s or !a"
            elif kind == "OP":
                if token.string == "{" and brackets.count(":") > 1 and brackets[-1] == ":":
                    yield row, "a format inside a format inside an f-string's format"
                _follow(brackets, token.string)
        before_last, last = last, token


def _follow(brackets: list[str], mark: str) -> None:
    """A field of an f-string stands as "field", and as ":" once its format has begun."""
    if mark == "{" and brackets[-1:] in ([], [":"]):
        brackets.append("field")
    elif mark in ("(", "[", "{"):
        brackets.append(mark)
    elif mark in (")", "]", "}"):
        brackets.pop()
    elif mark == ":" and brackets[-1:] == ["field"]:
        brackets[-1] = ":"
