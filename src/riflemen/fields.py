"""The fields of a file that a person may have edited."""

import json
import re
from collections.abc import Collection, Iterable

from riflemen.errors import InputError
from riflemen.text import shorten, warn

# What people write in JSON that it does not allow, as seen from where the parser stops.
_SLIPS = {
    r"//|/\*|#": "JSON allows no comments",
    r"['\u2018\u201c\u201d]": 'JSON allows only straight double quotes, as in "text"',
    r"True|False|None|TRUE|FALSE": "JSON writes true, false and null in lower case",
    "\xa0": "this is a no-break space; JSON allows only plain ones",
    "```": "the file has Markdown's ``` lines; delete them",
}


def load_json(text: str) -> object:
    """Whole numbers stay text, because Python refuses to convert a very long one."""
    if not text.strip():
        raise InputError("the file is empty")
    try:
        return json.loads(text, parse_int=str, strict=False, object_pairs_hook=last_of_each)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"not valid JSON, at {place}: {_cause(error)}") from None
    except RecursionError:
        raise InputError("it is nested too deeply") from None


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].rstrip()
    # Python stops at a trailing comma from 3.13, and after it in earlier versions.
    if re.match(r",\s*[]}]", rest) or (before.endswith(",") and rest.startswith(("]", "}"))):
        return "JSON allows no trailing comma, after the last item"
    for pattern, cause in _SLIPS.items():
        if re.match(pattern, rest):
            return cause
    # Some of Python's messages end in "at", for the place to follow.
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    is_short = cause == "Unterminated string" or not rest
    return f"{cause}; the file may be cut off" if is_short else cause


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
