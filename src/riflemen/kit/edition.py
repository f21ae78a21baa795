"""What our two editions have besides a game's parts: a referee of lines, and an upload."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from riflemen.home import find_home
from riflemen.kit.case_files import CaseFile, named_cases, shipped_cases
from riflemen.kit.game import Game
from riflemen.kit.player import LineTooLong, NoAnswer, Player
from riflemen.kit.refereeing import MAX_LINE_BYTES, BaseReferee, Limits
from riflemen.kit.results import AnyCase, Case, Ending, SetupT
from riflemen.text import read_text

RefereeT = TypeVar("RefereeT", bound=BaseReferee[Any])

EDITIONS = {"classic": "riflemen.game.edition", "invasion": "riflemen.invasion.edition"}
MAX_STATEMENT_BYTES, MAX_STUB_BYTES = 200_000, 20_000


def load_edition(name: str) -> "AnyEdition":
    edition: AnyEdition = importlib.import_module(EDITIONS[name]).EDITION
    return edition


class Twin(ABC, Generic[SetupT, RefereeT]):
    """The Python referee as Java sees it, and the answers that hold JavaRules.java to it."""

    @abstractmethod
    def setup(self, referee: RefereeT, limits: Limits) -> dict[str, object]:
        """Setup.java, as JSON."""

    @abstractmethod
    def ruling(self, referee: RefereeT) -> dict[str, object]:
        """Ruling.java for the referee's latest line or silence, as JSON."""

    def metadata(self, referee: RefereeT) -> Mapping[str, float]:
        """What the Java referee must have sent by putMetadata, once the game is over."""
        return {}

    @abstractmethod
    def probes(self, setup: SetupT, index: int) -> list[list[str]]:
        """Answers, as lines: one that wins, and wrong ones that change with `index`."""

    def sample(self) -> Iterable[SetupT]:
        """What the check probes besides the shipped cases."""
        return ()


class Cell(NamedTuple):
    """One square of a statement's board. What is left empty is as on the rest of the board."""

    text: str = ""
    ground: str = ""
    ink: str = ""
    is_piece: bool = False  # drawn large
    is_bold: bool = False
    is_label: bool = False  # of a row or a column


class Board(NamedTuple):
    """Drawn as a table, since the site's sanitiser drops pictures."""

    rows: Sequence[Sequence[Cell]]
    ground: str
    ink: str


Figures = Mapping[str, str | Board]  # by name


class Audit(ABC, Generic[SetupT]):
    """An edition's own part of the check."""

    secrecy = ""  # why its validators must not be public, and how to make others

    def secret_validators(self, secret: str) -> dict[int, CaseFile]:
        """By number, for an edition that has `secrecy`."""
        return {}

    @abstractmethod
    def identity(self, setup: SetupT) -> Hashable | None:
        """Equal for two cases that repeat each other; None if this one may be repeated."""

    @abstractmethod
    def mismatch(self, test: SetupT, validator: SetupT) -> str | None:
        """What the validator has, if the two are not of one kind: "another N"."""

    @abstractmethod
    def spare_cases(self) -> Iterable[Case[SetupT]]:
        """Cases to suggest, when a wrong bot wins all of the shipped ones."""

    @abstractmethod
    def stub_fault(self, stub: str) -> str | None:
        """The generator accepts any stub that parses, even one for another game's input."""

    @abstractmethod
    def figures(self, language: str) -> Figures:
        """Every board and number of its statement, worked out by the rules. Raises InputError."""


class Edition(Game, Generic[SetupT, RefereeT]):
    """Its input comes all at once, and a result's `details` are its referee."""

    max_line_bytes = MAX_LINE_BYTES
    place: str  # of its config/, src/main/ and bots/, from the root
    example: str  # a small input
    settings: Mapping[str, str]  # the lines that config.ini needs
    starters: Path

    def play(self, player: Player, setup: SetupT) -> Ending:
        """Every line is read before any is judged, since the hints look past an illegal one."""
        referee, stop = self.referee(setup), None
        lines: list[str] = []
        try:
            lines += player.ask(referee.input_text.removesuffix("\n"))
            for _ in range(referee.expected_lines - 1):
                lines += player.ask()
        except LineTooLong as error:
            lines.append(error.start)
        except NoAnswer as error:
            stop = error.silence, error.crash
        for line in lines:
            referee.judge(line)
        if stop:
            silence, crash = stop
            if crash:
                referee.crash(crash, silence.begun)
            else:
                referee.time_out(silence.limit_ms, silence.begun)
        outcome = referee.outcome
        assert outcome
        return Ending(outcome.verdict, outcome.message, getattr(outcome, "score", None), referee)

    @abstractmethod
    def referee(self, setup: SetupT) -> RefereeT: ...

    max_case_bytes = 65_536

    def mended_json(self, text: str) -> None:
        """Its author can mend a case file, and a guess might not be what they meant."""

    def folder(self, root: Path) -> Path:
        return root / self.place

    @property
    def sample_folder(self) -> Path:
        return self.folder(find_home().root)

    def usual_cases(self) -> list[AnyCase]:
        return shipped_cases(find_home().root, self)

    def named_cases(self, text: str) -> list[AnyCase]:
        return named_cases(text, find_home().root, self)

    def statement(self, language: str) -> str:
        path = self.sample_folder / f"config/statement_{language}.html"
        return read_text(path, MAX_STATEMENT_BYTES)

    def stub(self) -> str:
        return read_text(self.sample_folder / "config/stub.txt", MAX_STUB_BYTES)

    def other_editions(self) -> list["AnyEdition"]:
        return [load_edition(name) for name in EDITIONS if name != self.name]

    @property
    @abstractmethod
    def twin(self) -> Twin[SetupT, RefereeT]: ...

    @property
    @abstractmethod
    def audit(self) -> Audit[SetupT]: ...


AnyEdition = Edition[Any, Any]
