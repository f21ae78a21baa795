"""The files that commands write for the user. None is left half written, or replaces a program."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from riflemen.cli import flags
from riflemen.errors import InputError
from riflemen.home import is_games_own
from riflemen.host.files import replace_file
from riflemen.host.outputs import Output, claim
from riflemen.text import INPUT_FILES, printable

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


Objection = Callable[[Path], str]  # why this existing file must not be replaced; empty if it may be


def is_a_program(path: Path) -> str:
    from riflemen.judge import bots
    from riflemen.judge.languages import language_of

    language = language_of(path) or language_of(path.resolve())
    if language:
        return f"it is a {language.name} program"
    return "it is a program" if bots.starts_itself(path) else ""


def check_output(path: Path, objection: Objection = is_a_program) -> None:
    """Refuse a slip in an output's name, before the long work that would fill it."""
    real = Path(os.path.realpath(path))
    if path.is_dir() or real.is_symlink() or not real.parent.is_dir():  # links may form a ring
        raise InputError(f"cannot write {path}: name a file in a folder that exists")
    if not path.is_file():
        return
    for known in INPUT_FILES:
        with contextlib.suppress(OSError):
            if path.samefile(known):
                raise InputError(f"{path} would be lost: this command reads it. Name another file.")
    if path.stat().st_size:
        why = "it is one of the game's files" if is_games_own(path) else objection(path)
        if why:
            raise InputError(f"{path} would be lost: {why}. Name another file.")


def write_output(path: Path, data: bytes, objection: Objection = is_a_program) -> None:
    check_output(path, objection)
    replace_file(path, data)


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
