"""Print the Invasion field that a seed stands for, or make secret validators for an upload."""

from argparse import ArgumentParser, Namespace

from riflemen.cli import flags
from riflemen.cli.games import chosen_game
from riflemen.errors import InputError
from riflemen.home import find_home
from riflemen.host.files import replace_file
from riflemen.invasion.field import Field
from riflemen.invasion.generator import MAX_SEED
from riflemen.invasion.pairs import TESTS, kind_of, secret_fields
from riflemen.kit.case_files import CaseFile
from riflemen.kit.secret import EXAMPLE_SECRET
from riflemen.text import printable

EXAMPLES = f"""
  riflemen generate 7 > field.txt
  riflemen generate --validators '{EXAMPLE_SECRET}'"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "seed",
        nargs="?",
        type=flags.whole_number(0, MAX_SEED),
        metavar="SEED",
        help="from 0 to 10**18",
    )
    parser.add_argument(
        "--validators",
        metavar="SECRET",
        help="make the upload's hidden cases from this text, which nobody must guess",
    )
    flags.add(parser, flags.SCORED_EDITION)


def run(options: Namespace) -> int:
    game = chosen_game(options.game, needs_seeds=True)
    if (options.seed is None) == (options.validators is None):
        raise InputError("give either a SEED, such as 7, or --validators SECRET")
    if options.validators is None:
        print(game.input_text(game.seed_case(options.seed).setup), end="")
    else:
        _make_validators(options.validators)
    return 0


def case_files(fields: dict[int, Field]) -> dict[str, bytes]:
    """The name and the content of each numbered field's case file."""
    files = {}
    for number, field in fields.items():
        kind, is_test = kind_of(number), number in TESTS
        case = CaseFile(field.text, kind.english, kind.french, is_test, not is_test)
        files[f"test{number}.json"] = case.to_json().encode()
    return files


def _make_validators(secret: str) -> None:
    home = find_home()
    if home.is_bundle:
        raise InputError(
            f"secret validators are kept in a checkout, and this is {home}; "
            "run the command inside a clone of the project"
        )
    files = case_files(secret_fields(secret))
    folder = home.root / "editions/invasion/secret"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        earlier = {name: (folder / name).read_bytes() for name in files if (folder / name).exists()}
    except OSError as error:
        raise InputError(f"cannot use {error.filename}: {error.strerror}") from None
    for name, data in files.items():
        replace_file(folder / name, data)
    print(printable(f"Wrote {len(files)} validators to {folder}."))
    if earlier == files:
        print("They are the same as those that were there.")
    elif earlier:
        print(f"They replace the {len(earlier)} that were there.")
    print("play, check and export now use them in place of the public validators.")
    print("The secret is not stored: keep it, to make the same ones again.")
