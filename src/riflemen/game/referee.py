"""The referee of one game. JavaRules.java gives the same verdicts in the same words."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from riflemen.game.openings import validate
from riflemen.game.rules import describe_clash, reaches, rival, total
from riflemen.game.square import BLANKS, SIZE, NotASquare, Square

FIRST_LINE_MS = 2000
NEXT_LINE_MS = 200
MAX_LINE_BYTES = 10_000  # the size of the toolkit's buffer, line end included
QUOTE_LENGTH = 24


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    SUBOPTIMAL = "suboptimal"
    ILLEGAL = "illegal"
    MALFORMED = "malformed"
    TIMEOUT = "timeout"
    CRASHED = "crashed"


class Outcome(NamedTuple):
    """How a game ended. After an illegal move, `rival` is the rifleman who was in the way."""

    verdict: Verdict
    message: str
    rival: Square | None = None


class Referee:
    """Judges a bot's lines one at a time. The caller runs the bot and keeps the clock."""

    def __init__(self, opening: Iterable[Square]) -> None:
        self.opening = tuple(opening)
        self.best = validate(self.opening)
        self.moves: list[Square] = []  # an illegal move is kept, as the last one
        self.total: float | None = None  # known once a formation stands
        self.outcome: Outcome | None = None

    @property
    def input_text(self) -> str:
        """All that the bot is sent."""
        return input_text(self.opening)

    @property
    def expected_lines(self) -> int:
        return SIZE - len(self.opening)

    def judge(self, line: str) -> Outcome | None:
        """Take one line, without its end. Returns the outcome, or None if the game goes on."""
        if self.outcome:
            return self.outcome
        if len(line) >= MAX_LINE_BYTES:
            return self._end(
                Verdict.MALFORMED, f"A line of {MAX_LINE_BYTES} bytes with no end: {quote(line)}."
            )
        try:
            square = Square.parse(line)
        except NotASquare:
            found = quote(line) if line.strip(BLANKS) else "an empty line"
            return self._end(Verdict.MALFORMED, f"Expected one square from A1 to H8, got {found}.")
        placed = (*self.opening, *self.moves)
        self.moves.append(square)
        if other := rival(square, placed):
            return self._end(Verdict.ILLEGAL, f"{describe_clash(square, other)}.", other)
        if len(self.moves) < self.expected_lines:
            return None
        self.total = total((*placed, square))
        if reaches(self.total, self.best):
            return self._end(Verdict.ACCEPTED, f"Total {self.total:.6f} is the best possible.")
        return self._end(
            Verdict.SUBOPTIMAL, f"Total {self.total:.6f}, but the best is {self.best:.6f}."
        )

    def time_out(self, limit_ms: int, begun: str = "") -> Outcome:
        """No line came within `limit_ms`. `begun` is a line that was started and not ended."""
        return self._stop_short(Verdict.TIMEOUT, f"No line within {limit_ms} ms", begun)

    def crash(self, how: str, begun: str = "") -> Outcome:
        """The bot is gone. `how` completes "The bot ...", as in "ended with exit code 1"."""
        return self._stop_short(Verdict.CRASHED, f"The bot {how}", begun)

    def _stop_short(self, verdict: Verdict, cause: str, begun: str) -> Outcome:
        lines = "line" if self.expected_lines == 1 else "lines"
        message = f"{cause}: expected {self.expected_lines} {lines}, got {len(self.moves)}."
        if begun:
            message += f" {quote(begun)} was begun but has no line end."
        return self.outcome or self._end(verdict, message)

    def _end(self, verdict: Verdict, message: str, other: Square | None = None) -> Outcome:
        self.outcome = Outcome(verdict, message, other)
        return self.outcome


def input_text(opening: tuple[Square, ...]) -> str:
    return "\n".join([str(len(opening)), *map(str, opening), ""])


def quote(line: str) -> str:
    """A short copy of a bot's line, without what CodinGame's game summary would evaluate."""
    text = line.strip(BLANKS)
    kept = "".join(c if " " <= c <= "~" and c not in "${}\\" else "?" for c in text[:QUOTE_LENGTH])
    return f'"{kept}..."' if len(text) > QUOTE_LENGTH else f'"{kept}"'
