"""The workbench's speed and memory. An argument below 1, such as 0.1, plays that share of it."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from timing import HERE, RIFLEMEN, command_for, finish, race, report, run

from riflemen.host.system import cores
from riflemen.invasion.generator import generate

SHARE = float(sys.argv[1]) if sys.argv[1:] else 1
SEEDS = round(100 * SHARE)
CORES = sorted(os.sched_getaffinity(0))[:2]
DASK = [sys.executable, "-m", "dask"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def play(bot, seeds, *more):
    command = [RIFLEMEN, "play", HERE / bot, "--seeds", f"1-{seeds}", *more]
    command += ["--time-scale", "50"]  # a busy machine should spoil a figure, and not a game
    return run(command, f"Won {seeds:,} of {seeds:,}")


def overhead(folder):
    [bot] = command_for(HERE / "busy.c", print)
    inputs = folder / "inputs.json"
    inputs.write_text(json.dumps([generate(seed).text for seed in range(1, SEEDS + 1)]))
    ours, bare = race(
        2,
        ours=lambda: play("busy.c", SEEDS),
        bare=lambda: run([sys.executable, HERE / "bare_loop.py", inputs, cores(), bot]),
    ).values()
    detail = f"{ours.seconds:.2f} s, {bare.seconds:.2f} s, {cores()} cores"
    what = f"play, {SEEDS} seeds of 0.5 s / bare loop"
    report(what, ours.seconds / bare.seconds, at_most=1.03, detail=detail)


@contextmanager
def scheduler(folder):
    """A function that adds a worker, and gives the scheduler's address."""
    file = folder / "scheduler.json"
    file.unlink(missing_ok=True)
    flags = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    flags += ["--scheduler-file", str(file)]
    started = []

    def start(*words):
        started.append(subprocess.Popen([*words, *flags], cwd=folder, **QUIET))

    def hire(core, *more):
        start("taskset", "-c", str(core), *DASK, "worker", "--nthreads", "1", *more)
        wait = "from distributed import Client; import sys; "
        wait += f"Client(scheduler_file=sys.argv[1]).wait_for_workers({len(started) - 1}, 60)"
        run([sys.executable, "-c", wait, file])
        return json.loads(file.read_text())["address"]

    try:
        start(*DASK, "scheduler", "--port", "0")
        yield hire
    finally:
        for process in started:
            process.kill()  # a nanny's worker ends with it
            process.wait()


def cluster(folder):
    with scheduler(folder) as hire:
        one, two = (
            play("busy.c", SEEDS, "--cluster", hire(core, "--no-nanny")).seconds for core in CORES
        )
    detail = f"{one:.1f} s, {two:.1f} s, {SEEDS} seeds"
    report("one Dask worker / two", one / two, at_least=1.8, detail=detail)


def allocation(folder):
    def blocks(*more):
        command = [RIFLEMEN, "play", HERE / "allocating.c", "--seeds", "1-4", "-j", "1", "--json"]
        played = subprocess.check_output([*command, "--time-scale", "50", *more])
        return json.loads(played)["metrics"]["blocks"]

    with scheduler(folder) as hire:
        address = hire(CORES[0], "--nanny")
        rounds = [(blocks(), blocks("--cluster", address)) for _ in range(3)]
    here, there = map(max, zip(*rounds, strict=True))
    detail = f"{here:,.0f} blocks, {there:,.0f} blocks"
    report("an allocating bot here / under a Dask nanny", here / there, at_most=1.2, detail=detail)


def memory():
    counts = 10 * SEEDS, 100 * SEEDS
    few, many = (play("empty_line.c", count).megabytes for count in counts)
    what = f"memory, {counts[1]:,} seeds / {counts[0]:,} seeds"
    report(what, many / few, at_most=1.25, detail=f"{many:.1f} MB, {few:.1f} MB")


def store(runs):
    """Runs of 1,000 games, each with an answer as long as the annealer's."""
    from riflemen.invasion.edition import EDITION
    from riflemen.invasion.referee import LIMITS
    from riflemen.judge.bot import Bot
    from riflemen.workbench.history import Entry, open_history
    from riflemen.workbench.records import Conditions, GameRecord, RecordedAnswer

    answer = RecordedAnswer("R 10 10;" * 200, "")
    with open_history(EDITION, print, writes=True) as history:
        for _ in range(runs):
            number = history.begin(Bot("bot", [], LIMITS), 1000, Conditions(1, False, "here"), "")
            games = (
                GameRecord(s, f"{s:016x}", "plain", 2500, "accepted", s, 1) for s in range(1000)
            )
            history.add(Entry(number, game, answer) for game in games)


def listing(folder):
    def runs(name, expect):
        os.environ["RIFLEMEN_HISTORY"] = str(folder / name)
        return run([RIFLEMEN, "runs"], expect)

    os.environ["RIFLEMEN_HISTORY"] = str(folder / "full")
    with ProcessPoolExecutor(1) as helper:
        helper.submit(store, SEEDS).result()
    full, empty = race(
        5, full=lambda: runs("full", f"{SEEDS}  20"), empty=lambda: runs("empty", "No run")
    ).values()
    what = f"runs, {1000 * SEEDS:,} games stored / none"
    detail = f"{full.seconds * 1000:.0f} ms, {empty.seconds * 1000:.0f} ms"
    report(what, full.seconds / empty.seconds, at_most=2.5, detail=detail)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["RIFLEMEN_HISTORY"] = name
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        play("empty_line.c", 1)
        memory()  # first, because a child's peak memory never reads lower than its parent's
        overhead(Path(name))
        cluster(Path(name))
        allocation(Path(name))
        listing(Path(name))
    finish()
