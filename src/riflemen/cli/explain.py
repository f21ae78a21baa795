"""Watch dancing links search, step by step, in a page that needs no network.

With no argument, the search places eight riflemen. It can also tile a puzzle of
`riflemen tile`, or solve a problem of `riflemen cover`."""

import re
from argparse import ArgumentParser
from json import dumps
from pathlib import Path
from typing import NamedTuple

from riflemen.cli import flags
from riflemen.cli.games import require_edition
from riflemen.cli.outputs import PAGE_FLAGS, OutputFlags, show_page
from riflemen.cli.tile import add_variant_flags, refuse_with
from riflemen.cover import dlx
from riflemen.errors import InputError
from riflemen.explain import sources
from riflemen.explain.assemble import assemble
from riflemen.explain.formations import MAX_SIZE, MIN_SIZE, parse_opening, riflemen_problem
from riflemen.explain.problem import from_dlx
from riflemen.explain.tilings import tiling_problem
from riflemen.explain.trace import Trace, record
from riflemen.explain.trace_file import read_trace, to_json
from riflemen.game.square import SIZE
from riflemen.host.terminal import note
from riflemen.text import printable, shorten
from riflemen.tiling import Puzzle, puzzle
from riflemen.tiling.placements import Placements
from riflemen.tiling.variant import Variant

EXAMPLES = """
  riflemen explain knuth
  riflemen explain draughtboard
  riflemen explain calendar --today
  riflemen explain A5 E2 --best
  riflemen explain --size 6 --order centre -o six.html
  riflemen explain -o trace.json
  riflemen explain --from trace.json"""


class Subject(NamedTuple):
    words: list[str]
    source: Path | None
    size: int | None
    order: str | None
    best: bool


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    what = f"riflemen to start from, such as A5 E2; a .toml or .dlx file; or one of {_shipped()}"
    add("words", nargs="*", metavar="NAME|FILE|SQUARE", help=what)
    whole = "go on past the first solution; for riflemen, end on the best one"
    add("--best", "--all", action="store_true", help=whole)
    add("--from", dest="source", type=Path, metavar="FILE.json", help="open a saved trace")
    as_json = flags.JSON.but(help="print the search as JSON, a trace; -o FILE.json saves it")
    flags.add(parser, *PAGE_FLAGS, as_json, flags.CLASSIC_EDITION)
    add_variant_flags(parser)
    add = parser.add_argument_group("for riflemen").add_argument
    sizes = f"the board's side, {MIN_SIZE} to {MAX_SIZE} (default: {SIZE})"
    add("--size", type=flags.whole_number(MIN_SIZE, MAX_SIZE), metavar="N", help=sizes)
    orders = "centre lists ranks and files from the middle outwards (default: naive)"
    add("--order", type=_order, choices=("naive", "centre"), help=orders)


def _shipped() -> str:
    return ", ".join([*puzzle.shipped_names(), *dlx.shipped_names()])


def _order(text: str) -> str:
    return text.lower().replace("center", "centre")


def run(
    *,
    subject: Subject,
    variant: Variant,
    to: OutputFlags,
    game: str | None,
    json: bool,
    no_browser: bool,
) -> int:
    require_edition("classic", game)
    problem = [*subject.words, *map(str, filter(None, [subject.source, subject.size]))]
    output = to.claim("explain", *problem)
    trace = _trace(subject, variant)
    if trace.cut:
        note(f"The trace is cut after {len(trace.steps):,} steps; the search went on.")
    saves_json = output and output.path.name.lower().endswith(".json")
    if not (json or saves_json):
        show_page(assemble(trace), "explain.html", output, no_browser)
        return 0
    text = dumps(to_json(trace))
    if output:
        output.write((text + "\n" if saves_json else assemble(trace)).encode())
    print(text if json else printable(str(to.output)))
    return 0


def _trace(subject: Subject, variant: Variant) -> Trace:
    words, source, size, order, best = subject
    if source and words:
        raise InputError("--from opens a finished trace: give no squares or problem with it")
    path = source or (sources.find(words[0]) if len(words) == 1 else None)
    if not path:
        _refuse_what_is_no_opening(words)
        refuse_with("a search for riflemen", **variant._asdict())
        problem = riflemen_problem(size or SIZE, centre_first=order == "centre")
        return record(problem, parse_opening(" ".join(words), problem), whole=best)
    found = read_trace(source) if source else sources.load(path)
    if isinstance(found, Trace):
        refuse_with("a finished trace", **variant._asdict(), size=size, order=order, best=best)
        return found
    if isinstance(found, Puzzle):
        refuse_with("a tiling puzzle", size=size, order=order)
        return record(tiling_problem(Placements(*variant.of(found))), whole=best)
    refuse_with("a problem in Knuth's format", **variant._asdict(), size=size, order=order)
    return record(from_dlx(found, path.stem), whole=best)


def _refuse_what_is_no_opening(words: list[str]) -> None:
    if words and not re.fullmatch(r"([\s,]*[A-Za-z][0-9]+\b)*[\s,]*", words[0]):
        if len(words) > 1:
            raise InputError(f"{shorten(words[0])!r} is not a square, so give it alone")
        raise InputError(f"{words[0]!r} is not a square, a file, or one of {_shipped()}")
