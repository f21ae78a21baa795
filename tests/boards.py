"""Reading and working the boards of a page, as a person does."""

import json
import re

from riflemen import pages
from riflemen.pages.games import boards


def surface(page, side=0):
    return page.locator("board-pair .surface").nth(side)


def view_box(page, side=0):
    """Left, top, width and height, in squares."""
    return [float(n) for n in surface(page, side).locator("svg").get_attribute("viewBox").split()]


def pixel(page, x, y, side=0):
    """Where the centre of a square is in the window."""
    box, (left, top, width, _) = surface(page, side).bounding_box(), view_box(page, side)
    cell = box["width"] / width
    return box["x"] + (x - left) * cell, box["y"] + (y - top) * cell


def marked(page, kind, side=0):
    """The squares on which a mark of this kind is drawn."""
    paths = surface(page, side).locator(f"path.{kind}")
    drawn = "".join(paths.evaluate_all("all => all.map((path) => path.getAttribute('d'))"))
    return {(float(x), float(y)) for x, y in re.findall(r"M(\S+) (-?[0-9.]+)", drawn)}


def pointed_words(page):
    return page.locator("board-pair figure:visible .pointed-words").all_text_contents()


def captions(page):
    return page.locator("board-pair figcaption:visible").all_text_contents()


def page_with_boards(drawing, body):
    """The least page that can hold boards."""
    files = boards.files(drawing)
    sheets = pages._stylesheets(["pages/palette.css", *files])
    modules = json.dumps({"imports": pages._modules(["pages/dom.js", *files])})
    return (
        f"<!doctype html><meta charset=utf-8><style>{''.join(sheets)}"
        "[hidden] { display: none !important; } figure { margin: 0; }</style>"
        f"<script type=importmap>{modules}</script><script type=module>import 'pair.js';</script>"
        f"{body}"
    )
