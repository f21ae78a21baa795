"""A quick way to one tiling of a big puzzle: a beam search, which may miss.

It lays a piece on the first empty square of a partial tiling. Of those that leave the same area it
goes on with the most promising: the ones that have used up the awkward pieces and left a smooth
edge. The result depends neither on the order of the pieces nor on how the board is turned.

A set of squares is a number with a bit for each, and so is a set of poses.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from riflemen.tiling.placements import Placements, Tiling
from riflemen.tiling.shape import Shape, Square, extent, is_in_one_part, matches, turned

AWKWARDNESS = 3  # what a piece's roughness weighs against the edge's; tuned on the hexominoes
POCKET = 24  # squares; a larger part of the board is taken to be fine
VISIT = 3  # the effort of going on with a partial tiling, besides 1 for each piece that fits


class _Pose(NamedTuple):
    bits: int  # with its first square at bit 0
    shape: Shape  # as it lies on the turned board
    original: Shape
    quotas: tuple[int, ...]
    imbalance: int
    awkwardness: float


class _Partial(NamedTuple):
    empty: int
    used: tuple[int, ...]  # of each quota
    usable: int  # the poses whose quotas have room
    owed: int  # the area of the pieces that must still be laid
    imbalance: int  # of all the pieces in hand
    awkwardness: float  # of the pieces laid
    laid: tuple[tuple[_Pose, int], ...]  # with their first squares


_Child = tuple[float, _Partial, _Pose, int]  # its cost, its parent, a pose and its first square


class Beam:
    """It goes along the rows of the board as it lies after `turn`."""

    def __init__(self, placements: Placements, turn: str) -> None:
        self._placements, self._stock = placements, placements.stock
        board = turned(placements.empty, turn)
        self._stride = extent(board)[1] + 1  # a spare column keeps the rows apart
        originals = sorted(placements.empty, key=lambda square: square.turned(turn))
        self._squares = dict(zip(map(self._bit, board), originals, strict=True))
        self._dark = sum(1 << bit for bit, s in self._squares.items() if (s.row + s.column) % 2)
        self._poses = sorted(self._turned_poses(turn))
        self._covering: dict[tuple[int, str], int] = defaultdict(int)  # by step and colour
        self._spending = [0] * len(self._stock.quotas)
        for number, pose in enumerate(self._poses):
            for square in pose.shape:
                step = self._bit(square) - pose.shape[0].column
                self._covering[step, square.colour] |= 1 << number
            for quota in pose.quotas:
                self._spending[quota] |= 1 << number
        self._blockers: dict[int, tuple[int, list[tuple[int, int]]]] = {}
        joined = all(is_in_one_part(kind.poses[0]) for kind in self._stock.kinds)
        sizes = [len(pose.shape) if joined else 1 for pose in self._poses]
        self._unit, self._least = math.gcd(*sizes), min(sizes, default=1)
        self.left_out = False  # whether the last run dropped anything that might have worked

    def tilings(self, effort: int) -> Iterator[Tiling]:
        """Those that it reaches. The effort is for each area."""
        stock, pieces = self._stock, self._placements.puzzle.pieces
        owed = sum(count.fewest * stock.sizes[name] for name, count in stock.counts.items())
        imbalance = sum(
            count.most * _imbalance(pieces[name]) for name, count in stock.counts.items()
        )
        board, every_pose = sum(1 << bit for bit in self._squares), (1 << len(self._poses)) - 1
        root = _Partial(board, (0,) * len(stock.quotas), every_pose, owed, imbalance, 0, ())
        layers: dict[int, list[_Child]] = defaultdict(list)
        self._branch(root, layers)
        self.left_out = False
        while layers:
            seen, spent = set(), 0
            for _, parent, pose, first in sorted(layers.pop(max(layers)), key=itemgetter(0)):
                if spent > effort:
                    self.left_out = True
                    break
                partial = self._lay(parent, pose, first)
                if partial and not partial.empty:
                    tiling = tuple(sorted(self._number(*laid) for laid in partial.laid))
                    if self._placements.meet_quotas(tiling):
                        yield tiling
                elif partial and partial[:2] not in seen:
                    seen.add(partial[:2])
                    spent += VISIT + self._branch(partial, layers)

    def _branch(self, partial: _Partial, layers: dict[int, list[_Child]]) -> int:
        """Add its children to the layers for the areas that they leave; say how many poses fit."""
        empty, area, stride = partial.empty, partial.empty.bit_count(), self._stride
        first = (empty & -empty).bit_length() - 1
        blocked, blockers = self._blockers.get(first) or self._find_blockers(first)
        for bit, poses in blockers:
            if not empty & bit:
                blocked |= poses
        untried = fits = partial.usable & ~blocked
        while untried:
            number = untried.bit_length() - 1
            untried ^= 1 << number
            pose = self._poses[number]
            rest = empty ^ pose.bits << first
            lone = rest & ~(rest << 1 | rest >> 1 | rest << stride | rest >> stride)
            if not lone or self._least == 1:
                cost = _roughness(rest, stride) - partial.awkwardness - pose.awkwardness
                layers[area - len(pose.shape)].append((cost, partial, pose, first))
        return fits.bit_count()

    def _find_blockers(self, first: int) -> tuple[int, list[tuple[int, int]]]:
        """The poses that never fit from this square, and those that each square ahead can block."""
        never, blockers = 0, []
        for (step, colour), poses in self._covering.items():
            square = self._squares.get(first + step)
            if square and matches(square.colour, colour):
                blockers.append((1 << first + step, poses))
            else:
                never |= poses
        return self._blockers.setdefault(first, (never, blockers))

    def _lay(self, parent: _Partial, pose: _Pose, first: int) -> _Partial | None:
        """None if the rest can clearly not be filled."""
        empty, imbalance = parent.empty ^ pose.bits << first, parent.imbalance - pose.imbalance
        used, usable, owed = list(parent.used), parent.usable, parent.owed
        if used[pose.quotas[0]] < self._stock.quotas[pose.quotas[0]].fewest:
            owed -= len(pose.shape)
        area, dark = empty.bit_count(), (empty & self._dark).bit_count()
        if owed > area or abs(2 * dark - area) > imbalance or self._has_bad_pocket(empty):
            return None
        for quota in pose.quotas:
            used[quota] += 1
            if used[quota] == self._stock.quotas[quota].most:
                usable &= ~self._spending[quota]
        awkwardness, laid = parent.awkwardness + pose.awkwardness, (*parent.laid, (pose, first))
        return _Partial(empty, tuple(used), usable, owed, imbalance, awkwardness, laid)

    def _has_bad_pocket(self, empty: int) -> bool:
        """Whether a small part at the start is cut off, with an area that no pieces have."""
        stride, part, grown = self._stride, 0, empty & -empty
        while grown != part:
            part = grown
            if part.bit_count() > POCKET:
                return False
            grown = (part | part << 1 | part >> 1 | part << stride | part >> stride) & empty
        return 0 < part.bit_count() < self._least or part.bit_count() % self._unit > 0

    def _turned_poses(self, turn: str) -> Iterator[_Pose]:
        for kind in self._stock.kinds:
            for pose in kind.poses:
                shape = turned(pose, turn)
                if extent(shape)[1] < self._stride:
                    bits = sum(1 << self._bit(square) for square in shape)
                    # A piece is awkward if it is jagged, or has few ways to lie.
                    jagged = _roughness(bits, self._stride) - math.log2(len(kind.poses))
                    quotas, imbalance = self._stock.quotas_of[pose], _imbalance(shape)
                    bits >>= shape[0].column
                    yield _Pose(bits, shape, pose, quotas, imbalance, AWKWARDNESS * jagged)

    def _number(self, pose: _Pose, first: int) -> int:
        corner = first - pose.shape[0].column
        start = min(self._squares[corner + self._bit(square)] for square in pose.shape)
        return self._placements.number(pose.original, start[:2])

    def _bit(self, square: Square) -> int:
        return square.row * self._stride + square.column


def _roughness(squares: int, stride: int) -> int:
    """The length of their outline, plus its corners."""
    sides = squares ^ squares << 1
    ends, corners = squares ^ squares << stride, sides ^ sides << stride
    return sides.bit_count() + ends.bit_count() + corners.bit_count()


def _imbalance(shape: Shape) -> int:
    """How many more squares of one colour than of the other it covers on a chequered board."""
    return abs(sum(1 if (row + column) % 2 else -1 for row, column, _ in shape))
