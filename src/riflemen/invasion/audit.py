"""What the check must know of Invasion."""

import re
from collections.abc import Hashable, Iterable

from riflemen.edition import Audit
from riflemen.invasion.field import Field
from riflemen.invasion.referee import Referee
from riflemen.invasion.seeds import seed_case
from riflemen.results import Case

_SPARE_SEEDS = range(1, 9)


class InvasionAudit(Audit[Field, Referee]):
    def identity(self, setup: Field) -> Hashable | None:
        return setup

    def mismatch(self, test: Field, validator: Field) -> str | None:
        if (test.width, test.height) != (validator.width, validator.height):
            return "another size"
        return "another K" if test.posts != validator.posts else None

    def spare_cases(self) -> Iterable[Case[Field]]:
        return map(seed_case, _SPARE_SEEDS)

    def stub_fault(self, stub: str) -> str | None:
        commands = (
            r"\s*read \w+:int (\w+):int \w+:int\s+loop \1 read \w+:(word|string)\(\w+\)\s+write "
        )
        if re.match(commands, re.sub(r"[ \t]+", " ", stub)):
            return None
        return "it must read W, H and K, loop H times reading a row, then write"

    def example_figure(self, referee: Referee) -> str:
        assert referee.outcome
        return str(referee.outcome.score)
