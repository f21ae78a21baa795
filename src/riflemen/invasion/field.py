"""A field, and its text: the bot's input, and the `testIn` of a case."""

import re
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.invasion.fire import first_clash
from riflemen.invasion.rules import MAX_POSTS, MAX_SIDE, RIFLEMAN, UFO, Square, safe_values
from riflemen.text import counted, shorten

_HEADER = (("width", 1, MAX_SIDE), ("height", 1, MAX_SIDE), ("number of posts", 0, MAX_POSTS))


class InvalidField(InputError):
    """The text is not a field that can be played. Lines and columns count from 1."""

    def __init__(self, line: int, column: int, reason: str) -> None:
        super().__init__(line, column, reason)
        self.line, self.column, self.reason = line, column, reason

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.reason}"


class Field(NamedTuple):
    """`posts` is how many the bot may place. `rows[y][x]` is one of `.#UR`."""

    width: int
    height: int
    posts: int
    rows: tuple[str, ...]

    @property
    def text(self) -> str:
        """Exactly what the bot reads."""
        return "\n".join([f"{self.width} {self.height} {self.posts}", *self.rows, ""])

    def squares(self, kind: str) -> list[Square]:
        """Where this character stands, in reading order."""
        found = re.finditer(re.escape(kind), "".join(self.rows))
        return [Square(at.start() % self.width, at.start() // self.width) for at in found]

    def safe_values(self) -> list[list[int]]:
        """Every square's safe value, as `[y][x]`."""
        width, height = self.width, self.height
        values = safe_values(self.rows, ((x, y) for y in range(height) for x in range(width)))
        return [values[y * width : (y + 1) * width] for y in range(height)]


class _Line(NamedTuple):
    number: int
    indent: int
    text: str

    def refusal(self, offset: int, reason: str) -> InvalidField:
        return InvalidField(self.number, self.indent + offset + 1, reason)


def parse_field(text: str) -> Field:
    """Read a field. Line ends, a BOM, letter case and blanks around the lines do not matter."""
    lines = [
        _Line(number, len(line) - len(line.lstrip()), line.strip())
        for number, line in enumerate(re.split(r"\r*\n|\r", text.removeprefix("\ufeff")), 1)
        if line.strip()
    ]
    header, *body = lines or [_Line(1, 0, "")]
    width, height, posts = _parse_header(header)
    rows = tuple(_parse_row(line, width) for line in body[:height])
    if len(body) != height:
        line = body[height] if len(body) > height else _Line(lines[-1].number + 1, 0, "")
        raise line.refusal(0, f"expected {counted(height, 'row')}, got {len(body):,}")
    if not any(UFO in row for row in rows):
        raise body[0].refusal(0, f"the field has no UFO ({UFO}), and needs at least one")
    if pair := first_clash(rows):
        first, second = pair
        reason = f"the early riflemen at {first} and {second} are in each other's line of fire"
        raise body[second.y].refusal(second.x, reason)
    return Field(width, height, posts, rows)


def _parse_header(line: _Line) -> list[int]:
    words = list(re.finditer(r"\S+", line.text))
    if len(words) != len(_HEADER):
        offset = words[len(_HEADER)].start() if len(words) > len(_HEADER) else 0
        found = ascii(shorten(line.text)) if words else "nothing"
        raise line.refusal(offset, f"expected the three numbers 'W H K', got {found}")
    for word, (name, least, most) in zip(words, _HEADER, strict=True):
        if not re.fullmatch("[0-9]{1,9}", word[0]) or not least <= int(word[0]) <= most:
            reason = f"the {name} must be from {least} to {most}, not {shorten(word[0])!a}"
            raise line.refusal(word.start(), reason)
    return [int(word[0]) for word in words]


def _parse_row(line: _Line, width: int) -> str:
    if odd := re.search("[^.#URur]", line.text):
        reason = f"{odd[0]!a} is not a square: use . (free), # (rock), {UFO} (UFO) or {RIFLEMAN}"
        raise line.refusal(odd.start(), f"{reason} (early rifleman)")
    if len(line.text) != width:
        reason = f"expected a row of {counted(width, 'square')}, got {len(line.text):,}"
        raise line.refusal(min(width, len(line.text)), reason)
    return line.text.upper()
