"""A bot's settings: environment variables, typed as NAME=VALUE."""

import re
from collections.abc import Iterable, Mapping

from riflemen.errors import InputError
from riflemen.text import shorten

# These decide how a program starts, and not how it plays.
_RESERVED = re.compile(
    r"PATH|PATHEXT|HOME|SHELL|IFS|ENV|LANG|TMPDIR|SYSTEMROOT|COMSPEC|CLASSPATH|PYTHON(?!HASHSEED)\w*"
    r"|(LD|DYLD|LC|BASH|JAVA|_JAVA|JDK|RIFLEMEN)_\w*|NODE_(OPTIONS|PATH)",
    re.IGNORECASE,
)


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


def as_words(settings: Mapping[str, str]) -> list[str]:
    return [f"{name}={value}" for name, value in settings.items()]
