"""Check a game before an upload: its cases, statements, stub, viewer, Java and sample bots.

It needs JDK 17 and Maven, and Node.js for the stub and the viewer's scripts."""

from argparse import ArgumentParser

from riflemen.cli import flags
from riflemen.cli.games import chosen_game
from riflemen.host.terminal import note
from riflemen.upload.check import check, open_upload
from riflemen.upload.report import print_check

EXAMPLES = """
  riflemen check
  riflemen check -e invasion"""


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, flags.EDITION)


def run(*, game: str | None) -> int:
    upload = open_upload(chosen_game(game))
    return 0 if print_check(upload, check(upload, note)) else 1
