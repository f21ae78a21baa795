"""Verdicts and limits, and the referee that both of our editions build on.

Wording.java says the same things in the same words.
"""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import Generic, NamedTuple, Protocol, TypeVar

MAX_LINE_BYTES = 10_000  # the size of the toolkit's buffer, line end included
QUOTE_LENGTH = 24
BLANKS = " \t\v\f"


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    SUBOPTIMAL = "suboptimal"
    ILLEGAL = "illegal"
    MALFORMED = "malformed"
    TIMEOUT = "timeout"
    CRASHED = "crashed"
    LOST = "lost"  # by the word of a referee that tells no kinds of loss apart
    ERROR = "error"  # the referee failed


class Limits(NamedTuple):
    """A bot's time for its first answer, and for each later one."""

    first_ms: int
    next_ms: int
    scale: float = 1.0  # these two are multiplied by it already; a limit that a game names is not

    def scaled(self, factor: float) -> "Limits":
        return Limits(round(self.first_ms * factor), round(self.next_ms * factor), factor)


class _Outcome(Protocol):
    """What every edition's outcome has."""

    @property
    def verdict(self) -> Verdict: ...

    @property
    def message(self) -> str: ...


OutcomeT = TypeVar("OutcomeT", bound=_Outcome)


class BaseReferee(ABC, Generic[OutcomeT]):
    """Judges a bot's lines one at a time. The caller runs the bot and keeps the clock."""

    def __init__(self) -> None:
        self.outcome: OutcomeT | None = None
        self.lines_read = 0

    @property
    @abstractmethod
    def input_text(self) -> str:
        """All that the bot is sent."""

    @property
    @abstractmethod
    def expected_lines(self) -> int: ...

    @abstractmethod
    def _rule(self, line: str) -> OutcomeT | None:
        """The outcome after this line, or None if the game goes on."""

    @abstractmethod
    def _loss(self, verdict: Verdict, message: str) -> OutcomeT:
        """The outcome of a game that was lost with no move to show."""

    def judge(self, line: str) -> OutcomeT | None:
        """Take one line, without its end. Returns the outcome, or None if the game goes on."""
        if self.outcome is None:
            self.lines_read += 1
            if len(line) < MAX_LINE_BYTES:
                self.outcome = self._rule(line)
            else:
                message = f"A line of {MAX_LINE_BYTES} bytes with no end: {quote(line)}."
                self.outcome = self._loss(Verdict.MALFORMED, message)
        return self.outcome

    def time_out(self, limit_ms: int, begun: str = "") -> OutcomeT:
        """No line came within `limit_ms`. `begun` is a line that was started and not ended."""
        return self._stop_short(Verdict.TIMEOUT, f"No line within {limit_ms} ms", begun)

    def crash(self, how: str, begun: str = "") -> OutcomeT:
        """The bot is gone. `how` completes "The bot ...", as in "ended with exit code 1"."""
        return self._stop_short(Verdict.CRASHED, f"The bot {how}", begun)

    def _stop_short(self, verdict: Verdict, cause: str, begun: str) -> OutcomeT:
        if self.outcome is None:
            lines = "line" if self.expected_lines == 1 else "lines"
            message = f"{cause}: expected {self.expected_lines} {lines}, got {self.lines_read}."
            if begun:
                message += f" {quote(begun)} was begun but has no line end."
            self.outcome = self._loss(verdict, message)
        return self.outcome


def quote(line: str) -> str:
    """A short copy of a bot's line, without what CodinGame's game summary would evaluate."""
    text = line.strip(BLANKS)
    kept = "".join(c if " " <= c <= "~" and c not in "${}\\" else "?" for c in text[:QUOTE_LENGTH])
    return f'"{kept}..."' if len(text) > QUOTE_LENGTH else f'"{kept}"'
