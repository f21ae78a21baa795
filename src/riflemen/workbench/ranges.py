"""The values that `tune` searches for a setting, typed as LOW..HIGH or as a list of choices."""

import math
import random
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.text import shorten

LOG_RATIO = 20  # a range as wide as this is searched on a logarithmic scale
_LARGEST = 1e15
_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"


class Range(NamedTuple):
    low: float
    high: float
    is_whole: bool

    @property
    def is_log(self) -> bool:
        return self.low > 0 and self.high >= LOG_RATIO * self.low

    @property
    def size(self) -> float:
        return self.high - self.low + 1 if self.is_whole else math.inf

    def texts(self) -> Iterable[str]:
        """Its whole numbers."""
        return map(str, range(int(self.low), int(self.high) + 1))

    def draw(self, dice: random.Random) -> str:
        if self.is_whole:
            return str(dice.randint(int(self.low), int(self.high)))
        return self.text(dice.uniform(self.low, self.high))

    def read(self, typed: str) -> str | None:
        """A value that a person typed, as the bot gets it. None if it is not in the range."""
        if not (re.fullmatch(_NUMBER, typed) and self.low <= float(typed) <= self.high):
            return None
        if self.is_whole:
            return self.text(float(typed)) if float(typed).is_integer() else None
        return f"{float(typed):.15g}"

    def text(self, value: float) -> str:
        """As the bot gets it. It is short enough to type, and still tells the range apart."""
        if self.is_whole:
            return str(round(value))
        narrowness = max(abs(self.low), abs(self.high)) / (self.high - self.low)
        rounded = float(f"{value:.{4 + max(0, round(math.log10(narrowness)))}g}")
        return f"{min(max(rounded, self.low), self.high):.15g}"

    def value(self, text: str) -> float:
        return int(text) if self.is_whole else min(max(float(text), self.low), self.high)

    def place(self, text: str) -> float:
        """On its scale, from 0 at the low end to 1 at the high one."""
        scale = math.log if self.is_log else float
        low, value, high = map(scale, (self.low, self.value(text), self.high))
        return (value - low) / (high - low)

    def is_at_an_end(self, text: str) -> bool:
        return not 0.02 <= self.place(text) <= 0.98

    def __str__(self) -> str:
        kind = "whole numbers" if self.is_whole else "real numbers"
        scale = ", on a logarithmic scale" if self.is_log else ""
        return f"{kind} from {self.low:.15g} to {self.high:.15g}{scale}"


class Choice(NamedTuple):
    values: tuple[str, ...]

    @property
    def size(self) -> float:
        return len(self.values)

    def texts(self) -> Iterable[str]:
        return self.values

    def draw(self, dice: random.Random) -> str:
        return dice.choice(self.values)

    def read(self, typed: str) -> str | None:
        return typed if typed in self.values else None

    def text(self, value: str) -> str:
        return value

    def value(self, text: str) -> str:
        return text

    def place(self, text: str) -> float:
        return (self.values.index(text) + 0.5) / len(self.values)

    def __str__(self) -> str:
        return ", ".join(self.values)


Space = Mapping[str, Range | Choice]  # by the setting's name


def size_of(space: Space) -> float:
    """How many different trials it holds."""
    return math.prod(one.size for one in space.values())


def parse_choice(name: str, text: str) -> Choice:
    values = tuple(dict.fromkeys(value.strip() for value in text.split(",")))
    if len(values) < 2 or "" in values:
        example = f"{name}=fast,deep"
        raise InputError(
            f"--choose takes two or more values, as in {example}, not {shorten(text)!r}"
        )
    return Choice(values)


def parse_start(settings: Mapping[str, str], space: Space) -> dict[str, str]:
    start = {}
    for name, typed in settings.items():
        if name not in space:
            raise InputError(f"--start names {name}, but the search is over {', '.join(space)}")
        if (text := space[name].read(typed)) is None:
            raise InputError(f"--start {name}={shorten(typed)} is not among {space[name]}")
        start[name] = text
    return start


def parse_range(name: str, text: str) -> Range:
    found = re.fullmatch(rf"({_NUMBER})\.\.({_NUMBER})", text)
    if not found or "..." in text:
        raise InputError(f"a range is two numbers, such as {name}=0.05..0.5, not {shorten(text)!r}")
    low, high = float(found[1]), float(found[2])
    if max(abs(low), abs(high)) > _LARGEST:
        raise InputError(f"the range of {name} must lie within {_LARGEST:g} of zero")
    if low >= high:
        raise InputError(f"the range of {name} must rise, but is {shorten(text)}")
    return Range(low, high, all(end.lstrip("+-").isdigit() for end in found.groups()))
