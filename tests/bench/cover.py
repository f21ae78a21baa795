"""`riflemen cover --count` beside miniexact, as whole processes; and the cost of large files."""

import json
import random
import subprocess
import sys
import tempfile
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean

import problems
from puzzles import rectangle, text_of
from timing import HERE, RIFLEMEN, ROOT, finish, race, report, run

from riflemen.cover import Coloured
from riflemen.cover.dlx import MAX_ENTRIES, MAX_ITEMS, MAX_OPTIONS, parse_dlx
from riflemen.tiling import load_puzzle

ROUNDS = 3
READ = """import sys, time
from riflemen.cover.dlx import load_dlx
began = time.perf_counter()
load_dlx(sys.argv[1]).cover()
print(time.perf_counter() - began)"""


def saved(name, text):
    (FOLDER / name).write_text(text)
    return FOLDER / name


def pentominoes(height, width):
    puzzle = text_of(rectangle(height, width), load_puzzle("pentominoes").pieces)
    return subprocess.check_output([RIFLEMEN, "tile", saved("p.toml", puzzle), "--dlx"], text=True)


def suite():
    """Each problem's text and its count."""
    return {
        "14 queens": (problems.queens(14), 365_596),
        "partitions of a set of 12": (problems.partitions(12), 4_213_597),
        "13 Langford pairs": (problems.langford(13), 0),
        "pentominoes on 5x12": (pentominoes(5, 12), 4040),
        "4x5 word rectangles, coloured": (problems.word_rectangles(4, 5, 20, 560, seed=1), 140),
        "6x6 edge matching, coloured": (problems.edge_puzzle(6, 5, seed=1), 64),
        "5 dominating queens, counted": (problems.dominating_queens(8, 5), 4860),
    }


def for_peer(text):
    """With numbers for names, so that the peer pays little for reading it."""
    problem = parse_dlx(text)
    numbers = {item: n for n, item in enumerate([*problem.primary, *problem.secondary])}
    options = [
        [[numbers[e.item], e.colour] if isinstance(e, Coloured) else numbers[e] for e in option]
        for option in problem.options.values()
    ]
    return json.dumps([[list(problem.primary.values()), len(problem.secondary)], options])


def counts():
    ratios, peaks, long_enough = [], [], 0
    for name, (text, count) in suite().items():
        ours = [RIFLEMEN, "cover", saved("p.dlx", text), "--count", "--json"]
        peer = [sys.executable, HERE / "peer.py", "miniexact", saved("p.json", for_peer(text))]
        cost = race(
            ROUNDS,
            ours=partial(run, ours, f'"count": {count},', status=0 if count else 1),
            miniexact=partial(run, peer, f"{count}\n"),
        )
        ratios.append(cost["miniexact"].seconds / cost["ours"].seconds)
        peaks.append(cost["ours"].megabytes)
        long_enough += cost["miniexact"].seconds >= 1
        detail = ", ".join(f"{who} {own.seconds:.2f} s" for who, own in cost.items())
        report(f"{name}: miniexact / ours", ratios[-1], at_least=1, detail=detail)
    report("problems that take miniexact a second or more", long_enough, at_least=5)
    report("the geometric mean of the ratios", geometric_mean(ratios), at_least=2)
    report("peak memory, MB", max(peaks), at_most=300)


def large_file(options):
    """Any four options with different primary items make a solution, unless their colours clash."""
    dice, path = random.Random(1), FOLDER / f"{options}.dlx"
    with path.open("w") as file:
        print(*"ABCD", "|", *range(1000), file=file)
        for number in range(options):
            items = dice.sample(range(1000), MAX_ENTRIES // MAX_OPTIONS - 1)
            print("ABCD"[number % 4], *(f"{item}:{dice.randrange(3)}" for item in items), file=file)
    return path


def reading():
    paths = [large_file(MAX_OPTIONS // 10), large_file(MAX_OPTIONS)]
    rounds = [
        [float(subprocess.check_output([sys.executable, "-c", READ, path])) for path in paths]
        for _ in range(ROUNDS)
    ]
    small, large = map(min, zip(*rounds, strict=True))
    detail = f"{large:.2f} s, {small:.2f} s"
    report("reading the most options / a tenth of them", large / small, at_most=13, detail=detail)
    cost = run([RIFLEMEN, "cover", paths[-1], "--limit", "1"], "Found 1 solution")
    detail = f"{cost.seconds:.2f} s"
    report("a solution of that file: peak memory, MB", cost.megabytes, at_most=300, detail=detail)


def growth():
    """A problem that never backtracks, and whose solution has an option for each item."""
    jobs = {
        f"{size:,}": partial(
            run,
            [RIFLEMEN, "cover", saved(f"chain{size}.dlx", problems.chain(size)), "--limit", "1"],
            "Found 1 solution",
        )
        for size in (MAX_ITEMS // 100, MAX_ITEMS // 10, MAX_ITEMS)
    }
    for (few, small), (many, large) in pairwise(race(ROUNDS, **jobs).items()):
        ratio, detail = (
            large.seconds / small.seconds,
            f"{large.seconds:.2f} s, {small.seconds:.2f} s",
        )
        report(
            f"a solution of a chain of {many} items / of {few}", ratio, at_most=13, detail=detail
        )
    report("the longest chain: peak memory, MB", large.megabytes, at_most=300)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        FOLDER = Path(temporary)
        # It is compiled beforehand, as an installed package is.
        subprocess.run(
            [sys.executable, "-m", "compileall", "-q", ROOT / "src/riflemen"], check=True
        )
        counts()
        reading()
        growth()
    finish()
