"""What goes into a match and what comes of it. Words are made from these values last."""

from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from riflemen.kit.refereeing import Verdict

SetupT = TypeVar("SetupT")
DetailsT = TypeVar("DetailsT")


class Case(NamedTuple, Generic[SetupT]):
    name: str
    setup: SetupT  # what the game starts from: an opening, a field or a seed
    arguments: tuple[str, ...] = ()  # that name it on the command line, such as --test 3
    kind: str = ""  # "test" or "validator", if it is a case file that says which
    seed: int | None = None  # if it was generated from one


class Cap(StrEnum):
    """What a bot or its build can be stopped for using too much of."""

    MEMORY = "memory"
    PROCESSES = "processes"
    CORES = "cores"
    DISK = "disk"
    OUTPUT = "output"


class Silence(NamedTuple):
    """Why a line did not come. With neither a status nor a cap, the bot still ran."""

    limit_ms: int
    begun: str = ""
    exit_status: int | None = None  # if it ended; below zero, minus the signal that killed it
    cap: Cap | None = None  # if the judge stopped it


class Turn(NamedTuple):
    """One question and its answer. A very long text is cut."""

    number: int  # from 1; turn 0 holds only what was shown before the first question
    sent: str = ""
    printed: tuple[str, ...] = ()
    time_ms: float = 0
    stderr: str = ""
    shown: str = ""


class Transcript(NamedTuple):
    turns: tuple[Turn, ...] = ()  # of a long game, the first ones and the last
    asked: int = 0  # how many turns there were
    time_ms: float = 0
    silence: Silence | None = None  # it ended the last turn
    stderr: str = ""  # its start and its end
    unread: str = ""  # the start of what it printed after the last answer

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(line for turn in self.turns for line in turn.printed)


class Ending(NamedTuple):
    """What a game says of a match."""

    verdict: Verdict
    message: str
    score: float | None = None
    details: Any = None  # whatever else the game wants back, when it is asked about this match
    traceback: str = ""  # of an `error`; it may give the referee's code away


class Result(NamedTuple, Generic[DetailsT]):
    case: Case[Any]
    transcript: Transcript
    ending: Ending

    @property
    def details(self) -> DetailsT:
        details: DetailsT = self.ending.details
        return details

    @property
    def won(self) -> bool:
        return self.ending.verdict is Verdict.ACCEPTED

    @property
    def score(self) -> float | None:
        """None if the game has no scores, and for a loss, except that Invasion's scores 0."""
        return self.ending.score

    @property
    def is_silent(self) -> bool:
        return self.ending.verdict is Verdict.TIMEOUT and not self.transcript.lines

    @property
    def time_ms(self) -> float:
        return self.transcript.time_ms


AnyCase = Case[Any]
AnyResult = Result[Any]
