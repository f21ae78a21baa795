"""`riflemen tile` beside release 1.0, plain C, miniexact and xcover, as whole processes."""

import json
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from puzzles import HEXOMINO_BOARDS, dominoes, hexominoes, text_of, toy
from timing import HERE, RIFLEMEN, ROOT, finish, race, report, run

from riflemen.tiling import load_puzzle
from riflemen.tiling.placements import Placements
from riflemen.tiling.problem import as_problem, row_and_column
from riflemen.tiling.shape import extent, turned
from riflemen.tiling.symmetry import Symmetry

RELEASE = "5611198"
ROUNDS, SLOW_ROUNDS = 9, 3
PEERS = ("miniexact", "xcover")
PATIENCE = 10  # seconds for miniexact to find one solution


def ours(path, count, *flags):
    return partial(run, [RIFLEMEN, "tile", path, "--count", *flags], f"{count}\n")


def released(path, count, *flags):
    command = ["env", f"PYTHONPATH={FOLDER / 'src'}", sys.executable, "-m", "riflemen"]
    return partial(run, [*command, "tile", path, "--count", *flags], f"{count}\n")


def saved(name, text):
    (FOLDER / name).write_text(text)
    return FOLDER / name


def for_peers(name, puzzle, *, reduced, by_column=False):
    """Our own items and options, so that the peers pay nothing for making them."""
    placements = Placements(puzzle)
    problem = as_problem(placements, without=Symmetry(placements).redundant if reduced else ())
    squares = sorted(puzzle.board, key=lambda square: square[:2][:: -1 if by_column else 1])
    items = [*map(row_and_column, squares), *problem.items[len(squares) :]]
    numbers = {item: number for number, item in enumerate(items)}
    options = [sorted(map(numbers.get, own)) for own in problem.options.values()]
    return saved(name, json.dumps([len(numbers), options]))


def times(cost, *names):
    return ", ".join(f"{name} {cost[name].seconds:.2f} s" for name in names)


def shipped(name, flags, count, peer_jobs):
    puzzle = load_puzzle(name)
    pieces = list(puzzle.pieces.items())
    variants = {
        "pieces reversed": ("N", pieces[::-1]),
        "pieces shuffled": ("N", random.Random(1).sample(pieces, len(pieces))),
        "board turned": ("E", pieces),
    }
    jobs = {"ours": ours(name, count, *flags), "release": released(name, count, *flags)}
    for label, (turn, order) in variants.items():
        text = text_of(turned(puzzle.board, turn), dict(order), puzzle.flips)
        jobs[label] = ours(saved(f"{label}.toml", text), count, *flags)
    for label, (reduced, found, _) in peer_jobs.items():
        path = for_peers(f"{label}.json", puzzle, reduced=reduced)
        for peer in PEERS:
            command = [sys.executable, HERE / "peer.py", peer, path]
            jobs[f"{peer} {label}"] = partial(run, command, f"{found}\n")
    cost = race(ROUNDS, **jobs)  # xcover compiles itself in the first, which is never its best

    own = cost["ours"].seconds
    for label, (_, _, goal) in peer_jobs.items():
        peers = [f"{peer} {label}" for peer in PEERS]
        ratio, detail = min(cost[peer].seconds for peer in peers) / own, times(cost, *peers, "ours")
        report(f"{name}: faster peer, {label} / ours", ratio, at_least=goal, detail=detail)
    ratio, detail = own / cost["release"].seconds, times(cost, "ours", "release")
    report(f"{name}: ours / release", ratio, at_most=1, detail=detail)
    for label in variants:
        report(f"{name}: {label} / as shipped", cost[label].seconds / own, at_most=2)
    peak = max(cost[label].megabytes for label in ("ours", *variants))
    report(f"{name}: peak memory, MB", peak, at_most=300)


def in_c(path):
    """The bit-mask search. It gets the placements ready-made, with the X in the first quarter."""
    placements = Placements(load_puzzle(path))
    height, _ = extent(placements.empty)
    masks = [sum(1 << c * height + r for r, c, _ in p.squares) for p in placements.all]
    weights = dict.fromkeys(range(len(masks)), 0)
    for alike in Symmetry(placements).alike():
        weights = {n: weight for n, weight in weights.items() if n not in alike}
        weights[min(alike, key=masks.__getitem__)] = len(alike)
    lines = [
        f"{placements.all[n].quotas[0]} {masks[n]} {weight}\n" for n, weight in weights.items()
    ]
    subprocess.run(["cc", "-O2", "-o", FOLDER / "bit_mask", HERE / "bit_mask.c"], check=True)
    return [FOLDER / "bit_mask", saved("placements.txt", "".join(lines))]


def counts():
    """The release's time for the 5x11 toy."""
    path = saved("toy.toml", text_of(*toy()))
    cost = race(SLOW_ROUNDS, release=released(path, 371_020)) | race(
        ROUNDS,
        ours=ours(path, 371_020),
        C=partial(run, in_c(path), "371020\n"),
        dominoes=ours(saved("12x12.toml", text_of(*dominoes(12, 12))), 53_060_477_521_960_000),
        pentominoes=ours("pentominoes", 9356),
    )
    for what, one, other, goal in (
        ("5x11: release / ours", "release", "ours", {"at_least": 6}),
        ("5x11: ours / C", "ours", "C", {"at_most": 1.5}),
        ("dominoes on 12x12 / pentominoes on 6x10", "dominoes", "pentominoes", {"at_most": 1}),
    ):
        ratio = cost[one].seconds / cost[other].seconds
        report(what, ratio, **goal, detail=times(cost, one, other))
    report("counts: peak memory, MB", max(c.megabytes for c in cost.values()), at_most=500)
    return cost["release"].seconds


def miniexact_to_one(path):
    """Its seconds, and whether it found a solution in them."""
    began = time.perf_counter()
    command = [sys.executable, HERE / "peer.py", "miniexact", path, str(PATIENCE)]
    found = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout == b"1\n"
    seconds = time.perf_counter() - began
    if not found and seconds < PATIENCE:
        sys.exit(f"miniexact failed on {path}")
    return seconds, found


def first_solution(name, board, yardstick):
    paths = [saved(f"{turn}.toml", text_of(turned(board, turn), hexominoes())) for turn in "NE"]
    cost = race(SLOW_ROUNDS, **{path.stem: ours(path, 1, "--limit", "1") for path in paths})
    own, detail = max(c.seconds for c in cost.values()), times(cost, "N", "E")
    report(f"{name}: slower turn / release's 5x11", own / yardstick, at_most=2, detail=detail)
    puzzle = load_puzzle(paths[0])
    orders = [
        miniexact_to_one(for_peers("first.json", puzzle, reduced=False, by_column=by_column))
        for by_column in (False, True)
    ]
    by_row, by_column = (f"{'' if found else 'none in '}{s:.2f} s" for s, found in orders)
    detail = f"by row {by_row}, by column {by_column}"
    report(f"{name}: ours / miniexact's better", own / min(orders)[0], at_most=1, detail=detail)
    report(f"{name}: peak memory, MB", max(c.megabytes for c in cost.values()), at_most=500)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        FOLDER = Path(temporary)
        archive = subprocess.check_output(["git", "archive", RELEASE, "src/riflemen"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", FOLDER], input=archive, check=True)
        # Both are compiled beforehand, as an installed package is.
        sources = [FOLDER / "src", ROOT / "src/riflemen"]
        subprocess.run([sys.executable, "-m", "compileall", "-q", *sources], check=True)
        shipped("draughtboard", [], 168, {"unreduced": (False, 168, 1.5), "reduced": (True, 84, 0)})
        shipped("pentominoes", ["--distinct"], 2339, {"reduced": (True, 2339, 3)})
        released_toy = counts()
        for board_name, hexomino_board in HEXOMINO_BOARDS.items():
            first_solution(board_name, hexomino_board, released_toy)
    finish()
