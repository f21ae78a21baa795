"""Answers side by side on boards that share one zoom, for any page."""

import base64
from collections.abc import Iterable, Sequence
from pathlib import Path

from markupsafe import Markup

from riflemen.kit.drawing import Answer, Drawing
from riflemen.kit.results import SetupT
from riflemen.pages import render


def head(drawing: Drawing[SetupT], more: Iterable[Path] = ()) -> Markup:
    """The styles and scripts that a page with boards needs, once, and `more` of its own.

    Its Content-Security-Policy must allow `script-src 'unsafe-inline' data:`.
    """
    files = [*sorted(Path(__file__).parent.iterdir()), *drawing.files(), *more]
    styles = [path.read_text("utf-8") for path in files if path.suffix == ".css"]
    modules = {path.name: _as_url(path) for path in files if path.suffix == ".js"}
    return Markup(render("pages/games/boards/head.html", styles=styles, modules=modules))


def pair(drawing: Drawing[SetupT], setup: SetupT, answers: Sequence[Answer]) -> Markup:
    """One or two answers to a setup, with a key and buttons to zoom."""
    sides = [{"label": label, "answer": drawing.answer(setup, lines)} for label, lines in answers]
    shown = {"setup": drawing.setup(setup), "sides": sides}
    return Markup(render("pages/games/boards/pair.html", shown=shown))


def _as_url(module: Path) -> str:
    """An import map of such URLs keeps modules apart in one file, with no bundler."""
    source = module.read_bytes() + f"//# sourceURL={module.name}".encode()
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(source).decode()}"
