"""The pieces in hand: which are alike, how they may lie, and how many of them a tiling takes."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from riflemen.tiling.areas import reachable_areas
from riflemen.tiling.model import Count, Puzzle
from riflemen.tiling.shape import Shape, poses


class Quota(NamedTuple):
    """A tiling has from `fewest` to `most` placements in these poses."""

    poses: frozenset[Shape]
    fewest: int
    most: int


class Kind(NamedTuple):
    names: tuple[str, ...]  # the fixed pieces first
    poses: tuple[Shape, ...]


class Stock:
    """The pieces in `fixed` stay as they are drawn.

    The quotas say all that there is to say: placements that meet them can be given names.
    """

    def __init__(self, puzzle: Puzzle, fixed: Collection[str]) -> None:
        self.area = len(puzzle.empty())
        hand = puzzle.in_hand()
        self.sizes = {name: len(shape) for name, shape in puzzle.pieces.items()}
        needed = sum(self.sizes[name] * count.fewest for name, count in hand.items())
        self._spare = max(0, self.area - needed)
        self.counts = {
            name: Count(fewest, min(most, fewest + self._spare // self.sizes[name]))
            for name, (fewest, most) in hand.items()
        }
        self.drawn = {name: puzzle.pieces[name] for name in fixed}
        alike: dict[Shape, list[str]] = {}
        for name, shape in puzzle.pieces.items():
            if self.counts[name].most:
                alike.setdefault(min(poses(shape, flips=puzzle.flips)), []).append(name)
        self.kinds = []
        for names in alike.values():
            names.sort(key=lambda name: name not in fixed)
            free = names[-1] not in fixed
            ways = poses(puzzle.pieces[names[0]], flips=puzzle.flips) if free else None
            self.kinds.append(
                Kind(tuple(names), tuple(ways or dict.fromkeys(map(self.drawn.__getitem__, names))))
            )
        self.quotas = [quota for kind in self.kinds for quota in self._quotas(kind)]
        self.kind_of = {pose: kind for kind in self.kinds for pose in kind.poses}
        self.quotas_of: dict[Shape, tuple[int, ...]] = {}  # that of the whole kind comes first
        for number, quota in enumerate(self.quotas):
            for pose in quota.poses:
                self.quotas_of[pose] = (*self.quotas_of.get(pose, ()), number)

    def _quotas(self, kind: Kind) -> Iterator[Quota]:
        """One for the kind, and more if only some of its pieces are fixed (Hall's theorem)."""
        every = frozenset(kind.poses)
        drawn = {pose: self._sum(kind, {pose}) for pose in kind.poses}
        loose = [pose for pose, count in drawn.items() if count.fewest < count.most]
        groups = [every, *(frozenset([pose]) for pose, count in drawn.items() if count.fewest)]
        groups += [every - {*out} for n in range(len(loose)) for out in combinations(loose, n + 1)]
        free = self._sum(kind, {None})
        for group in filter(None, dict.fromkeys(groups)):
            fewest, most = self._sum(kind, group)
            yield Quota(group, fewest + (free.fewest if group == every else 0), most + free.most)

    def _sum(self, kind: Kind, held_in: Collection[Shape | None]) -> Count:
        """How many of the kind are fixed in these poses; None stands for not being fixed."""
        counts = [self.counts[name] for name in kind.names if self.drawn.get(name) in held_in]
        return Count(sum(c.fewest for c in counts), sum(c.most for c in counts))

    def idle_quotas(self) -> set[int]:
        """Those of a whole kind that ask for none, and allow as many as there is room for."""
        whole = {self.quotas_of[kind.poses[0]][0]: len(kind.poses[0]) for kind in self.kinds}
        return {
            number
            for number, size in whole.items()
            if not self.quotas[number].fewest and self.quotas[number].most >= self._spare // size
        }

    def choice_bits(self) -> float:
        """The logarithm of how many choices of pieces can cover one area."""
        idle = self.idle_quotas()
        choices = [quota.most + 1 for n, quota in enumerate(self.quotas) if n not in idle]
        return math.log2(math.prod(choices) / max(choices, default=1))

    def most_pieces(self) -> int:
        """How many a tiling can have."""
        smallest = min((len(kind.poses[0]) for kind in self.kinds), default=1)
        return min(sum(count.most for count in self.counts.values()), self.area // smallest)

    def selections(self) -> Iterator[list[str]]:
        """Each choice of pieces that has the right area."""
        names = list(self.counts)
        areas = reachable_areas(((self.sizes[n], self.counts[n]) for n in names), self.area)
        todo: list[tuple[int, int, list[str]]] = [(len(names), self.area, [])]
        while todo:
            n, area, taken = todo.pop()
            if area < 0 or not areas[n] >> area & 1:
                continue
            if n == 0:
                yield taken
                continue
            name = names[n - 1]
            for copies in range(self.counts[name].fewest, self.counts[name].most + 1):
                todo.append((n - 1, area - copies * self.sizes[name], [name] * copies + taken))

    def names(self, kind: Kind, lying: Sequence[Shape]) -> list[str]:
        """A name for each of these poses, which meet the quotas."""
        names, unnamed = [""] * len(lying), list(range(len(lying)))
        spare = len(lying) - sum(self.counts[name].fewest for name in kind.names)
        fixed = [name for name in kind.names if name in self.drawn]
        # The fixed pieces choose first, because the others can take whatever is left.
        for group, is_extra in product((fixed, kind.names[len(fixed) :]), (False, True)):
            for name in group:
                (fewest, most), drawn = self.counts[name], self.drawn.get(name)
                fitting = (index for index in unnamed if drawn in (None, lying[index]))
                for index in list(
                    islice(fitting, min(spare, most - fewest) if is_extra else fewest)
                ):
                    names[index] = name
                    unnamed.remove(index)
                    spare -= is_extra
        return names
