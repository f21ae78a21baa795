"""Write a starter bot, in the language of the file's extension. It never overwrites a file."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from riflemen.cli import flags
from riflemen.cli.games import chosen_edition
from riflemen.errors import InputError, ToolError
from riflemen.home import find_home
from riflemen.host.outputs import claim
from riflemen.host.system import join_command
from riflemen.host.terminal import note
from riflemen.judge.languages import KNOWN_EXTENSIONS, Language, language_of
from riflemen.kit.edition import AnyEdition
from riflemen.text import printable

EXAMPLES = """
  riflemen init
  riflemen init bot.rs
  riflemen init -e invasion bot.cpp"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        default=Path("bot.py"),
        metavar="FILE",
        help=f"ends in one of {KNOWN_EXTENSIONS} (default: bot.py)",
    )
    flags.add(parser, flags.EDITION)


def run(options: Namespace) -> int:
    path: Path = options.file
    game, language = chosen_edition(options.game), language_of(path)
    if language is None:
        raise InputError(f"there is no starter for {path}; use one of {KNOWN_EXTENSIONS}")
    if os.path.lexists(path):  # the generator takes a while, so refuse first
        raise InputError(f"{path} already exists, and was left as it is")
    claim(path, ["init"])

    starter = game.starters / f"starter{language.extension}"
    if starter.exists():
        code, what = starter.read_bytes(), f"a simple {language.name} bot, for you to improve"
    else:
        code, what = _generated(game, language), f"the site's starting code in {language.name}"
    try:
        with path.open("xb") as file:
            file.write(code)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None

    flag = ["-e", game.name] if options.game else []
    print(printable(f"Wrote {path}: {what}. Next:"))
    print(printable(f"  {join_command(['riflemen', 'play', *flag, str(path)])}"))
    return 0


def _generated(game: AnyEdition, language: Language) -> bytes:
    from riflemen.upload.stub import code_in, edition_stubs

    try:
        return code_in(language, edition_stubs(find_home().root, game, note)).encode()
    except ToolError as error:
        others = ", ".join(sorted(path.suffix for path in game.starters.glob("starter.*")))
        raise ToolError(
            f"the {language.name} starter comes from CodinGame's generator, which needs Node.js, "
            f"a JDK and Maven.\n{error}\nThese starters need none of them: {others}"
        ) from None
