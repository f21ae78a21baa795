"""The player, through which a game talks to its bot, and the ways in which that can end."""

from collections.abc import Iterable
from typing import Protocol

from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import Silence


class Lost(Exception):
    """A game raises this to end in a loss. Its text tells the bot's author why."""


class LineTooLong(Lost):
    """The player raises this in place of a line that the game would not take."""

    def __init__(self, start: str, limit: int) -> None:
        super().__init__(f"It printed a line of {limit:,} bytes with no end.")
        self.start = start


class NoAnswer(Exception):
    """The bot timed out or crashed. Every later `ask` raises this again.

    `lines` are those that came before that. `crash` completes "The bot ...", and is empty after
    a timeout.
    """

    def __init__(self, silence: Silence, lines: Iterable[str] = (), crash: str = "") -> None:
        super().__init__(f"The bot {crash}" if crash else f"No answer within {silence.limit_ms} ms")
        self.silence, self.lines, self.crash = silence, list(lines), crash

    @property
    def verdict(self) -> Verdict:
        return Verdict.CRASHED if self.crash else Verdict.TIMEOUT


class Player(Protocol):
    last_ms: float  # the bot's time for its latest answer
    time_scale: float  # `ask` multiplies every limit by it

    def ask(self, text: str | None = None, *, lines: int = 1, ms: int | None = None) -> list[str]:
        """Send `text` and a line end, then read so many lines within `ms`, or raise NoAnswer."""

    def show(self, picture: str) -> None:
        """Draw the latest turn as text, for the replay."""


class KnownAnswer:
    """A player with no bot. It gives these lines, and then times out."""

    last_ms, time_scale = 0.0, 1.0

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = list(lines)

    def ask(self, text: str | None = None, *, lines: int = 1, ms: int | None = None) -> list[str]:
        answer, self._lines = self._lines[:lines], self._lines[lines:]
        if len(answer) < lines:
            raise NoAnswer(Silence(ms or 0), answer)
        return answer

    def show(self, picture: str) -> None:
        """There is no replay to draw in."""
