"""Finding out whether a C or C++ bot's files, once joined, still do what they do apart.

The compiler decides: it compiles them both ways, and the two lots of code are compared.
"""

import os
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from riflemen.judge.clashes import assembly
from riflemen.judge.clashes.assembly import Listing, source_name
from riflemen.judge.clashes.comparison import Changed, Comparison, Folded, Shared
from riflemen.judge.clashes.wording import Wording
from riflemen.judge.sources import c, c_text
from riflemen.judge.sources.files import Edit, Files, edited

MAX_ASSEMBLY_BYTES = 48 << 20  # apart and joined together
_FOLDER = "compared"
_MUTABLE = r"[;{}:]\s*mutable\b"
_STOPPED_CLOCK = ['-D__DATE__="Jan  1 2000"', '-D__TIME__="00:00:00"', "-D__TIMESTAMP__=__DATE__"]

Compile = Callable[[list[str]], tuple[bool, str]]  # given its arguments, runs in the build folder


class Check:
    def __init__(
        self,
        files: Files,
        units: Sequence[str],
        copies: Mapping[str, str],
        folder: Path,
        run_compiler: Compile,
    ) -> None:
        """`units` are the source files, in the order in which they are joined and linked."""
        self._files, self._units, self._copies = files, units, copies
        self._folder, self._run_compiler = folder, run_compiler
        self._joined = "joined" + Path(copies[units[0]]).suffix
        self._flags = [*assembly.FLAGS.split(), *_STOPPED_CLOCK]

    def understands_compiler(self) -> bool:
        return assembly.is_understood(self._run_compiler(["-dM", "-E", "-xc", os.devnull])[1])

    def clash(self) -> str:
        """In words. It is empty if there is none."""
        copies = [self._copies[unit] for unit in self._units]
        try:
            self._write_copies()
            if errors := self._compile(copies):
                return f"They could not be compared with the joined file:\n{errors}"
            if errors := self._compile([self._joined]):
                return Wording(self._files, self._units).of_errors(errors)
            outputs = [self._output(name) for name in (*copies, self._joined)]
            if sum(path.stat().st_size for path in outputs) > MAX_ASSEMBLY_BYTES:
                return "They compile to too much code to be compared with the joined file."
            *apart, joined = map(_read, outputs)
            return self._first_clash(dict(zip(self._units, apart, strict=True)), joined)
        finally:
            shutil.rmtree(self._folder / _FOLDER, ignore_errors=True)
            for name in (*copies, self._joined):
                self._output(name).unlink(missing_ok=True)

    def _write_copies(self) -> None:
        """Optimised code cannot be compared, and any file's `target` holds for all of them."""
        texts = {
            copy: c.line_mark(name, 1) + c.copy(self._files, name, self._copies)
            for name, copy in self._copies.items()
        }
        ends = {self._joined, *(self._copies[unit] for unit in self._units)}
        (self._folder / _FOLDER).mkdir()
        for copy, text in {**texts, self._joined: c.join(self._files)}.items():
            edits = []
            for directive in c_text.directives(text):
                if found := re.match(r"\s*#\s*pragma\s+GCC\s+(optimize|target)", directive[0]):
                    edits.append(Edit(*directive.span("all"), "#pragma ignored"))
                    if found[1] == "target" and copy == self._joined:
                        names = ",".join(re.findall(r'"([^"]*)"', text[slice(*directive.span())]))
                        self._flags += [f"-m{name}" for name in re.findall(r"[\w.=-]+", names)]
            text = edited(text, edits) + (assembly.ENDING if copy in ends else "")
            (self._folder / _FOLDER / copy).write_bytes(text.encode())

    def _compile(self, copies: list[str], *flags: str) -> str:
        paths = [f"{_FOLDER}/{copy}" for copy in copies]
        succeeded, output = self._run_compiler([*self._flags, *flags, *paths])
        return "" if succeeded else output or "The compiler failed."

    def _output(self, copy: str) -> Path:
        return (self._folder / copy).with_suffix(".s")

    def _first_clash(self, apart: Mapping[str, Listing], joined: Listing) -> str:
        public = {source_name(name) for listing in apart.values() for name in listing.public}
        wording = Wording(self._files, self._units, public)
        for difference in Comparison(apart, joined, self._files).differences():
            match difference:
                case Folded(unit, places):
                    for place in sorted(places):
                        if wording.sees_private_name(unit, place):
                            return wording.of_clash(Changed(unit, place, ()))
                case Shared() if self._is_declared_const(difference) or self._is_fixed(difference):
                    pass
                case _:
                    return wording.of_clash(difference)
        return ""

    def _is_declared_const(self, variable: Shared) -> bool:
        """An object that start-up code builds lies in writable memory even so."""
        place = variable.initialised_at
        if variable.holds_pointer or not place or place.file not in self._files:
            return False
        if any(re.search(_MUTABLE, c_text.code(file.text)) for file in self._files.values()):
            return False
        return c_text.declares_const(self._files[place.file].text, variable.name, place.line)

    def _is_fixed(self, variable: Shared) -> bool:
        listing = self._optimised
        return bool(listing and not listing.may_change(variable.name, variable.initialised_at))

    @cached_property
    def _optimised(self) -> Listing | None:
        """The optimiser makes a variable a constant if nothing can write to it."""
        output = self._output(self._joined)
        errors = self._compile([self._joined], "-O1", "-finline")
        if errors or output.stat().st_size > MAX_ASSEMBLY_BYTES:
            return None
        return _read(output)


def _read(path: Path) -> Listing:
    with path.open(encoding="latin-1") as lines:
        return Listing(lines)
