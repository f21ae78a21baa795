"""A JSON object with one list that is too long to hold in memory."""

import json
from collections.abc import Mapping
from typing import IO

Fields = Mapping[str, object]


class JsonStream:
    """Writes the fields `before` at once, then the members of the list `name` as they come."""

    def __init__(self, out: IO[str], before: Fields, name: str) -> None:
        self._out, self._comma = out, ""
        out.write(json.dumps({**before, name: []}).removesuffix("]}"))

    def add(self, *members: str) -> None:
        """One or more, each as JSON text."""
        self._out.write(self._comma + ", ".join(members))
        self._comma = ", "

    def close(self, **after: object) -> None:
        self._out.write(f"], {json.dumps(after).removeprefix('{')}\n" if after else "]}\n")
