"""The fields of a file that a person may have edited."""

import json
from collections.abc import Collection, Iterable

from riflemen.errors import InputError
from riflemen.text import shorten, warn


def load_json(text: str) -> object:
    """Whole numbers stay text, because Python refuses to convert a very long one."""
    if not text.strip():
        raise InputError("the file is empty")
    try:
        return json.loads(text, parse_int=str, strict=False, object_pairs_hook=last_of_each)
    except json.JSONDecodeError as error:
        # Some of Python's messages end in "at", for the place to follow.
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        if reason == "Unterminated string" or error.pos >= len(text.rstrip()):
            reason += "; the file may be cut off"
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"not valid JSON, at {place}: {reason}") from None
    except RecursionError:
        raise InputError("it is nested too deeply") from None


def last_of_each(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    """Like dict, with a warning for a key that is repeated."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            warn(f"the key {shorten(key)!r} is repeated; the last one counts")
        fields[key] = value
    return fields


def lower_keys(data: object, known: Collection[str] = ()) -> dict[str, object]:
    """Empty if `data` has no fields. A key that is not among the `known` gets a warning."""
    if not isinstance(data, dict):
        return {}
    for key in data if known else ():
        if str(key).lower() not in map(str.lower, known):
            warn(f"the key {shorten(str(key))!r} is ignored; the keys are {', '.join(known)}")
    return last_of_each((str(key).lower(), value) for key, value in data.items())
