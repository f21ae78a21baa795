"""An exact-cover problem in the caller's own names."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from riflemen.cover.links import Links
from riflemen.cover.matrix import Matrix, OnProgress

Option = TypeVar("Option", bound=Hashable)
Item = TypeVar("Item", bound=Hashable)


@dataclass(frozen=True)
class Step(Generic[Option, Item]):
    """A node of the search, as it is on entering it.

    `live` has every item that is not used up, with its live options. `item` is the one that the
    search branches on: None at a solution, and one with no live option at a dead end.
    """

    choices: tuple[Option, ...]
    live: dict[Item, tuple[Option, ...]]
    item: Item | None


class ExactCover(Generic[Option, Item]):
    """Choose options so as to cover each primary item once, and each secondary one at most once.

    `options` maps each option's name to its items. If `secondary` is a mapping, it says how many
    times each of its items may be covered. The search branches on the primary item that has the
    fewest live options, the first on a tie; the fast search may count them roughly. Neither
    chooses an option with no primary item.
    """

    def __init__(
        self,
        options: Mapping[Option, Iterable[Item]],
        primary: Iterable[Item],
        secondary: Iterable[Item] | Mapping[Item, int] = (),
    ) -> None:
        needed, optional = tuple(primary), tuple(secondary)
        self.items = needed + optional
        self.options = {name: tuple(items) for name, items in options.items()}
        _refuse_repeats(self.items, "the problem")
        room = list(secondary.values()) if isinstance(secondary, Mapping) else [1] * len(optional)
        if not all(isinstance(times, int) and times > 0 for times in room):
            raise ValueError("a secondary item must allow a whole number of covers, 1 or more")
        numbers = {item: number for number, item in enumerate(self.items)}
        rows = []
        for name, items in self.options.items():
            _refuse_repeats(items, f"option {name!r}")
            try:
                rows.append([numbers[item] for item in items])
            except KeyError as error:
                raise ValueError(f"option {name!r} has the unknown item {error}") from None
        self._names = list(self.options)
        self._numbers = {name: number for number, name in enumerate(self._names)}
        self._matrix = Matrix(rows, len(needed), [1] * len(needed) + room)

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
        given = self._start(chosen)
        if given is None:
            return
        found: Iterable[Iterable[int]]
        if fast:
            from riflemen.cover.batches import Batches  # only this search needs NumPy

            found = Batches(self._matrix, given).solutions(progress)
        else:
            nodes = Links(self._matrix, given).nodes(progress)
            found = (node.choices for node in nodes if node.item is None)
        for choices in found:
            yield self._named((*given, *choices))

    def count(
        self,
        chosen: Iterable[Option] = (),
        *,
        fast: bool = True,
        progress: OnProgress | None = None,
    ) -> int:
        """How many solutions there are."""
        if not fast:
            return sum(1 for _ in self.solutions(chosen, fast=False, progress=progress))
        from riflemen.cover.batches import Batches

        given = self._start(chosen)
        return 0 if given is None else sum(map(len, Batches(self._matrix, given).solved(progress)))

    def steps(self, chosen: Iterable[Option] = ()) -> Iterator[Step[Option, Item]]:
        """Lazily, every node that dancing links enters, dead ends included."""
        given = self._start(chosen)
        if given is None:
            return
        links = Links(self._matrix, given)
        for choices, item in links.nodes():
            live = {
                name: self._named(cell.option for cell in head.cells())
                for name, head in zip(self.items, links.items, strict=True)
                if head.room
            }
            branch = self.items[item.number] if item else None
            yield Step(self._named((*given, *choices)), live, branch)

    def _start(self, chosen: Iterable[Option]) -> list[int] | None:
        """The chosen options' numbers, or None if they clash."""
        try:
            given = [self._numbers[name] for name in dict.fromkeys(chosen)]
        except KeyError as error:
            raise ValueError(f"there is no option {error}") from None
        return given if min(self._matrix.room_after(given), default=0) >= 0 else None

    def _named(self, numbers: Iterable[int]) -> tuple[Option, ...]:
        return tuple(map(self._names.__getitem__, numbers))


def _refuse_repeats(items: tuple[Hashable, ...], owner: str) -> None:
    if len(set(items)) < len(items):
        raise ValueError(f"{owner} lists the item {Counter(items).most_common(1)[0][0]!r} twice")
