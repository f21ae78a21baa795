"""Print the Invasion field that a seed stands for, or put secret validators in a clone."""

from argparse import ArgumentParser

from riflemen.cli import flags
from riflemen.cli.games import require_edition
from riflemen.cli.outputs import FORCE
from riflemen.errors import InputError
from riflemen.kit.edition import load_edition
from riflemen.kit.game import Game
from riflemen.kit.secret import EXAMPLE_SECRET
from riflemen.text import printable

EXAMPLES = f"""
  riflemen generate 7 > field.txt
  riflemen generate --validators '{EXAMPLE_SECRET}'"""


def configure(parser: ArgumentParser) -> None:
    seed = flags.whole_number(0, Game.highest_seed)
    parser.add_argument("seed", nargs="?", type=seed, metavar="SEED", help="from 0 to 10**18")
    parser.add_argument(
        "--validators",
        metavar="SECRET",
        help="make hidden cases from this text, for play, check and export in this clone",
    )
    force = FORCE.but(help="replace secret validators that were edited, or came from elsewhere")
    flags.add(parser, force, flags.EDITION.but(help="this command is only for invasion"))


def run(*, game: str | None, seed: int | None, validators: str | None, force: bool) -> int:
    require_edition("invasion", game)
    invasion = load_edition("invasion")
    if seed is not None and validators is None:
        print(invasion.input_text(invasion.seed_case(seed).setup), end="")
    elif seed is None and validators is not None:
        from riflemen.upload.validators import write_validators  # slow to import

        print(*map(printable, write_validators(invasion, validators, force=force)), sep="\n")
    else:
        raise InputError("give either a SEED, such as 7, or --validators SECRET")
    return 0
