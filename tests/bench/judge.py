"""The judge's speed, each figure as a ratio to a peer in the same run."""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from timing import HERE, RIFLEMEN, ROOT, Cost, command_for, finish, race, report, run

from riflemen.game.certify import all_cases
from riflemen.game.edition import EDITION as CLASSIC
from riflemen.game.referee import input_text
from riflemen.host.system import cores
from riflemen.kit.case_files import shipped_cases
from riflemen.upload.sources import java_build


def solve():
    cost = race(
        30,
        ours=lambda: run([RIFLEMEN, "solve"], "H5"),
        bare=lambda: run([sys.executable, "-c", "pass"]),
    )
    ours, bare = cost["ours"].seconds, cost["bare"].seconds
    detail = f"{ours * 1000:.0f} ms, {bare * 1000:.1f} ms"
    report("solve / python -c pass", ours / bare, at_most=6, detail=detail)


def play(folder):
    build = java_build(ROOT, CLASSIC, print)
    run(["javac", "-proc:none", "-cp", build.classpath, "-d", folder, HERE / "OneGame.java"])
    java = [build.java, "-Dfile.encoding=UTF-8", "-cp", f"{folder}{os.pathsep}{build.classpath}"]
    inputs = [input_text(case.setup) for case in shipped_cases(ROOT, CLASSIC)]

    def jvm_per_game():
        bot = f"{sys.executable} bots/reference.py"
        return Cost(sum(run([*java, "OneGame", bot, text]).seconds for text in inputs), 0)

    command = [RIFLEMEN, "play", "bots/reference.py", "--engine"]
    cost = race(
        2,
        peer=jvm_per_game,
        python=lambda: run([*command, "python"]),
        toolkit=lambda: run([*command, "toolkit"]),
    )
    peer = cost["peer"].seconds
    for engine, goal in (("python", 50), ("toolkit", 10)):
        ours = cost[engine].seconds
        detail = f"{peer:.1f} s, {ours:.2f} s, {len(inputs)} games"
        report(f"a JVM a game / play --engine {engine}", peer / ours, at_least=goal, detail=detail)


def write_inputs(path):
    path.write_text(json.dumps([input_text(case.setup) for case in all_cases(quick=False)]))


def certify(folder):
    [bot] = command_for(HERE / "bot.c", print)
    inputs = folder / "inputs.json"
    # In another process, because a child's peak memory never reads lower than its parent's.
    with ProcessPoolExecutor(1) as helper:
        helper.submit(write_inputs, inputs).result()
    command = [RIFLEMEN, "certify", HERE / "bot.c", "-j", cores()]
    cost = race(
        5,
        ours=lambda: run(command, "won 19,565 of 19,565"),
        quick=lambda: run([*command, "--quick"], "2,257 of 2,257"),
        bare=lambda: run([sys.executable, HERE / "bare_loop.py", inputs, cores(), bot]),
    )
    ours, quick, bare = cost.values()
    detail = f"{ours.seconds:.1f} s, {bare.seconds:.1f} s, {cores()} workers"
    report("certify / bare loop", ours.seconds / bare.seconds, at_most=1.3, detail=detail)
    growth = ours.megabytes / quick.megabytes
    detail = f"{ours.megabytes:.0f} MB, {quick.megabytes:.0f} MB"
    report("memory, 19,565 games / 2,257 games", growth, at_most=1.25, detail=detail)


def turns(folder, count=10_000):
    """Each side times itself, from starting the bot to its last answer."""
    game, bot = HERE / "turns.py", HERE / "echo.py"

    def timed(*command):
        env = {**os.environ, "RIFLEMEN_HISTORY": str(folder)}
        said = subprocess.check_output(command, env=env, stderr=subprocess.STDOUT, text=True)
        return Cost(float(re.search(r"^seconds (.*)", said, re.M)[1]), 0)

    ours, bare = race(
        9,
        ours=lambda: timed(RIFLEMEN, "play", bot, "-e", game, "--seeds", str(count)),
        bare=lambda: timed(sys.executable, game, sys.executable, bot, str(count)),
    ).values()
    what = f"a game of {count:,} turns / bare loop"
    detail = f"{ours.seconds * 1000:.0f} ms, {bare.seconds * 1000:.0f} ms"
    report(what, ours.seconds / bare.seconds, at_most=2, detail=detail)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        solve()
        play(Path(name))
        certify(Path(name))
        turns(Path(name))
    finish()
