"""Python bots: whose interpreter, and whether its libraries are the site's."""

import re
import shutil
from pathlib import Path

from riflemen.arena.languages import installed
from riflemen.arena.languages.recipe import Recipe
from riflemen.errors import InputError

SITE_LIBRARIES = {"numpy": "1", "pandas": "1", "scipy": "1"}  # their major versions
_VERSIONS = """
import sys, importlib.metadata as metadata
for name in sys.argv[1:]:
    print("has", name, *[found.version for found in metadata.distributions(name=name)][:1])
print("is Python")
"""


class Python(Recipe):
    def start(self, **places: object) -> list[str]:
        chosen = self.request.python
        # Not resolved: a virtual environment's python is a link to one without its libraries.
        python = str(Path(shutil.which(chosen) or chosen).absolute()) if chosen else self.tool
        imported = [name for name in SITE_LIBRARIES if self._imports(name)]
        if chosen or imported:
            answer = installed.ask([python, "-c", _VERSIONS, *imported]) or ""
            if chosen and "is Python" not in answer.splitlines():
                raise InputError(
                    f"--python {chosen} is not a program that runs Python 3.8 or later"
                )
            self._compare(re.findall(r"^has (\w+) ?(\S*)", answer, re.M))
        return super().start(**places, tool=python)

    def _imports(self, name: str) -> bool:
        statement = rf"(?:^|[;:])[ \t]*(?:from|import(?: [\w. ]+,)*)[ \t]*\b{name}\b"
        return name in self.request.text and bool(re.search(statement, self.request.text, re.M))

    def _compare(self, versions: list[tuple[str, str]]) -> None:
        differences = [
            f"{name} ({version or 'not installed'} here, {SITE_LIBRARIES[name]}.x on the site)"
            for name, version in versions
            if version.partition(".")[0] != SITE_LIBRARIES[name]
        ]
        if differences:
            self.warn(f"imports {' and '.join(differences)}; --python PATH picks another Python")
