"""Check the game, then write the zip to upload to CodinGame.

The same files always give the same zip. If the check finds a fault, no file is changed."""

import re
import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

from riflemen.cli import flags
from riflemen.cli.check import checked_upload
from riflemen.cli.games import chosen_edition
from riflemen.cli.outputs import FORCE
from riflemen.host import children
from riflemen.host.outputs import claim
from riflemen.host.terminal import note
from riflemen.text import printable, warn

EXAMPLES = """
  riflemen export
  riflemen export -e invasion
  riflemen export -o upload.zip"""


def configure(parser: ArgumentParser) -> None:
    usual = "default: eight-riflemen.zip, or eight-riflemen-invasion.zip"
    flags.add(parser, flags.EDITION, flags.OUTPUT.but(metavar="FILE.zip", help=usual), FORCE)


def run(options: Namespace) -> int:
    game = chosen_edition(options.game)
    path: Path = options.output or Path(re.sub(r"\W+", "-", game.title.lower()) + ".zip")
    output = claim(path, ["export", game.name], options.force)
    upload = checked_upload(game)
    if upload is None:
        note(f"{path} was not written.")
        return 1
    data = upload.zipped()
    output.write(data)
    print(printable(f"Wrote {path}: {len(upload.files)} files, {len(data) / 1000:,.0f} kB."))
    if upload.holds_secrets:
        print("It holds your secret validators: give it to CodinGame, and do not publish it.")
        if _git_would_track(path):
            warn(f"git would track {path}. Move it out of the repository, or add it to .gitignore")
    return 0


def _git_would_track(path: Path) -> bool:
    git, path = shutil.which("git"), path.resolve()
    if not git:
        return False
    listing = ["--literal-pathspecs", "ls-files", "--cached", "--others", "--exclude-standard"]
    is_in_repository, listed = children.run([git, *listing, "--", path.name], path.parent, 60)
    return is_in_repository and bool(listed)
