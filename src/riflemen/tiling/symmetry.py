"""The board's own symmetries: the turns and flips that leave its shape and colours as they are."""

from functools import cache

from riflemen.tiling.placements import Placements, Tiling
from riflemen.tiling.shape import FLIPS, TURNS, Square, cornered


class Symmetry:
    def __init__(self, placements: Placements) -> None:
        self._placements = placements
        self._numbers = {p.squares: number for number, p in enumerate(placements.all)}
        self._moves: dict[str, dict[tuple[int, int], tuple[int, int]]] = {}
        board = placements.puzzle.board
        for turn in TURNS[1:] + FLIPS:
            moved = cornered(square.turned(turn) for square in board)
            if tuple(sorted(moved)) == board:
                self._moves[turn] = {a[:2]: b[:2] for a, b in zip(board, moved, strict=True)}
        self._image = cache(self._find_image)

    def _find_image(self, turn: str, number: int) -> int:
        """The placement that this one becomes, or -1 if no piece may lie like that."""
        move, squares = self._moves[turn], self._placements.all[number].squares
        image = sorted(Square(*move[row, column], colour) for row, column, colour in squares)
        return self._numbers.get(tuple(image), -1)

    def family(self, tiling: Tiling) -> list[Tiling]:
        """The tiling, then the other tilings that the symmetries make of it."""
        images = (tuple(sorted([self._image(turn, n) for n in tiling])) for turn in self._moves)
        # An image can need other pieces: mirror images, or a fixed piece turned.
        safe = self._placements.puzzle.flips and not self._placements.fixed
        valid = (i for i in images if safe or (i[0] >= 0 and self._placements.name_pieces(i)))
        return list(dict.fromkeys([tiling, *valid]))

    def redundant(self) -> set[int]:
        """Placements that the search can skip, and still meet a member of every family.

        One piece keeps one of each set of placements that the symmetries turn into each other.
        The piece with the fewest is best, because the search branches on it soonest.
        """
        placements = self._placements
        turns = [turn for turn in self._moves if placements.puzzle.flips or turn in TURNS]
        singles = [
            [number for number, placement in enumerate(placements.all) if placement.kind == index]
            for index, kind in enumerate(placements.kinds)
            if len(kind.names) == 1
        ]
        if placements.fixed or not singles:
            return set()
        return {
            number
            for number in min(singles, key=len)
            for turn in turns
            if placements.all[self._image(turn, number)].squares < placements.all[number].squares
        }
