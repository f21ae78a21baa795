"""Print the best squares for the missing riflemen, one a line."""

from argparse import ArgumentParser

from riflemen.cli import flags
from riflemen.cli.games import require_edition
from riflemen.game import parse_opening, total
from riflemen.game.search import ranked
from riflemen.game.square import names

EXAMPLES = """
  riflemen solve A5 E2
  riflemen solve b7 --all"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("squares", nargs="*", metavar="SQUARE", help="the opening (default: none)")
    parser.add_argument(
        "--all", dest="every", action="store_true", help="list every completion, best first"
    )
    flags.add(parser, flags.CLASSIC_EDITION, flags.JSON)


def run(*, squares: list[str], every: bool, game: str | None, json: bool) -> int:
    require_edition("classic", game)
    opening = parse_opening(" ".join(squares))
    answers = [([s for s in f if s not in opening], total(f)) for f in ranked(opening)]
    moves, best = answers[0]
    if json:
        from json import dumps

        report = {"opening": names(opening).split(), "moves": names(moves).split()}
        listed = [{"moves": names(moves).split(), "total": worth} for moves, worth in answers]
        more = {"completions": listed} if every else {}
        print(dumps({**report, "total": best, "best": best, **more}))
    elif every:
        print(*(f"{names(moves)}  {worth:.6f}" for moves, worth in answers), sep="\n")
    else:
        print(*moves, sep="\n")
    return 0
