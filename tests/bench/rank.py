"""`rank`, in its sandbox, beside a loop that only starts the same bots."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from timing import HERE, RIFLEMEN, command_for, finish, race, report, run

from riflemen.host.system import cores
from riflemen.invasion.generator import generate

BOTS, SEEDS = 10, 10

with tempfile.TemporaryDirectory() as name:
    paths = [shutil.copy(HERE / "busy.c", Path(name, f"bot{n}.c")) for n in range(BOTS)]
    inputs = Path(name, "inputs.json")
    inputs.write_text(json.dumps([generate(seed).text for seed in range(1, SEEDS + 1)] * BOTS))
    [program] = command_for(HERE / "busy.c", print)
    rank = [RIFLEMEN, "rank", *paths, "--time-scale", "50", "--seeds"]
    run([*rank, "1"])  # builds them
    ours, bare = race(
        2,
        ours=lambda: run([*rank, f"1-{SEEDS}"], f"{SEEDS} of {SEEDS}"),
        bare=lambda: run([sys.executable, HERE / "bare_loop.py", inputs, cores(), program]),
    ).values()
what = f"rank, {BOTS} bots on {SEEDS} seeds of 0.5 s / bare loop"
detail = f"{ours.seconds:.2f} s, {bare.seconds:.2f} s, {cores()} cores"
report(what, ours.seconds / bare.seconds, at_most=1.05, detail=detail)
finish()
