"""`riflemen tile` beside miniexact and xcover, as whole processes in the same run."""

import json
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import HERE, RIFLEMEN, finish, race, report, run

from riflemen.tiling.placements import Placements
from riflemen.tiling.puzzle import load_puzzle
from riflemen.tiling.search import as_cover
from riflemen.tiling.shape import extent, turned
from riflemen.tiling.symmetry import Symmetry

ROUNDS = 15
PEERS = ("miniexact", "xcover")


def for_peers(path, puzzle, *, reduced):
    """Our own items and options, so that the peers pay nothing for making them."""
    placements = Placements(puzzle)
    problem = as_cover(placements, Symmetry(placements).redundant() if reduced else ())
    numbers = {item: number for number, item in enumerate(problem.items)}
    options = [sorted(map(numbers.get, items)) for items in problem.options.values()]
    path.write_text(json.dumps([len(numbers), options]))
    return path


def saved(path, puzzle, turn, names):
    def picture(shape):
        height, width = extent(shape)
        marks = {square[:2]: square.colour for square in shape}
        rows = ("".join(marks.get((r, c), ".") for c in range(width)) for r in range(height))
        return json.dumps("\n".join(rows))

    lines = [
        f"flips = {json.dumps(puzzle.flips)}",
        f"board = {picture(turned(puzzle.board, turn))}",
    ]
    lines += ["[pieces]", *(f"{name} = {picture(puzzle.pieces[name])}" for name in names)]
    path.write_text("\n".join(lines))
    return path


def compare(folder, name, flags, count, peer_jobs):
    puzzle = load_puzzle(name)
    names = list(puzzle.pieces)
    variants = {
        "pieces reversed": ("N", names[::-1]),
        "pieces shuffled": ("N", random.Random(1).sample(names, len(names))),
        "board turned": ("E", names),
    }

    def ours(source):
        return partial(run, [RIFLEMEN, "tile", source, "--count", *flags], f"{count}\n")

    jobs = {"ours": ours(name)}
    for label, (turn, order) in variants.items():
        jobs[label] = ours(saved(folder / f"{label}.toml", puzzle, turn, order))
    for label, (reduced, found, _) in peer_jobs.items():
        path = for_peers(folder / f"{label}.json", puzzle, reduced=reduced)
        for peer in PEERS:
            jobs[f"{peer} {label}"] = partial(
                run, [sys.executable, HERE / "peer.py", peer, path], f"{found}\n"
            )
    for job in jobs.values():
        job()  # xcover compiles itself on first use
    cost = race(ROUNDS, **jobs)

    own = cost["ours"].seconds
    for label, (_, _, goal) in peer_jobs.items():
        times = {peer: cost[f"{peer} {label}"].seconds for peer in PEERS}
        detail = ", ".join(f"{who} {s:.2f} s" for who, s in {**times, "ours": own}.items())
        ratio = min(times.values()) / own
        report(f"{name}: faster peer, {label} / ours", ratio, at_least=goal, detail=detail)
    for label in variants:
        report(f"{name}: {label} / as shipped", cost[label].seconds / own, at_most=2)
    peak = max(cost[label].megabytes for label in ("ours", *variants))
    report(f"{name}: peak memory, MB", peak, at_most=300)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        whole_and_reduced = {"unreduced": (False, 168, 1.5), "reduced": (True, 84, 0)}
        compare(Path(temporary), "draughtboard", [], 168, whole_and_reduced)
        compare(Path(temporary), "pentominoes", ["--distinct"], 2339, {"reduced": (True, 2339, 3)})
    finish()
