"""What `explain` can search or show, found by the name that its user typed."""

import re
from contextlib import suppress
from pathlib import Path

from riflemen.cover import dlx
from riflemen.cover.problem import Problem
from riflemen.errors import InputError
from riflemen.explain import trace_file
from riflemen.explain.trace import Trace
from riflemen.text import STDIN, find_file, parse_file
from riflemen.tiling import Puzzle, puzzle

_BOARD = re.compile(r"""^[^\S\n]*+["']?board["']?[^\S\n]*+=""", re.IGNORECASE | re.MULTILINE)
_MAX_BYTES = {".toml": puzzle.MAX_BYTES, ".json": trace_file.MAX_BYTES}


def find(name: str) -> Path | None:
    """The file that `tile` would read, else the one that `cover` would."""
    if name == "-":
        return STDIN
    for shipped, suffix in ((puzzle.SHIPPED, ".toml"), (dlx.SHIPPED, ".dlx")):
        with suppress(InputError):
            return find_file(name, shipped, suffix, "problem")
    return Path(name) if name.lower().endswith(".json") else None


def load(path: Path) -> Puzzle | Problem[int] | Trace:
    """A file that has a board is a puzzle, whatever its name."""
    suffix = path.suffix.lower()

    def parse(text: str) -> Puzzle | Problem[int] | Trace:
        if suffix == ".toml" or _BOARD.search(text):
            if len(text) > puzzle.MAX_BYTES:
                raise InputError(f"a puzzle's file has at most {puzzle.MAX_BYTES:,} bytes")
            return puzzle.parse_puzzle(text, path.stem)
        return trace_file.parse_trace(text) if suffix == ".json" else dlx.parse_dlx(text)

    return parse_file(path, _MAX_BYTES.get(suffix, dlx.MAX_BYTES), parse)
