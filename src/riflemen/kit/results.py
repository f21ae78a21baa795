"""What goes into a game and what comes of it, in any edition."""

from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from riflemen.kit.refereeing import BaseReferee, Ending, Verdict

SetupT = TypeVar("SetupT")
RefereeT = TypeVar("RefereeT", bound=BaseReferee[Any])


class Case(NamedTuple, Generic[SetupT]):
    name: str
    setup: SetupT  # what the game starts from: an opening, or a field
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


class Transcript(NamedTuple):
    lines: tuple[str, ...]
    silence: Silence | None = None
    waits_ms: tuple[float, ...] = ()  # for each line, and for the silence
    stderr: str = ""
    unread: str = ""  # the start of what it printed after the lines that a game has


class Result(NamedTuple, Generic[RefereeT]):
    """A finished game. What else its edition knows of it is with the referee."""

    case: Case[Any]
    transcript: Transcript
    referee: RefereeT

    @property
    def outcome(self) -> Ending:
        outcome: Ending | None = self.referee.outcome
        assert outcome is not None
        return outcome

    @property
    def won(self) -> bool:
        return self.outcome.verdict is Verdict.ACCEPTED

    @property
    def score(self) -> int:
        """0 for a lost game, and in an edition that has no scores."""
        return getattr(self.outcome, "score", 0)

    @property
    def is_silent(self) -> bool:
        return self.outcome.verdict is Verdict.TIMEOUT and not self.transcript.lines

    @property
    def time_ms(self) -> float:
        return sum(self.transcript.waits_ms)


AnyCase = Case[Any]
AnyResult = Result[Any]
