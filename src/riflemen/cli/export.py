"""Run the check, then write the zip to upload to CodinGame.

The same files give the same zip. After a failure, an earlier zip is as it was."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from riflemen.cli.check import checked_upload
from riflemen.cli.options import add_edition, chosen_edition
from riflemen.host.files import check_writable, write_whole
from riflemen.host.terminal import note
from riflemen.text import printable

EXAMPLES = """
  riflemen export
  riflemen export -e invasion
  riflemen export -o upload.zip"""


def configure(parser: ArgumentParser) -> None:
    add_edition(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE.zip",
        help="default: eight-riflemen.zip, or eight-riflemen-invasion.zip",
    )


def run(options: Namespace) -> int:
    edition = chosen_edition(options)
    path: Path = options.output or Path(re.sub(r"\W+", "-", edition.title.lower()) + ".zip")
    check_writable(path)
    upload = checked_upload(edition)
    if upload is None:
        note(f"{path} was not written.")
        return 1
    data = upload.zipped()
    write_whole(path, data)
    print(printable(f"Wrote {path}: {len(upload.files)} files, {len(data) / 1000:,.0f} kB."))
    return 0
