"""Building a Java game and the bridge in the cache, once for each state of their sources."""

import os
import re
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from riflemen.bridge.pom import PY4J, TOOLKIT, Pom, stand_ins
from riflemen.bridge.pom import BrokenSources as BrokenSources
from riflemen.errors import ToolError
from riflemen.host import children
from riflemen.host.cache import cached

BUILD_SECONDS = 900
BRIDGE_SOURCES = Path(__file__).with_name("java")
NEEDS = (
    "JDK 17 or newer, and Maven "
    "(Debian, Ubuntu: apt install default-jdk maven; macOS: brew install maven)"
)
_CLASSES, _BRIDGE_CLASSES = "target/classes", "target/bridge"
_JAR_LIST, _NOTICE = "target/classpath.txt", "target/notice.txt"
_DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"
_GOALS = (
    "compile",
    f"{_DEPENDENCY_PLUGIN}:build-classpath",
    f"-Dmdep.outputFile={_JAR_LIST}",
)
# The build is over before the JVM's optimising compiler could repay its work.
_QUICK_START = "-XX:TieredStopAtLevel=1"

Announce = Callable[[str], None]


class MissingJava(ToolError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}: the toolkit needs {NEEDS}")


class _MissingToolkit(ToolError):
    """Maven's repositories answered, and lack a part of the toolkit in that version."""


class Build(NamedTuple):
    java: str
    folder: Path

    @property
    def jars(self) -> list[str]:
        return _jars(self.folder)

    @property
    def runner_jar(self) -> Path:
        """The toolkit's jar with the statement's stylesheet and the stub generator."""
        return next(jar for jar in map(Path, self.jars) if jar.name.startswith("runner-"))

    @property
    def classpath(self) -> str:
        classes = (self.folder / _CLASSES, self.folder / _BRIDGE_CLASSES)
        return os.pathsep.join([*map(str, classes), *self.jars])


def build_edition(sources: Mapping[str, bytes], announce: Announce) -> Build:
    """An upload's files, each by its path, as they are, and the bridge to the Python rules."""
    pom = Pom(sources["pom.xml"])
    pom.depend_on(*PY4J)
    return _build(sources, pom, sorted(BRIDGE_SOURCES.rglob("*.java")), announce)


def build_project(sources: Mapping[str, bytes], announce: Announce) -> Build:
    """Anybody's game, with what it takes to run it on JDK 17."""
    pom = Pom(sources["pom.xml"])
    pom.lift()
    return _build(sources, pom, sorted(BRIDGE_SOURCES.glob("*.java")), announce)


def download_runner(version: str) -> Path:
    """The jar of the toolkit's runner in this version, whatever a game is built with."""
    goal = f"{_DEPENDENCY_PLUGIN}:copy", f"-Dartifact={TOOLKIT}:runner:{version}"

    def download(folder: Path) -> None:
        _run([_require("mvn"), "--batch-mode", "--quiet", *goal, "-DoutputDirectory=."], folder)

    return cached("java", map(str.encode, goal), download) / f"runner-{version}.jar"


def _build(sources: Mapping[str, bytes], pom: Pom, bridge: list[Path], announce: Announce) -> Build:
    java = _require(_from_java_home("java"))
    files = {**sources, "pom.xml": bytes(pom), ".mvn/jvm.config": _QUICK_START.encode()}

    def compile_in(folder: Path) -> None:
        javac, maven = _require(_from_java_home("javac")), _require("mvn")
        announce("Building the Java side with Maven (once; it may download the toolkit)")
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        notice = _compile_game(maven, folder, pom)
        (folder / _NOTICE).write_text(notice, "utf-8")
        # Maven lists a jar of the project's own under this folder, which is about to be renamed.
        jars = (folder / _JAR_LIST).read_text("utf-8")
        (folder / _JAR_LIST).write_text(jars.replace(f"{folder.resolve()}{os.sep}", ""), "utf-8")
        if not (folder / _CLASSES / "com/codingame/game/Referee.class").is_file():
            raise BrokenSources("the game has no class com.codingame.game.Referee")
        flags = [f"-J{_QUICK_START}", "-proc:none", "--release", "17", "-d", _BRIDGE_CLASSES]
        _run([javac, *flags, "-cp", Build(java, folder).classpath, *map(str, bridge)], folder)

    def has_its_jars(folder: Path) -> bool:
        return (folder / _JAR_LIST).is_file() and all(Path(j).is_file() for j in _jars(folder))

    content = [part for name, data in files.items() for part in (os.fsencode(name), data)]
    folder = cached("java", [*content, *map(Path.read_bytes, bridge)], compile_in, has_its_jars)
    if notice := (folder / _NOTICE).read_text("utf-8"):
        announce(notice)
    return Build(java, folder)


def _compile_game(maven: str, folder: Path, pom: Pom) -> str:
    """Returns what the user must be told if another version of the toolkit had to stand in."""
    # Without --update-snapshots, Maven remembers for a day that a download failed.
    command = [maven, "--batch-mode", "--quiet", "--update-snapshots", *_GOALS]
    try:
        _run(command, folder)
        return ""
    except _MissingToolkit as error:
        wanted, failures = pom.toolkit_version, [str(error)]
    for version in stand_ins(wanted):
        pom.use_toolkit(version)
        (folder / "pom.xml").write_bytes(bytes(pom))
        try:
            _run(command, folder)
            return f"Toolkit {wanted} cannot be downloaded. Using {version}, which plays alike."
        except _MissingToolkit:
            continue
        except BrokenSources as error:
            failures.append(f"With {version} in its place, {error}")
    steps = "".join(f"\n  {step}" for step in install_commands(wanted))
    raise ToolError(
        f"the game needs version {wanted} of CodinGame's toolkit. Maven cannot download it, and no "
        "other can stand in. To build it, check that version out of "
        f"github.com/CodinGame/codingame-game-engine, and run there:{steps}\n{failures[:2][-1]}"
    )


def install_commands(version: str) -> list[str]:
    """The toolkit's source calls every version master-SNAPSHOT, and signs what it installs."""
    return [
        f"mvn versions:set -DnewVersion={version}",
        "mvn install -DskipTests -Dgpg.skip -Dmaven.javadoc.skip",
    ]


def _run(command: list[str], folder: Path) -> None:
    succeeded, output = children.run(command, folder, BUILD_SECONDS)
    if succeeded:
        return
    output = re.sub(r"\x1b\[[0-9;]*m", "", output.replace(f"{folder}{os.sep}", ""))
    lines = dict.fromkeys(output.partition("-> [Help 1]")[0].splitlines())  # Maven repeats itself
    words = "\n".join([line for line in lines if line.strip() != "[ERROR]"][:20])
    if re.search(r"invalid (target|source) release|release version \d+ not|No compiler is", output):
        raise MissingJava("Maven found no JDK that is new enough")
    if re.search(r"Could not transfer|in offline mode", output):
        raise ToolError(f"the first build needs the network, and Maven's download failed:\n{words}")
    if re.search(rf"Could not find artifact {TOOLKIT}:|could not be resolved: {TOOLKIT}:", output):
        raise _MissingToolkit(words)
    is_broken = re.search("Compilation failure|processing the POMs", output, re.IGNORECASE)
    kind = BrokenSources if is_broken or "COMPILATION ERROR" in output else ToolError
    raise kind(f"Maven could not build the Java side:\n{words}")


def _require(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise MissingJava(f"{program} was not found on the PATH")


def _from_java_home(program: str) -> str:
    """Maven prefers JAVA_HOME to the PATH, so the classes are run the same way."""
    folder = Path(os.environ.get("JAVA_HOME", ""), "bin")
    return str(folder / program) if folder.is_absolute() and folder.is_dir() else program


def _jars(folder: Path) -> list[str]:
    names = (folder / _JAR_LIST).read_text("utf-8").strip().split(os.pathsep)
    return [str(folder / name) for name in names]
