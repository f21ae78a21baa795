"""A toolkit project's speed against the toolkit's own runner, and its memory over many games."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from timing import HERE, RIFLEMEN, ROOT, Cost, finish, race, report, run

from riflemen.bridge.game import ProjectGame
from riflemen.host.system import cores

BOT = ROOT / "tests/projects/countdown.py"
THINKER = """
import time
while True:
    input()
    until = time.process_time() + 0.035
    while time.process_time() < until:
        pass
    print(1, flush=True)
"""


def countdown(folder, games, turns):
    """Each copy has the same sources, and so the same build."""
    game = folder / f"countdown-{games}-{turns}"
    shutil.copytree(ROOT / "tests/projects/countdown", game, ignore=shutil.ignore_patterns("test*"))
    for number in range(1, games + 1):
        (game / f"config/test{number}.json").write_text(json.dumps({"testIn": f"{turns} 1"}))
    return game


def against_stock_runner(game, bot, folder, games=20):
    """The first cases of any game, which the bot must win."""
    project = ProjectGame(game)
    build, cases = project.build(), project.usual_cases()[:games]
    run(["javac", "-proc:none", "-cp", build.classpath, "-d", folder, HERE / "OneGame.java"])
    java = [build.java, "-Dfile.encoding=UTF-8", "-cp", f"{folder}{os.pathsep}{build.classpath}"]

    def jvm_per_game():
        command = [*java, "OneGame", f"{sys.executable} {bot}"]
        return Cost(sum(run([*command, case.setup]).seconds for case in cases), 0)

    play = [RIFLEMEN, "play", bot, "-e", game, "-j", 1]
    play += [word for case in cases for word in case.arguments]
    peer, ours = (c.seconds for c in race(2, peer=jvm_per_game, ours=lambda: run(play)).values())
    detail = f"{peer:.1f} s, {ours:.2f} s, {len(cases)} games"
    report(f"a JVM a game / play -e {project.name}", peer / ours, at_least=6, detail=detail)


def peak_megabytes(game):
    """Of the command and its JVM together."""
    command = list(map(str, [RIFLEMEN, "play", BOT, "-e", game, "-j", 1, "--time-scale", 100]))
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as play:
        while play.poll() is None:
            with suppress(psutil.Error):
                jvms = [child for child in play.children() if child.name() == "java"]
                peak = max(peak, sum(each.memory_info().rss for each in (play, *jvms)))
            time.sleep(0.05)
    if play.returncode:
        sys.exit(f"{command} ended with {play.returncode}")
    return peak / 1e6


def memory(folder):
    few, many = (peak_megabytes(countdown(folder, games, 50)) for games in (100, 1000))
    detail = f"{many:.0f} MB, {few:.0f} MB"
    report("memory, 1,000 games / 100 games", many / few, at_most=1.25, detail=detail)


def all_cores(folder):
    """A bot that needs 35 ms of its core in each turn, while other games begin and end."""
    (folder / "thinker.py").write_text(THINKER)
    games = 20 * cores()
    command = [RIFLEMEN, "play", folder / "thinker.py", "-e", countdown(folder, games, 15)]
    rounds = (subprocess.run([*command, "--json"], capture_output=True) for _ in range(3))
    late = [json.loads(done.stdout)["failed"] for done in rounds]
    detail = f"of {games} games; each round: {late}"
    report("timeouts on all cores, at 35 of 50 ms", min(late), at_most=0, detail=detail)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["RIFLEMEN_HISTORY"] = name
        against_stock_runner(countdown(Path(name), 20, 300), BOT, Path(name))
        all_cores(Path(name))
        memory(Path(name))
    finish()
