"""Where a command's page goes, and opening it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from riflemen.host.browser import open_page
from riflemen.host.cache import scratch_folder
from riflemen.host.files import write_whole
from riflemen.text import printable


def add_page_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.html", help="write the page here, unopened"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the page's path")


def show_page(html: str, name: str, options: Namespace) -> None:
    path = options.output or scratch_folder("pages") / name
    write_whole(path, html.encode())
    print(printable(str(path)), flush=True)
    if not (options.output or options.no_browser):
        open_page(path.as_uri())
