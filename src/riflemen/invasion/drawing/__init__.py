"""Invasion on a page. Python gives the values and the pieces; the scripts trace the lines."""

from collections.abc import Sequence
from pathlib import Path

from riflemen.invasion.best import best_outcome
from riflemen.invasion.field import Field
from riflemen.invasion.referee import judge
from riflemen.kit.drawing import Answer, Drawing
from riflemen.kit.refereeing import Verdict

_TRACING = "src/main/resources/view/field-module/tracing.js"


class InvasionDrawing(Drawing[Field]):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def files(self) -> Sequence[Path]:
        return [self._folder / _TRACING, *sorted(Path(__file__).parent.iterdir())]

    def setup(self, setup: Field) -> object:
        return {"rows": setup.rows, "posts": setup.posts, "values": setup.safe_values()}

    def answer(self, setup: Field, lines: Sequence[str]) -> object:
        """The orders that were carried out, and the square of the one that could not be."""
        if not lines:
            return {"orders": [], "refused": None, "loss": "no answer"}
        outcome = judge(setup, lines[0])
        if outcome.bad_order is not None:
            refused = outcome.orders[outcome.bad_order].square._asdict()
            orders = outcome.orders[: outcome.bad_order]
            return {"orders": orders, "refused": refused, "loss": outcome.verdict}
        # A clash is not sent: the script finds every clash itself, as it must after an edit.
        loss = outcome.verdict if outcome.verdict is Verdict.MALFORMED else None
        return {"orders": outcome.orders, "refused": None, "loss": loss}

    def best(self, setup: Field) -> Answer | None:
        best = best_outcome(self._folder, setup)
        return Answer("Best known", [";".join(map(str, best.orders))]) if best else None
