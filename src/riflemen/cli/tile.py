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

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Sequence

from riflemen.cli import flags
from riflemen.cli.outputs import FORCE, OutputFlags
from riflemen.cli.tile_hint import HintReport
from riflemen.cli.tile_puzzle import add_puzzle_flags, with_flags
from riflemen.cli.tile_solutions import SolutionsReport
from riflemen.errors import InputError
from riflemen.host.outputs import Output
from riflemen.host.terminal import note
from riflemen.tiling.model import Puzzle
from riflemen.tiling.placements import Placements
from riflemen.tiling.puzzle import load_puzzle, shipped_names
from riflemen.tiling.solver import METHODS

EXAMPLES = """
  riflemen tile calendar --today --limit 1
  riflemen tile calendar --date 2027-05-01 -o may-day.html
  riflemen tile pentominoes --placed LLLL/L --hint
  riflemen tile pentominoes --distinct --count
  riflemen tile draughtboard-4x4 --method brute-force
  riflemen tile mine.toml --dlx"""
_SEARCH_FLAGS = ("count", "distinct", "limit", "method")


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    shipped = f"a file, or one of {', '.join(shipped_names())} (default: draughtboard)"
    add("puzzle", nargs="?", default="draughtboard", metavar="FILE.toml|NAME", help=shipped)
    add_puzzle_flags(parser)
    add("--hint", action="store_true", help="show one more piece, or which pieces to take back")
    add("--count", action="store_true", help="print only the number of solutions")
    add("--distinct", action="store_true", help="count turned or mirrored solutions as one")
    add("--limit", type=flags.whole_number(1, 10**15), metavar="K", help="stop after K solutions")
    add("--method", choices=METHODS, help=f"how to search (default: {METHODS[0]})")
    add("--dlx", action="store_true", help="print the puzzle in Knuth's exact-cover format")
    formats = "write a page, or JSON to a FILE.json, or Knuth's format to a FILE.dlx"
    flags.add(parser, flags.OUTPUT.but(help=formats), FORCE, flags.JSON)


def run(options: Namespace) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the search has no use for NumPy's threads
    in_file = load_puzzle(options.puzzle)
    puzzle, fixed = with_flags(in_file, options)
    output = OutputFlags(options.output, options.force).claim("tile", options.puzzle)
    suffix = output.path.suffix.lower() if output else ""
    if suffix == ".toml":
        raise InputError(f"-o does not write puzzles, so {options.output} would be lost; use .html")
    if options.dlx or suffix == ".dlx":
        _refuse_with("--dlx", [*_SEARCH_FLAGS, "hint", "json"], options)
        _write_dlx(puzzle, fixed, output)
        return 0

    report: HintReport | SolutionsReport
    if options.hint:
        _refuse_with("--hint", _SEARCH_FLAGS, options)
        report = HintReport(in_file, puzzle, fixed, options)
    else:
        draws = bool(options.output) and suffix != ".json"
        report = SolutionsReport(puzzle, fixed, options, listing=draws or not options.count)
    if output:
        _save(output, "".join(report.json()) if suffix == ".json" else report.page())
    if options.json:
        sys.stdout.writelines(report.json())
    else:
        report.print(grids=not options.output)
    for remark in report.remarks():
        note(remark)
    return report.status()


def _refuse_with(flag: str, others: Sequence[str], options: Namespace) -> None:
    for other in others:
        if getattr(options, other):
            raise InputError(f"--{other} does not go with {flag}; leave one of them out")


def _write_dlx(puzzle: Puzzle, fixed: Collection[str], output: Output | None) -> None:
    from riflemen.cover.dlx import as_dlx
    from riflemen.tiling.dlx import as_problem

    text = as_dlx(as_problem(Placements(puzzle, fixed)))
    if output:
        _save(output, text)
    else:
        sys.stdout.write(text)


def _save(output: Output, text: str) -> None:
    output.write(text.encode())
    note(f"Wrote {output.path}")
