"""Solve a tiling puzzle: fill a board with the pieces.

A puzzle is a TOML file like the one below. In its pictures, b and w are black and
white squares, # is a square of any colour, and . or a space is no square. It may
have two more pictures of the board: `placed` draws the pieces that are already down,
and `labels` names the squares.

  flips = false
  board = '''
  bwb
  wbw
  '''
  [pieces]
  A = '''
  bw
  w.
  '''
  [pieces.B]
  count = 1  # or a range such as [0, 2], or "any"
  shape = '''
  .b
  bw
  '''"""

import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from datetime import date, datetime

from riflemen.cli import flags
from riflemen.cli.outputs import FORCE, OutputFlags
from riflemen.errors import InputError
from riflemen.host.outputs import Output
from riflemen.host.terminal import note
from riflemen.tiling.hint_report import HintReport
from riflemen.tiling.placements import Placements
from riflemen.tiling.puzzle import load_puzzle, shipped_names
from riflemen.tiling.solutions_report import SolutionsReport, Wanted
from riflemen.tiling.solver import METHODS
from riflemen.tiling.variant import Variant

EXAMPLES = """
  riflemen tile calendar --today --limit 1
  riflemen tile calendar --date 2027-05-01 -o may-day.html
  riflemen tile pentominoes --placed LLLL/L --hint
  riflemen tile pentominoes --distinct --count
  riflemen tile draughtboard-4x4 --method brute-force
  riflemen tile mine.toml --dlx"""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    shipped = f"a file, or one of {', '.join(shipped_names())} (default: draughtboard)"
    add("puzzle", nargs="?", default="draughtboard", metavar="FILE.toml|NAME", help=shipped)
    add_variant_flags(parser)
    add("--hint", action="store_true", help="show one more piece, or which pieces to take back")
    add("--count", action="store_true", help="print only the number of solutions")
    add("--distinct", action="store_true", help="count turned or mirrored solutions as one")
    add("--limit", type=flags.whole_number(1, 10**15), metavar="K", help="stop after K solutions")
    add("--method", choices=METHODS, help=f"how to search (default: {METHODS[0]})")
    add("--dlx", action="store_true", help="print the puzzle in Knuth's exact-cover format")
    formats = "write a page, or JSON to a FILE.json, or Knuth's format to a FILE.dlx"
    flags.add(parser, flags.OUTPUT.but(help=formats), FORCE, flags.JSON)


def add_variant_flags(parser: ArgumentParser) -> None:
    add, add_day = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("--placed", metavar="PICTURE", help="the pieces that are down, with / between the rows")
    add_day("--today", action="store_true", help="on a calendar, leave today's date uncovered")
    add_day("--date", type=_day, metavar="YYYY-MM-DD", help="as --today, for that day")
    add("--open", action="append", default=[], metavar="LABEL", help="leave that square uncovered")
    add("--fix", action="append", default=[], metavar="PIECE", help="do not turn or flip it")


def _day(text: str) -> date:
    try:
        return datetime.strptime(text.strip(), "%Y-%m-%d").date()
    except ValueError:
        raise ArgumentTypeError(f"expected a real day such as 2027-05-01, got {text!r}") from None


def run(
    *,
    puzzle: str,
    variant: Variant,
    wanted: Wanted,
    to: OutputFlags,
    hint: bool,
    dlx: bool,
    json: bool,
) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the search has no use for NumPy's threads
    in_file, output = load_puzzle(puzzle), to.claim("tile", puzzle)
    suffix = output.path.suffix.lower() if output else ""
    if suffix == ".toml":
        raise InputError(f"-o does not write puzzles, so {to.output} would be lost; use .html")
    if dlx or suffix == ".dlx":
        from riflemen.tiling.dlx import puzzle_as_dlx

        refuse_with("--dlx", **wanted._asdict(), hint=hint, json=json)
        _write(output, puzzle_as_dlx(Placements(*variant.of(in_file))))
        return 0

    report: HintReport | SolutionsReport
    if hint:
        refuse_with("--hint", **wanted._asdict())
        report = HintReport(puzzle, in_file, variant)
    else:
        draws = bool(output) and suffix != ".json"
        report = SolutionsReport(*variant.of(in_file), wanted, draws=draws)
    if suffix == ".json":
        report.write_json(text := io.StringIO())
        _write(output, text.getvalue())
    elif output:
        _write(output, report.page())
    if json:
        report.write_json(sys.stdout)
    else:
        report.print(grids=not output)
    for remark in report.remarks():
        note(remark)
    return report.status()


def refuse_with(what: str, **others: object) -> None:
    for name, value in others.items():
        if value:
            raise InputError(f"--{name} does not go with {what}; leave one of them out")


def _write(output: Output | None, text: str) -> None:
    if output:
        output.write(text.encode())
        note(f"Wrote {output.path}")
    else:
        sys.stdout.write(text)
