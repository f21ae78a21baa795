"""Problems in the text format of Knuth's programs DLX1, DLX2 and DLX3."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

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
_ITEM = re.compile(r"(?:(?:([0-9]{1,18}):)?([0-9]{1,18})\|)?([^:|]+)")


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
    first = _LINE.search(text)
    if not first:
        raise InputError("it lists no items; the first line that is not a comment must name them")
    comments = re.findall(r"\|(.*)", text[: first.start()])
    primary, secondary = _items(first[1], 1 + text.count("\n", 0, first.start()))
    _refuse_too_many(text)

    entries = _Entries(primary, secondary)
    options, left_out = {}, []
    for place, (number, words) in enumerate(_options(text), 1):
        option = entries.option(words, number)
        if primary.keys().isdisjoint(words):
            left_out.append(number)
        else:
            options[place] = option
    if left_out:
        how_many = counted(len(left_out), "option")
        warn(f"left out {how_many} with no primary item, starting at line {left_out[0]}")
    return Problem((*primary, *secondary), primary, options, "\n".join(map(str.strip, comments)))


def _options(text: str) -> Iterator[tuple[int, list[str]]]:
    """The number and the words of each option's line."""
    number, position = 1, 0
    for match in islice(_LINE.finditer(text), 1, None):
        number += text.count("\n", position, match.start())
        position = match.end()
        yield number, match[1].split(maxsplit=MAX_ENTRIES)


def _refuse_too_many(text: str) -> None:
    """Counting the options first is much quicker than reading them up to the limit."""
    entries = 0
    for options, (number, words) in enumerate(_options(text), 1):
        entries += len(words)
        if options > MAX_OPTIONS:
            raise InputError(
                f"line {number}: there are more than {MAX_OPTIONS:,} options, the limit"
            )
        if entries > MAX_ENTRIES:
            raise InputError(
                f"line {number}: the options have more than {MAX_ENTRIES:,} words, the limit"
            )


def _items(line: str, number: int) -> tuple[dict[str, tuple[int, int]], list[str]]:
    # Knuth's programs need no space after the bar.
    words = re.sub(r"(?<=\s)\|", "| ", line).split(maxsplit=MAX_ITEMS + 1)
    if len(words) - words.count("|") > MAX_ITEMS:
        raise InputError(f"line {number}: there are more than {MAX_ITEMS:,} items, the limit")
    if words.count("|") > 1:
        raise InputError(
            f"line {number}: there is a second lone |; only one may begin the secondary items"
        )
    bar = words.index("|") if "|" in words else len(words)
    primary, secondary = [_primary(word, number) for word in words[:bar]], words[bar + 1 :]
    for word in secondary:
        if ":" in word or "|" in word:
            raise InputError(
                f"line {number}: the secondary item {_quoted(word)} has : or | in its name; "
                "only a primary item takes a count, and only an option gives a colour"
            )
    _refuse_repeats([*(name for name, _ in primary), *secondary], number)
    return dict(primary), secondary


def _primary(word: str, number: int) -> tuple[str, tuple[int, int]]:
    if not (match := _ITEM.fullmatch(word)):
        raise InputError(
            f"line {number}: cannot read the item {_quoted(word)}; write NAME, 2|NAME or 2:3|NAME, "
            "and put spaces round the | that begins the secondary items"
        )
    most = int(match[2] or 1)
    fewest = int(match[1] or most)
    if fewest > most:
        raise InputError(f"line {number}: in {_quoted(word)}, the smaller count must come first")
    return match[3], (fewest, most)


class _Entries:
    """Reads options. A word is checked once, and all that have it share one object."""

    def __init__(self, primary: Mapping[str, object], secondary: Sequence[str]) -> None:
        self._primary = primary
        self._entries: dict[str, Entry] = {name: name for name in (*primary, *secondary)}
        self._items = {name: name for name in self._entries}
        self._most = len(self._entries) + MAX_COLOURED

    def option(self, words: list[str], number: int) -> tuple[Entry, ...]:
        try:
            items = set(map(self._items.__getitem__, words))
        except KeyError:
            items = {self._items.get(word) or self._new_colour(word, number) for word in words}
        if len(items) < len(words):
            _refuse_repeats([self._items[word] for word in words], number)
        return tuple(map(self._entries.__getitem__, words))

    def _new_colour(self, word: str, number: int) -> str:
        name, _, colour = word.partition(":")
        if word.startswith("|"):
            raise InputError(f"line {number}: a | is not an item; give a comment a line of its own")
        if name not in self._items:
            raise InputError(f"line {number}: unknown item {_quoted(name or word)}")
        if name in self._primary:
            raise InputError(f"line {number}: {_quoted(name)} is primary, so it takes no colour")
        if not colour:
            raise InputError(f"line {number}: {_quoted(word)} has no colour after its colon")
        if len(self._entries) == self._most:
            raise InputError(
                f"line {number}: there are more than {MAX_COLOURED:,} different pairs of an item "
                "and a colour, the limit"
            )
        item = self._items[word] = self._items[name]
        self._entries[word] = Coloured(item, colour)
        return item


def _refuse_repeats(names: list[str], number: int) -> None:
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise InputError(f"line {number}: the item {_quoted(name)} is repeated")


def _quoted(word: str) -> str:
    return repr(shorten(word))
