"""The referee of one game. JavaRules.java gives the same verdicts in the same words."""

from collections.abc import Iterable
from typing import NamedTuple

from riflemen.game.openings import validate
from riflemen.game.rules import describe_clash, reaches, rival, total
from riflemen.game.square import SIZE, SPAN, NotASquare, Square
from riflemen.kit.refereeing import BLANKS, BaseReferee, Limits, Verdict, quote

LIMITS = Limits(first_ms=2000, next_ms=200)


class Outcome(NamedTuple):
    """How a game ended. After an illegal move, `rival` is the rifleman who was in the way."""

    verdict: Verdict
    message: str
    rival: Square | None = None


class Referee(BaseReferee[Outcome]):
    """Judges a bot's lines one at a time. The caller runs the bot and keeps the clock."""

    def __init__(self, opening: Iterable[Square]) -> None:
        super().__init__()
        self.opening = tuple(opening)
        self.best = validate(self.opening)
        self.moves: list[Square] = []  # an illegal move is kept, as the last one
        self.total: float | None = None  # known once a formation stands

    @property
    def input_text(self) -> str:
        return input_text(self.opening)

    @property
    def expected_lines(self) -> int:
        return SIZE - len(self.opening)

    def _rule(self, line: str) -> Outcome | None:
        try:
            square = Square.parse(line)
        except NotASquare:
            found = quote(line) if line.strip(BLANKS) else "an empty line"
            return Outcome(Verdict.MALFORMED, f"Expected one square from {SPAN}, got {found}.")
        placed = (*self.opening, *self.moves)
        self.moves.append(square)
        if other := rival(square, placed):
            return Outcome(Verdict.ILLEGAL, f"{describe_clash(square, other)}.", other)
        if len(self.moves) < self.expected_lines:
            return None
        self.total = total((*placed, square))
        if reaches(self.total, self.best):
            return Outcome(Verdict.ACCEPTED, f"Total {self.total:.6f} is the best possible.")
        return Outcome(
            Verdict.SUBOPTIMAL, f"Total {self.total:.6f}, but the best is {self.best:.6f}."
        )

    def _loss(self, verdict: Verdict, message: str) -> Outcome:
        return Outcome(verdict, message)


def input_text(opening: tuple[Square, ...]) -> str:
    return "\n".join([str(len(opening)), *map(str, opening), ""])
