"""Invasion, as the shared code sees it."""

from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from types import MappingProxyType

from riflemen.invasion.best import best_known
from riflemen.invasion.families import FAMILIES
from riflemen.invasion.field import Field, parse_field
from riflemen.invasion.generator import MAX_SEED, family_of, generate
from riflemen.invasion.left_lying import LeftLying
from riflemen.invasion.referee import LIMITS, Referee
from riflemen.kit.drawing import Drawing
from riflemen.kit.edition import Audit, Edition, Twin
from riflemen.kit.game import KnownMistakes
from riflemen.kit.results import Case, Result
from riflemen.kit.viewer import Viewer
from riflemen.text import percent


class Invasion(Edition[Field, Referee]):
    name = "invasion"
    title = "Eight Riflemen: Invasion"
    place = "editions/invasion"
    setup_noun = "field"
    example = "5 3 1\nU....\n..#..\n.#..."
    limits = LIMITS
    families = tuple(FAMILIES)
    sizes = MappingProxyType({"small": 2400, "medium": 2900, "large": 4096})  # a third each
    losing_score = 0
    has_seeds, highest_seed = True, MAX_SEED
    settings = MappingProxyType(
        {
            "type": "opti",
            "min_players": "1",
            "max_players": "1",
            "criteria": "Score",
            "sorting_order": "desc",
        }
    )
    starters = Path(__file__).with_name("starters")

    def parse(self, test_in: str) -> Field:
        return parse_field(test_in)

    def input_text(self, setup: Field) -> str:
        return setup.text

    def referee(self, setup: Field) -> Referee:
        return Referee(setup)

    @cached_property
    def rules(self) -> str:
        from riflemen.invasion.digest import rules_digest

        return rules_digest()

    def seed_case(self, seed: int) -> Case[Field]:
        return Case(f"seed {seed}", generate(seed), ("--seeds", str(seed)), seed=seed)

    def family(self, seed: int) -> str:
        return family_of(seed)

    def size(self, setup: Field) -> int:
        return setup.width * setup.height

    def secret_cases(self, secret: str) -> list[Case[Field]]:
        from riflemen.invasion.pairs import kind_of, secret_fields

        return [
            Case(f"test{number} {kind_of(number).english}", field, kind="validator")
            for number, field in secret_fields(secret).items()
        ]

    def best_known(self, setup: Field) -> int | None:
        return best_known(self.sample_folder, setup)

    def achievement(self, result: Result[Referee]) -> str:
        points, best = result.score or 0, self.best_known(result.case.setup)
        words = f"score {points:>9,}"
        if best is None:
            return words
        if points > best:
            return f"{words}  beats the best known, {best:,}"
        return f"{words}  {percent(points / best):>6} of the best known"

    def picture(self, result: Result[Referee]) -> list[str]:
        from riflemen.invasion.picture import picture

        return picture(result)

    def fields(self, result: Result[Referee]) -> dict[str, object]:
        return {"score": result.score, "best_known": self.best_known(result.case.setup)}

    def advice(self, result: Result[Referee]) -> str:
        if result.transcript.unread.strip()[:2].upper() in ("R ", "P "):
            return "Only the first line counts: put all of the orders on it, with ; between."
        return ""

    def left_lying(self, result: Result[Referee]) -> LeftLying:
        assert result.details.outcome
        return LeftLying(result.details.field, result.details.outcome.orders)

    @property
    def twin(self) -> Twin[Field, Referee]:
        from riflemen.invasion.twin import InvasionTwin

        return InvasionTwin()

    @property
    def drawing(self) -> Drawing[Field]:
        from riflemen.invasion.drawing import InvasionDrawing

        return InvasionDrawing(self.sample_folder)

    def open_viewer(self) -> AbstractContextManager[Viewer]:
        from riflemen.upload.viewer import edition_viewer

        return edition_viewer(self)

    @property
    def audit(self) -> Audit[Field]:
        from riflemen.invasion.audit import InvasionAudit

        return InvasionAudit(self.seed_case)

    @property
    def known_mistakes(self) -> KnownMistakes:
        from riflemen.invasion.hints import KNOWN_MISTAKES

        return KNOWN_MISTAKES


EDITION = Invasion()
