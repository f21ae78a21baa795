"""A problem whose items are words, as a file or a page shows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

from riflemen.cover.arguments import Coloured
from riflemen.cover.exact_cover import ExactCover, Option

ONCE = (1, 1)

Entry = str | Coloured[str]


@dataclass(frozen=True)
class Problem(Generic[Option]):
    items: tuple[str, ...]
    primary: Mapping[str, tuple[int, int]]  # the fewest and the most covers of each
    options: Mapping[Option, tuple[Entry, ...]]
    about: str = ""

    @property
    def secondary(self) -> list[str]:
        return [item for item in self.items if item not in self.primary]

    def cover(self) -> ExactCover[Option, str]:
        return ExactCover(self.options, self.primary, self.secondary, counts=self.primary)
