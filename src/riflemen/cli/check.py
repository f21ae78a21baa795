"""Check a game before an upload: its cases, statements, stub, viewer, Java and quotas.

It needs JDK 17 and Maven, and Node.js for the stub and the viewer's scripts."""

from argparse import ArgumentParser

from riflemen.cli import flags
from riflemen.cli.choices import chosen_bot
from riflemen.cli.games import chosen_game, chosen_upload
from riflemen.host.terminal import note
from riflemen.upload.report import print_check

EXAMPLES = """
  riflemen check
  riflemen check -e invasion
  riflemen check -e mygame --bot bot.py"""


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, flags.EDITION)
    about = "for a toolkit project: play every case with this bot, to measure whole games"
    parser.add_argument("--bot", metavar="BOT", help=about)


def run(*, game: str | None, bot: str | None = None) -> int:
    chosen = chosen_game(game)
    upload, check = chosen_upload(chosen)
    player = None if bot is None else chosen_bot(flags.BotFlags(bot=bot), chosen)
    return 0 if print_check(upload, check(note, player)) else 1
