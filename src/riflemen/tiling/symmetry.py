"""The board's own symmetries: the turns and flips that leave its shape and colours as they are."""

from collections.abc import Callable, Mapping
from functools import cache

from riflemen.tiling.placements import Placements, Tiling
from riflemen.tiling.shape import COLOURS, FLIPS, TURNS, Shape, Square, cornered

NOWHERE = -1


class Symmetry:
    def __init__(self, placements: Placements) -> None:
        self._placements = placements
        self._numbers = {p.squares: number for number, p in enumerate(placements.all)}
        self._images: dict[str, Callable[[int], int]] = {}
        board = placements.puzzle.board
        for turn in TURNS[1:] + FLIPS:
            moved = cornered(square.turned(turn) for square in board)
            if tuple(sorted(moved)) == board:
                self._images[turn] = self._mover(_pair_up(board, moved))

    def _mover(self, move: Mapping[Square, Square]) -> Callable[[int], int]:
        @cache
        def image(number: int) -> int:
            squares = sorted(map(move.__getitem__, self._placements.all[number].squares))
            return self._numbers.get(tuple(squares), NOWHERE)

        return image

    def family(self, tiling: Tiling) -> list[Tiling]:
        """The tiling, then the other tilings that the symmetries make of it."""
        images = [tuple(sorted(map(image, tiling))) for image in self._images.values()]
        if self._placements.fixed or not self._placements.puzzle.flips:
            # Then an image may need a fixed piece turned, or a piece's mirror image.
            images = [i for i in images if NOWHERE not in i and self._placements.name_pieces(i)]
        return list(dict.fromkeys([tiling, *images]))

    def redundant(self) -> set[int]:
        """Placements that the search can skip, and still meet a member of every family.

        One piece keeps one of each set of placements that the symmetries turn into each other.
        The piece with the fewest is best, because the search branches on it soonest.
        """
        placements = self._placements
        singles: dict[int, list[int]] = {}
        for number, (kind, _, _) in enumerate(placements.all):
            if len(placements.kinds[kind].names) == 1:
                singles.setdefault(kind, []).append(number)
        if placements.fixed or not singles:
            return set()
        return {
            number
            for number in min(singles.values(), key=len)
            for turn, image in self._images.items()
            if placements.puzzle.flips or turn in TURNS
            if placements.all[image(number)].squares < placements.all[number].squares
        }


def _pair_up(board: Shape, moved: list[Square]) -> dict[Square, Square]:
    """In every colour, because a piece keeps its own on a square that has none."""
    return {
        Square(a.row, a.column, colour): Square(b.row, b.column, colour)
        for a, b in zip(board, moved, strict=True)
        for colour in COLOURS
    }
