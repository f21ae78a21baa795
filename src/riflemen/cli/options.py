"""The arguments that `play`, `certify` and `watch` share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import NamedTuple

from riflemen.arena import bots
from riflemen.arena.match import Case
from riflemen.cli.numbers import whole_number
from riflemen.contribution.cases import named_case, shipped_cases
from riflemen.errors import InputError
from riflemen.game import parse_opening
from riflemen.game.referee import LIMITS
from riflemen.game.square import names
from riflemen.home import find_home
from riflemen.host import system
from riflemen.host.terminal import note
from riflemen.refereeing import Limits

MIN_SCALE, MAX_SCALE = 0.25, 10_000
MAX_TOOLKIT_SCALE = 12  # the toolkit refuses a turn of more than 25 s
MAX_JOBS = 128


class Bot(NamedTuple):
    command: list[str]
    limits: Limits
    arguments: list[str]  # that run it in the same way again

    def replay(self, case: Case) -> str:
        words = ["riflemen", "play", *self.arguments, "--opening", names(case.opening)]
        return system.join_command(words)


def add_bot(parser: ArgumentParser) -> None:
    parser.add_argument(
        "bot", nargs="?", metavar="BOT", help="a source file, an executable or a sample bot's name"
    )
    parser.add_argument("--command", metavar='"CMD ARGS"', help="run this in place of BOT")
    parser.add_argument(
        "--time-scale",
        type=_scale,
        default=1.0,
        metavar="X",
        help=f"multiply the time limits (at most {MAX_TOOLKIT_SCALE} on the toolkit)",
    )


def add_cases(parser: ArgumentParser) -> None:
    # One list for both flags keeps the games in the order asked.
    for flag, metavar, about in (
        ("test", "N|FILE", "a shipped case's number, or a JSON or YAML case file"),
        ("opening", '"A5 E2"', "the riflemen who arrived first"),
    ):
        parser.add_argument(
            f"--{flag}",
            dest="cases",
            action="append",
            type=lambda value, flag=flag: (flag, value),  # type: ignore[misc]
            metavar=metavar,
            help=f"{about}; may be repeated",
        )


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-j",
        "--jobs",
        type=whole_number(1, MAX_JOBS),
        default=min(system.cores(), MAX_JOBS),
        metavar="N",
        help="games at once (default: one a core)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _scale(text: str) -> float:
    try:
        if MIN_SCALE <= float(text) <= MAX_SCALE:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number from {MIN_SCALE} to {MAX_SCALE}, got {text!r}")


def chosen_cases(options: Namespace) -> list[Case]:
    if not options.cases:
        return shipped_cases(find_home().root)
    return [
        named_case(value, find_home().root) if flag == "test" else _opening_case(value)
        for flag, value in options.cases
    ]


def _opening_case(text: str) -> Case:
    opening = parse_opening(text)
    return Case(f"opening {names(opening)}" if opening else "empty opening", opening)


def chosen_bot(options: Namespace, *, on_toolkit: bool = False) -> Bot:
    if (options.bot is None) == (options.command is None):
        raise InputError('name one bot: a file such as bot.py, or --command "CMD ARGS"')
    if on_toolkit and options.time_scale > MAX_TOOLKIT_SCALE:
        raise InputError(f"the toolkit allows a --time-scale of at most {MAX_TOOLKIT_SCALE}")
    if options.bot is None:
        command = bots.command_from_line(options.command)
        arguments = ["--command", options.command]
    else:
        command = bots.command_for(bots.locate(options.bot, find_home().root), note)
        arguments = ["./" + options.bot if options.bot.startswith("-") else options.bot]
    if on_toolkit:
        arguments += ["--engine", "toolkit"]
    if options.time_scale != 1:
        arguments += ["--time-scale", f"{options.time_scale:g}"]
    return Bot(command, LIMITS.scaled(options.time_scale), arguments)
