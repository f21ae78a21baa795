"""The paths, colours and texts with which the page draws a puzzle's board and pieces."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from riflemen.host.terminal import width_of
from riflemen.tiling.model import Puzzle
from riflemen.tiling.names import short_forms
from riflemen.tiling.shape import BLACK, PLAIN, WHITE, Shape, Square, beside, spots

SIDE = 10  # of a square, in the units of the paths
LEAST_TEXT = 12  # pixels
LAY, TAKE_BACK = "lay", "take-back"
_SHADES = {BLACK: "black", WHITE: "white", PLAIN: "plain"}  # classes of squares.css
_SIGNS = {LAY: "m-2 0h4m-2-2v4", TAKE_BACK: "m-1.7-1.7l3.4 3.4m0-3.4l-3.4 3.4"}
_LETTER_SIZE = 7


class Text(NamedTuple):
    words: str
    x: int
    y: int
    size: float
    is_on_black: bool

    @property
    def is_long(self) -> bool:
        return self.size < _LETTER_SIZE


class Area(NamedTuple):
    """Some squares within one outline."""

    fills: Sequence[tuple[str, str]]  # classes, each with its path
    edge: str
    stripes: str = ""
    texts: Sequence[Text] = ()
    name: str = ""
    hue: int | None = None  # without one, it is grey
    action: str = ""  # what a hint says to do with it
    signs: str = ""  # of that action


class Drawing:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.short_names = short_forms(puzzle.pieces, 2)
        self.short_labels = short_forms(puzzle.labels, 3)
        # Steps of the golden ratio keep any number of hues apart.
        self._hues = {name: round(25 + n * 0.618 % 1 * 360) for n, name in enumerate(puzzle.pieces)}
        self._label_size = min(map(_text_size, self.short_labels.values()), default=_LETTER_SIZE)

    def least_pixels(self, areas: Iterable[Area]) -> int:
        """How small a square may be, if all text is to stay readable."""
        sizes = [text.size for area in areas for text in area.texts]
        size = min(self._label_size, *sizes, *map(_text_size, self.short_names.values()))
        return math.ceil(LEAST_TEXT * SIDE / size)

    def board(self) -> Area:
        """With the labels of its empty squares."""
        empty = {square[:2]: square for square in self._puzzle.empty()}
        labels = self._puzzle.labels.items()
        texts = [self._label(label, empty[spot]) for label, spot in labels if spot in empty]
        return area(self._puzzle.board)._replace(texts=texts)

    def open_square(self, label: str) -> Area:
        square = Square(*self._puzzle.labels[label], PLAIN)
        return uncovered((square,))._replace(texts=[self._label(label, square)])

    def piece(self, name: str, shape: Shape, *, striped: bool = False, suffix: str = "") -> Area:
        words = self.short_names[name] + suffix
        text = _text(words, _clearest(shape), _text_size(words))
        return area(shape, striped=striped)._replace(texts=[text], name=name, hue=self._hues[name])

    def hinted(self, action: str, name: str, shape: Shape, copy: str) -> Area:
        """`copy` is the hint's name for the piece, such as D:3."""
        piece = self.piece(name, shape, suffix=copy.removeprefix(name))
        return with_signs(piece, action, sorted(set(shape) - {_clearest(shape)}))

    def _label(self, label: str, square: Square) -> Text:
        return _text(self.short_labels[label], square, self._label_size)


def area(shape: Shape, *, striped: bool = False) -> Area:
    fills = []
    for colour, shade in _SHADES.items():
        if path := _path(tuple(square for square in shape if square.colour == colour)):
            fills.append((shade, path))
    return Area(fills, "".join(_edges(shape)), _path(shape) if striped else "")


def uncovered(shape: Shape) -> Area:
    return area(shape)._replace(fills=[("open", _path(shape))])


def with_signs(piece: Area, action: str, squares: Iterable[Square]) -> Area:
    signs = "".join("M{} {}".format(*_middle(square)) + _SIGNS[action] for square in squares)
    return piece._replace(action=action, signs=signs)


def _clearest(shape: Shape) -> Square:
    """The square for a piece's name: a light one, near its middle."""
    own = spots(shape)
    return max(shape, key=lambda s: (s.colour != BLACK, len(own.intersection(beside(*s[:2])))))


def _path(shape: Shape) -> str:
    return "".join(f"M{c * SIDE} {r * SIDE}h{SIDE}v{SIDE}h-{SIDE}z" for r, c, _ in shape)


def _edges(shape: Shape) -> Iterator[str]:
    inside = spots(shape)
    for row, column, _ in shape:
        for side, step in enumerate((-1, 1)):
            if (row + step, column) not in inside:
                yield f"M{column * SIDE} {(row + side) * SIDE}h{SIDE}"
            if (row, column + step) not in inside:
                yield f"M{(column + side) * SIDE} {row * SIDE}v{SIDE}"


def _middle(square: Square) -> tuple[int, int]:
    return square.column * SIDE + SIDE // 2, square.row * SIDE + SIDE // 2


def _text(words: str, square: Square, size: float) -> Text:
    return Text(words, *_middle(square), size, square.colour == BLACK)


def _text_size(words: str) -> float:
    """The size at which they fit in a square."""
    return _LETTER_SIZE if width_of(words) < 2 else min(6, round(14.4 / width_of(words), 2))
