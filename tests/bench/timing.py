"""Timing whole processes side by side."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
RIFLEMEN = Path(sys.executable).with_name("riflemen")
missed = []


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command, expect="", status=0):
    """One process, which must end with this exit status and print `expect`."""
    began = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        output = process.stdout.read().decode()
        _, ending, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if os.waitstatus_to_exitcode(ending) != status or expect not in output:
        sys.exit(f"{command} did not end with {status} and {expect!r}:\n{output[-2000:]}")
    return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def race(rounds, **jobs):
    """Each job's best time and peak memory. The jobs take turns, and noise only ever adds time."""
    costs = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            costs[name].append(job())
    return {
        name: Cost(min(c.seconds for c in runs), max(c.megabytes for c in runs))
        for name, runs in costs.items()
    }


def report(what, figure, *, at_least=0, at_most=float("inf"), detail=""):
    met = at_least <= figure <= at_most
    goal = f">= {at_least}" if at_least else f"<= {at_most}" if at_most < float("inf") else ""
    verdict = f"{'met' if met else 'MISSED'} {goal}" if goal else ""
    print(f"{what:<58}{figure:8.2f}  {verdict:<14}{detail}", flush=True)
    if not met:
        missed.append(what)


def finish():
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)


def command_for(path, announce):
    from riflemen.game.edition import EDITION
    from riflemen.judge.bot import bot_from_file

    return bot_from_file(path.name, path, EDITION.limits, announce).command
