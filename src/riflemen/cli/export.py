"""Check a game, then write the zip to upload to CodinGame.

Invasion's zip gets secret validators, made from a secret that is kept for your next export.
The same files and secret always give the same zip. After a fault, no zip is written."""

import re
from argparse import ArgumentParser
from pathlib import Path

from riflemen.cli import flags
from riflemen.cli.games import chosen_game, chosen_upload
from riflemen.cli.outputs import FORCE, OutputFlags
from riflemen.host.outputs import claim
from riflemen.host.terminal import note
from riflemen.upload.report import print_check, write_zip

EXAMPLES = """
  riflemen export
  riflemen export -e invasion
  riflemen export -e mygame -o upload.zip"""


def configure(parser: ArgumentParser) -> None:
    usual = "default: the game's title, as in eight-riflemen-invasion.zip"
    flags.add(parser, flags.EDITION, flags.OUTPUT.but(metavar="FILE.zip", help=usual), FORCE)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--secret", metavar="TEXT", help="Invasion: make the validators from this text instead")
    add("--public", action="store_true", help="Invasion: ship the validators that anyone can read")


def run(*, game: str | None, to: OutputFlags, secret: str | None, public: bool) -> int:
    chosen = chosen_game(game, needs_seeds=secret is not None)
    upload, check = chosen_upload(chosen, public=public)
    stem = "-".join(re.findall(r"\w+", chosen.title.lower())) or "game"
    path = to.output or Path(f"{stem}.zip")
    output = claim(path, ["export", chosen.argument], to.force)
    if not public:
        upload.hide_validators(secret)
    if not print_check(upload, check(note, None)):
        note(f"{path} was not written.")
        return 1
    write_zip(upload, output)
    return 0
