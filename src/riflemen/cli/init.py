"""Write a starter bot, in the language of the file's extension. It never overwrites a file."""

import os
from argparse import ArgumentParser
from pathlib import Path

from riflemen.cli import flags
from riflemen.cli.games import chosen_game
from riflemen.errors import InputError
from riflemen.host.outputs import claim
from riflemen.host.system import join_command
from riflemen.judge.languages import KNOWN_EXTENSIONS, language_of
from riflemen.text import printable
from riflemen.upload.starter import starter

EXAMPLES = """
  riflemen init
  riflemen init bot.rs
  riflemen init -e invasion bot.cpp"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path",
        nargs="?",
        type=Path,
        default=Path("bot.py"),
        metavar="FILE",
        help=f"ends in one of {KNOWN_EXTENSIONS} (default: bot.py)",
    )
    flags.add(parser, flags.EDITION)


def run(*, path: Path, game: str | None) -> int:
    chosen, language = chosen_game(game), language_of(path)
    if language is None:
        raise InputError(f"there is no starter for {path}; use one of {KNOWN_EXTENSIONS}")
    if os.path.lexists(path):  # the generator takes a while, so refuse first
        raise InputError(f"{path} already exists, and was left as it is")
    claim(path, ["init"])

    code, what = starter(chosen, language)
    try:
        with path.open("xb") as file:
            file.write(code)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None

    flag = ["-e", chosen.argument] if game else []
    print(printable(f"Wrote {path}: {what}. Next:"))
    print(printable(f"  {join_command(['riflemen', 'play', *flag, str(path)])}"))
    return 0
