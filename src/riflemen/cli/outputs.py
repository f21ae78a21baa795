"""The flags for the files that commands write, and showing a page."""

from pathlib import Path
from typing import NamedTuple

from riflemen.cli import flags
from riflemen.host.files import replace_file
from riflemen.host.outputs import Output, claim
from riflemen.text import printable

FORCE = flags.Flag(
    "--force",
    action="store_true",
    help="let -o replace a file that was edited, or that came from elsewhere",
)
PAGE_FLAGS = (
    flags.OUTPUT.but(help="write the page here, and do not open it"),
    FORCE,
    flags.NO_BROWSER.but(help="only print the page's path"),
)


class OutputFlags(NamedTuple):
    output: Path | None = None
    force: bool = False

    def claim(self, *made_from: str | Path) -> Output | None:
        return claim(self.output, made_from, self.force) if self.output else None


def show_page(html: str, name: str, output: Output | None, no_browser: bool) -> None:
    """Write the page where PAGE_FLAGS say, print its path, and open it unless they say not to."""
    from riflemen.host.browser import open_page

    data = html.encode()
    path = output.path if output else _own_path(Path(name), data)
    if output:
        output.write(data)
    else:
        replace_file(path, data)
    print(printable(str(path)), flush=True)
    if not (output or no_browser):
        open_page(path.as_uri())


def _own_path(name: Path, data: bytes) -> Path:
    """Named by its content, so that a link to an earlier page never comes to show another."""
    from hashlib import sha256

    from riflemen.host.cache import scratch_folder

    return scratch_folder("pages") / name.with_stem(f"{name.stem}-{sha256(data).hexdigest()[:12]}")
