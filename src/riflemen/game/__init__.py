"""The rules of Eight Riflemen: pure functions and one referee, with no input or output.

square      one of A1 to H8
opening     the riflemen who arrived first; valid when some formation contains it
formation   eight riflemen, none on another's lines
total       the sum of a formation's safe values
verdict     how a game ended
"""

from riflemen.game.openings import InvalidOpening, parse_opening, valid_openings
from riflemen.game.referee import Outcome, Referee
from riflemen.game.rules import total
from riflemen.game.search import best_total, completions
from riflemen.game.square import NotASquare, Square
from riflemen.kit.refereeing import Verdict

__all__ = [
    "InvalidOpening",
    "NotASquare",
    "Outcome",
    "Referee",
    "Square",
    "Verdict",
    "best_total",
    "completions",
    "parse_opening",
    "total",
    "valid_openings",
]
