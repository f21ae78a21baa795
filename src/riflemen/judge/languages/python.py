"""Python bots: whose interpreter, and whether its libraries are the site's."""

import os
import re
import shutil
from pathlib import Path

from riflemen.errors import FlagError
from riflemen.judge.languages import installed
from riflemen.judge.languages.recipe import Recipe
from riflemen.judge.sources import python as modules

SITE_LIBRARIES = {"numpy": "1", "pandas": "1", "scipy": "1"}  # their major versions
_VERSIONS = """
import os, site, sys, importlib.metadata as metadata
for name in sys.argv[1:]:
    print("has", name, *[found.version for found in metadata.distributions(name=name)][:1])
for folder in sys.path:
    print("searches", folder)
if site.ENABLE_USER_SITE and os.path.isdir(site.USER_SITE):
    print("uses", site.USER_BASE)
print("is Python")
"""
_LIBRARY_FOLDER = r"^searches (/.+/lib)/python[^/]*/site-packages$"
# A bot of one file needs no loader for modules, which would run on its clock.
_AS_IF_IN_PLACE = """
import sys
__file__ = sys.argv[0] = {main!a}
sys.path[0] = {folder!a}
sys.excepthook = lambda kind, error, trace, usual=sys.excepthook: usual(
    kind, error.with_traceback(trace.tb_next), trace.tb_next
)
del sys
exec(compile({text!a}, __file__, "exec"))
"""


class Python(Recipe):
    def copy_of(self, name: str) -> bytes | None:
        """One file holds all the modules, and runs each as if it lay where the user keeps it."""
        if name != self.source.path.name:
            return None
        if len(self.source.files) == 1:
            if self.request.debug or (self.source.folder is None and self.runs_as_saved()):
                return super().copy_of(name)
            if self.source.folder:
                main = self._main_file()
                places = {"main": str(main), "folder": str(main.parent)}
                return _AS_IF_IN_PLACE.format(text=self.source.text, **places).encode()
        return modules.join(self.source.files, *self._places()).encode()

    def _main_file(self) -> Path:
        assert self.source.folder
        main = self.source.folder / self.source.path.name
        return main.resolve() if main.is_symlink() else main

    def _places(self) -> tuple[str, str]:
        """The folder in which the bot looks for its data, and the one that errors name."""
        if self.source.folder is None:
            return "", os.path.dirname(self.source.path)  # noqa: PTH120 (not "." for none)
        folder = str(self._main_file().parent)
        return folder, folder

    def start(self, **places: object) -> list[str]:
        chosen = self.request.python
        # Not resolved: a virtual environment's python is a link to one without its libraries.
        python = str(Path(shutil.which(chosen) or chosen).absolute()) if chosen else self.tool
        imported = [name for name in SITE_LIBRARIES if self._imports(name)]
        prefix = []
        if chosen or imported:
            answer = installed.ask([python, "-c", _VERSIONS, *imported]) or ""
            if chosen and "is Python" not in answer.splitlines():
                raise FlagError(f"--python {chosen} is not a program that runs Python 3.8 or later")
            self._compare(re.findall(r"^has (\w+) ?(\S*)", answer, re.M))
            # `pip install --user` and a .pth file put libraries where the sandbox would hide them.
            self.sandbox = self.sandbox.reading(*re.findall(_LIBRARY_FOLDER, answer, re.M))
            if self.request.sandbox and (base := re.search(r"^uses (.+)", answer, re.M)):
                prefix = ["env", f"PYTHONUSERBASE={base[1]}"]
        self.places["tool"] = python = self.usable(python)
        self.sandbox = self.sandbox.using(python)
        return [*prefix, *super().start(**places)]

    def _imports(self, name: str) -> bool:
        statement = rf"(?:^|[;:])[ \t]*(?:from|import(?: [\w. ]+,)*)[ \t]*\b{name}\b"
        return self.source.mentions(name) and self.matches(statement)

    def _compare(self, versions: list[tuple[str, str]]) -> None:
        differences = [
            f"{name} ({version or 'not installed'} here, {SITE_LIBRARIES[name]}.x on the site)"
            for name, version in versions
            if version.partition(".")[0] != SITE_LIBRARIES[name]
        ]
        if differences:
            self.warn(f"imports {' and '.join(differences)}; --python PATH picks another Python")
