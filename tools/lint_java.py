"""Compile all the Java with every javac warning as an error."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from riflemen.bridge.maven import Build
from riflemen.kit.edition import EDITIONS, load_edition
from riflemen.upload.sources import java_build
from script import run_script

ROOT = Path(__file__).parent.parent


def batches() -> Iterator[tuple[Build, list[Path]]]:
    """Each edition with the bridge. The bots all have a class named Player, so each is alone."""
    loners = [*ROOT.glob("tests/**/*.java"), *ROOT.glob("src/riflemen/**/*.java")]
    builds = {edition: java_build(ROOT, edition, print) for edition in map(load_edition, EDITIONS)}
    for edition, build in builds.items():
        yield build, list(build.folder.glob("src/*/java/**/*.java"))
        loners += edition.folder(ROOT).glob("bots/**/*.java")
    yield from ((next(iter(builds.values())), [path]) for path in loners)


def lint(build: Build, paths: list[Path]) -> int:
    with tempfile.TemporaryDirectory() as classes:
        flags = ["-Xlint:all", "-Werror", "-proc:none", "-cp", os.pathsep.join(build.jars)]
        return subprocess.call(["javac", *flags, "-d", classes, *paths])


if __name__ == "__main__":
    run_script(lambda: max(lint(*batch) for batch in batches()))
