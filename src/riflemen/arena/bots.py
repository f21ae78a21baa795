"""From what the user named to a command that starts the bot."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from riflemen.arena.languages import FIXED_WORDS, KNOWN_EXTENSIONS, Language, language_of
from riflemen.errors import InputError
from riflemen.host import children, system
from riflemen.text import read_text

MAX_SOURCE_CHARACTERS = 100_000  # the platform's limit
COMPILE_SECONDS = 180
ERROR_LINES = 60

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


def command_for(path: Path, announce: Announce, *, python: str | None = None) -> list[str]:
    """The command that runs the bot in `path`, compiled first if need be."""
    if not path.is_file():
        raise InputError(f"{path} is not a file")
    language = language_of(path)
    if language is None:
        if not os.access(path, os.X_OK):
            raise InputError(
                f"{path} is neither executable nor a source file ({KNOWN_EXTENSIONS}); "
                "--command runs any other language"
            )
        return [str(path.absolute())]

    text = read_text(path, max_bytes=4 * MAX_SOURCE_CHARACTERS + 4)
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise InputError(
            f"{path} has {len(text):,} characters; the limit is {MAX_SOURCE_CHARACTERS:,}"
        )
    if python and language.name == "Python":
        return [*command_from_line(system.join_command([python])), *command_for(path, announce)[1:]]
    if language.in_place and _is_utf8(path):
        return _fill(language.run, language, source=path.absolute())
    folder = _build(path, language.adapt(text), language, announce)
    source, main = folder / language.source, language.main(folder)
    return _fill(language.run, language, folder=folder, source=source, main=main)


def _is_utf8(path: Path) -> bool:
    data = path.read_bytes()
    return data.decode(errors="replace").encode() == data


def _fill(template: str, language: Language, **places: object) -> list[str]:
    words = [word.format(**FIXED_WORDS, **places) for word in template.split()]
    if not template.startswith("{"):
        advice = f"install {language.install} to run {language.name} bots"
        words[0] = children.require(words[0], advice)
    return words


def _build(path: Path, text: str, language: Language, announce: Announce) -> Path:
    from riflemen.host.cache import cached  # a Python bot needs no hashing

    compiler = _fill(language.compile, language) if language.compile else []

    def build(folder: Path) -> None:
        (folder / language.source).write_bytes(text.encode())
        if compiler:
            announce(f"Compiling {path} ({language.name})")
            succeeded, output = children.run(compiler, folder, COMPILE_SECONDS)
            if not succeeded:
                errors = output.replace("./" + language.source, language.source)
                lines = errors.replace(language.source, str(path)).splitlines()
                raise InputError("\n".join([f"{path} does not compile:", *lines[:ERROR_LINES]]))

    version = str(Path(compiler[0]).stat().st_mtime_ns) if compiler else ""
    content = [os.fsencode(word) for word in (language.source, *compiler, version)]
    return cached("bots", [*content, text.encode()], build)
