"""Run the check, then write the zip to upload to CodinGame.

The same files give the same zip. After a failure, an earlier zip is as it was."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from riflemen.cli.check import checked_upload
from riflemen.cli.options import add_edition, chosen_edition
from riflemen.host.files import check_writable, write_whole
from riflemen.host.terminal import note
from riflemen.text import printable

EXAMPLES = """
  riflemen export
  riflemen export -o upload.zip"""


def configure(parser: ArgumentParser) -> None:
    add_edition(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("eight-riflemen.zip"),
        metavar="FILE.zip",
        help="default: eight-riflemen.zip",
    )


def run(options: Namespace) -> int:
    path: Path = options.output
    check_writable(path)
    upload = checked_upload(chosen_edition(options))
    if upload is None:
        note(f"{path} was not written.")
        return 1
    data = upload.zipped()
    write_whole(path, data)
    print(printable(f"Wrote {path}: {len(upload.files)} files, {len(data) / 1000:,.0f} kB."))
    return 0
