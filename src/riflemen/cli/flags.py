"""Each flag that several commands take, declared once. choices.py acts on their values."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable
from pathlib import Path
from typing import Any

from riflemen.kit.edition import DEFAULT_EDITION, EDITIONS

MIN_SCALE, MAX_SCALE = 0.25, 10_000
MAX_TOOLKIT_SCALE = 12  # the toolkit refuses a turn of more than 25 s
MAX_JOBS = 128
# A command gets these even if it does not take the flag.
_DEFAULTS = dict.fromkeys(("bot", "command", "cases", "family", "cluster")) | {
    "engine": "python",
    "time_scale": 1.0,
    "sandbox": False,
}


class Flag:
    """The arguments of one call to `add_argument`."""

    def __init__(self, *names: str, **options: Any) -> None:
        self.names, self.options = names, options

    def but(self, *names: str, **changes: Any) -> "Flag":
        return Flag(*(names or self.names), **(self.options | changes))


def add(parser: ArgumentParser, *flags: Flag) -> None:
    unset = {name: value for name, value in _DEFAULTS.items() if parser.get_default(name) is None}
    parser.set_defaults(**unset)
    for flag in flags:
        parser.add_argument(*flag.names, **flag.options)


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if re.fullmatch(r"[0-9]{1,19}", text) and low <= int(text) <= high:
            return int(text)
        raise ArgumentTypeError(f"expected a whole number from {low} to {high:,}, got {text!r}")

    return parse


def _scale(text: str) -> float:
    try:
        if MIN_SCALE <= float(text) <= MAX_SCALE:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number from {MIN_SCALE} to {MAX_SCALE}, got {text!r}")


def _case_flag(name: str, metavar: str, about: str) -> Flag:
    """All of these fill one list, which keeps the games in the order asked."""
    return Flag(
        name,
        dest="cases",
        action="append",
        type=lambda value: (name, value),
        metavar=metavar,
        help=f"{about}; may be repeated",
    )


EDITION = Flag(
    "-e",
    "--edition",
    dest="game",
    type=str.lower,
    choices=EDITIONS,
    help=f"default: RIFLEMEN_EDITION, else {DEFAULT_EDITION}",
)
SCORED_EDITION = EDITION.but(help="an edition with scores (default: invasion)")
CLASSIC_EDITION = EDITION.but(help="this command is only for classic")
JSON = Flag("--json", action="store_true", help="print one JSON object")
OUTPUT = Flag("-o", "--output", type=Path, metavar="FILE.html", help="also write a page")
NO_BROWSER = Flag("--no-browser", action="store_true", help="do not open the browser")

BOT = Flag(
    "bot", nargs="?", metavar="BOT", help="a source file, an executable or a sample bot's name"
)
COMMAND = Flag("--command", metavar='"CMD ARGS"', help="run this command in place of BOT")
PYTHON = Flag("--python", metavar="PATH", help="run a Python bot with this interpreter")
SET = Flag(
    "--set",
    action="append",
    default=[],
    metavar="NAME=VALUE",
    help="give the bot this environment variable; may be repeated",
)
TIME_SCALE = Flag(
    "--time-scale",
    type=_scale,
    metavar="X",
    help=f"multiply the time limits (by at most {MAX_TOOLKIT_SCALE} on the toolkit)",
)
SANDBOX = Flag(
    "--sandbox",
    action=BooleanOptionalAction,
    default=False,
    help="build and run the bot in a sandbox (Linux)",
)
HOW_TO_RUN = (PYTHON, SET, TIME_SCALE, SANDBOX)
ONE_BOT = (BOT, COMMAND, *HOW_TO_RUN)

TEST = _case_flag("--test", "N|FILE", "shipped cases, such as 3 or 1-5,9, or a case file")
OPENING = _case_flag("--opening", '"A5 E2"', "classic: the riflemen who arrived first")
SEEDS = _case_flag("--seeds", "SEEDS", "Invasion: generated fields, such as 7, 1-200 or 1-5,9")
FAMILY = Flag("--family", type=str.lower, metavar="NAME", help="keep only this family's seeds")
CASES = (EDITION, TEST, OPENING, SEEDS)

JOBS = Flag(
    "-j",
    "--jobs",
    type=whole_number(1, MAX_JOBS),
    metavar="N",
    help="how many games to play at once (default: one for each core)",
)
CLUSTER = Flag("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
ENGINE = Flag(
    "--engine",
    choices=("python", "toolkit"),
    help="toolkit plays one game at a time inside CodinGame's Java runner (default: python)",
)
NOTE = Flag("--note", default="", metavar="TEXT", help="record this remark with the run")
