"""A clash in words, which name its line and both files.

The compiler has found the clash. The names that it comes from are only looked for in the text.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from riflemen.judge.clashes.assembly import Place
from riflemen.judge.clashes.comparison import Changed, Clash, Repeated, Shared, Swapped, Twice
from riflemen.judge.sources import c, c_text
from riflemen.judge.sources.files import Files
from riflemen.text import shorten

_WHAT_LEAKS = (
    "Joined, a file also sees the macros, includes, #pragma and using lines of earlier ones."
)


class Wording:
    def __init__(self, files: Files, units: Sequence[str], public: Collection[str] = ()) -> None:
        """`public` are the names that the linker sees, and that every file may therefore use."""
        self._files, self._units, self._public = files, units, public

    def of_clash(self, clash: Clash) -> str:
        match clash:
            case Changed(unit, place, names):
                place = place or self._first_mention(unit, names)
                what = self._quoted(place) if place else unit
                return f"{what} would mean something else.\n{self._cause(unit, place, names)}"
            case Twice(name, units):
                return f"{_listed(units)} each define `{name}`."
            case Repeated(place, units):
                return (
                    f"{self._quoted(place)} runs once for each of {_listed(units)}, but would run "
                    "once in all. If once is right, declare it inline or move it to one of them."
                )
            case Swapped(first, second):
                return (
                    f"The initialiser at {_at(first)} would run after the one at {_at(second)}, "
                    "and no longer before it. Set those variables in main."
                )
            case Shared(name, units):
                return (
                    f"{_listed(units)} each have their own `{name}`, and would share one. "
                    "If they should, declare it extern or inline. If not, give each a name."
                )

    def of_errors(self, errors: str) -> str:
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

    def sees_private_name(self, unit: str, place: Place) -> bool:
        """Whether that line has a word which an earlier file keeps to itself."""
        return any(name not in self._public for name, _ in self._foreign_names(unit, place))

    def _cause(self, unit: str, place: Place | None, names: Collection[str]) -> str:
        found = list(self._foreign_names(unit, place, names))
        found = [pair for pair in found if pair[0] in names] or found
        if found := [pair for pair in found if pair[0] not in self._public] or found:
            name, file = found[0]
            return f"Joined, {unit} also sees the `{name}` of {file}. Rename one of them."
        others = self._units[: self._units.index(unit)] or self._units[1:]
        return f"{unit} clashes with {_listed(others)}. {_WHAT_LEAKS}"

    def _foreign_names(
        self, unit: str, place: Place | None, more: Collection[str] = ()
    ) -> Iterator[tuple[str, str]]:
        """Each name that is declared in a file which `unit` sees only when joined, and that file.

        They are looked for in one line, and a header's also in the #if lines that `unit` sees.
        """
        texts = [self._files[name].text for name in c.seen_by(self._files, unit)]
        own = {pair for text in texts for pair in c_text.declarations(text).items()}
        words = [*sorted(more), *re.findall(r"\w+", c_text.code(self._line(place)))]
        tested = [macro for text in texts for macro in c_text.tested_macros(text)]
        for earlier in self._units[: self._units.index(unit)]:
            for file in c.seen_by(self._files, earlier):
                declared = c_text.declarations(self._files[file].text)
                for word in words if file == earlier else words + tested:
                    if word in declared and (word, declared[word]) not in own:
                        yield word, file

    def _first_mention(self, unit: str, names: Collection[str]) -> Place | None:
        """Data has no lines in the compiler's output."""
        for number, line in enumerate(c_text.code(self._files[unit].text).split("\n"), 1):
            if set(names) & set(re.findall(r"\w+", line)):
                return Place(unit, number)
        return None

    def _quoted(self, place: Place) -> str:
        return f"{_at(place)}: `{shorten(self._line(place))}`"

    def _line(self, place: Place | None) -> str:
        if not place or place.file not in self._files:
            return ""
        return "".join(
            self._files[place.file].text.split("\n")[place.line - 1 : place.line]
        ).strip()


def _at(place: Place) -> str:
    return f"{place.file}:{place.line}"


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
