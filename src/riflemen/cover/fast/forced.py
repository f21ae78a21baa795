"""The options that every solution must have, because an item has no other.

The fast search takes one option at each level, and a level costs time for every item. So it takes
these at the start, which costs one pass over the problem however long their chain is.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from riflemen.cover.matrix import Matrix


def forced_options(matrix: Matrix, chosen: Sequence[int]) -> list[int]:
    """They clash neither with each other nor with the chosen ones."""
    sizes = Counter(chain.from_iterable(matrix.options))  # the live options with each entry
    if not chosen and all(sizes[item] != 1 for item in range(matrix.primary)):
        return []
    options_with: defaultdict[int, list[int]] = defaultdict(list)
    for option, entries in enumerate(matrix.options):
        for entry in entries:
            options_with[entry].append(option)
    entries_of = [[item] for item in range(len(matrix.room))]
    for entry, item in enumerate(matrix.coloured, len(matrix.room)):
        entries_of[item].append(entry)
    room, is_live = list(matrix.room), [True] * len(matrix.options)
    waiting = [item for item in reversed(range(matrix.primary)) if sizes[item] == 1]

    def close(entry: int) -> None:
        for option in filter(is_live.__getitem__, options_with[entry]):
            is_live[option] = False
            for other in matrix.options[option]:
                sizes[other] -= 1
                if sizes[other] == 1 and other < matrix.primary:
                    waiting.append(other)

    def take(option: int) -> None:
        for entry in matrix.options[option]:
            item = matrix.item_of(entry)
            room[item] -= 1
            for rival in () if room[item] else entries_of[item]:
                if rival == item or rival != entry:  # its own colour stays open
                    close(rival)

    for item in [item for item, left in enumerate(room) if not left]:
        close(item)
    for option in chosen:
        take(option)
    forced = []
    while waiting:
        if sizes[item := waiting.pop()] == 1:
            forced.append(next(filter(is_live.__getitem__, options_with[item])))
            take(forced[-1])
    return forced
