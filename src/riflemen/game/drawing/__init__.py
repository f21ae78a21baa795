"""The classic game on a page."""

from collections.abc import Sequence
from pathlib import Path

from riflemen.game import Referee, Square
from riflemen.game.search import ranked
from riflemen.game.square import FILES, SIZE, Squares
from riflemen.kit.drawing import Answer, Drawing, Fault, Span
from riflemen.kit.refereeing import Verdict


class ClassicDrawing(Drawing[Squares]):
    def files(self) -> Sequence[Path]:
        return [Path(__file__).with_name("picture.js")]

    def setup(self, setup: Squares) -> object:
        ranks = range(SIZE)[::-1]
        return {
            "files": [*FILES],
            "ranks": [rank + 1 for rank in ranks],
            "values": [[Square(file, rank).safe_value for file in range(SIZE)] for rank in ranks],
            "ufo": _place(Square(0, 0)),
            "early": [*map(_place, setup)],
        }

    def answer(self, setup: Squares, lines: Sequence[str]) -> object:
        referee = _judged(setup, lines)
        rival = referee.outcome and referee.outcome.rival
        return {
            "placed": [*map(_place, referee.moves)],
            "clash": [_place(referee.moves[-1]), _place(rival)] if rival else [],
            "total": referee.total,
        }

    def fault(self, setup: Squares, lines: Sequence[str]) -> Fault:
        referee = _judged(setup, lines)
        outcome, last = referee.outcome, referee.lines_read - 1
        if not outcome or outcome.verdict not in (Verdict.ILLEGAL, Verdict.MALFORMED):
            return Fault()
        named = (referee.moves[-1], outcome.rival) if outcome.rival else ()
        squares = {str(square): (square.file, _row(square)) for square in named}
        return Fault([Span(last, 0, len(lines[last]))], squares)

    def best(self, setup: Squares) -> Answer:
        return Answer("Best", [str(square) for square in ranked(setup)[0] if square not in setup])


def _judged(setup: Squares, lines: Sequence[str]) -> Referee:
    referee = Referee(setup)
    for line in lines:
        referee.judge(line)
    return referee


def _row(square: Square) -> int:
    """A picture counts its rows from the top."""
    return SIZE - 1 - square.rank


def _place(square: Square) -> dict[str, int]:
    return {"x": square.file, "y": _row(square)}
