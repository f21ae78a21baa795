"""Building the Java side, once for each state of its sources."""

import os
import re
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import ToolError
from riflemen.host import children
from riflemen.host.cache import cached

BUILD_SECONDS = 900
NEEDS = (
    "JDK 17 or newer, and Maven "
    "(Debian, Ubuntu: apt install default-jdk maven; macOS: brew install maven)"
)
_JAR_LIST = "src/bridge/target/classpath.txt"
# The build is over before the JVM's optimising compiler could repay its work.
_QUICK_START = {".mvn/jvm.config": b"-XX:TieredStopAtLevel=1"}


class MissingJava(ToolError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}: the toolkit needs {NEEDS}")


class BrokenSources(ToolError):
    """The build failed because of the game's own files, not for want of a tool or a download."""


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
        classes = (self.folder / "target/classes", self.folder / "src/bridge/target/classes")
        return os.pathsep.join([*map(str, classes), *self.jars])


def build(sources: Mapping[str, bytes], announce: Callable[[str], None]) -> Build:
    """`sources` holds an upload's Java game and the bridge, each file by its path."""
    java = _require(_from_java_home("java"))

    def compile_in(folder: Path) -> None:
        _require(_from_java_home("javac"))
        maven = _require("mvn")
        announce("Building the Java side with Maven (once; it may download the toolkit)")
        for name, data in {**sources, **_QUICK_START}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        command = [maven, "--batch-mode", "--quiet", "--file", "src/bridge/pom.xml", "compile"]
        succeeded, output = children.run(command, folder, BUILD_SECONDS)
        if not succeeded:
            raise _failure(output.replace(f"{folder}{os.sep}", ""))

    def has_its_jars(folder: Path) -> bool:
        return (folder / _JAR_LIST).is_file() and all(Path(j).is_file() for j in _jars(folder))

    content = (part for name, data in sources.items() for part in (os.fsencode(name), data))
    return Build(java, cached("java", content, compile_in, has_its_jars))


def _require(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise MissingJava(f"{program} was not found on the PATH")


def _from_java_home(program: str) -> str:
    """Maven prefers JAVA_HOME to the PATH, so the classes are run the same way."""
    folder = Path(os.environ.get("JAVA_HOME", ""), "bin")
    return str(folder / program) if folder.is_absolute() and folder.is_dir() else program


def _jars(folder: Path) -> list[str]:
    return (folder / _JAR_LIST).read_text("utf-8").strip().split(os.pathsep)


def _failure(output: str) -> ToolError:
    if re.search(r"invalid (target|source) release|No compiler is provided", output):
        return MissingJava("Maven found no JDK that is new enough")
    lines = re.sub(r"\x1b\[[0-9;]*m", "", output).partition("-> [Help 1]")[0].splitlines()
    kind = (
        BrokenSources if re.search("COMPILATION ERROR|processing the POMs", output) else ToolError
    )
    return kind("\n".join(["Maven could not build the Java side:", *lines[:20]]))
