"""Check the grace and the time bank of toolkit 4.7, here and on the toolkit's own runner.

    python tools/new_toolkit.py FOLDER

FOLDER is a clone of github.com/CodinGame/codingame-game-engine, at 4.7.2 or later. A copy of it is
built with the commands that riflemen advises, into a Maven repository in the cache. The toolkit's
runner has no --time-scale, so it needs a quiet machine.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from riflemen.bridge.game import ProjectGame
from riflemen.bridge.maven import Build, install_commands
from riflemen.errors import InputError, ToolError
from riflemen.host import children
from riflemen.host.cache import scratch_folder
from script import run_script

ROOT = Path(__file__).parent.parent
VERSION = "4.7.99"  # no published one, so that Maven takes the one that is built here
TIME_SCALE = 10
BOT = """
import sys, time
for word in sys.stdin:
    time.sleep(int(word) * int(sys.argv[1]) / 1000 if word.strip().isdigit() else 0)
    print(word.strip(), flush=True)
"""
# The cases of timed/Referee.java. The bot sleeps for as many ms as it is told.
EXPECTED = {
    "limit 100 0 20 animate 20": ("accepted", 0),
    "limit 100 0 120 animate 120 0": ("accepted", 2),
    "limit 100 0 120 120 wrong": ("lost", None),
    "limit 100 0 120 0 120 animate 120 0": ("timeout", None),
    "limit 100 0 180": ("timeout", None),
    "bank 1000 0 300 animate 200 200": ("accepted", 0),
    "bank 1000 0 300 200 200 wrong": ("lost", None),
    "bank 1000 0 400 400 400": ("timeout", None),
}


def install(source: Path, copy: Path) -> None:
    if not (source / "engine/core/pom.xml").is_file():
        raise InputError(f"{source} is no clone of the toolkit: it has no engine/core/pom.xml")
    children.require("mvn", "it builds the toolkit")
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns(".git"))
    for command in install_commands(VERSION):
        print(command, flush=True)
        succeeded, output = children.run([*command.split(), "--quiet"], copy, 1800)
        if not succeeded:
            raise ToolError(output)


def write_game(folder: Path) -> None:
    traps = ROOT / "tests/projects/traps"
    shutil.copytree(traps, folder, ignore=shutil.ignore_patterns("test*"))
    shutil.copy(ROOT / "tools/timed/Referee.java", folder / "src/main/java/com/codingame/game")
    (folder / "pom.xml").write_text((traps / "pom.xml").read_text().replace("4.2.99", VERSION))
    for number, case in enumerate(EXPECTED, 1):
        (folder / f"config/test{number}.json").write_text(json.dumps({"testIn": case}))


def wins_on_stock_runner(build: Build, bot: str, case: str) -> bool:
    runner = [build.java, "-cp", build.classpath, str(ROOT / "tests/bench/OneGame.java")]
    return children.run([*runner, bot, case], build.folder, 120)[0]


def main() -> int:
    if len(sys.argv) != 2:
        raise InputError(__doc__)
    os.environ["MAVEN_OPTS"] = f"-Dmaven.repo.local={scratch_folder('new-toolkit')}"
    with tempfile.TemporaryDirectory() as name:
        folder, game = Path(name), Path(name, "game")
        os.environ["RIFLEMEN_CACHE"] = os.environ["RIFLEMEN_HISTORY"] = name
        install(Path(sys.argv[1]), folder / "toolkit")
        write_game(game)
        build = ProjectGame(game).build()
        (folder / "bot.py").write_text(BOT)
        bot = f"{sys.executable} {folder / 'bot.py'}"
        play = [sys.executable, "-m", "riflemen", "play", "-e", str(game), "--json"]
        play += ["--command", f"{bot} {TIME_SCALE}", "--time-scale", str(TIME_SCALE)]
        played = json.loads(subprocess.run(play, stdout=subprocess.PIPE, check=False).stdout)
        faults = 0
        for (case, expected), ours in zip(EXPECTED.items(), played["games"], strict=True):
            stock_won = wins_on_stock_runner(build, f"{bot} 1", case)
            is_right = (ours["verdict"], ours["score"]) == expected
            agrees = stock_won == (ours["verdict"] == "accepted")
            faults += not (is_right and agrees)
            remark = "ok" if is_right and agrees else "DIFFERS" if is_right else "WRONG"
            print(f"{remark:<9}{case:<38}{ours['verdict']:<10}{ours['message']}")
    return int(faults > 0)


if __name__ == "__main__":
    run_script(main)
