"""Dancing links: files and ranks are covered exactly once, and diagonals at most once."""

from math import hypot


class Cell:
    """Where a square meets one of its lines. Without a `head`, it heads a line's circular list."""

    def __init__(self, head=None, square=None):
        self.head, self.square, self.size, self.covered = head or self, square, 0, False
        self.up, self.down = (head.up, head) if head else (self, self)
        self.up.down = self.down.up = self
        self.head.size += head is not None


def walk(head, link):
    cell = head
    while (cell := getattr(cell, link)) is not head:
        yield cell


def others(cell):
    """The rest of its square's cells: rightwards from it, and wrapping round."""
    row = cells[cell.square]
    return row[row.index(cell) + 1 :] + row[: row.index(cell)]


def cover(head):
    """Take the line's squares out of their other lines. Each cell keeps its own links..."""
    head.covered = True
    for cell in walk(head, "down"):
        for other in others(cell):
            other.up.down, other.down.up = other.down, other.up
            other.head.size -= 1


def uncover(head):
    """...so in the reverse order, it finds its place again."""
    head.covered = False
    for cell in walk(head, "up"):
        for other in reversed(others(cell)):
            other.up.down = other.down.up = other
            other.head.size += 1


def search(moves):
    needed = [head for head in files + ranks if not head.covered]
    if not needed:
        yield moves
        return
    head = min(needed, key=lambda head: head.size)
    cover(head)
    for cell in walk(head, "down"):
        for other in others(cell):
            cover(other.head)
        yield from search([*moves, cell.square])
        for other in reversed(others(cell)):
            uncover(other.head)
    uncover(head)


files, ranks, falling, rising = ([Cell() for _ in range(count)] for count in (8, 8, 15, 15))
cells = {
    (f, r): [Cell(head, (f, r)) for head in (files[f], ranks[r], falling[f + r], rising[7 - f + r])]
    for f in range(8)
    for r in range(8)
}
for name in [input() for _ in range(int(input()))]:
    for cell in cells[ord(name[0]) - ord("A"), int(name[1]) - 1]:
        cover(cell.head)

for file, rank in max(search([]), key=lambda moves: sum(hypot(f, r) for f, r in moves)):
    print(f"{chr(ord('A') + file)}{rank + 1}", flush=True)
