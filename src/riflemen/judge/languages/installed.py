"""Which of a language's programs this machine has."""

import re
import shutil
import sys
from functools import cache
from pathlib import Path

from riflemen.errors import ToolError
from riflemen.host import children
from riflemen.judge.languages.row import Language
from riflemen.judge.sandbox import Sandbox

ANSWER_SECONDS = 120


class Missing(ToolError):
    """A language's tools are absent or broken."""

    def __init__(self, language: Language, fault: str) -> None:
        self.fault = fault
        super().__init__(
            f"{fault}, so {language.name} cannot run here. "
            f"Install {language.install}; the site has {language.site}."
        )


def programs(language: Language) -> list[str]:
    """The path of each program that the language needs. Python's is the judge's own."""
    found = []
    for choices in language.programs.split():
        names = choices.split("|")
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            raise Missing(language, f"{' or '.join(names)} was not found")
        found.append(str(Path(path).absolute()))
    return found or [sys.executable]


@cache
def behind_shim(program: str) -> str:
    """The program that a version manager's stand-in would start, else `program` itself.

    The sandbox shows only that one, since a manager's folder can hold the user's credentials.
    """
    path = Path(program)
    manager = path.with_name("rustup")
    if path.parent.name == "shims":  # pyenv, rbenv, nodenv, asdf and mise
        name = path.parents[1].name.lstrip(".")
        manager = Path(shutil.which(name) or path.parents[1] / "bin" / name)
    elif not (manager.exists() and path.exists() and manager.samefile(path)):
        return program
    answer = ask([str(manager), "which", path.name]) or ""
    return next((line for line in answer.splitlines() if line.endswith(f"/{path.name}")), program)


def with_settings(language: Language, sandbox: Sandbox) -> Sandbox:
    """`sandbox`, with the settings that the language's programs read."""
    return sandbox.reading(
        *(p for pattern in language.reads.split() for p in Path("/").glob(pattern))
    )


def ask(command: list[str]) -> str | None:
    """What a tool prints, or None if it fails."""
    try:
        succeeded, output = children.run(command, Path(__file__).parent, ANSWER_SECONDS)
    except OSError:
        return None
    return output if succeeded else None


def version(language: Language) -> str:
    """Such as "gcc 12.2.0"."""
    tool = Path(programs(language)[0])
    output = ask([str(tool), *language.version.split()]) or ""
    numbers = re.findall(r"^(?!.*Picked up).*?(\d+(?:\.\d+)+|(?<=^javac )\d+)", output, re.M)
    if not numbers:
        raise Missing(language, f"`{tool.stem} {language.version}` gives no version")
    return f"{re.sub(r'(?i)[.](exe|bat|cmd)$', '', tool.name)} {numbers[0]}"
