"""Problems in the text format of Knuth's programs DLX1, DLX2 and DLX3."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from riflemen.cover.arguments import Coloured
from riflemen.cover.problem import ONCE, Entry, Problem
from riflemen.errors import InputError
from riflemen.text import STDIN, counted, find_file, parse_file, shorten, warn

SHIPPED = Path(__file__).with_name("problems")
MAX_BYTES = 20_000_000
MAX_ITEMS = 100_000
MAX_OPTIONS = 200_000
MAX_ENTRIES = 2_000_000  # the words of all the options
MAX_COLOURED = 100_000  # different pairs of an item and a colour

_LINE = re.compile(r"^[^\S\n]*+([^\s|].*)", re.MULTILINE)  # neither blank nor a comment
_ITEM = re.compile(r"(?:(?:([0-9]{0,18}):)?([0-9]{1,18})\|)?([^:|]+)")
_COST = re.compile(r"\|\$?[0-9.]++(\s|$)|\|\s*+\$?[0-9.]++\s*+$")
COMMENT_RULE = "a comment is a line of its own that starts with |"
OTHER_COMMENT = re.compile(r"(?<!\S)(#(?![0-9])|//|%)")  # these may also begin a name


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.dlx"))


def load_dlx(name: str | os.PathLike[str]) -> Problem[int]:
    """The problem in the file `name`, else the shipped one of that name. "-" is stdin."""
    path = STDIN if name == "-" else find_file(name, SHIPPED, ".dlx", "example")
    return parse_file(path, MAX_BYTES, parse_dlx)


def as_dlx(problem: Problem[int]) -> str:
    """The text that `parse_dlx` reads as this problem."""
    items = [_count_prefix(*count) + name for name, count in problem.primary.items()]
    if problem.secondary:
        items += ["|", *problem.secondary]
    comments = [f"| {line}".rstrip() for line in problem.about.splitlines()]
    options = [" ".join(map(str, option)) for option in problem.options.values()]
    return "\n".join([*comments, " ".join(items), *options, ""])


def _count_prefix(fewest: int, most: int) -> str:
    if (fewest, most) == ONCE:
        return ""
    return f"{most}|" if fewest == most else f"{fewest}:{most}|"


def parse_dlx(text: str) -> Problem[int]:
    """The problem that this text describes. Its options are numbered from 1. As in Knuth's
    programs, one with no primary item is left out; no other takes its number."""
    lines = _lines(text)
    if not lines:
        raise InputError("it lists no items; the first line that is not a comment must name them")
    first = line = lines[0]
    options, left_out = {}, []
    try:
        primary, secondary = _items(first.text)
        entries = _Entries(primary, secondary)
        for place, line in enumerate(lines[1:], 1):
            option = entries.option(words := line.text.split())
            if primary.keys().isdisjoint(words):
                left_out.append(line.number)
            else:
                options[place] = option
    except InputError as error:
        raise InputError(f"line {line.number}: {_cause(str(error), first, line)}") from None
    if left_out:
        how_many = counted(len(left_out), "option")
        warn(f"left out {how_many} with no primary item, starting at line {left_out[0]}")
    above = text.split("\n", first.number - 1)[:-1]
    about = "\n".join(line.partition("|")[2].strip() for line in above if "|" in line)
    return Problem((*primary, *secondary), primary, options, about)


class _Line(NamedTuple):
    number: int
    text: str


def _lines(text: str) -> list[_Line]:
    """That of the items, then those of the options. Counting their words is much quicker than
    reading them up to a limit."""
    lines: list[_Line] = []
    number, position, entries = 1, 0, 0
    for match in _LINE.finditer(text):
        number += text.count("\n", position, match.start())
        position = match.end()
        entries += len(match[1].split(maxsplit=MAX_ENTRIES)) if lines else 0
        if len(lines) > MAX_OPTIONS:
            raise InputError(
                f"line {number}: there are more than {MAX_OPTIONS:,} options, the limit"
            )
        if entries > MAX_ENTRIES:
            raise InputError(
                f"line {number}: the options have more than {MAX_ENTRIES:,} words, the limit"
            )
        lines.append(_Line(number, match[1]))
    return lines


def _cause(fault: str, first: _Line, line: _Line) -> str:
    """A fault in a line may come of another format's habits, there or in the line of the items."""
    if line is not first and _COST.search(line.text):
        return "costs, such as |3, are not supported; leave them out"
    for own in (line, first):
        if mark := OTHER_COMMENT.search(own.text):
            return f"{fault}. Line {own.number} has a {mark[0]}, but {COMMENT_RULE}"
    names, words = (re.findall(r"[^\s,;]+", own.text[:10_000]) for own in (first, line))
    if len(words) > 1 and {*words} <= {"0", "1"}:
        return f"{fault}. An option lists its items by name, not as a row of 0 and 1"
    has_repeats = len(set(names)) < len(names)  # as in the squares 1,1 1,2
    items = {name.rpartition("|")[2] for name in names}
    is_known = all(word.partition(":")[0] in items for word in words)
    if is_known and not has_repeats and (mark := re.search("[,;]", line.text + first.text)):
        marks = "commas" if mark[0] == "," else "semicolons"
        return f"{fault}. Put spaces between items, not {marks}"
    if " " in line.text and items.isdisjoint(word.partition(":")[0] for word in words):
        return f"{fault}. Line {first.number} was read as the list of items; {COMMENT_RULE}"
    return fault


def _items(line: str) -> tuple[dict[str, tuple[int, int]], list[str]]:
    # Knuth's programs need no space after the bar.
    words = re.sub(r"(?<=\s)\|", "| ", line).split(maxsplit=MAX_ITEMS + 1)
    if len(words) - words.count("|") > MAX_ITEMS:
        raise InputError(f"there are more than {MAX_ITEMS:,} items, the limit")
    if words.count("|") > 1:
        raise InputError("there is a second lone |; only one may begin the secondary items")
    bar = words.index("|") if "|" in words else len(words)
    primary, secondary = list(map(_primary, words[:bar])), words[bar + 1 :]
    for word in secondary:
        if ":" in word or "|" in word:
            raise InputError(
                f"the secondary item {_quoted(word)} has : or | in its name; "
                "only a primary item takes a count, and only an option gives a colour"
            )
    _refuse_repeats([*(name for name, _ in primary), *secondary])
    return dict(primary), secondary


def _primary(word: str) -> tuple[str, tuple[int, int]]:
    if not (match := _ITEM.fullmatch(word)):
        raise InputError(
            f"cannot read the item {_quoted(word)}; write NAME, 2|NAME or 2:3|NAME, "
            "and put spaces round the | that begins the secondary items"
        )
    most = int(match[2] or 1)
    fewest = most if match[1] is None else int(match[1] or 0)
    if fewest > most:
        raise InputError(f"in {_quoted(word)}, the smaller count must come first")
    return match[3], (fewest, most)


class _Entries:
    """Reads options. A word is checked once, and all that have it share one object."""

    def __init__(self, primary: Mapping[str, object], secondary: Sequence[str]) -> None:
        self._primary = primary
        self._entries: dict[str, Entry] = {name: name for name in (*primary, *secondary)}
        self._items = {name: name for name in self._entries}
        self._most = len(self._entries) + MAX_COLOURED

    def option(self, words: list[str]) -> tuple[Entry, ...]:
        try:
            items = set(map(self._items.__getitem__, words))
        except KeyError:
            items = {self._items.get(word) or self._new_colour(word) for word in words}
        if len(items) < len(words):
            _refuse_repeats([self._items[word] for word in words])
        return tuple(map(self._entries.__getitem__, words))

    def _new_colour(self, word: str) -> str:
        name, _, colour = word.partition(":")
        if word.startswith("|"):
            raise InputError("a | is not an item; give a comment a line of its own")
        if name not in self._items:
            raise InputError(f"unknown item {_quoted(name or word)}")
        if name in self._primary:
            raise InputError(f"{_quoted(name)} is primary, so it takes no colour")
        if not colour:
            raise InputError(f"{_quoted(word)} has no colour after its colon")
        if len(self._entries) == self._most:
            raise InputError(
                f"there are more than {MAX_COLOURED:,} different pairs of an item and a colour, "
                "the limit"
            )
        item = self._items[word] = self._items[name]
        self._entries[word] = Coloured(item, colour)
        return item


def _refuse_repeats(names: list[str]) -> None:
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError(f"the item {_quoted(name)} is repeated")


def _quoted(word: str) -> str:
    return repr(shorten(word))
