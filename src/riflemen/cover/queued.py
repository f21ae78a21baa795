"""Dancing links for very many items, where to look at each of them at every node is too slow.

The items wait in a heap, and a node looks only at those that its last choice changed. It branches
on the same item as the plain links do.
"""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush, heapreplace

from riflemen.cover.counts import CountingLinks
from riflemen.cover.links import Item
from riflemen.cover.matrix import Matrix

NODE_WORK = 10  # a node costs about as much as to unlink this many cells


class QueuedLinks(CountingLinks):
    """Each item that is still to cover has an entry in the heap, with its size or a smaller one."""

    def __init__(self, matrix: Matrix, chosen: Sequence[int]) -> None:
        super().__init__(matrix, chosen)
        self._heap: list[tuple[int, int]] = []
        self._options: list[int] = []  # those of the path, at the node before

    def _fewest_options(self) -> Item | None:
        changed, heap = self._changed() if self.path else self.items, self._heap
        if len(heap) > 4 * len(self.items):  # most of its entries are out of date
            heap[:] = [(item.size, item.number) for item in self.items[: self.once]]
            heapify(heap)
        for item in changed:
            if item.number < self.once and item.room:
                heappush(heap, (item.size, item.number))
        if dead_end := self._starved(changed):
            return dead_end
        while heap:
            size, number = heap[0]
            item = self.items[number]
            if not item.room:
                heappop(heap)
            elif size != item.size:
                heapreplace(heap, (item.size, number))
            else:
                return item
        return None

    def _changed(self) -> set[Item]:
        """The items of the choices just undone, and those that lost options to the last choice."""
        items = []
        while len(self._options) >= len(self.path):
            items += [cell.item for cell in self.rows[self._options.pop()]]
        self._options.append(self.path[-1].option)
        for own in self.rows[self._options[-1]]:
            for cell in () if own.item.room else own.item.cells():
                items += [other.item for other in self.rows[cell.option]]
        self.work += NODE_WORK + len(items)
        return set(items)
