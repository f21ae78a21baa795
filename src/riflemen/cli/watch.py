"""Play through the toolkit, and open the replay in CodinGame's own viewer.

With no case named, it plays the shipped cases up to the first loss. Ctrl-C stops the server."""

import contextlib
import threading
from argparse import ArgumentParser, Namespace

from riflemen.cli import report
from riflemen.cli.numbers import whole_number
from riflemen.cli.options import add_bot, add_cases, chosen_bot, chosen_cases, chosen_edition
from riflemen.contribution.sources import java_build
from riflemen.home import find_home
from riflemen.host.browser import open_page
from riflemen.host.terminal import note
from riflemen.toolkit import viewer
from riflemen.toolkit.engine import open_toolkit
from riflemen.toolkit.server import Server

EXAMPLES = """
  riflemen watch bot.py
  riflemen watch reference --opening "A5 E2" --no-browser"""


def configure(parser: ArgumentParser) -> None:
    add_bot(parser)
    add_cases(parser)
    parser.add_argument(
        "--port", type=whole_number(0, 65_535), default=0, metavar="P", help="default: a free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the URL")


def run(options: Namespace) -> int:
    edition = chosen_edition(options)
    cases = chosen_cases(options, edition)
    bot = chosen_bot(options, edition, on_toolkit=True)
    with Server(options.port) as server:
        games = []
        with open_toolkit(java_build(find_home().root, edition, note), edition) as toolkit:
            for case in cases:
                game, replay = toolkit.play(bot.command, case, bot.limits)
                games.append((game, replay))
                if not game.won and not options.cases:
                    break
            server.files = viewer.site(toolkit.jvm, games)
        lost = [game for game, _ in games if not game.won]
        shown = lost[0] if lost else games[-1][0]
        with contextlib.suppress(KeyboardInterrupt):
            note(f"{report.one_line(shown)}\nServing the replay until Ctrl-C.")
            print(server.url, flush=True)
            if not options.no_browser:
                threading.Thread(target=open_page, args=(server.url,), daemon=True).start()
            server.serve_forever()
    return 1 if lost else 0
