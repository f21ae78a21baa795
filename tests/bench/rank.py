"""`rank` in its sandbox: beside a loop that only starts the same bots, and as a class grows."""

import json
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from timing import HERE, RIFLEMEN, command_for, finish, race, report, run

from riflemen.host.system import cores
from riflemen.invasion.generator import generate

BOTS, SEEDS = 10, 10
SMALL_CLASS, LARGE_CLASS = 50, 500


def beside_a_bare_loop(folder):
    paths = [shutil.copy(HERE / "busy.c", folder / f"bot{n}.c") for n in range(BOTS)]
    inputs = folder / "inputs.json"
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


def rank_a_class(folder, students):
    """Moodle's zip of different bots that place nothing, with every report written."""
    download = folder / f"{students}.zip"
    with zipfile.ZipFile(download, "w") as archive:
        for n in range(students):
            archive.writestr(f"Student {n}_{n}_assignsubmission_file/bot.py", f"print()  # {n}")
    outputs = ["-o", download.with_suffix(".csv"), "-o", download.with_suffix(".html")]
    outputs += ["--feedback", download.with_suffix("")]
    command = [RIFLEMEN, "rank", download, "--seeds", "1-2", "--time-scale", "50", *outputs]
    cost = run(command, f"Wrote {students} private pages")
    marks = download.with_suffix(".csv").read_text("utf-8")
    assert marks.count('bot.py",2,0,') == students, "each must pass both cases"
    return cost


def as_the_class_grows(folder):
    small, large = (rank_a_class(folder, students) for students in (SMALL_CLASS, LARGE_CLASS))
    what, growth = f"rank, {LARGE_CLASS} students / {SMALL_CLASS}", LARGE_CLASS // SMALL_CLASS
    detail = f"{large.seconds:.1f} s, {small.seconds:.1f} s"
    report(f"{what}: time", large.seconds / small.seconds, at_most=growth + 1, detail=detail)
    detail = f"{large.megabytes:.0f} MB, {small.megabytes:.0f} MB"
    report(f"{what}: memory", large.megabytes / small.megabytes, at_most=2, detail=detail)


with tempfile.TemporaryDirectory() as name:
    beside_a_bare_loop(Path(name))
    as_the_class_grows(Path(name))
finish()
