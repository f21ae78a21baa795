"""Solve a tiling puzzle: fill a board with all of the pieces.

A puzzle is a TOML file. In a picture b and w are coloured squares, # is a square of
no colour, and . or a space is no square:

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
  B = '''
  .b
  bw
  '''"""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from riflemen.cli import grid
from riflemen.cli.numbers import whole_number
from riflemen.errors import INTERRUPTED, InputError
from riflemen.host.files import check_writable, write_whole
from riflemen.host.terminal import BOLD, Progress, note, paint
from riflemen.tiling.page import page
from riflemen.tiling.puzzle import Puzzle, load_puzzle, shipped_names
from riflemen.tiling.solver import METHODS, MOST_LISTED, Solver

EXAMPLES = """
  riflemen tile
  riflemen tile pentominoes --distinct --count
  riflemen tile draughtboard-4x4 --method brute-force
  riflemen tile mine.toml --fix A --limit 10 -o solutions.html"""
SHOWN_AFTER_CTRL_C = 5


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    shipped = f"a file, or one of {', '.join(shipped_names())} (default: draughtboard)"
    add("puzzle", nargs="?", default="draughtboard", metavar="FILE.toml|NAME", help=shipped)
    add("--count", action="store_true", help="print the number of solutions alone")
    add("--distinct", action="store_true", help="up to the board's own symmetries")
    add("--fix", action="append", default=[], metavar="PIECE", help="keep it as it is drawn")
    add("--limit", type=whole_number(1, 10**15), metavar="K", help="stop after K solutions")
    add("--method", choices=METHODS, default=METHODS[0], help=f"default: {METHODS[0]}")
    add("-o", "--output", type=Path, metavar="FILE.html", help="draw the solutions in a page")
    add("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the search has no use for NumPy's threads
    puzzle = load_puzzle(options.puzzle)
    for owner in puzzle.in_parts():
        note(f"Note: {owner} is in separate parts. A space in a picture is a gap.")
    fixed = {puzzle.piece_named(name) for name in options.fix}
    if options.output:
        check_writable(options.output)
        if options.output.suffix.lower() == ".toml":
            raise InputError(f"-o writes a page, so {options.output} would be lost; use .html")
    solver = Solver(puzzle, fixed, options.method, distinct=options.distinct)
    interrupted = False
    try:
        with Progress() as bar:
            solver.run(
                options.limit,
                lambda share: bar.update(share, solver.count, "solution"),
                listing=bool(options.output) or not options.count,
            )
    except KeyboardInterrupt:
        interrupted = True

    headline = f"Found {solver.count} solution{'' if solver.count == 1 else 's'}"
    if options.output:
        remarks = ["up to the board's symmetries"] if options.distinct else []
        remarks += [f"with {' and '.join(sorted(fixed))} as drawn"] if fixed else []
        remarks += [] if solver.complete else ["before the search was stopped"]
        drawn = map(solver.named, solver.tilings)
        write_whole(options.output, page(puzzle, ", ".join([headline, *remarks]), drawn).encode())
        note(f"Wrote {options.output}")
    if options.json:
        print(json.dumps(_as_json(puzzle, solver, listing=not options.count)))
    elif options.count and not interrupted:  # a script could take a partial count for the whole
        print(solver.count)
    elif not options.count:
        print(paint(headline, BOLD))
        if not options.output:
            _print_grids(puzzle, solver, SHOWN_AFTER_CTRL_C if interrupted else MOST_LISTED)

    if interrupted:
        note(f"Interrupted. {headline} so far; there may be more.")
        return INTERRUPTED
    if solver.count == options.limit:
        note(f"Stopped at --limit {options.limit}; there may be more.")
    elif not solver.complete:
        note(
            f"Stopped: a list holds at most {MOST_LISTED:,} solutions. --count alone has no limit."
        )
    elif not (solver.count or puzzle.flips):
        note("The pieces were turned but not flipped; flips = true allows that.")
    return 0 if solver.count else 1


def _print_grids(puzzle: Puzzle, solver: Solver, most: int) -> None:
    if solver.brute_force:
        print(f"Brute force made {solver.brute_force.iterations} iterations")
    for number, tiling in enumerate(solver.tilings[:most], 1):
        title = f"Solution {number}"
        if solver.brute_force:
            title += ": order {}, at iteration {}".format(*solver.brute_force.orders[tiling])
        print(f"\n{title}\n{grid.ruled(puzzle.board, solver.named(tiling))}")


def _as_json(puzzle: Puzzle, solver: Solver, *, listing: bool) -> dict[str, object]:
    report = {"title": puzzle.title, "count": solver.count, "complete": solver.complete}
    if listing:
        boards = (grid.cells(puzzle.board, solver.named(tiling)) for tiling in solver.tilings)
        report["solutions"] = [
            [" ".join("".join(cell or ".") for cell in row) for row in rows] for rows in boards
        ]
    if solver.brute_force:
        report["iterations"] = solver.brute_force.iterations
        report["orders"] = [order for order, _ in solver.brute_force.orders.values()]
    return report
