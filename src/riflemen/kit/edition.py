"""What an edition offers to the judge, the toolkit and the check, which know no rules."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol

from riflemen.kit.drawing import Drawing
from riflemen.kit.refereeing import Limits
from riflemen.kit.results import Case, RefereeT, Result, SetupT

EDITIONS = {"classic": "riflemen.game.edition", "invasion": "riflemen.invasion.edition"}
DEFAULT_EDITION = "classic"
# The flags that name cases of an edition's own, and the edition that each usually means.
USUAL_EDITION = {"--opening": "classic", "--seeds": "invasion"}


def load_edition(name: str) -> "AnyGame":
    game: AnyGame = importlib.import_module(EDITIONS[name]).EDITION
    return game


def other_editions(game: "AnyGame") -> Iterator["AnyGame"]:
    return (load_edition(name) for name in EDITIONS if name != game.name)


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


class KnownMistakes(NamedTuple):
    """The mistakes that an edition can name. Each test gets what `evidence` makes of a result."""

    evidence: Callable[[Result[Any]], Any]
    suspects: Sequence[tuple[str, Callable[[Any], bool]]]
    how_to_read: str  # for a bot that waits for more input than there is
    telling_cases: Sequence[Case[Any]] = ()  # on which any two of the mistakes play differently


class LeftLying(Protocol):
    @property
    def count(self) -> int:
        """Of the chances that were not taken. It is asked of every game, so it must be quick."""

    @property
    def words(self) -> str: ...


class Edition(ABC, Generic[SetupT, RefereeT]):
    """Its twin, drawing, audit and known mistakes are loaded when they are first asked for."""

    name: str
    title: str
    place: str  # of its config/, src/main/ and bots/, from the root
    setup_noun: str
    example: str  # a small input
    limits: Limits
    is_scored = False  # if it is, it is a ScoredEdition
    case_flag: str  # names cases of its own, such as --opening
    settings: Mapping[str, str]  # the lines that config.ini needs
    starters: Path

    def folder(self, root: Path) -> Path:
        return root / self.place

    @abstractmethod
    def parse(self, test_in: str) -> SetupT:
        """Raises InputError."""

    @abstractmethod
    def input_text(self, setup: SetupT) -> str: ...

    @abstractmethod
    def referee(self, setup: SetupT) -> RefereeT: ...

    @abstractmethod
    def cases(self, text: str) -> Iterable[Case[SetupT] | int]:
        """The cases, or the seeds, that this value of its flag names."""

    def arguments(self, case: Case[SetupT]) -> Sequence[str]:
        """The words of a command that name this edition and case."""
        return ["-e", self.name, *case.arguments]

    @abstractmethod
    def achievement(self, result: Result[RefereeT]) -> str:
        """A won game, in a few words that line up in a terminal."""

    @abstractmethod
    def picture(self, result: Result[RefereeT]) -> list[str]:
        """The game, in lines for a terminal."""

    @abstractmethod
    def fields(self, result: Result[RefereeT]) -> dict[str, object]:
        """What it adds to a game's JSON."""

    def best_known(self, setup: SetupT) -> int | None:
        """The score of the best answer that ships with the game, if there is one."""
        return None

    def advice(self, result: Result[RefereeT]) -> str:
        """What the author of a bot that won this game should still be told, if anything."""
        return ""

    def left_lying(self, result: Result[RefereeT]) -> LeftLying | None:
        """What a won game could plainly have had besides, if the edition can tell."""
        return None

    @property
    @abstractmethod
    def twin(self) -> Twin[SetupT, RefereeT]: ...

    @property
    @abstractmethod
    def drawing(self) -> Drawing[SetupT]: ...

    @property
    @abstractmethod
    def audit(self) -> Audit[SetupT]: ...

    @property
    @abstractmethod
    def known_mistakes(self) -> KnownMistakes: ...


AnyGame = Edition[Any, Any]
