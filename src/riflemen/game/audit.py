"""What the check must know of the classic game."""

import re
from collections.abc import Hashable, Iterable

from riflemen.game.figures import figures
from riflemen.game.square import BOARD, Squares
from riflemen.kit.edition import Audit, Figures
from riflemen.kit.results import Case


class ClassicAudit(Audit[Squares]):
    def identity(self, setup: Squares) -> Hashable | None:
        return frozenset(setup) or None

    def mismatch(self, test: Squares, validator: Squares) -> str | None:
        return "another N" if len(test) != len(validator) else None

    def spare_cases(self) -> Iterable[Case[Squares]]:
        return (Case(str(square), (square,)) for square in BOARD)

    def stub_fault(self, stub: str) -> str | None:
        commands = r"\s*read (\w+):int\s+loop \1 read \w+:(word|string)\(([2-9]|\d\d+)\)\s+write "
        if re.match(commands, re.sub(r"[ \t]+", " ", stub)):
            return None
        return "it must read N, loop N times reading a word, then write"

    def figures(self, language: str) -> Figures:
        return figures(language)
