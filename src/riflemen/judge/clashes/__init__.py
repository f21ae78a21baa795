"""Finding out whether a C or C++ bot's files, once joined, still do what they do apart.

The compiler decides: it compiles them both ways, and the two lots of code are compared.
"""

import re
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from riflemen.judge.clashes import assembly
from riflemen.judge.clashes.assembly import Listing, Place, source_name
from riflemen.judge.clashes.comparison import (
    Changed,
    Comparison,
    Difference,
    Folded,
    Repeated,
    Shared,
    Swapped,
    Twice,
)
from riflemen.judge.sources import c, c_text
from riflemen.judge.sources.files import Edit, Files, edited
from riflemen.text import shorten

MAX_ASSEMBLY_BYTES = 48 << 20  # apart and joined together
_FOLDER = "compared"
_MUTABLE = r"[;{}:]\s*mutable\b"
_NO_CLOCK = [f'-D__{name}__=""' for name in ("DATE", "TIME", "TIMESTAMP")]
_WHAT_LEAKS = (
    "Joined, a file also sees the macros, includes, #pragma and using lines of earlier ones."
)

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
        self._flags = [*assembly.FLAGS.split(), *_NO_CLOCK]
        self._defined: set[str] = set()  # the names that the linker sees

    def clash(self) -> str:
        """In words. It is empty if there is none."""
        if len(self._units) == 1:
            return ""  # pasting the headers is all that the compiler itself would do
        copies = [self._copies[unit] for unit in self._units]
        try:
            self._write_copies()
            if errors := self._compile(copies):
                return f"They could not be compared with the joined file:\n{errors}"
            if errors := self._compile([self._joined]):
                return self.words_for_errors(errors)
            outputs = [self._output(name) for name in (*copies, self._joined)]
            if sum(path.stat().st_size for path in outputs) > MAX_ASSEMBLY_BYTES:
                return "They compile to too much code to be compared with the joined file."
            *apart, joined = map(_read, outputs)
            self._defined = {source_name(name) for listing in apart for name in listing.public}
            listings = dict(zip(self._units, apart, strict=True))
            differences = Comparison(listings, joined, self._files).differences()
            return next(filter(None, map(self._words_for, differences)), "")
        finally:
            shutil.rmtree(self._folder / _FOLDER, ignore_errors=True)
            for name in (*copies, self._joined):
                self._output(name).unlink(missing_ok=True)

    def words_for_errors(self, errors: str) -> str:
        """`errors` are those of the joined file."""
        said = re.findall(r"^(.+?):(\d+:\d+): ((?:fatal )?error|note): (.*)", errors, re.M)
        starts = [n for n, (_, _, kind, _) in enumerate(said) if kind != "note"]
        if not starts:
            return errors.strip()
        error, *notes = said[starts[0] : starts[1] if starts[1:] else None]
        notes = [note for note in notes if note[0] in self._files][:3]
        lines = [f"{file}:{place}: {kind}: {words}" for file, place, kind, words in (error, *notes)]
        name, place = error[0], Place(error[0], int(error[1].partition(":")[0]))
        users = [unit for unit in self._units if name in c.seen_by(self._files, unit)]
        if any(note[:2] == error[:2] for note in notes) and len(users) > 1:
            return f"{_listed(users)} each include {name}. Begin it with #pragma once."
        if any(note[0] != name for note in notes):
            return "\n".join([*lines, "Rename one of them, or give each file a namespace."])
        return "\n".join([*lines, self._cause(users[-1] if users else self._units[-1], place, ())])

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
                        names = "".join(re.findall(r'"([^"]*)"', text[slice(*directive.span())]))
                        self._flags += [f"-m{name}" for name in re.findall(r"[\w.=-]+", names)]
            text = edited(text, edits) + (assembly.ENDING if copy in ends else "")
            (self._folder / _FOLDER / copy).write_bytes(text.encode())

    def _compile(self, copies: list[str], *flags: str) -> str:
        paths = [f"{_FOLDER}/{copy}" for copy in copies]
        succeeded, output = self._run_compiler([*self._flags, *flags, *paths])
        return "" if succeeded else output or "The compiler failed."

    def _output(self, copy: str) -> Path:
        return (self._folder / copy).with_suffix(".s")

    def _words_for(self, difference: Difference) -> str:
        """Empty for one that does no harm."""
        match difference:
            case Changed(unit, place, names):
                place = place or self._first_mention(unit, names)
                what = f"{_at(place)}: `{shorten(self._line(place))}`" if place else unit
                return f"{what} would mean something else.\n{self._cause(unit, place, names)}"
            case Folded(unit, places):
                for place in sorted(places):
                    if any(n not in self._defined for n, _ in self._foreign_names(unit, place)):
                        return self._words_for(Changed(unit, place, ()))
            case Twice(name, units):
                return f"{_listed(units)} each define `{name}`."
            case Repeated(place, units):
                return (
                    f"{_at(place)}: `{shorten(self._line(place))}` runs once for each of "
                    f"{_listed(units)}, but would run once in all. Move it to one of them."
                )
            case Swapped(first, second):
                return (
                    f"The initialiser at {_at(first)} would run after the one at {_at(second)}, "
                    "and no longer before it. Set those variables in main."
                )
            case Shared(name, units, place):
                if not self._is_declared_const(name, place) and self._may_be_written(name):
                    return (
                        f"{_listed(units)} each have their own `{name}`, and would share one. "
                        "If they should, declare it extern or inline. If not, give each a name."
                    )
        return ""

    def _cause(self, unit: str, place: Place | None, names: Collection[str]) -> str:
        found = list(self._foreign_names(unit, place, names))
        found = [pair for pair in found if pair[0] in names] or found
        if found := [pair for pair in found if pair[0] not in self._defined] or found:
            name, file = found[0]
            return f"Joined, {unit} also sees the `{name}` of {file}. Rename one of them."
        others = self._units[: self._units.index(unit)] or self._units[1:]
        return f"{unit} clashes with {_listed(others)}. {_WHAT_LEAKS}"

    def _foreign_names(
        self, unit: str, place: Place | None, more: Collection[str] = ()
    ) -> Iterator[tuple[str, str]]:
        """Each word of a line that is declared in a file which `unit` sees only when joined."""
        seen = c.seen_by(self._files, unit)
        own = {
            pair for name in seen for pair in c_text.declarations(self._files[name].text).items()
        }
        words = [*sorted(more), *re.findall(r"\w+", c_text.code(self._line(place)))]
        for earlier in self._units[: self._units.index(unit)]:
            for file in c.seen_by(self._files, earlier):
                declared = c_text.declarations(self._files[file].text)
                yield from (
                    (w, file) for w in words if (w, declared.get(w)) not in own and w in declared
                )

    def _first_mention(self, unit: str, names: Collection[str]) -> Place | None:
        """Data has no lines in the compiler's output."""
        for number, line in enumerate(c_text.code(self._files[unit].text).split("\n"), 1):
            if set(names) & set(re.findall(r"\w+", line)):
                return Place(unit, number)
        return None

    def _is_declared_const(self, name: str, place: Place | None) -> bool:
        """An object that start-up code builds lies in writable memory even so."""
        if not place or place.file not in self._files:
            return False
        if any(re.search(_MUTABLE, c_text.code(file.text)) for file in self._files.values()):
            return False
        return c_text.declares_const(self._files[place.file].text, name, place.line)

    def _may_be_written(self, name: str) -> bool:
        return self._optimised is None or any(
            definition.is_variable and source_name(symbol) == name
            for symbol, definition in self._optimised.definitions.items()
        )

    @cached_property
    def _optimised(self) -> Listing | None:
        """The optimiser makes a variable a constant if nothing can write to it."""
        output = self._output(self._joined)
        if self._compile([self._joined], "-O1") or output.stat().st_size > MAX_ASSEMBLY_BYTES:
            return None
        return _read(output)

    def _line(self, place: Place | None) -> str:
        if not place or place.file not in self._files:
            return ""
        return "".join(
            self._files[place.file].text.split("\n")[place.line - 1 : place.line]
        ).strip()


def _read(path: Path) -> Listing:
    with path.open(encoding="latin-1") as lines:
        return Listing(lines)


def _at(place: Place) -> str:
    return f"{place.file}:{place.line}"


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
