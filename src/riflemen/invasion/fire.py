"""Lines of fire. Every game is judged with these, so a set of squares is an integer's bits."""

import re
from collections.abc import Iterable, Iterator, Sequence

from riflemen.invasion.rules import FREE, POST, RIFLEMAN, ROCK, UFO, Square

_KINDS = FREE + RIFLEMAN + POST + ROCK + UFO
_ONLY = {kind: str.maketrans({k: "1" if k == kind else "0" for k in _KINDS}) for kind in _KINDS}


class Grid:
    """The bits go in reading order, with a rock after each row, so that a step is a shift."""

    def __init__(self, rows: Sequence[str], orders: Iterable[tuple[str, int, int]] = ()) -> None:
        self._stride = stride = len(rows[0]) + 1
        cells = bytearray(ROCK.join(rows), "ascii")
        for kind, x, y in orders:
            cells[y * stride + x] = ord(kind)
        self._text = cells[::-1].decode()
        self.free, self.riflemen = self.holding(FREE), self.holding(RIFLEMAN)
        self.steps = (1, stride - 1, stride, stride + 1)  # the other four are their negatives

    def holding(self, kind: str) -> int:
        return int(self._text.translate(_ONLY[kind]), 2)

    def bit(self, x: int, y: int) -> int:
        return 1 << y * self._stride + x

    def squares(self, bits: int) -> list[Square]:
        places = (one.start() for one in re.finditer("1", f"{bits:b}"[::-1]))
        return [Square(place % self._stride, place // self._stride) for place in places]

    def fire(self, riflemen: int, *steps: int) -> int:
        """The squares that their lines of fire cross or end on, in these directions."""
        reached, free = 0, self.free
        for step in steps:
            front = riflemen
            while front:
                front = front << step if step > 0 else front >> -step
                reached |= front
                front &= free  # anything else stops a line of fire
        return reached

    def fire_all_round(self, riflemen: int) -> int:
        return self.fire(riflemen, *self.steps, *(-step for step in self.steps))


def first_clash(rows: Sequence[str]) -> tuple[Square, Square] | None:
    """The first rifleman in reading order who reaches another, and the first that he reaches."""
    grid = Grid(rows)
    clashing = grid.riflemen & grid.fire(grid.riflemen, *(-step for step in grid.steps))
    if not clashing:
        return None
    first = grid.squares(clashing)[0]
    return first, grid.squares(grid.riflemen & grid.fire(grid.bit(*first), *grid.steps))[0]


def placed_in_turn(grid: Grid, squares: Iterable[tuple[int, int]]) -> Iterator[Square]:
    """Put a rifleman on each square that is free and in no line of fire by then."""
    safe = grid.free & ~grid.fire_all_round(grid.riflemen)
    for x, y in squares:
        if safe & (rifleman := grid.bit(x, y)):
            safe &= ~(rifleman | grid.fire_all_round(rifleman))
            yield Square(x, y)


def between(a: Square, b: Square) -> list[Square]:
    """The squares that a line of fire from one crosses on its way to the other."""
    steps = max(abs(b.x - a.x), abs(b.y - a.y))
    dx, dy = (b.x - a.x) // steps, (b.y - a.y) // steps
    return [Square(a.x + dx * step, a.y + dy * step) for step in range(1, steps)]
