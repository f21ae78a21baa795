"""The flags of a recorded run. They stand apart so that a classic game loads no workbench."""

from argparse import ArgumentParser


def add_cluster(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--cluster", metavar="ADDRESS", help="play the seeds on this Dask scheduler's workers"
    )


def add_note(parser: ArgumentParser) -> None:
    parser.add_argument("--note", default="", metavar="TEXT", help="record this with the run")


def add_set(parser: ArgumentParser, flag: str = "--set", whom: str = "the bot") -> None:
    parser.add_argument(
        flag,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"give {whom} this environment variable, and record it; may be repeated",
    )
