"""Compile all the Java with every javac warning as an error."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from riflemen.bridge.maven import BRIDGE_SOURCES, Build
from riflemen.kit.edition import EDITIONS, load_edition
from riflemen.upload.sources import java_build
from script import run_script

ROOT = Path(__file__).parent.parent


def batches() -> Iterator[tuple[Build, list[Path]]]:
    """Each edition with the bridge, and each game of the tests. A bot is alone: all are Player."""
    projects = [pom.parent for pom in ROOT.glob("tests/**/pom.xml")]
    loners = [
        path
        for path in (*ROOT.glob("tests/**/*.java"), *ROOT.glob("src/riflemen/**/*.java"))
        if not any(map(path.is_relative_to, (BRIDGE_SOURCES, *projects)))
    ]
    builds = {edition: java_build(ROOT, edition, print) for edition in map(load_edition, EDITIONS)}
    for edition, build in builds.items():
        yield build, [*build.folder.glob("src/**/*.java"), *BRIDGE_SOURCES.rglob("*.java")]
        loners += edition.folder(ROOT).glob("bots/**/*.java")
    for paths in (*([path] for path in loners), *(list(p.rglob("*.java")) for p in projects)):
        yield next(iter(builds.values())), paths


def lint(build: Build, paths: list[Path]) -> int:
    with tempfile.TemporaryDirectory() as classes:
        flags = ["-Xlint:all", "-Werror", "-proc:none", "-cp", os.pathsep.join(build.jars)]
        return subprocess.call(["javac", *flags, "-d", classes, *paths])


if __name__ == "__main__":
    run_script(lambda: max(lint(*batch) for batch in batches()))
