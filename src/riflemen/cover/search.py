"""Which search runs: dancing links, the fast search, or first one and then the other.

Each level of the fast search costs time for the whole problem, but a node of dancing links only for
what it changes. So where a solution has very many options, dancing links goes first. If it has not
ended in a part of the time that the fast search needs to reach one solution, the fast search starts
afresh from the first real choice, and skips the solutions that were found.
"""

import math
import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from riflemen.cover.counts import CountingLinks
from riflemen.cover.matrix import Matrix, OnProgress
from riflemen.cover.queued import QueuedLinks

if TYPE_CHECKING:
    from riflemen.cover.fast.batches import Batches

MANY_ITEMS = 1000  # with more, a heap of them pays
DEEP = 150  # options in a solution; with fewer, the fast search reaches one sooner
# For each level, dancing links may unlink so many cells, and this share of all. That takes about a
# quarter of the time of a level of the fast search.
LEVEL_WORK, LEVEL_SHARE = 200, 1 / 32
MAX_PATH = 10_000_000  # children, along one path of the fast search
ROUND = 100  # nodes of dancing links


def links_for(matrix: Matrix, chosen: Sequence[int]) -> CountingLinks:
    is_large = matrix.counted.stop + len(matrix.loose_options()) > MANY_ITEMS
    return (QueuedLinks if is_large else CountingLinks)(matrix, chosen)


class Search:
    """One search. Every solution has the options in `chosen`, which must not clash."""

    def __init__(
        self, matrix: Matrix, chosen: list[int], progress: OnProgress | None, *, fast: bool
    ) -> None:
        self._matrix, self._chosen, self._progress = matrix, chosen, progress
        self._forced: list[int] = []  # the first choices, while an item had only one option
        self._most_work = _work_for_links(matrix, chosen) if fast else math.inf
        self._has_ended = False

    def rounds(self) -> Iterator[list[list[int]]]:
        """The other options of each solution, in a list of them for each moment's work."""
        found: set[bytes] = set()
        for links in self._by_links():
            some = [links.choices()] if links else []
            if self._most_work < math.inf:
                found.update(map(digest, map(sorted, some)))
            yield some
        if not self._has_ended:
            for some in self._batches().solutions(self._progress):
                whole = (self._forced + own for own in some)
                yield [own for own in whole if not found or digest(sorted(own)) not in found]

    def subtotals(self) -> Iterator[int]:
        ahead = 0  # how many more solutions dancing links found than the fast search has
        for links in self._by_links():
            ahead += bool(links)
            yield int(bool(links))
        if not self._has_ended:
            for more in self._batches().counts(self._progress):
                yield max(0, more - ahead)
                ahead = max(0, ahead - more)

    def _by_links(self) -> Iterator[CountingLinks | None]:
        """The links at each solution, and None after each moment's work."""
        if not self._most_work:
            return
        matrix, is_forced = self._matrix, self._most_work < math.inf
        links = (QueuedLinks if is_forced else links_for)(matrix, self._chosen)
        for number, item in enumerate(links.nodes(self._progress), 1):
            if not (item and number % ROUND):
                yield None if item else links
            if is_forced and item and item.size > 1:
                is_forced, self._forced = False, links.choices()
                self._most_work = links.work + _work_for_links(matrix, self._chosen + self._forced)
            if not is_forced and links.work >= self._most_work:
                return
        self._has_ended = True

    def _batches(self) -> "Batches":
        from riflemen.cover.fast.batches import Batches  # only this search needs NumPy

        return Batches(self._matrix, self._chosen + self._forced)


def _work_for_links(matrix: Matrix, chosen: Sequence[int]) -> float:
    """How many cells dancing links may unlink before the fast search takes over."""
    needs = list(map(operator.sub, matrix.room[matrix.primary :], matrix.slack))
    # The fast search holds the options of a counted item again for each time that it covers it.
    if max(needs, default=0) * len(matrix.loose_options()) > MAX_PATH:
        return math.inf
    primary, covers = matrix.counted.stop, matrix.primary + sum(needs)
    covers -= sum(entry < primary for option in chosen for entry in matrix.options[option])
    if covers < DEEP:
        return 0
    widths = [sum(entry < primary for entry in row) for row in matrix.options]
    depth = covers * sum(1 / width for width in widths if width) / max(1, len(widths))
    level = LEVEL_WORK + LEVEL_SHARE * sum(map(len, matrix.options))
    return depth * level if depth >= DEEP else 0


def digest(solution: Sequence[int]) -> bytes:
    """It takes less memory to remember than the solution."""
    from hashlib import blake2b  # most searches need not wait for it

    return blake2b(repr(solution).encode(), digest_size=16).digest()
