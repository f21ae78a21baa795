"""A statement's figures: the boards and numbers that come from the rules.

Each stands between two comments, as in `<!--=size-->8<!--/-->`. The upload leaves the marks out.
"""

import re
from collections.abc import Iterator

from riflemen.edition import Board, Cell, Figures

_MARKED = re.compile(r"<!--=([\w-]+)-->((?:(?!<!--=).)*?)<!--/-->", re.DOTALL)
_FRAME = "#20264a"
_TABLE = (
    "width: 100%; table-layout: fixed; border-collapse: separate; border-spacing: 2px; "
    f"padding: 6px; background-color: {_FRAME}; text-align: center; font-size: 11px; "
    "line-height: 26px"
)
_INDENT = "\n" + 8 * " "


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
        return figure
    rows = (
        f'  <tr style="background-color: {figure.ground}">{"".join(map(_cell, row))}</tr>'
        for row in figure.rows
    )
    table = [f'<table style="{_TABLE}; color: {figure.ink}">', *rows, "</table>"]
    return _INDENT.join(["", *table, ""])


def _cell(cell: Cell) -> str:
    if cell.is_label:
        cell = cell._replace(ground=_FRAME, ink="#ffffff")
    size = "20px" if cell.is_piece else ""
    wanted = {"background-color": cell.ground, "color": cell.ink, "font-size": size}
    style = "; ".join(f"{name}: {value}" for name, value in wanted.items() if value)
    return f'<td style="{style}">{cell.text}</td>' if style else f"<td>{cell.text}</td>"
