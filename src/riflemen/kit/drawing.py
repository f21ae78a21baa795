"""What an edition supplies, so that a page can draw its games."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Generic, NamedTuple

from riflemen.kit.results import SetupT


class Answer(NamedTuple):
    """A bot's lines, under the label that a board shows them with."""

    label: str
    lines: Sequence[str]


class Span(NamedTuple):
    """A part of one of a bot's lines. All three count from 0."""

    line: int
    start: int
    end: int


class Fault(NamedTuple):
    """Where a lost answer goes wrong."""

    spans: Sequence[Span] = ()  # in order; the referee read no line past the last
    squares: Mapping[str, tuple[int, int]] = {}  # x and y in the picture, by the verdict's names


class Drawing(ABC, Generic[SetupT]):
    @abstractmethod
    def files(self) -> Sequence[Path]:
        """Its .css files, and its .js modules, which import each other by their bare file names.

        One is `picture.js`. pages/games/boards/pair.js says what it must export.
        """

    @abstractmethod
    def setup(self, setup: SetupT) -> object:
        """What `picture.js` needs to know of a setup, as JSON."""

    @abstractmethod
    def answer(self, setup: SetupT, lines: Sequence[str]) -> object:
        """The same for a bot's lines, which may be illegal, malformed or too few."""

    def fault(self, setup: SetupT, lines: Sequence[str]) -> Fault:
        return Fault()

    def best(self, setup: SetupT) -> Answer | None:
        """The best answer that the edition knows."""
        return None
