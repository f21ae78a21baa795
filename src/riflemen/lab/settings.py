"""Settings as they are typed: NAME=VALUE, or NAME=LOW..HIGH to be searched."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.text import shorten

LOG_RATIO = 20  # a range as wide as this is searched on a logarithmic scale
_LARGEST = 1e15
# These decide how a program starts, and not how it plays.
_RESERVED = re.compile(
    r"PATH|PATHEXT|HOME|SHELL|IFS|ENV|LANG|TMPDIR|SYSTEMROOT|COMSPEC|CLASSPATH|PYTHON\w*"
    r"|(LD|DYLD|LC|BASH|JAVA|_JAVA|JDK|RIFLEMEN)_\w*|NODE_(OPTIONS|PATH)",
    re.IGNORECASE,
)
_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"


class Range(NamedTuple):
    low: float
    high: float
    is_whole: bool

    @property
    def is_log(self) -> bool:
        return self.low > 0 and self.high >= LOG_RATIO * self.low

    def text(self, value: float) -> str:
        """As the bot gets it. It is short enough to type, and still tells the range apart."""
        if self.is_whole:
            return str(round(value))
        narrowness = max(abs(self.low), abs(self.high)) / (self.high - self.low)
        rounded = float(f"{value:.{4 + max(0, round(math.log10(narrowness)))}g}")
        return f"{min(max(rounded, self.low), self.high):.15g}"

    def value(self, text: str) -> float:
        return int(text) if self.is_whole else min(max(float(text), self.low), self.high)

    def is_at_an_end(self, text: str) -> bool:
        scale = math.log if self.is_log else float
        low, value, high = map(scale, (self.low, self.value(text), self.high))
        return min(value - low, high - value) < (high - low) / 50

    def __str__(self) -> str:
        kind = "whole numbers" if self.is_whole else "real numbers"
        scale = ", on a logarithmic scale" if self.is_log else ""
        return f"{kind} from {self.low:.15g} to {self.high:.15g}{scale}"


def parse_settings(words: Iterable[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for word in words:
        found = re.fullmatch(r"([A-Za-z_][A-Za-z0-9_]*)=(.+)", word)
        if not found or not word.isprintable():
            raise InputError(f"a setting is NAME=VALUE, such as T0=0.2, not {shorten(word)!r}")
        if _RESERVED.fullmatch(found[1]):
            raise InputError(f"{found[1]} belongs to the system: give the setting another name")
        if found[1] in settings:
            raise InputError(f"{found[1]} is set twice")
        settings[found[1]] = found[2]
    return settings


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


def as_words(settings: Mapping[str, str]) -> list[str]:
    return [f"{name}={value}" for name, value in settings.items()]
