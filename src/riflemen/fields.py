"""The fields of a file that a person may have edited."""

import json

from riflemen.errors import InputError


def load_json(text: str) -> object:
    """Whole numbers stay text, because Python refuses to convert a very long one."""
    if not text.strip():
        raise InputError("the file is empty")
    try:
        return json.loads(text, parse_int=str, strict=False)
    except json.JSONDecodeError as error:
        # Some of Python's messages end in "at", for the place to follow.
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        if reason == "Unterminated string" or error.pos >= len(text.rstrip()):
            reason += "; the file may be cut off"
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"not valid JSON, at {place}: {reason}") from None
    except RecursionError:
        raise InputError("it is nested too deeply") from None


def lower_keys(data: object) -> dict[str, object]:
    """Empty if `data` has no fields."""
    return {str(k).lower(): v for k, v in data.items()} if isinstance(data, dict) else {}
