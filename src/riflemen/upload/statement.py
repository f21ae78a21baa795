"""The statement: showing it as the site does, and reading it back for the check."""

import base64
import re
import zipfile
from collections.abc import Callable
from html.parser import HTMLParser
from pathlib import Path

from riflemen.errors import ToolError
from riflemen.kit.game import Game
from riflemen.pages import render
from riflemen.upload.sources import site_jar

LANGUAGES = ("en", "fr")
_SPELLING = re.compile(r"[\s'\"]|\b0(?=\.\d)")  # what the sanitiser respells, to no effect
_VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}


def file_name(language: str) -> str:
    return f"statement_{language}.html"


def toolkit_stylesheet(jar: Path) -> str:
    """The site's stylesheet from the runner's jar, with its icons inlined."""
    with zipfile.ZipFile(jar) as archive:

        def inline(found: re.Match[str]) -> str:
            name = "view/" + found[1].lstrip("./")
            if name not in archive.namelist():
                return "none"
            return f"url(data:image/png;base64,{base64.b64encode(archive.read(name)).decode()})"

        css = archive.read("view/statement.css").decode()
        return re.sub(r"""url\(["']?([^"')]*)["']?\)""", inline, css)


def statement_page(game: Game, language: str, announce: Callable[[str], None]) -> str:
    text = game.statement(language)
    if not Outline(text).has_classes:  # so the site's stylesheet has nothing to style
        return render("upload/pages/docstring.html", title=game.title, body=text)
    try:
        stylesheet = toolkit_stylesheet(site_jar())
    except ToolError as error:
        announce(f"Using a plain style, because the site's comes with the toolkit: {error}")
        stylesheet = None
    return page(game.title, text, language, stylesheet)


def page(title: str, statement: str, language: str, stylesheet: str | None) -> str:
    template = "upload/pages/statement.html"
    return render(template, title=title, language=language, style=stylesheet, body=statement)


class Outline(HTMLParser):
    """What a browser would see, as a flat list that two spellings of one document share."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.parts: list[tuple[str, int]] = []  # each with its line
        self.unbalanced: list[str] = []
        self._open: list[tuple[str, list[str], int]] = []
        self._text_by_class: dict[str, str] = {}
        self.feed(html)
        self.close()
        self.unbalanced += [f"line {line}: <{tag}> is never closed" for tag, _, line in self._open]

    @property
    def has_classes(self) -> bool:
        return bool(self._text_by_class)

    def text_of(self, class_name: str) -> str | None:
        """The text inside the elements of this class, or None if there is no such element."""
        return self._text_by_class.get(class_name)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag != "tbody":  # a parser adds it where it is missing
            self._add(f"<{tag}>")
        for name, value in sorted(attrs, key=lambda pair: pair[0]):
            pieces = (value or "").split(";") if name == "style" else [value or ""]
            for piece in filter(str.strip, pieces):
                self._add(f"{name}={_SPELLING.sub('', piece).lower()}")
        if tag == "br":
            self.handle_data("\n")
        if tag not in _VOID:
            classes = (dict(attrs).get("class") or "").split()
            self._open.append((tag, classes, self.getpos()[0]))
            for name in classes:
                self._text_by_class.setdefault(name, "")

    def handle_endtag(self, tag: str) -> None:
        if any(name == tag for name, _, _ in self._open):
            while (last := self._open.pop())[0] != tag:
                self.unbalanced.append(f"line {last[2]}: <{last[0]}> is never closed")
        elif tag not in _VOID:
            self.unbalanced.append(f"line {self.getpos()[0]}: </{tag}> closes no open <{tag}>")

    def handle_data(self, data: str) -> None:
        for word in data.split():
            self._add(word)
        for name in {name for _, classes, _ in self._open for name in classes}:
            self._text_by_class[name] += data

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # As browsers do. Older Pythons raise an AssertionError on "<![".
        return self.parse_bogus_comment(i, report)

    def _add(self, part: str) -> None:
        self.parts.append((part, self.getpos()[0]))
