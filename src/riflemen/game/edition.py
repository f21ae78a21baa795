"""The classic game, as the shared code sees it."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from types import MappingProxyType

from riflemen.errors import InputError
from riflemen.game import Referee, parse_opening
from riflemen.game.referee import LIMITS, input_text
from riflemen.game.square import Squares, names
from riflemen.kit.drawing import Drawing
from riflemen.kit.edition import Audit, Edition, Twin
from riflemen.kit.game import KnownMistakes
from riflemen.kit.results import Case, Result
from riflemen.kit.viewer import Viewer
from riflemen.text import shorten


class Classic(Edition[Squares, Referee]):
    name = "classic"
    title = "Eight Riflemen"
    place = ""
    setup_noun = "opening"
    example = "2\nA5\nE2"
    limits = LIMITS
    is_scored = False
    rules = ""  # it records no score
    settings = MappingProxyType({"type": "solo", "min_players": "1", "max_players": "1"})
    starters = Path(__file__).with_name("starters")

    def parse(self, test_in: str) -> Squares:
        count = re.match(r"\s*([0-9]+)(?![^\s,])", test_in)
        opening = parse_opening(test_in[count.end() :] if count else test_in)
        if count and count[1].lstrip("0") != str(len(opening)).lstrip("0"):
            announced = shorten(count[1])
            raise InputError(f'"testIn" announces {announced} riflemen, but has {len(opening)}')
        return opening

    def input_text(self, setup: Squares) -> str:
        return input_text(setup)

    def referee(self, setup: Squares) -> Referee:
        return Referee(setup)

    def opening_case(self, text: str) -> Case[Squares]:
        opening = parse_opening(text)
        return Case(f"opening {names(opening)}" if opening else "empty opening", opening)

    def secret_cases(self, secret: str) -> list[Case[Squares]]:
        from riflemen.game.secret_openings import secret_openings
        from riflemen.kit.secret import secret_key

        openings = enumerate(secret_openings(secret_key(secret)), 1)
        return [Case(f"secret {n}", opening, kind="validator") for n, opening in openings]

    def arguments(self, case: Case[Squares]) -> Sequence[str]:
        return ["--opening", names(case.setup)]

    def achievement(self, result: Result[Referee]) -> str:
        return f"total {result.details.total:.6f}"

    def picture(self, result: Result[Referee]) -> list[str]:
        from riflemen.game.boards import boards

        return boards(result.details)

    def fields(self, result: Result[Referee]) -> dict[str, object]:
        referee = result.details
        return {
            "opening": names(referee.opening).split(),
            "moves": names(referee.moves).split(),
            "total": referee.total,
            "best": referee.best,
        }

    def totals(self, score: float | None) -> dict[str, object]:
        return {}

    @property
    def twin(self) -> Twin[Squares, Referee]:
        from riflemen.game.twin import ClassicTwin

        return ClassicTwin()

    @property
    def drawing(self) -> Drawing[Squares]:
        from riflemen.game.drawing import ClassicDrawing

        return ClassicDrawing()

    def open_viewer(self) -> AbstractContextManager[Viewer]:
        from riflemen.upload.viewer import edition_viewer

        return edition_viewer(self)

    @property
    def audit(self) -> Audit[Squares]:
        from riflemen.game.audit import ClassicAudit

        return ClassicAudit()

    @property
    def known_mistakes(self) -> KnownMistakes:
        from riflemen.game.hints import KNOWN_MISTAKES

        return KNOWN_MISTAKES


EDITION = Classic()
