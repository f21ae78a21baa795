"""What a game offers to the judge and the workbench, which know no rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from riflemen.errors import InputError
from riflemen.kit.drawing import Drawing
from riflemen.kit.player import Player
from riflemen.kit.refereeing import Limits
from riflemen.kit.results import AnyCase, AnyResult, Case, Ending, Result
from riflemen.kit.scores import Merit, Scoring, score_text
from riflemen.kit.viewer import Viewer


class KnownMistakes(NamedTuple):
    """The mistakes that a game can name. Each test gets what `evidence` makes of a result."""

    evidence: Callable[[Result[Any]], Any]
    suspects: Sequence[tuple[str, Callable[[Any], bool]]]
    how_to_read: str  # for a bot that waits for more input than there is
    example: Case[Any]  # a small case, to see whether a bot was written for this game
    telling_cases: Sequence[Case[Any]] = ()  # on which any two of the mistakes play differently


class LeftLying(Protocol):
    @property
    def count(self) -> int:
        """Of the chances that were not taken. It is asked of every game, so it must be quick."""

    @property
    def words(self) -> str: ...


class Game(ABC):
    """A game needs a name, `usual_cases`, `play`, and which way its score counts.

    Every other part is optional. One that a command cannot do without raises `lacks`.
    A game can be pickled, since it may be played in another process or on another machine.
    """

    name: str
    lower_is_better = False
    losing_score: int | None = None
    is_scored = True  # whether its matches may have a score
    limits = Limits(first_ms=1000, next_ms=50)  # the toolkit's
    max_line_bytes = 1_000_000  # of a bot's line, with its end
    path: Path | None = None  # of the user's file or folder that holds it
    needs_own_process = False  # because its code may never end, or may change what others share
    setup_noun = "case"

    @abstractmethod
    def play(self, player: Player, setup: Any) -> Ending:
        """One match. It may also end by raising Lost, or by letting NoAnswer through."""

    @abstractmethod
    def usual_cases(self) -> Sequence[AnyCase | int]:
        """The cases, or the seeds, that are played when none is named."""

    @property
    @abstractmethod
    def rules(self) -> str:
        """A digest. Scores are compared only if theirs is the same. Empty if no run is recorded."""

    def prepare(self) -> None:  # noqa: B027
        """Before the first match on a machine. A failure here is no bot's fault."""

    @property
    def title(self) -> str:
        return self.name

    @property
    def argument(self) -> str:
        """What -e takes for it."""
        return self.name

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.lower_is_better, self.losing_score)

    def merit(self, passed: int, score: float | None) -> Merit:
        return self.scoring.merit(passed, score)

    def share(self, score: float | None, record: float | None) -> float | None:
        return self.scoring.share(score, record)

    def lacks(self, part: str, advice: str = "") -> InputError:
        return InputError(f"the game {self.name} has no {part}{advice and ': '}{advice}")

    # Other cases than the usual ones.

    has_seeds = False
    highest_seed = 2**63 - 1
    families: Sequence[str] = ()  # the kinds of case that its seeds give
    sizes: Mapping[str, int] = {}  # the largest `size` in each named class, smallest class first

    def seed_case(self, seed: int) -> AnyCase:
        raise self.lacks("seeds", "--test names its cases")

    def named_cases(self, text: str) -> list[AnyCase]:
        """For --test: those with these numbers, or the one in this file."""
        raise self.lacks("case files", "--seeds names its cases")

    def opening_case(self, text: str) -> AnyCase:
        raise self.lacks("openings", "--opening is for the classic edition")

    def secret_cases(self, secret: str) -> list[AnyCase]:
        """Cases that only the holder of this text can make."""
        raise self.lacks("secret cases", "all of its cases are public, and it cannot make others")

    @property
    def has_secret_cases(self) -> bool:
        return type(self).secret_cases is not Game.secret_cases

    def family(self, seed: int) -> str:
        return ""

    def size(self, setup: Any) -> int:
        return 0

    def arguments(self, case: AnyCase) -> Sequence[str]:
        """The words of a command that name this game and case."""
        return ["-e", self.argument, *case.arguments]

    # The history stores a setup as text.

    def input_text(self, setup: Any) -> str:
        return str(setup)

    def parse(self, test_in: str) -> Any:
        """The setup of this text. Raises InputError."""
        return test_in

    def identity(self, setup: Any) -> str:
        """An author may edit the generator, so a seed alone does not say which case was played."""
        from hashlib import sha256  # slow to import, and only a recorded run needs it

        return sha256(self.input_text(setup).encode()).hexdigest()[:16]

    # What comes with it.

    def statement(self, language: str) -> str:
        """As HTML."""
        raise self.lacks("statement")

    starters: Path | None = None  # the folder of its starter.py, starter.cpp and so on

    def stub(self) -> str | None:
        """What CodinGame's generator makes a starter from, in any language."""
        return None

    @property
    def sample_folder(self) -> Path | None:
        """The folder whose bots/ holds its sample bots."""
        return None

    def other_editions(self) -> Sequence["Game"]:
        """The games that a user may have meant in its place."""
        return ()

    @property
    def drawing(self) -> Drawing[Any] | None:
        return None

    def open_viewer(self) -> AbstractContextManager[Viewer | None]:
        """Its own code and art for CodinGame's player. Raises ToolError."""
        return nullcontext()

    @property
    def known_mistakes(self) -> KnownMistakes | None:
        return None

    def best_known(self, setup: Any) -> int | None:
        """The score of the best answer that ships with the game, if there is one."""
        return None

    # What it can tell of a match.

    def achievement(self, result: AnyResult) -> str:
        """A win, in a few words that line up in a terminal."""
        return "" if result.score is None else f"score {score_text(result.score):>9}"

    def picture(self, result: AnyResult) -> list[str]:
        """In lines for a terminal."""
        return []

    def fields(self, result: AnyResult) -> dict[str, object]:
        """What it adds to a match's JSON."""
        return {"score": result.score, "turns": result.transcript.asked}

    def totals(self, score: float | None) -> dict[str, object]:
        """What it adds to the JSON of many matches, whose scores have this sum."""
        return {"score": score, "lower_is_better": self.lower_is_better}

    def advice(self, result: AnyResult) -> str:
        """What the author of a bot that won should still be told, if anything."""
        return ""

    def left_lying(self, result: AnyResult) -> LeftLying | None:
        """What a winner could plainly have had besides."""
        return None


class CaseList:
    """Cases and seeds, in order. A seed's case is made when its turn comes, to save memory."""

    def __init__(self, game: Game, entries: Sequence[AnyCase | int]) -> None:
        self._game, self.entries = game, entries
        self.seeds = [entry for entry in entries if isinstance(entry, int)]

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int) -> AnyCase:
        entry = self.entries[index]
        return self._game.seed_case(entry) if isinstance(entry, int) else entry

    def __iter__(self) -> Iterator[AnyCase]:
        return map(self.__getitem__, range(len(self)))
