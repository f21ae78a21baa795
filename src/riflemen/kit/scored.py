"""What a scored edition adds: seeds, and what the workbench knows of their fields."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from riflemen.errors import InputError
from riflemen.kit.edition import AnyGame, Edition
from riflemen.kit.results import AnyCase, Case, RefereeT, SetupT
from riflemen.number_lists import parse_numbers


class ScoredEdition(Edition[SetupT, RefereeT]):
    """Its referee's outcome has a `score`, which is 0 for a lost game."""

    is_scored = True
    case_flag = "--seeds"
    families: Sequence[str]  # the kinds of field that its seeds give
    sizes: Mapping[str, int]  # the largest `size` in each named class, smallest class first

    @abstractmethod
    def generate(self, seed: int) -> SetupT: ...

    @abstractmethod
    def family(self, seed: int) -> str: ...

    @abstractmethod
    def size(self, setup: SetupT) -> int: ...

    def identity(self, setup: SetupT) -> str:
        """An author may edit the generator, so a seed alone does not say which field was played."""
        from hashlib import sha256  # slow to import, and only a recorded run needs it

        return sha256(self.input_text(setup).encode()).hexdigest()[:16]

    @property
    def history_name(self) -> str:
        """Of the file that holds its recorded runs."""
        return f"history-{self.name}.sqlite"

    def secret_validators(self, secret: str) -> list[Case[SetupT]]:
        """Validators that only the holder of this text can make."""
        raise InputError(f"the {self.name} edition cannot make validators from a secret")

    def seed_case(self, seed: int) -> Case[SetupT]:
        return Case(f"seed {seed}", self.generate(seed), (self.case_flag, str(seed)), seed=seed)

    def cases(self, text: str) -> list[int]:
        return parse_numbers(text, "seed")


AnyScoredEdition = ScoredEdition[Any, Any]


class CaseList:
    """Cases and seeds, in order. A seed's field is made when its turn comes, to save memory."""

    def __init__(self, game: AnyGame, entries: Sequence[AnyCase | int]) -> None:
        self._game, self.entries = game, entries
        self.seeds = [entry for entry in entries if isinstance(entry, int)]

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int) -> AnyCase:
        entry = self.entries[index]
        if not isinstance(entry, int):
            return entry
        assert isinstance(self._game, ScoredEdition)
        return self._game.seed_case(entry)

    def __iter__(self) -> Iterator[AnyCase]:
        return map(self.__getitem__, range(len(self)))
