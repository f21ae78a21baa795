"""Points that a legal answer leaves lying: it could have them, or a post back, at no cost."""

from collections.abc import Iterable

from riflemen.invasion.field import Field
from riflemen.invasion.fire import Grid
from riflemen.invasion.referee import Order
from riflemen.invasion.rules import POST, Square, safe_values
from riflemen.text import counted


class LeftLying:
    def __init__(self, field: Field, orders: Iterable[Order]) -> None:
        grid = Grid(field.rows, orders)
        self._field, self._grid = field, grid
        self._open, self._idle = grid.free, grid.holding(POST)
        self.spare_posts = field.posts - self._idle.bit_count()
        for step in grid.steps:
            ahead, behind = grid.fire(grid.riflemen, step), grid.fire(grid.riflemen, -step)
            self._open &= ~(ahead | behind)
            self._idle &= ~(ahead & behind)

    @property
    def open_squares(self) -> list[Square]:
        """Free, and in no line of fire."""
        return self._grid.squares(self._open)

    @property
    def idle_posts(self) -> list[Square]:
        """Lifting any one of them causes no clash."""
        return self._grid.squares(self._idle)

    @property
    def count(self) -> int:
        return self._open.bit_count() + self.spare_posts + self._idle.bit_count()

    @property
    def words(self) -> str:
        parts = []
        if values := safe_values(self._field.rows, self.open_squares):
            squares = counted(len(values), "free square")
            parts.append(f"{squares} in no line of fire (the best is worth {max(values):,})")
        if self.spare_posts:
            parts.append(f"{counted(self.spare_posts, 'post')} not used")
        if self._idle:
            parts.append(f"{counted(len(self.idle_posts), 'post')} shielding nobody")
        return ", ".join(parts)
