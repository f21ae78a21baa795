"""From what the user named to a command that starts the bot."""

import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from riflemen.errors import InputError
from riflemen.host import system
from riflemen.judge.languages import KNOWN_EXTENSIONS, LANGUAGES, installed, language_of
from riflemen.judge.sandbox import Sandbox
from riflemen.judge.sources import MAX_CHARACTERS, Source, gather
from riflemen.judge.sources.strangers import OwnFiles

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


def read_source(path: Path, own: OwnFiles | None = None) -> Source | None:
    """None for an executable, which starts itself. A stranger's bot gets only its `own` files."""
    if not path.is_file():
        raise InputError(f"{path} is not a file")
    language = language_of(path)
    if language and not (language.by_shebang and starts_itself(path)):
        if own is None:
            return gather(path)
        from riflemen.judge.sources.capped import gather_capped  # slow to import

        return gather_capped(own)
    if own:
        own.check(path)
    if not os.access(path, os.X_OK):
        raise InputError(
            f"{path} is neither executable nor a source file ({KNOWN_EXTENSIONS}); "
            "`riflemen play --command CMD` runs any other language"
        )
    return None


def command_in_sandbox(command: Sequence[str], sandbox: Sandbox) -> tuple[list[str], Sandbox]:
    """The command by full paths, and `sandbox` with its program and the files that it names."""
    program = str(Path(shutil.which(command[0]) or command[0]).absolute())
    # One that is not from the PATH may be a stranger's, and then so is what lies around it.
    if "/" not in command[0]:
        program = installed.behind_shim(program)
        sandbox = sandbox.using(program)
    for language in LANGUAGES:
        sandbox = installed.with_settings(language, sandbox)
    files = {word: str(Path(word).absolute()) for word in filter(os.path.isfile, command[1:])}
    words = [program, *(files.get(word, word) for word in command[1:])]
    return words, sandbox.reading(program, *files.values())


def warn_of_length(source: Source, announce: Announce) -> None:
    if (units := len(source.text.encode("utf-16-le")) // 2) > MAX_CHARACTERS:
        announce(
            f"Warning: {source.path} has {units:,} UTF-16 units, which the site is reported to "
            f"count; the limit is {MAX_CHARACTERS:,}"
        )


def starts_itself(path: Path) -> bool:
    """Some drives mark every file as executable, so the mark alone says too little."""
    if not (system.POSIX and os.access(path, os.X_OK)):
        return False
    if not os.access(path, os.R_OK):
        return True
    with path.open("rb") as file:
        return file.read(4).startswith(_PROGRAM_MARKS)
