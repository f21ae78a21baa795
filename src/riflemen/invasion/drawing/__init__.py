"""Invasion on a page. Python gives the values and the pieces; the scripts trace the lines."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from riflemen.invasion.best import best_outcome
from riflemen.invasion.field import Field
from riflemen.invasion.referee import FAR, Order, judge
from riflemen.kit.drawing import Answer, Drawing, Fault, Span
from riflemen.kit.refereeing import Verdict
from riflemen.text import printable

_TRACING = "src/main/resources/view/field-module/tracing.js"
_ORDER = r"[RrPp][; \t]+-?[0-9]+[; \t]+-?[0-9]+(?![^; \t])"
_WORD = r"[^; \t]+"
# An order, or else the words up to the next order or semicolon.
_PART = re.compile(rf"({_ORDER})|{_WORD}(?:[ \t]+(?!{_ORDER}){_WORD})*")


class InvasionDrawing(Drawing[Field]):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def files(self) -> Sequence[Path]:
        return [self._folder / _TRACING, *sorted(Path(__file__).parent.iterdir())]

    def setup(self, setup: Field) -> object:
        return {"rows": setup.rows, "posts": setup.posts, "values": setup.safe_values()}

    def answer(self, setup: Field, lines: Sequence[str]) -> object:
        """Every order, even past a bad one. The script judges them, as it must after an edit."""
        if not lines:
            return {"orders": [], "loss": "no answer"}
        is_malformed = judge(setup, lines[0]).verdict is Verdict.MALFORMED
        orders = [order or [printable(lines[0][slice(*span)])] for span, order in _parts(lines[0])]
        return {"orders": orders, "loss": Verdict.MALFORMED if is_malformed else None}

    def fault(self, setup: Field, lines: Sequence[str]) -> Fault:
        if not lines:
            return Fault()
        outcome, parts = judge(setup, lines[0]), list(_parts(lines[0]))
        if outcome.verdict is Verdict.MALFORMED:
            bad = [span for span, order in parts if not order][:1]
        elif outcome.bad_order is not None:
            bad = [parts[outcome.bad_order][0]]
        else:
            bad = [span for span, order in parts if order and order.square in outcome.at_fault]
        across, down = range(setup.width), range(setup.height)
        squares = {str(at): at for at in outcome.at_fault if at.x in across and at.y in down}
        return Fault([Span(0, *span) for span in bad], squares)

    def best(self, setup: Field) -> Answer | None:
        best = best_outcome(self._folder, setup)
        return Answer("Best known", [";".join(map(str, best.orders))]) if best else None


def _parts(line: str) -> Iterator[tuple[tuple[int, int], Order | None]]:
    """Where each order is in the line, and each text that is none."""
    for part in _PART.finditer(line):
        yield part.span(), _order(part[1]) if part[1] else None


def _order(text: str) -> Order:
    kind, *numbers = re.findall(_WORD, text)
    x, y = (int(max(-FAR, min(FAR, float(number)))) for number in numbers)  # int() has a limit
    return Order(kind.upper(), x, y)
