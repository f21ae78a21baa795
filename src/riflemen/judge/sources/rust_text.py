"""What can be read from the text of a Rust file, with no compiler."""

import re
from functools import lru_cache

from riflemen.judge.sources.files import Edit, blanked, edited

SHEBANG = r"\A#!(?!\s*\[).*"
_NOT_CODE = re.compile(
    r"""//[^\n]*|/\*|\b[bc]?r(?P<hashes>\#*)".*?"(?P=hashes)|"(?:\\.|[^\\"])*"
    |'(?:\\.[^'\n]*|[^\\'\n])'""",
    re.S | re.X,
)


@lru_cache(maxsize=256)
def code(text: str) -> str:
    """With nothing in its comments, characters and strings, but with the strings' quotes."""
    edits, at = [], 0
    while token := _NOT_CODE.search(text, at):
        start, at = token.span()
        if token[0] == "/*":
            at = _end_of_comment(text, start)
        if token[0][0] in "/'":
            edits.append(Edit(start, at, blanked(text[start:at])))
        else:
            start, end = text.index('"', start) + 1, text.rindex('"', start, at)
            edits.append(Edit(start, end, blanked(text[start:end])))
    return edited(text, edits)


def _end_of_comment(text: str, start: int) -> int:
    """Rust's comments nest."""
    depth = 0
    for mark in re.compile(r"/\*|\*/").finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(text)


def starts_of_main(text: str) -> list[int]:
    """Just inside the brace of each `fn main` that is in no module, function or macro."""
    starts, depth = [], 0
    for token in re.finditer(r"\bfn\s+main\s*\([^{;]*\{|[{}]", code(text)):
        if depth == 0 and len(token[0]) > 1:
            starts.append(token.end())
        depth += -1 if token[0] == "}" else 1
    return starts
