"""An exact-cover problem in the caller's own names."""

import operator
import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from numbers import Integral
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from riflemen.cover.arguments import (
    Coloured,
    Count,
    as_matrix,
    bounds,
    item_of,
    looks_like_counts,
    named_options,
    refuse_repeats,
)
from riflemen.cover.counts import CountingLinks
from riflemen.cover.matrix import OnProgress

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from riflemen.cover.fast.batches import Batches

Option = TypeVar("Option", bound=Hashable)
Item = TypeVar("Item", bound=Hashable)
Entries = Iterable[Item | Coloured[Item]]

MAX_PATH = 10_000_000  # children, along one path of the fast search


@dataclass(frozen=True)
class Step(Generic[Option, Item]):
    """A node of the search, as it is on entering it.

    `live` has every item that is not used up, with its live options. `item` is the one that the
    search branches on: None at a solution, and one with too few live options at a dead end.
    """

    choices: tuple[Option, ...]
    live: dict[Item, tuple[Option, ...]]
    item: Item | None


class ExactCover(Generic[Option, Item]):
    """Choose options so as to cover each primary item once, and each secondary one at most once.

    `options` maps each option's name to its items. In a list of options, or a NumPy matrix of 0
    and 1 with a row for each, the names are their numbers. Without `primary`, every item is primary
    that is not secondary. If `secondary` is a mapping, it says how many times each of its items may
    be covered. `counts` says how many times a primary item must be: 2, (1, 3) or (1, None).
    Options may share a secondary item if they all list it as `Coloured(item, colour)`, alike.

    The search branches on the primary item that has the fewest live options, the first on a tie;
    the fast search may count them roughly. Neither chooses an option with no primary item.
    """

    def __init__(
        self,
        options: "Mapping[Option, Entries[Item]] | Sequence[Entries[Item]] | NDArray[Any]",
        primary: Iterable[Item] | None = None,
        secondary: Iterable[Item] | Mapping[Item, int] = (),
        *,
        counts: Mapping[Item, Count] | None = None,
    ) -> None:
        self.options: dict[Option, tuple[Item | Coloured[Item], ...]]
        self.options, mentioned = named_options(options)
        optional = tuple(secondary)
        if primary is None:
            left_out = set(optional)
            primary = [
                item for item in dict.fromkeys(map(item_of, mentioned)) if item not in left_out
            ]
        elif counts is None and looks_like_counts(primary):
            advice = "the values in primary are ignored; to ask for counts, give them as counts="
            warnings.warn(advice, stacklevel=2)
        needed = tuple(primary)
        self.items = needed + optional
        refuse_repeats(self.items, "the problem")
        limits = dict.fromkeys(needed, (1, 1))
        for item, count in (counts or {}).items():
            if item not in limits:
                raise ValueError(f"counts has {item!r}, which is not a primary item")
            if not (limit := bounds(count, len(self.options) + 1)):
                raise ValueError(
                    f"the count of {item!r} must be a whole number, 0 or more, "
                    f"or a pair (fewest, most), not {count!r}"
                )
            limits[item] = limit
        for item in optional:
            room: object = secondary[item] if isinstance(secondary, Mapping) else 1
            if not (isinstance(room, Integral) and int(room) > 0):
                raise ValueError("a secondary item must allow a whole number of covers, 1 or more")
            limits[item] = 0, int(room)
        self._names = list(self.options)
        self._matrix, self._order = as_matrix(self.options, limits, len(needed))

    def solutions(
        self,
        chosen: Iterable[Option] = (),
        *,
        fast: bool = True,
        progress: OnProgress | None = None,
    ) -> Iterator[tuple[Option, ...]]:
        """Lazily, each solution that has the options in `chosen`, which come first in it.

        `fast=False` uses dancing links. `progress` is called now and then with a rough share
        of the search that is done.
        """
        yield from chain.from_iterable(self.rounds(chosen, fast=fast, progress=progress))

    def rounds(
        self,
        chosen: Iterable[Option] = (),
        *,
        fast: bool = True,
        progress: OnProgress | None = None,
    ) -> Iterator[list[tuple[Option, ...]]]:
        """The solutions in lists, often empty, one for each moment's work: the caller can pause."""
        given = self._start(chosen)
        if given is None:
            return
        found: Iterable[Iterable[Iterable[int]]]
        if batches := fast and self._batches(given):
            found = batches.solutions(progress)
        else:
            nodes = CountingLinks(self._matrix, given).nodes(progress)
            found = ([] if node.item else [node.choices] for node in nodes)
        for some in found:
            yield [self._named((*given, *choices)) for choices in some]

    def count(
        self,
        chosen: Iterable[Option] = (),
        *,
        fast: bool = True,
        progress: OnProgress | None = None,
    ) -> int:
        """How many solutions there are."""
        return sum(self.subtotals(chosen, fast=fast, progress=progress))

    def subtotals(
        self,
        chosen: Iterable[Option] = (),
        *,
        fast: bool = True,
        progress: OnProgress | None = None,
    ) -> Iterator[int]:
        """Numbers that add up to the count, one for each moment's work: the caller can pause."""
        chosen = tuple(chosen)
        given = self._start(chosen)
        if given is not None and fast and (batches := self._batches(given)):
            return batches.counts(progress)
        return map(len, self.rounds(chosen, fast=False, progress=progress))

    def steps(
        self, chosen: Iterable[Option] = (), *, live: bool = True
    ) -> Iterator[Step[Option, Item]]:
        """Lazily, every node that dancing links enters, dead ends included.

        `live=False` leaves each step's `live` empty, which is much quicker on a large problem.
        """
        given = self._start(chosen)
        if given is None:
            return
        links = CountingLinks(self._matrix, given)
        owners = [self._order[number] for number in links.owners]
        heads = dict(zip(owners, links.items, strict=True))  # an item follows its switches
        for choices, item in links.nodes():
            lists = {
                name: self._named(heads[name].live_options())
                for name in self.items
                if live and (heads[name].room or heads[name].colour)
            }
            branch = owners[item.number] if item else None
            yield Step(self._named((*given, *choices)), lists, branch)

    def _batches(self, given: list[int]) -> "Batches | None":
        """The fast search, unless a count is so large that one path would fill the memory: it
        holds the options of a counted item again for each time that it covers it."""
        matrix = self._matrix
        needs = map(operator.sub, matrix.room[matrix.primary :], matrix.slack)
        if max(needs, default=0) * len(matrix.loose_options()) > MAX_PATH:
            return None
        from riflemen.cover.fast.batches import Batches  # only this search needs NumPy

        return Batches(self._matrix, given)

    def _start(self, chosen: Iterable[Option]) -> list[int] | None:
        """The chosen options' numbers, or None if they clash."""
        try:
            given = [self._numbers[name] for name in dict.fromkeys(chosen)]
        except KeyError as error:
            raise ValueError(f"there is no option {error}") from None
        return given if self._matrix.allows(given) else None

    @cached_property
    def _numbers(self) -> dict[Option, int]:
        return {name: number for number, name in enumerate(self._names)}

    def _named(self, numbers: Iterable[int]) -> tuple[Option, ...]:
        """Without the blank options."""
        names, known = self._names, len(self._names)
        return tuple([names[number] for number in numbers if number < known])
