"""Puzzle files."""

import os
import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.text import counted, parse_file, shorten
from riflemen.tiling.shape import BLACK, PLAIN, WHITE, Shape, is_in_one_part, parse_picture

SHIPPED = Path(__file__).with_name("puzzles")
MAX_BYTES = 100_000
MAX_SQUARES = 1000
MAX_NAME = 12
_KEYS = ("title", "flips", "board", "pieces")
_FLAG = re.compile(r"""^(\s*flips\s*=\s*)(["']?)(true|false)\2""", re.IGNORECASE | re.MULTILINE)


class Puzzle(NamedTuple):
    title: str
    flips: bool
    board: Shape
    pieces: dict[str, Shape]

    def in_parts(self) -> list[str]:
        """The pictures whose squares do not all join up. That is allowed, but is often a slip."""
        pictures = {"the board": self.board, **{f"piece {n}": s for n, s in self.pieces.items()}}
        return [owner for owner, shape in pictures.items() if not is_in_one_part(shape)]

    def piece_named(self, name: str) -> str:
        """The piece's name as the file spells it."""
        alike = [known for known in self.pieces if known.lower() == name.lower()]
        if not alike:
            raise InputError(f"there is no piece {name}; the pieces are {' '.join(self.pieces)}")
        return name if name in alike else alike[0]


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def load_puzzle(name: str) -> Puzzle:
    """The puzzle in the file `name`, else the shipped one of that name."""
    stem = name.lower().removesuffix(".toml")
    shipped = [SHIPPED / f"{stem}.toml"] if stem in shipped_names() else []
    for path in (Path(name), *shipped, Path(f"{name}.toml")):
        if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112 (never raise)
            break
    else:
        known = ", ".join(shipped_names())
        raise InputError(f"there is no file or puzzle named {name}; the puzzles are {known}")
    return parse_file(path, MAX_BYTES, lambda text: parse_puzzle(text, path.stem))


def parse_puzzle(text: str, default_title: str) -> Puzzle:
    fields = _fields(text)
    title, flips = fields.get("title", default_title), fields.get("flips", False)
    pictures = fields.get("pieces")
    if not isinstance(title, str):
        raise InputError("title must be text in quotes")
    if not isinstance(flips, bool):
        raise InputError("flips must be true or false")
    for name in pictures if isinstance(pictures, dict) else ():
        if name.lower() in _KEYS:
            raise InputError(f"{name} must come before the line [pieces]")
        if not (0 < len(name) <= MAX_NAME and name.isprintable() and " " not in name):
            raise InputError(
                f"piece {shorten(name)!r}: a name has 1 to {MAX_NAME} characters, and no blank"
            )
    if "board" not in fields:
        raise InputError("it has no board")
    board = _shape(fields["board"], "the board")
    if len(board) > MAX_SQUARES:
        raise InputError(f"the board has {len(board):,} squares; the limit is {MAX_SQUARES:,}")
    if not (isinstance(pictures, dict) and pictures):
        raise InputError("it has no pieces: list them under a line [pieces]")
    pieces = {name: _shape(picture, f"piece {name}") for name, picture in pictures.items()}
    _check_sums(board, pieces)
    return Puzzle(title.strip(), flips, board, pieces)


def _fields(text: str) -> dict[str, object]:
    text = text.replace("\xa0", " ")  # as text copied from a web page has
    try:
        data = tomllib.loads(_FLAG.sub(lambda found: found[1] + found[3].lower(), text))
    except RecursionError:
        raise InputError("it is nested too deeply") from None
    except ValueError as error:
        cause = str(error).replace("Cannot overwrite a value", "a name is used twice")
        advice = "" if "twice" in cause else '; a picture begins and ends with """'
        raise InputError(f"not valid TOML: {cause}{advice}") from None
    fields: dict[str, object] = {}
    for key, value in data.items():
        if key.lower() not in _KEYS:
            raise InputError(
                f"unknown key {shorten(key)!r}; a puzzle has title, flips, board, then [pieces]"
            )
        if key.lower() in fields:
            raise InputError(f"{key.lower()} is given twice")
        fields[key.lower()] = value
    return fields


def _shape(picture: object, owner: str) -> Shape:
    if not isinstance(picture, str):
        raise InputError(f'{owner} must be a picture between """ marks')
    return parse_picture(picture, owner)


def _check_sums(board: Shape, pieces: dict[str, Shape]) -> None:
    def sizes(colours: str) -> str:
        counts = {n: sum(s.colour in colours for s in shape) for n, shape in pieces.items()}
        listed = shorten(", ".join(f"{name} {count}" for name, count in counts.items()), 200)
        return f"the pieces have {sum(counts.values())} ({listed})"

    offered = Counter(square.colour for shape in pieces.values() for square in shape)
    wanted = Counter(square.colour for square in board)
    if offered.total() != wanted.total():
        raise InputError(
            f"the areas do not add up: the board has {counted(len(board), 'square')}, "
            f"and {sizes(BLACK + WHITE + PLAIN)}"
        )
    for colour, word in ((BLACK, "black"), (WHITE, "white")):
        if offered[colour] > wanted[colour] + wanted[PLAIN]:
            room = counted(wanted[colour] + wanted[PLAIN], f"{word} square")
            raise InputError(
                f"the colours do not add up: the board takes {room}, and {sizes(colour)}"
            )
