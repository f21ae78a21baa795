"""Every place where a piece can lie."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.tiling.puzzle import Puzzle
from riflemen.tiling.shape import COLOURS, PLAIN, Shape, Square, poses

MAX_PLACEMENTS = 200_000

Tiling = tuple[int, ...]  # numbers of placements, in rising order


class Kind(NamedTuple):
    names: tuple[str, ...]  # the fixed pieces first
    poses: tuple[Shape, ...]


class Placement(NamedTuple):
    kind: int
    pose: Shape
    squares: Shape  # on the board, in the piece's colours


class Placements:
    """The pieces in `fixed` stay as they are drawn."""

    def __init__(self, puzzle: Puzzle, fixed: Collection[str] = ()) -> None:
        self.puzzle, self.fixed = puzzle, fixed
        self.kinds = _kinds(puzzle, fixed)
        self.all: list[Placement] = []
        # The colours that each square of the board takes. Placements share these objects.
        self._takes = {
            (row, column, colour): Square(row, column, colour)
            for row, column, own in puzzle.board
            for colour in COLOURS
            if PLAIN in (own, colour) or own == colour
        }
        for number, kind in enumerate(self.kinds):
            self._add(number, kind)

    def name_pieces(self, tiling: Tiling) -> dict[str, Shape] | None:
        """Where each piece lies; None if these placements are not the puzzle's pieces as fixed."""
        lying: list[list[Placement]] = [[] for _ in self.kinds]
        for number in tiling:
            lying[self.all[number].kind].append(self.all[number])
        named = {}
        for kind, placements in zip(self.kinds, lying, strict=True):
            for name in kind.names:
                drawn = self.puzzle.pieces[name] if name in self.fixed else None
                placement = next((p for p in placements if drawn in (None, p.pose)), None)
                if placement is None:
                    return None
                placements.remove(placement)
                named[name] = placement.squares
        return named

    def _add(self, number: int, kind: Kind) -> None:
        drawn = {self.puzzle.pieces[name]: name for name in kind.names if name in self.fixed}
        before = len(self.all)
        for pose in drawn if kind.names[-1] in self.fixed else kind.poses:
            places = [Placement(number, pose, squares) for squares in self._places(pose)]
            if pose in drawn and not places:
                raise InputError(f"piece {drawn[pose]}, as it is drawn, fits nowhere on the board")
            self.all += places
            if len(self.all) > MAX_PLACEMENTS:
                raise InputError(
                    f"the pieces can lie in more than the limit of {MAX_PLACEMENTS:,} ways"
                )
        if len(self.all) == before:
            raise InputError(f"piece {kind.names[0]} fits nowhere on the board")

    def _places(self, pose: Shape) -> Iterator[Shape]:
        for row, column, _ in self.puzzle.board:
            across = column - pose[0].column
            try:
                yield tuple([self._takes[r + row, c + across, colour] for r, c, colour in pose])
            except KeyError:
                continue


def _kinds(puzzle: Puzzle, fixed: Collection[str]) -> list[Kind]:
    names: dict[Shape, list[str]] = {}
    for name, shape in puzzle.pieces.items():
        names.setdefault(min(poses(shape, flips=puzzle.flips)), []).append(name)
    groups = (sorted(group, key=lambda name: name not in fixed) for group in names.values())
    return [Kind(tuple(g), tuple(poses(puzzle.pieces[g[0]], flips=puzzle.flips))) for g in groups]
