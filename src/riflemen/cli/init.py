"""Write a starter bot, in the language of the file's extension. It never overwrites a file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from riflemen.arena.languages import KNOWN_EXTENSIONS, language_of
from riflemen.errors import InputError
from riflemen.host.system import join_command
from riflemen.text import printable

EXAMPLES = """
  riflemen init
  riflemen init bot.rs"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        default=Path("bot.py"),
        metavar="FILE",
        help=f"ends in one of {KNOWN_EXTENSIONS} (default: bot.py)",
    )


def run(options: Namespace) -> int:
    path: Path = options.file
    language = language_of(path)
    if language is None:
        raise InputError(f"there is no starter for {path}; use one of {KNOWN_EXTENSIONS}")
    starter = language.starter.read_bytes()
    try:
        with path.open("xb") as file:
            file.write(starter)
    except FileExistsError:
        raise InputError(f"{path} already exists, and was left as it is") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    print(printable(f"Wrote {path}: a {language.name} bot that plays, but seldom wins. Next:"))
    print(printable(f"  {join_command(['riflemen', 'play', str(path)])}"))
    return 0
