"""Solve an exact-cover problem, written as for Knuth's programs DLX1, DLX2 and DLX3.

The first line names the items, and each later line is an option: a set of items.
A solution is a choice of options that covers every primary item once.

  | A line that starts with a bar is a comment.
  A B 2:3|C | X Y
  A C X:red
  B C X:red Y
  B Y

Here A, B and C are primary, and 2:3|C asks for C to be covered 2 or 3 times.
The items after the lone bar are secondary: a solution covers each at most once,
except that options may share one if they all give it the same colour, as in X:red."""

import gc
import os
import sys
from argparse import ArgumentParser

from riflemen.cli import flags
from riflemen.cover.dlx import load_dlx, shipped_names
from riflemen.cover.report import Report
from riflemen.errors import InputError
from riflemen.host.terminal import note

EXAMPLES = """
  riflemen cover knuth
  riflemen cover soma --count
  riflemen cover mine.dlx --limit 1 --json
  riflemen tile pentominoes --dlx | riflemen cover - --count"""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    names = ", ".join(shipped_names())
    add("problem", metavar="FILE.dlx|NAME|-", help=f"a file, - for stdin, or one of {names}")
    add("--count", action="store_true", help="print only the number of solutions")
    add("--limit", type=flags.whole_number(1, 10**15), metavar="K", help="stop after K solutions")
    flags.add(parser, flags.JSON)


def run(*, problem: str, count: bool, limit: int | None, json: bool) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the search has no use for NumPy's threads
    sys.set_int_max_str_digits(0)  # a count may have more than Python's 4,300
    gc.set_threshold(100_000)  # or a third of a large problem's time goes on looking for garbage
    if problem.lower().endswith(".toml"):
        raise InputError(f"{problem} is a puzzle: convert it with `riflemen tile --dlx`")
    report = Report(load_dlx(problem), limit)
    if count:
        report.print_count(as_json=json)
    elif json:
        report.print_json()
    else:
        report.print_text()
    for remark in report.remarks():
        note(remark)
    return report.status()
