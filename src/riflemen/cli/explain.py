"""Watch dancing links search, step by step, in a page that needs no network.

With no argument, the search places eight riflemen. It can also tile a puzzle of
`riflemen tile`, or solve a problem of `riflemen cover`."""

import json
import os
import re
from argparse import ArgumentParser, Namespace
from enum import Enum
from pathlib import Path

from riflemen.cli import flags
from riflemen.cli.editions import require_classic
from riflemen.cli.outputs import PAGE_FLAGS, OutputFlags, show_page
from riflemen.cli.tile_puzzle import add_puzzle_flags, chosen_puzzle
from riflemen.cover import dlx
from riflemen.errors import InputError
from riflemen.explain.assemble import assemble
from riflemen.explain.formations import MAX_SIZE, MIN_SIZE, parse_opening, riflemen_problem
from riflemen.explain.problem import from_dlx
from riflemen.explain.tilings import tiling_problem
from riflemen.explain.trace import Trace, record
from riflemen.explain.trace_file import read_trace, to_json
from riflemen.game.square import SIZE
from riflemen.host.terminal import note
from riflemen.text import printable, shorten
from riflemen.tiling import puzzle
from riflemen.tiling.placements import Placements

EXAMPLES = """
  riflemen explain knuth
  riflemen explain draughtboard
  riflemen explain calendar --today
  riflemen explain A5 E2 --best
  riflemen explain --size 6 --order centre -o six.html
  riflemen explain -o trace.json
  riflemen explain --from trace.json"""


class _Kind(Enum):
    RIFLEMEN = "a search for riflemen"
    PUZZLE = "a tiling puzzle"
    DLX = "a problem in Knuth's format"
    TRACE = "a finished trace"


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    what = f"riflemen to start from, such as A5 E2; a .toml or .dlx file; or one of {_shipped()}"
    add("words", nargs="*", metavar="NAME|FILE|SQUARE", help=what)
    whole = "go on past the first solution; for riflemen, end on the best one"
    add("--best", "--all", action="store_true", help=whole)
    add("--from", dest="source", type=Path, metavar="FILE.json", help="open a saved trace")
    as_json = flags.JSON.but(help="print the search as JSON, a trace; -o FILE.json saves it")
    flags.add(parser, *PAGE_FLAGS, as_json, flags.CLASSIC_EDITION)
    add_puzzle_flags(parser)
    add = parser.add_argument_group("for riflemen").add_argument
    sizes = f"the board's side, {MIN_SIZE} to {MAX_SIZE} (default: {SIZE})"
    add("--size", type=flags.whole_number(MIN_SIZE, MAX_SIZE), metavar="N", help=sizes)
    orders = "centre lists ranks and files from the middle outwards (default: naive)"
    add("--order", type=_order, choices=("naive", "centre"), help=orders)


def _shipped() -> str:
    return ", ".join([*puzzle.shipped_names(), *dlx.shipped_names()])


def _order(text: str) -> str:
    return text.lower().replace("center", "centre")


def run(options: Namespace) -> int:
    require_classic(options)
    problem = [*options.words, *map(str, filter(None, [options.source, options.size]))]
    output = OutputFlags(options.output, options.force).claim("explain", *problem)
    trace = _trace(options)
    if trace.cut:
        note(f"The trace is cut after {len(trace.steps):,} steps; the search went on.")
    saves_json = options.output and options.output.name.lower().endswith(".json")
    if not (options.json or saves_json):
        show_page(assemble(trace), "explain.html", output, options.no_browser)
        return 0
    text = json.dumps(to_json(trace))
    if output:
        output.write((text + "\n" if saves_json else assemble(trace)).encode())
    print(text if options.json else printable(str(options.output)))
    return 0


def _trace(options: Namespace) -> Trace:
    text = " ".join(options.words)
    if options.source and text:
        raise InputError("--from opens a finished trace: give no squares or problem with it")
    kind = _Kind.TRACE if options.source else _kind_of(options.words)
    _refuse_other_flags(kind, options)
    if kind is _Kind.TRACE:
        return read_trace(options.source or Path(text))
    if kind is _Kind.RIFLEMEN:
        problem = riflemen_problem(options.size or SIZE, centre_first=options.order == "centre")
        return record(problem, parse_opening(text, problem), whole=options.best)
    if kind is _Kind.PUZZLE:
        problem = tiling_problem(Placements(*chosen_puzzle(text, options)))
    else:
        problem = from_dlx(dlx.load_dlx(text), "stdin" if text == "-" else Path(text).stem)
    return record(problem, whole=options.best)


def _kind_of(words: list[str]) -> _Kind:
    first = words[0] if words else ""
    if re.fullmatch(r"([\s,]*[A-Za-z][0-9]+\b)*[\s,]*", first):
        return _Kind.RIFLEMEN
    if len(words) > 1:
        raise InputError(f"{shorten(first)!r} is not a square, so give it alone")
    name = first.lower()
    if name.endswith(".json"):
        return _Kind.TRACE
    if name.endswith(".toml") or name in puzzle.shipped_names():
        return _Kind.PUZZLE
    if name.endswith(".dlx") or name in ("-", *dlx.shipped_names()):
        return _Kind.DLX
    for suffix, kind in (("", _Kind.DLX), (".toml", _Kind.PUZZLE), (".dlx", _Kind.DLX)):
        if os.path.isfile(first + suffix):  # noqa: PTH113 (it never raises)
            return kind
    raise InputError(f"{first!r} is not a square, a file, or one of {_shipped()}")


def _refuse_other_flags(kind: _Kind, options: Namespace) -> None:
    for_puzzles = ArgumentParser()
    add_puzzle_flags(for_puzzles)
    takers = {name: {_Kind.PUZZLE} for name in vars(for_puzzles.parse_args([]))}
    takers |= {
        "size": {_Kind.RIFLEMEN},
        "order": {_Kind.RIFLEMEN},
        "best": {*_Kind} - {_Kind.TRACE},
    }
    for name, kinds in takers.items():
        if getattr(options, name) and kind not in kinds:
            raise InputError(f"--{name} does not go with {kind.value}")
