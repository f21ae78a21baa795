"""What a puzzle is, apart from how it is written down."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from types import MappingProxyType
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.text import counted, shorten
from riflemen.tiling.dates import date_labels, has_months
from riflemen.tiling.shape import BLACK, COLOURS, PLAIN, WHITE, Shape, Spot, spots

MAX_SQUARES = 1000

# Each piece's squares on the board. Where a piece may come more than once, its copies are "Y 1",
# "Y 2" and so on: a name has no blank.
Solution = dict[str, Shape]
Layout = tuple[tuple[str, Shape], ...]  # pieces' names, each with the squares of one copy


class Count(NamedTuple):
    fewest: int
    most: int

    def __str__(self) -> str:
        if self.most >= MAX_SQUARES > self.fewest:
            return f"{self.fewest} or more" if self.fewest else "any number"
        return str(self.most) if self.fewest == self.most else f"{self.fewest} to {self.most}"


ONCE, ANY = Count(1, 1), Count(0, MAX_SQUARES)


class Puzzle(NamedTuple):
    title: str
    flips: bool
    board: Shape
    pieces: dict[str, Shape]
    counts: Mapping[str, Count] = MappingProxyType({})  # of the pieces that are not used once
    placed: Layout = ()
    labels: Mapping[str, Spot] = MappingProxyType({})
    open: tuple[str, ...] = ()  # labels

    def count_of(self, name: str) -> Count:
        return self.counts.get(name, ONCE)

    def by_copy(self, layout: Layout, separator: str = " ") -> Solution:
        """The copies of a piece are numbered in this order."""
        copies, seen = {}, Counter[str]()
        for name, squares in layout:
            seen[name] += 1
            number = f"{separator}{seen[name]}" if self.count_of(name).most > 1 else ""
            copies[name + number] = squares
        return copies

    def in_hand(self) -> dict[str, Count]:
        """How many of each piece are still to lay."""
        down = Counter(name for name, _ in self.placed)
        return {
            name: Count(*(max(0, n - down[name]) for n in self.count_of(name)))
            for name in self.pieces
        }

    def empty(self) -> Shape:
        """The squares that are still to cover."""
        taken = {self.labels[label] for label in self.open}
        taken.update(*(spots(shape) for _, shape in self.placed))
        return tuple(square for square in self.board if square[:2] not in taken)

    def without(self, numbers: Collection[int]) -> "Puzzle":
        """The same puzzle, with the pieces at these places in `placed` back in hand."""
        return self._replace(placed=tuple(p for n, p in enumerate(self.placed) if n not in numbers))

    def piece_named(self, name: str) -> str:
        """The piece's name as the file spells it."""
        if known := spelling(name, self.pieces):
            return known
        raise InputError(f"there is no piece {name}; the pieces are {' '.join(self.pieces)}")

    def opened(self, labels: Iterable[str]) -> "Puzzle":
        """The same puzzle, with these squares left uncovered too."""
        found = list(self.open)
        for label in labels:
            known = spelling(label, self.labels)
            if known is None:
                listed = shorten(" ".join(self.labels), 300)
                offer = f"the labels are {listed}" if listed else "this puzzle has no labels"
                raise InputError(f"no square has the label {label}; {offer}")
            for name, shape in self.placed:
                if self.labels[known] in spots(shape):
                    raise InputError(f"{known} cannot be open: piece {name} is placed on it")
            found.append(known)
        return self._replace(open=tuple(dict.fromkeys(found)))

    def labels_of(self, day: date) -> list[str]:
        """Those of its month and its number, and of its weekday if the puzzle has weekdays."""
        return date_labels(self.labels, day)

    def check_sums(self) -> None:
        """Refuse a puzzle whose pieces are too few or too many for its board."""
        uncovered = {self.labels[label] for label in self.open}
        wanted = Counter(square.colour for square in self.board if square[:2] not in uncovered)
        (fewest, most), offer = self._squares(COLOURS)
        if not fewest <= wanted.total() <= most:
            besides = f" besides the {len(uncovered)} open" if uncovered else ""
            advice = self._advice_on_gaps(wanted.total() - most)
            raise InputError(
                f"the areas do not add up: the board has {counted(wanted.total(), 'square')}"
                f"{besides}, and {offer}{advice}"
            )
        for colour, word in ((BLACK, "black"), (WHITE, "white")):
            (fewest, _), offer = self._squares([colour])
            if fewest > wanted[colour] + wanted[PLAIN]:
                room = counted(wanted[colour] + wanted[PLAIN], f"{word} square")
                raise InputError(f"the colours do not add up: the board takes {room}, and {offer}")

    def _advice_on_gaps(self, gaps: int) -> str:
        if gaps <= 0:
            return ""
        if gaps <= len(self.labels) - len(self.open):
            squares = counted(gaps, "more square" if self.open else "square")
            dates = ", --today or --date DAY" if has_months(self.labels) and not self.open else ""
            return f"; leave {squares} open, with --open LABEL{dates}"
        names = itertools.chain(["gap"], (f"gap{number}" for number in itertools.count(2)))
        name = next(name for name in names if not spelling(name, self.pieces))
        return (
            f". To leave any {counted(gaps, 'square')} uncovered, end the file with these lines:\n"
            f'[pieces.{name}]\nshape = "#"\ncount = {gaps}'
        )

    def _squares(self, colours: Iterable[str]) -> tuple[Count, str]:
        """How many squares of these colours the pieces have, and the same in words."""
        fewest, most, parts = 0, 0, []
        for name, shape in self.pieces.items():
            size, count = sum(s.colour in colours for s in shape), self.count_of(name)
            fewest, most = fewest + size * count.fewest, most + size * count.most
            parts.append(f"{name} {size}" + ("" if count == ONCE else f" x {count}"))
        total = Count(fewest, most)
        return total, f"the pieces have {total} ({shorten(', '.join(parts), 200)})"


def spelling(word: str, known: Iterable[str]) -> str | None:
    """The known word that it is, in any letter case."""
    alike = [other for other in known if other.casefold() == word.casefold()]
    return word if word in alike else next(iter(alike), None)
