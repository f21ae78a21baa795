"""A problem with numbers for names: what both searches read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

OnProgress = Callable[[float], None]  # is told roughly what share of the search is done


class Matrix(NamedTuple):
    options: Sequence[Sequence[int]]  # the items of each
    primary: int  # the items below this number are covered exactly once
    room: Sequence[int]  # how many times each item may be covered
    slack: Sequence[tuple[int, int]] = ()  # other items, with the most room that may be left

    def room_after(self, chosen: Sequence[int]) -> list[int]:
        """Negative for an item that the chosen options cover too often."""
        room = list(self.room)
        for option in chosen:
            for item in self.options[option]:
                room[item] -= 1
        return room
