"""From what the user named to a command that starts the bot."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from riflemen.arena.languages import KNOWN_EXTENSIONS, language_of
from riflemen.arena.languages.recipe import Request
from riflemen.errors import InputError
from riflemen.host import system
from riflemen.text import read_text

MAX_SOURCE_CHARACTERS = 100_000  # the platform's limit
_PROGRAM_MARKS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # then Mach-O's two

Announce = Callable[[str], None]


def sample_bots(root: Path) -> list[Path]:
    return sorted(path for path in (root / "bots").rglob("*") if language_of(path))


def locate(name: str, root: Path) -> Path:
    """The file `name`, else the sample bot that it names, with or without folder and extension."""
    if Path(name).exists():
        return Path(name)
    wanted = "/" + Path(name).as_posix()
    samples = sample_bots(root)
    matches = [
        path
        for path in samples
        if any(form.as_posix().endswith(wanted) for form in (path, path.with_suffix("")))
    ]
    # Where one bot is written in several languages, its bare name means the Python one.
    if matches:
        return min(matches, key=lambda path: path.suffix != ".py")
    known = ", ".join(path.stem if path.suffix == ".py" else path.name for path in samples)
    raise InputError(f"there is no file or sample bot named {name}\nThe sample bots: {known}")


def command_from_line(line: str) -> list[str]:
    try:
        words = system.split_command(line)
    except ValueError as error:
        raise InputError(f"cannot split --command into words: {error}") from None
    if not words:
        raise InputError("--command is empty")
    if shutil.which(words[0]) is None:
        raise InputError(f"cannot start {words[0]}: no such program")
    return words


def command_for(
    path: Path, announce: Announce, *, python: str | None = None, debug: bool = False
) -> list[str]:
    """The command that runs the bot in `path`, compiled first if need be.

    `python` runs a Python bot in place of the judge's own. With `debug`, C, C++ and Rust are built
    for a debugger, which finds their source at `path`.
    """
    if not path.is_file():
        raise InputError(f"{path} is not a file")
    language = language_of(path)
    if language is None or (language.by_shebang and _starts_itself(path)):
        if not os.access(path, os.X_OK):
            raise InputError(
                f"{path} is neither executable nor a source file ({KNOWN_EXTENSIONS}); "
                "--command runs any other language"
            )
        return [str(path.absolute())]
    request = Request(path, _read_source(path, announce), announce, python, debug)
    return language.recipe(language, request).command()


def _starts_itself(path: Path) -> bool:
    """Some drives mark every file as executable, so the mark alone says too little."""
    if not (system.POSIX and os.access(path, os.X_OK)):
        return False
    if not os.access(path, os.R_OK):
        return True
    with path.open("rb") as file:
        return file.read(4).startswith(_PROGRAM_MARKS)


def _read_source(path: Path, announce: Announce) -> str:
    text = read_text(path, max_bytes=4 * MAX_SOURCE_CHARACTERS + 4)
    limit = f"the limit is {MAX_SOURCE_CHARACTERS:,}"
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise InputError(f"{path} has {len(text):,} characters; {limit}")
    if (units := len(text.encode("utf-16-le")) // 2) > MAX_SOURCE_CHARACTERS:
        announce(
            f"Warning: {path} has {units:,} UTF-16 units, which the site is reported to count; "
            + limit
        )
    return text
