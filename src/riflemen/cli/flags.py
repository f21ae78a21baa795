"""Each flag that several commands take, declared once, and the values that they are read into."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

MIN_SCALE, MAX_SCALE = 0.25, 10_000
MAX_TOOLKIT_SCALE = 12  # the toolkit refuses a turn of more than 25 s
MAX_JOBS = 128


class BotFlags(NamedTuple):
    bot: str | None = None
    command: str | None = None
    python: str | None = None
    set: Sequence[str] = ()
    time_scale: float = 1.0
    sandbox: bool = False


class CaseFlags(NamedTuple):
    game: str | None = None
    cases: Sequence[tuple[str, str]] | None = None  # each flag with its value, in the order typed
    family: str | None = None
    secret: str | None = None

    def values_of(self, flag: str) -> list[str]:
        return [value for name, value in self.cases or () if name == flag]


class ExecutorFlags(NamedTuple):
    engine: str | None = "python"
    jobs: int | None = None
    cluster: str | None = None


class Flag:
    """The arguments of one call to `add_argument`."""

    def __init__(self, *names: str, **options: Any) -> None:
        self.names, self.options = names, options

    def but(self, *names: str, **changes: Any) -> "Flag":
        return Flag(*(names or self.names), **(self.options | changes))


def add(parser: ArgumentParser, *flags: Flag) -> None:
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
    "--game",
    dest="game",
    metavar="GAME",
    help="classic, invasion, a game's Python file or a toolkit project's folder "
    "(default: RIFLEMEN_EDITION, else classic)",
)
SCORED_EDITION = EDITION.but(help=EDITION.options["help"].replace("else classic", "else invasion"))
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
    default=1.0,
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

TEST = _case_flag("--test", "N|FILE", "the game's cases, such as 3 or 1-5,9, or a case file")
OPENING = _case_flag("--opening", '"A5 E2"', "classic: the riflemen who arrived first")
SEEDS = _case_flag("--seeds", "SEEDS", "generated cases, such as 7, 1-200 or 1-5,9")
FAMILY = Flag("--family", type=str.lower, metavar="NAME", help="keep only this family's seeds")
SECRET = Flag("--secret", metavar="TEXT", help="play the cases that `rank` made from this text")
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
    default="python",
    help="toolkit plays one game at a time inside CodinGame's Java runner (default: python)",
)
NOTE = Flag("--note", default="", metavar="TEXT", help="record this remark with the run")
