"""Dancing links: the readable search.

Each item has a circular list, linked up and down, with a cell for every live option that covers it.
The cells of one option are linked left and right.
A cell that leaves its list keeps its own two links. So it still knows its place, and goes back in
two assignments, provided that everything is undone in the reverse order. The order is that of
Knuth's paper: down a list and rightwards along an option, then back leftwards and up.
"""

from collections.abc import Iterator, Sequence

from riflemen.cover.matrix import Matrix, OnProgress


class Cell:
    """Where an option meets an item. A new one goes at the bottom of the item's list."""

    __slots__ = ("colour", "down", "item", "left", "option", "right", "up")

    def __init__(self, option: int, item: "Item", colour: int) -> None:
        self.item, self.option, self.colour = item, option, colour  # 0 is no colour
        self.left: Cell = self
        self.right: Cell = self
        self.up: Cell = item.up
        self.down: Cell = item
        self.up.down = self.down.up = self
        item.size += 1

    def commit(self) -> None:
        """Its option is chosen."""
        self.item.colour = self.colour
        self.item.use()


class Item(Cell):
    """The head of a list. Primary items that are still to cover are also linked left and right."""

    __slots__ = ("number", "room", "size")
    left: "Item"
    right: "Item"

    def __init__(self, number: int, room: int) -> None:
        self.number, self.room, self.size, self.colour = number, room, 0, 0
        self.up = self.down = self.left = self.right = self

    def cells(self) -> Iterator[Cell]:
        cell = self.down
        while cell is not self:
            yield cell
            cell = cell.down

    def use(self) -> None:
        """Once it has no room left it is covered, and its options leave every other list.

        If it has a colour, the options that give it the same one stay, and may use it again.
        """
        self.room -= 1
        if self.room:
            return
        self.left.right, self.right.left = self.right, self.left
        cell, colour = self.down, self.colour
        while cell is not self:
            if not colour or cell.colour != colour:
                other = cell.right
                while other is not cell:
                    other.up.down, other.down.up = other.down, other.up
                    other.item.size -= 1
                    other = other.right
            cell = cell.down

    def release(self) -> None:
        """The exact reverse of `use`."""
        self.room += 1
        if self.room != 1:
            return
        cell, colour, self.colour = self.up, self.colour, 0
        while cell is not self:
            if not colour or cell.colour != colour:
                other = cell.left
                while other is not cell:
                    other.up.down = other.down.up = other
                    other.item.size += 1
                    other = other.left
            cell = cell.up
        self.left.right = self.right.left = self

    def live_options(self) -> Iterator[int]:
        return (cell.option for cell in self.cells() if self.colour in (0, cell.colour))


class Links:
    """One search. The options in `chosen` must not clash."""

    def __init__(self, matrix: Matrix, chosen: Sequence[int]) -> None:
        self.items = [Item(number, room) for number, room in enumerate(matrix.room)]
        self.path: list[Cell] = []  # not recursion, which would limit the depth
        self._root = Item(-1, 1)
        for item in self.items[: matrix.primary]:
            item.left, item.right = self._root.left, self._root
            item.left.right = item.right.left = item
        entries = [(item, 0) for item in self.items]
        entries += [(self.items[item], colour) for colour, item in enumerate(matrix.coloured, 1)]
        self.rows = [
            [Cell(option, *entries[number]) for number in sorted(numbers)]
            for option, numbers in enumerate(matrix.options)
        ]
        for row in self.rows:
            for place, cell in enumerate(row):
                cell.left, row[place - 1].right = row[place - 1], cell
        for option in chosen:
            for cell in self.rows[option]:
                cell.commit()

    def choices(self) -> list[int]:
        return [cell.option for cell in self.path]

    def nodes(self, progress: OnProgress | None = None) -> Iterator[Item | None]:
        """On entering each node, the item to branch on, or None at a solution. Until the next one,
        the links are in that node's state."""
        path = self.path
        while True:
            yield (item := self._fewest_options())
            if item and item.size:
                item.use()
                cell: Cell | None = item.down
            else:
                if progress:
                    progress(_share_done(path))
                cell = _backtrack(path)
            if cell is None:
                return
            path.append(cell)
            other = cell.right
            while other is not cell:
                other.commit()
                other = other.right

    def _fewest_options(self) -> Item | None:
        best, item = None, self._root.right
        while item is not self._root:
            if best is None or item.size < best.size:
                best = item
            item = item.right
        return best


def _backtrack(path: list[Cell]) -> Cell | None:
    """Undo choices until one has an untried option below it, and return that option's cell."""
    while path:
        cell = path.pop()
        other = cell.left
        while other is not cell:
            other.item.release()
            other = other.left
        if cell.down is not cell.item:
            return cell.down
        cell.item.release()
    return None


def _share_done(path: Sequence[Cell]) -> float:
    """As if the branches of a node were all of one size. Deep levels hardly count."""
    done, share = 0.0, 1.0
    for cell in path[:5]:
        share /= cell.item.size
        done += share * list(cell.item.cells()).index(cell)
    return done
