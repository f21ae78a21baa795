"""Answers side by side on boards that share one zoom, for any page."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from riflemen.kit.drawing import Answer, Drawing
from riflemen.kit.results import SetupT
from riflemen.pages import render


def files(drawing: Drawing[SetupT]) -> list[Path]:
    """The `files` of a page with boards. Its script is pair.js, or imports it."""
    return [Path(__file__).parent, *drawing.files()]


def pair(drawing: Drawing[SetupT], setup: SetupT, answers: Sequence[Answer]) -> Markup:
    """One or two answers to a setup, with a key and buttons to zoom."""
    sides = [{"label": label, "answer": drawing.answer(setup, lines)} for label, lines in answers]
    shown = {"setup": drawing.setup(setup), "sides": sides}
    return Markup(render("pages/games/boards/pair.html", shown=shown))
