"""What the check must know of Invasion."""

import re
from collections.abc import Callable, Hashable, Iterable

from riflemen.invasion.field import Field
from riflemen.invasion.figures import figures
from riflemen.invasion.pairs import case_files, secret_fields
from riflemen.invasion.rules import MAX_SIDE
from riflemen.kit.case_files import CaseFile
from riflemen.kit.edition import Audit, Figures
from riflemen.kit.results import Case

_SPARE_SEEDS = range(1, 9)
_STUB = r"\s*read \w+:int (\w+):int \w+:int\s+loop \1 read \w+:string\((\d+)\)\s+write "


class InvasionAudit(Audit[Field]):
    secrecy = (
        "so anyone could work out their answers beforehand; "
        "`riflemen export` ships secret ones in place of the project's own"
    )

    def __init__(self, seed_case: Callable[[int], Case[Field]]) -> None:
        self._seed_case = seed_case

    def secret_validators(self, secret: str) -> dict[int, CaseFile]:
        return case_files(secret_fields(secret))

    def identity(self, setup: Field) -> Hashable | None:
        return setup.rows

    def mismatch(self, test: Field, validator: Field) -> str | None:
        if (test.width, test.height) != (validator.width, validator.height):
            return "another size"
        return "another K" if test.posts != validator.posts else None

    def spare_cases(self) -> Iterable[Case[Field]]:
        return map(self._seed_case, _SPARE_SEEDS)

    def stub_fault(self, stub: str) -> str | None:
        found = re.match(_STUB, re.sub(r"[ \t]+", " ", stub))
        if found and int(found[2]) > MAX_SIDE:
            return None
        row = f"string({MAX_SIDE + 1})"  # in C, the length counts the line's end
        return f"it must read W, H and K, loop H times reading a {row}, then write"

    def figures(self, language: str) -> Figures:
        return figures(language)
