"""A field while it is being drawn, and the chance that goes into it."""

from hashlib import shake_256

from riflemen.invasion.rules import FREE


class Dice:
    """Random integers that no machine or Python version changes: hashes of a key and a counter."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._throws = 0

    def noise(self, length: int) -> bytes:
        self._throws += 1
        return shake_256(b"%d:%b" % (self._throws, self._key)).digest(length)

    def between(self, least: int, most: int) -> int:
        """Both ends included."""
        return least + int.from_bytes(self.noise(8), "big") % (most - least + 1)


class Ground:
    def __init__(self, width: int, height: int, dice: Dice) -> None:
        self.width, self.height, self.dice = width, height, dice
        self.area = width * height
        self._grid = [[FREE] * width for _ in range(height)]

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(map("".join, self._grid))

    def put(self, kind: str, x: int, y: int) -> None:
        """What falls beyond the edge is lost."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self._grid[y][x] = kind

    def spots(self, count: int) -> list[tuple[int, int]]:
        """Random squares, of which some may be the same."""
        noise = self.dice.noise(4 * count)
        numbers = [high << 8 | low for high, low in zip(noise[::2], noise[1::2], strict=True)]
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        return [(x % self.width, y % self.height) for x, y in pairs]

    def scatter(self, kind: str, count: int) -> None:
        for x, y in self.spots(count):
            self._grid[y][x] = kind

    def per_thousand(self, least: int, most: int) -> int:
        """A count in proportion to the area, and never 0."""
        return 1 + self.area * self.dice.between(10 * least, 10 * most) // 10_000
