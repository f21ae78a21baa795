"""The forms in which a caller may give a problem."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Generic, TypeVar

from riflemen.cover.matrix import Matrix

Count = int | range | Sequence[int | None]
Item = TypeVar("Item", bound=Hashable, covariant=True)


@dataclass(frozen=True, slots=True)
class Coloured(Generic[Item]):
    """In an option, a secondary item that it may share with options that give the same colour."""

    item: Item
    colour: Hashable

    def __str__(self) -> str:
        return f"{self.item}:{self.colour}"


def item_of(entry: Any) -> Any:
    return entry.item if isinstance(entry, Coloured) else entry


def named_options(options: Any) -> tuple[dict[Any, tuple[Any, ...]], Iterable[Any]]:
    """Each option's items, and then all of the items, perhaps with repeats."""
    if hasattr(options, "ndim"):  # an array, told without the cost of importing NumPy
        if options.ndim != 2 or ((options != 0) & (options != 1)).any():
            raise ValueError("a matrix has two dimensions, and holds only 0 and 1")
        rows = {n: tuple(row.nonzero()[-1].tolist()) for n, row in enumerate(options)}
        return rows, range(options.shape[1])
    is_named = hasattr(options, "items")
    rows = {n: tuple(items) for n, items in (options.items() if is_named else enumerate(options))}
    for name, items in rows.items():
        plain = tuple([item.item if isinstance(item, Coloured) else item for item in items])
        if len(set(plain)) < len(plain):
            is_bits = not is_named and all(item in (0, 1) for item in items)
            advice = "; give a matrix of 0 and 1 as a NumPy array" if is_bits else ""
            refuse_repeats(plain, f"option {name!r}", advice)
    return rows, (item for items in rows.values() for item in items)


def bounds(count: object, endless: int) -> tuple[int, int] | None:
    """The fewest and the most covers that it allows; None if it is not a count."""
    match count:
        case Integral():
            fewest = most = int(count)
        case range(step=1):
            fewest, most = count.start, count.stop - 1
        case range():
            return None
        case [Integral() as low, Integral() | None as high]:
            fewest = int(low)
            most = max(fewest, endless) if high is None else int(high)
        case _:
            return None
    return (fewest, most) if 0 <= fewest <= most else None


def looks_like_counts(primary: object) -> bool:
    found = {bounds(v, 2) for v in primary.values()} if isinstance(primary, Mapping) else set()
    return None not in found and bool(found - {(1, 1)})


def refuse_repeats(items: tuple[Hashable, ...], owner: str, advice: str = "") -> None:
    if len(set(items)) < len(items):
        repeated = Counter(items).most_common(1)[0][0]
        raise ValueError(f"{owner} lists the item {repeated!r} twice{advice}")


def as_matrix(
    options: Mapping[Any, Iterable[Any]], limits: Mapping[Any, tuple[int, int]], primary: int
) -> tuple[Matrix, list[Any]]:
    """The matrix, and the item that each of its numbers stands for. `limits` has the fewest and the
    most covers of every item, the primary ones first."""
    items = list(limits)
    once = [item for item in items[:primary] if limits[item] == (1, 1)]
    counted = [item for item in items[:primary] if limits[item] != (1, 1)]
    items[:primary] = once + counted
    numbers = _Numbers(items, {item for item in items[primary:] if limits[item] == (0, 1)})
    rows = []
    for name, entries in options.items():
        try:
            rows.append(tuple(map(numbers.__getitem__, entries)))
        except ValueError as error:
            raise ValueError(f"option {name!r} {error}") from None
    never = len(rows) + 1  # no item is covered this often, so a larger number says no more
    room = [min(limits[item][1], never) for item in items]
    slack = [min(limits[item][1], never) - min(limits[item][0], never) for item in counted]
    return Matrix(rows, len(once), room, slack, numbers.coloured), items


class _Numbers(dict[Any, int]):
    """Of the entries. One with a colour gets its number when it is first met."""

    def __init__(self, items: Sequence[Any], may_have_colours: set[Any]) -> None:
        super().__init__((item, number) for number, item in enumerate(items))
        self._may_have_colours = may_have_colours
        self.coloured: list[int] = []

    def __missing__(self, entry: Any) -> int:
        item = item_of(entry)
        if item not in self:
            raise ValueError(f"has the unknown item {item!r}")
        if item not in self._may_have_colours:
            raise ValueError(
                f"gives {item!r} a colour; only a secondary item that allows one cover takes one"
            )
        self.coloured.append(self[item])
        self[entry] = len(self)
        return self[entry]
