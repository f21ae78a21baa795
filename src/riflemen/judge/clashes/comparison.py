"""Whether source files, compiled apart, give the same code as when they are joined.

Whatever a name, a macro or a #pragma of one file does to another shows in the code. Two things do
not, and are looked for here too: variables that each file had to itself and now shares, and
initialisers that now run less often or in another order.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, zip_longest
from typing import NamedTuple

from riflemen.judge.clashes.assembly import Line, Listing, Place, is_start_up, loosened, source_name

# Library functions that leave no trace outside the objects that they are given.
_HARMLESS = re.compile(
    r"""(?!.*(St\dw?c(in|out|err|log)|random_device|fstream|filebuf))  # but for these,
    (_ZN?K?S | _Z[TndK]  # the C++ library,
    | _Unwind | __(cxa|gxx|dso|stack_chk|errno|ctype|tls|assert)  # the compiler's own calls,
    | (__isoc\d+_)?(mem\w+ | str(?!tok)\w+ | ato(f|i|ll?) | v?s(scan|n?print)f  # and parts of C's
        | is[a-z]+ | to(upp|low)er | (m|c|re)alloc | free | clock(_gettime)? | time | gettimeofday
        | (a?(sin|cos|tan)h? | atan2 | sqrt | cbrt | pow | exp2? | log(2|10|1p)? | hypot
            | floor | ceil | l*round | trunc | l*abs | f(abs|min|max|mod))[fl]?)$)""",
    re.X,
)
_GIVES_POINTER = re.compile(r"^(_Zn[wa]|(m|c|re)alloc$)|(shared|unique)_ptr|make_(shared|unique)")
_OUTSIDE = "input, output or the library's own state"


class Symbol(NamedTuple):
    unit: str
    name: str


class Changed(NamedTuple):
    """A line of `unit`, or of one of its headers, that compiles to something else."""

    unit: str
    place: Place | None
    names: Collection[str]  # that it uses only once it is joined


class Twice(NamedTuple):
    """A function or a variable that the linker would find in two units."""

    name: str
    units: Sequence[str]


class Repeated(NamedTuple):
    """An initialiser with an effect, which runs once for each of `units`."""

    place: Place
    units: Sequence[str]


class Swapped(NamedTuple):
    """Initialisers that use one variable, and would run in the other order."""

    first: Place
    second: Place


class Shared(NamedTuple):
    """A variable of which each of `units` uses its own. It is a clash unless it never changes."""

    name: str
    units: Sequence[str]
    initialised_at: Place | None
    holds_pointer: bool


class Folded(NamedTuple):
    """Code that cannot be compared, as another unit's `extern const` is worked into it."""

    unit: str
    places: Collection[Place]


Clash = Changed | Twice | Repeated | Swapped | Shared
Difference = Clash | Folded


class Comparison:
    def __init__(self, apart: Mapping[str, Listing], joined: Listing, own: Collection[str]) -> None:
        """`apart` is in the linker's order. `own` are the names of the bot's files."""
        self._apart, self._joined, self._own = apart, joined, own
        self._steps = {unit: listing.start_up() for unit, listing in apart.items()}
        self._linked: dict[str, Symbol] = {}  # the definition that the linker keeps
        self._pairs: set[tuple[Symbol, str]] = set()  # each symbol, and its like in the joined file
        self._waiting: list[tuple[Symbol, str, Place | None]] = []  # and the line that led there
        self._constants: set[Symbol] = set()  # that were worked out from another unit's
        self._repeated: dict[Place, list[str]] = {}

    def differences(self) -> Iterator[Difference]:
        yield from self._link()
        yield from self._compare_start_up()
        for unit, listing in self._apart.items():
            for name in sorted(listing.public & listing.definitions.keys()):
                if name in self._joined.definitions or name not in listing.mergeable:
                    self._pair(Symbol(unit, name), name, None)
        # The bot's own functions come first, since a change in the library's follows from theirs.
        self._waiting.sort(key=lambda pair: self._is_own(self._joined.place_of(pair[1])))
        while self._waiting:
            yield from self._compare(*self._waiting.pop())
        yield from self._shared()
        yield from self._reordered()

    def _link(self) -> Iterator[Twice]:
        for unit, listing in self._apart.items():
            for name in sorted(listing.public & listing.definitions.keys()):
                first = self._linked.setdefault(name, Symbol(unit, name)).unit
                if first != unit and name not in listing.mergeable | self._apart[first].mergeable:
                    yield Twice(source_name(name), (first, unit))

    def _compare_start_up(self) -> Iterator[Difference]:
        """The joined file has one function for the initialisers of all the units."""
        joined = self._joined.start_up()
        left, first_unit = dict(joined), dict[Place, str]()
        for unit, steps in self._steps.items():
            for place, lines in steps.items():
                others = left.get(place, [])
                if place in first_unit and not others:
                    self._repeated.setdefault(place, [first_unit[place]]).append(unit)
                    others = joined.get(place, [])
                first_unit.setdefault(place, unit)
                left[place] = left.get(place, [])[len(lines) :]
                if self._is_folded(unit, lines, others):
                    left[place] = []
                    yield from self._compare_folded(unit, lines, others, place)
                    gone = {self._find(unit, name) for name in {*_names(lines)} - {*_names(others)}}
                    self._constants |= {symbol for symbol in gone if self._is_variable(symbol)}
                else:
                    yield from self._compare_lines(unit, lines, others[: len(lines)], place)
        for place, lines in left.items():
            if lines:
                yield Changed(first_unit.get(place, [*self._apart][-1]), place, ())

    def _pair(self, symbol: Symbol, other: str, place: Place | None) -> None:
        # The name of a type that has none in the source holds a count of such types.
        is_skipped = is_start_up(other) or other.startswith("_ZTS")
        if not is_skipped and (symbol, other) not in self._pairs:
            self._pairs.add((symbol, other))
            self._waiting.append((symbol, other, place))

    def _compare(self, symbol: Symbol, name: str, place: Place | None) -> Iterator[Difference]:
        unit, lines = symbol.unit, self._apart[symbol.unit].definitions[symbol.name].lines
        other = self._joined.definitions.get(name)
        if other is None or self._joined.place_of(name) != self._apart[unit].place_of(symbol.name):
            yield Changed(unit, place, [source_name(name)])
        elif self._is_folded(unit, lines, other.lines):
            yield from self._compare_folded(unit, lines, other.lines, place)
        elif symbol not in self._constants:
            for change in self._compare_lines(unit, lines, other.lines, place):
                yield change if change.place else change._replace(names=[source_name(name)])

    def _compare_lines(
        self, unit: str, lines: list[Line], others: list[Line], place: Place | None
    ) -> Iterator[Changed]:
        """Private symbols may be spelt differently, so they are compared by what they hold."""
        for line, other in zip_longest(lines, others, fillvalue=Line("", (), None)):
            place = line.place if self._is_own(line.place) else place
            if line.text != other.text or not self._pair_names(unit, line, other, place):
                new = set(_names(o for o in others if self._is_own(o.place))) - set(_names(lines))
                place = self._first_changed(lines, others) or place
                yield Changed(unit, place, [*map(source_name, new)])
                return

    def _pair_names(self, unit: str, line: Line, other: Line, place: Place | None) -> bool:
        """False if they cannot stand for the same things."""
        for name, other_name in zip(line.names, other.names, strict=False):
            is_private = self._apart[unit].is_private(name), self._joined.is_private(other_name)
            if all(is_private):
                self._pair(Symbol(unit, name), other_name, place)
            elif any(is_private) or name != other_name:
                return False
        return True

    def _first_changed(self, lines: list[Line], others: list[Line]) -> Place | None:
        """One change may move a whole function's stack slots, so those are passed over."""
        for line, other in zip(loosened(lines), loosened(others), strict=False):
            if line.text != other.text and self._is_own(line.place):
                return line.place
        return None

    def _is_folded(self, unit: str, lines: list[Line], others: list[Line]) -> bool:
        names, other_names = list(_names(lines)), list(_names(others))
        return any(
            self._is_constant(unit, name) and other_names.count(name) < names.count(name)
            for name in set(names)
        )

    def _is_constant(self, unit: str, name: str) -> bool:
        symbol = self._find(unit, name)
        if symbol in self._constants or symbol.unit in (unit, ""):
            return symbol in self._constants
        listing = self._apart[symbol.unit]
        if name in listing.mergeable or listing.place_of(name):
            return False
        return not listing.definitions[name].is_variable

    def _compare_folded(
        self, unit: str, lines: list[Line], others: list[Line], place: Place | None
    ) -> Iterator[Difference]:
        """It must use nothing new, but for the numbers that were worked out."""
        known = {_unnumbered(name): name for name in _names(lines)}
        for other in others:
            names = tuple(name for name in other.names if not name.startswith(".LC"))
            like = other._replace(names=tuple(known.get(_unnumbered(name), "") for name in names))
            if not self._pair_names(unit, like, other._replace(names=names), place):
                here = other.place if self._is_own(other.place) else place
                yield Changed(unit, here, [*map(source_name, names)])
        yield Folded(unit, {line.place for line in lines if line.place})

    def _used(self) -> set[Symbol]:
        """A unit does not use a header's variable merely by initialising its own copy."""
        steps = {
            (unit, place): {self._find(unit, name) for name in _names(lines)}
            for unit, steps in self._steps.items()
            for place, lines in steps.items()
        }
        own = (symbols for (_, place), symbols in steps.items() if place not in self._repeated)
        used = self._reached(chain(self._linked.values(), *own))
        for symbols in reversed(steps.values()):
            if any(map(self._is_variable, symbols & used)):  # which may point to the others
                used |= self._reached(symbols - used)
        return used

    def _shared(self) -> Iterator[Shared]:
        used = self._used()
        copies: dict[str, set[Symbol]] = {}
        for symbol, name in self._pairs:
            is_guard = name.startswith("_ZGV")  # which goes with its variable
            if symbol in used and self._joined.is_private(name) and not is_guard:
                copies.setdefault(name, set()).add(symbol)
        for name, symbols in sorted(copies.items()):
            if len(dict(symbols)) > 1 and self._joined.definitions[name].is_variable:
                unit, own_name = min(symbols)
                steps = self._steps[unit]
                place = next((p for p, lines in steps.items() if own_name in _names(lines)), None)
                units = [unit for unit in self._apart if unit in dict(symbols)]
                holds_pointer = place is not None and self._holds_pointer(steps[place], unit)
                yield Shared(source_name(name), units, place, holds_pointer)

    def _holds_pointer(self, initialiser: list[Line], unit: str) -> bool:
        """To memory that the bot can change even if the variable is const."""
        reached = self._reached(self._find(unit, name) for name in _names(initialiser))
        called = [self._apart[u].definitions[name].lines for u, name in reached if u]
        own = (line for line in chain(initialiser, *called) if self._is_own(line.place))
        return any(map(_GIVES_POINTER.search, _names(own)))

    def _reordered(self) -> Iterator[Repeated | Swapped]:
        effects: dict[Place, set[Symbol]] = {}
        for unit, steps in self._steps.items():
            for place, lines in steps.items():
                if self._is_own(place) and place not in effects:
                    effects[place] = self._effects(unit, lines)
        for place, (unit, *others) in self._repeated.items():
            runs_once = any(name.startswith("_ZGV") for name in _names(self._steps[unit][place]))
            is_private = self._apart[unit].is_private
            outer = [s for s in effects.get(place, ()) if s.unit != unit or not is_private(s.name)]
            if outer and not runs_once:
                yield Repeated(place, [unit, *others])
        turns = {place: turn for turn, place in enumerate(self._joined.start_up())}
        order = [place for place in effects if place in turns]
        if order != sorted(order, key=turns.__getitem__):
            for first, second in combinations(order, 2):
                if turns[first] > turns[second] and effects[first] & effects[second]:
                    yield Swapped(first, second)

    def _effects(self, unit: str, lines: list[Line]) -> set[Symbol]:
        """The variables that these lines can reach."""
        effects = set()
        for symbol in self._reached(self._find(unit, name) for name in _names(lines)):
            if not symbol.unit and not self._is_harmless(symbol.name):
                effects.add(Symbol("", _OUTSIDE))
            elif self._is_variable(symbol):
                effects.add(symbol)
        return effects

    def _is_harmless(self, library_function: str) -> bool:
        if library_function == "getenv":  # as a header of settings calls it
            used = {name for body in self._joined.definitions.values() for name in body.names}
            return not used & {"setenv", "putenv", "unsetenv"}
        return bool(_HARMLESS.match(library_function))

    def _find(self, unit: str, name: str) -> Symbol:
        """As the linker would. One of a library has no unit."""
        if self._apart[unit].is_private(name):
            return Symbol(unit, name)
        return self._linked.get(name, Symbol("", name))

    def _reached(self, symbols: Iterable[Symbol]) -> set[Symbol]:
        waiting = list(symbols)
        reached = set(waiting)
        while waiting:
            unit, name = waiting.pop()
            if unit and not is_start_up(name):
                names = self._apart[unit].definitions[name].names
                new = {self._find(unit, other) for other in names} - reached
                reached |= new
                waiting += new
        return reached

    def _is_variable(self, symbol: Symbol) -> bool:
        return bool(symbol.unit) and self._apart[symbol.unit].definitions[symbol.name].is_variable

    def _is_own(self, place: Place | None) -> bool:
        return place is not None and place.file in self._own


def _names(lines: Iterable[Line]) -> Iterator[str]:
    return (name for line in lines for name in line.names)


def _unnumbered(symbol: str) -> str:
    return re.sub(r"(\.|_anon_|__tcf_)\d+", "", symbol)
