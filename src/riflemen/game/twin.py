"""The classic referee in Java's terms, and answers of every kind to try on both."""

from collections.abc import Iterable

from riflemen.game import Referee, Square, completions, valid_openings
from riflemen.game.square import BOARD, Squares
from riflemen.kit.edition import Twin
from riflemen.kit.refereeing import MAX_LINE_BYTES, Limits, Verdict

_SAMPLE_STEP = 50  # the test suite compares the rules on every opening; the check, on a sample
_GARBLED = (
    *("", " \t", "A10", "I3", "A0", "H9", "A4 B6", "4A", "A", "A4\0", "\x1cA4", "A4\xa0"),
    *("{{1+1}} $1 \\ \xa4RED\xa4", "\U0001f680" * 30, "\uff21\u0664", "x" * 24, "x" * 25),
    *("A4" + " " * (MAX_LINE_BYTES - extra) for extra in (2, 3)),
)
_NO_MOVE = (Verdict.MALFORMED, Verdict.TIMEOUT, Verdict.CRASHED)


class ClassicTwin(Twin[Squares, Referee]):
    def setup(self, referee: Referee, limits: Limits) -> dict[str, object]:
        return {
            "opening": [_json(square) for square in referee.opening],
            "input": referee.input_text,
            "best": referee.best,
            "firstLineMs": limits.first_ms,
            "nextLineMs": limits.next_ms,
        }

    def ruling(self, referee: Referee) -> dict[str, object]:
        verdict, message, rival = referee.outcome or (None, None, None)
        move = None if verdict in _NO_MOVE else referee.moves[-1]
        return {"verdict": verdict, "message": message, "move": _json(move), "rival": _json(rival)}

    def probes(self, setup: Squares, index: int) -> list[list[str]]:
        """Every completion, then wrong answers, all kinds in turn."""
        right = [[str(s) for s in formation if s not in setup] for formation in completions(setup)]
        start = right[0][: index % len(right[0])]
        return [
            *right,
            [f" \t{line.lower()}\v\f" for line in reversed(right[-1])],
            start,
            [*start, str(BOARD[index % len(BOARD)])],
            [*start, str(setup[index % len(setup)]) if setup else right[0][0]],
            [*start, _GARBLED[index % len(_GARBLED)]],
        ]

    def sample(self) -> Iterable[Squares]:
        return (o for i, o in enumerate(valid_openings()) if len(o) < 2 or i % _SAMPLE_STEP == 0)


def _json(square: Square | None) -> dict[str, int] | None:
    return square._asdict() if square else None
