"""Compile all the Java with every javac warning as an error."""

import os
import subprocess
import tempfile
from pathlib import Path

from riflemen.classic.edition import EDITION as CLASSIC
from riflemen.contribution.sources import java_build

ROOT = Path(__file__).parent.parent

if __name__ == "__main__":
    jars = os.pathsep.join(java_build(ROOT, CLASSIC, print).jars)
    sources = [
        path for tree in ("main", "bridge") for path in ROOT.glob(f"src/{tree}/java/**/*.java")
    ]
    others = [*ROOT.glob("tests/**/*.java"), *ROOT.glob("bots/**/*.java")]
    others += ROOT.glob("src/riflemen/**/*.java")
    with tempfile.TemporaryDirectory() as classes:
        javac = ["javac", "-Xlint:all", "-Werror", "-proc:none", "-cp", jars, "-d", classes]
        # The bots all have a class named Player, so each is compiled alone.
        batches = [sources, *([path] for path in others)]
        raise SystemExit(max(subprocess.call([*javac, *batch]) for batch in batches))
