"""Where a command's page goes, and opening it."""

import hashlib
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
    data = html.encode()
    path = options.output or _own_path(Path(name), data)
    write_whole(path, data)
    print(printable(str(path)), flush=True)
    if not (options.output or options.no_browser):
        open_page(path.as_uri())


def _own_path(name: Path, data: bytes) -> Path:
    """Named by its content, so that a link to an earlier page never comes to show another."""
    digest = hashlib.sha256(data).hexdigest()[:12]
    return scratch_folder("pages") / name.with_stem(f"{name.stem}-{digest}")
