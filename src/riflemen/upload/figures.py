"""A statement's figures: the boards and numbers that come from the rules.

Each stands between two comments, as in `<!--=size-->8<!--/-->`. The upload leaves the marks out.
"""

import re
import textwrap
from collections.abc import Iterator

from markupsafe import Markup, escape

from riflemen.kit.edition import Board, Figures
from riflemen.pages import render

_MARKED = re.compile(r"<!--=([\w-]+)-->((?:(?!<!--=).)*?)<!--/-->", re.DOTALL)
_INDENT = 8 * " "


def unmarked(statement: str) -> str:
    return _MARKED.sub(r"\2", statement)


def prose(statement: str) -> str:
    """What is left without the figures."""
    return _MARKED.sub("", statement)


def redrawn(statement: str, figures: Figures) -> str:
    """The statement, with what the rules now give between each pair of marks."""

    def draw(found: re.Match[str]) -> str:
        name = found[1]
        return f"<!--={name}-->{_html(figures[name])}<!--/-->" if name in figures else found[0]

    return _MARKED.sub(draw, statement)


def differences(statement: str, figures: Figures) -> Iterator[str]:
    stale, shown = {}, set()
    for found in _MARKED.finditer(statement):
        name, line = found[1], statement.count("\n", 0, found.start()) + 1
        shown.add(name)
        if name not in figures:
            yield f"line {line}: the rules give no figure named {name}"
        elif found[2].split() != _html(figures[name]).split():
            stale[name] = f"{name} (line {line})"
    if stale:
        yield (
            f"the rules give other figures for {', '.join(stale.values())}; "
            "`make statements` writes them"
        )
    for name in sorted(figures.keys() - shown):
        yield f"it lacks the figure {name}; mark its place with <!--={name}--><!--/-->"


def _html(figure: str | Board) -> str:
    if isinstance(figure, str):
        return _text(figure)
    table = render("upload/pages/board.html", {"text": _text}, board=figure)
    return textwrap.indent(f"\n{table}", _INDENT) + _INDENT


def _text(text: str) -> Markup:
    return escape(text).replace("\n", Markup("<br>")).replace("\xa0", Markup("&nbsp;"))
