"""Open the statement in the browser, styled as on the site.

That of a game in a Python file is its docstring."""

from argparse import ArgumentParser

from riflemen.cli import flags
from riflemen.cli.games import chosen_game
from riflemen.cli.outputs import PAGE_FLAGS, OutputFlags, show_page
from riflemen.host.terminal import note
from riflemen.upload import statement

EXAMPLES = """
  riflemen statement
  riflemen statement -e invasion
  riflemen statement --lang fr -o enonce.html"""


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, flags.EDITION)
    parser.add_argument(
        "--lang", type=str.lower, choices=statement.LANGUAGES, default="en", help="default: en"
    )
    flags.add(parser, *PAGE_FLAGS)


def run(*, game: str | None, lang: str, to: OutputFlags, no_browser: bool) -> int:
    chosen = chosen_game(game)
    output = to.claim("statement", chosen.argument)
    page = statement.statement_page(chosen, lang, note)
    show_page(page, f"{chosen.name}_{statement.file_name(lang)}", output, no_browser)
    return 0
