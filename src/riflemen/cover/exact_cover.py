"""An exact-cover problem in the caller's own names."""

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
from riflemen.cover.matrix import OnProgress
from riflemen.cover.search import Search, links_for

if TYPE_CHECKING:
    from numpy.typing import NDArray

Option = TypeVar("Option", bound=Hashable)
Item = TypeVar("Item", bound=Hashable)
Entries = Iterable[Item | Coloured[Item]]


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
    the fast search counts them only roughly. Neither chooses an option with no primary item.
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
        if (given := self._start(chosen)) is not None:
            start = self._named(given)
            for some in Search(self._matrix, given, progress, fast=fast).rounds():
                yield [start + self._named(choices) for choices in some]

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
        if (given := self._start(chosen)) is None:
            return iter(())
        return Search(self._matrix, given, progress, fast=fast).subtotals()

    def steps(
        self, chosen: Iterable[Option] = (), *, live: bool = True
    ) -> Iterator[Step[Option, Item]]:
        """Lazily, every node that dancing links enters, dead ends included.

        `live=False` leaves each step's `live` empty, which is much quicker on a large problem.
        """
        given = self._start(chosen)
        if given is None:
            return
        links = links_for(self._matrix, given)
        owners = [self._order[number] for number in links.owners]
        heads = dict(zip(owners, links.items, strict=True))  # an item follows its switches
        for item in links.nodes():
            lists = {
                name: self._named(heads[name].live_options())
                for name in self.items
                if live and (heads[name].room or heads[name].colour)
            }
            branch = owners[item.number] if item else None
            yield Step(self._named(given + links.choices()), lists, branch)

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
