"""Open the statement in the browser, styled as on the site."""

from argparse import ArgumentParser, Namespace

from riflemen.cli import flags
from riflemen.cli.games import chosen_edition
from riflemen.cli.outputs import PAGE_FLAGS, OutputFlags, show_page
from riflemen.errors import ToolError
from riflemen.home import find_home
from riflemen.host.terminal import note
from riflemen.upload import statement
from riflemen.upload.sources import java_build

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


def run(options: Namespace, to: OutputFlags) -> int:
    root, game = find_home().root, chosen_edition(options.game)
    text = statement.read_statement(game.folder(root), options.lang)
    output = to.claim("statement", game.name)
    try:
        stylesheet = statement.toolkit_stylesheet(java_build(root, game, note).runner_jar)
    except ToolError as error:
        note(f"Using a plain style, because the site's comes with the toolkit: {error}")
        stylesheet = None
    page = statement.page(game.title, text, options.lang, stylesheet)
    show_page(page, f"{game.name}_{statement.file_name(options.lang)}", output, options.no_browser)
    return 0
