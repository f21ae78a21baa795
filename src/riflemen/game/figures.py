"""The boards and numbers of the classic statement."""

from collections.abc import Iterable, Mapping
from itertools import count

from riflemen.errors import InputError
from riflemen.game import Square, total
from riflemen.game.referee import LIMITS, input_text
from riflemen.game.rules import reaches, rival
from riflemen.game.search import ranked
from riflemen.game.square import BOARD, FILES, SIZE, Squares
from riflemen.kit.edition import Board, Cell, Figures

EXAMPLE = "A3 B5 E1 F7 H6"  # the statement says that it has two formations, and one of them wins
SAMPLE = "C5"  # the rifleman whose strings and safe value are shown

_WORDS = {"en": (".", "and", "UFO"), "fr": (",", "et", "ovni")}
_EARLY = Cell("■", "#ffb13b", is_piece=True)
_PLACED = Cell("●", "#6cc7ff", is_piece=True)
_CROSSED = Cell("×", "#aab1c4", is_piece=True)  # noqa: RUF001
_OOZE = "#e3a6ff"


def figures(language: str) -> Figures:
    point, joint, ufo_word = _WORDS[language]
    sample, ufo = _square("SAMPLE", SAMPLE), min(BOARD, key=lambda square: square.safe_value)
    opening, winning, losing = _example()

    def number(value: float, digits: int) -> str:
        return f"{value:.{digits}f}".replace(".", point)

    def listed(squares: Squares) -> str:
        return f"{', '.join(map(str, squares[:-1]))} {joint} {squares[-1]}"

    def result(moves: Squares) -> str:
        return number(total((*opening, *moves)), 2)

    def addition(moves: Squares) -> str:
        """The terms have enough digits for a calculator to agree with the result."""
        terms = [total(opening), *(square.safe_value for square in moves)]
        shown = result(moves)
        digits = next(d for d in count(3) if number(sum(round(t, d) for t in terms), 2) == shown)
        return " + ".join(number(term, digits) for term in terms)

    def formation(moves: Squares) -> Board:
        pieces = dict.fromkeys(opening, _EARLY) | dict.fromkeys(moves, _PLACED)
        return _board({ufo: Cell(ufo_word, _OOZE)} | pieces)

    crossed = {square: _CROSSED for square in BOARD if rival(square, [sample])}
    grounds = {sample: _PLACED.ground, ufo: _OOZE}
    return {
        "size": str(SIZE),
        "last-file": FILES[-1],
        "last-square": str(BOARD[-1]),
        "last-place": _place(BOARD[-1]),
        "most-early": str(SIZE - 1),
        "first-ms": str(LIMITS.first_ms),
        "next-ms": str(LIMITS.next_ms),
        "ufo": str(ufo),
        "sample": str(sample),
        "sample-place": _place(sample),
        "sample-value": number(sample.safe_value, 3),
        "strings": _board(crossed | {sample: _PLACED}),
        "values": _board({s: Cell(number(s.safe_value, 1), grounds.get(s, "")) for s in BOARD}),
        "opening": listed(opening),
        "opening-total": number(total(opening), 3),
        "winning": listed(winning),
        "winning-board": formation(winning),
        "winning-sum": addition(winning),
        "winning-total": result(winning),
        "losing": listed(losing),
        "losing-board": formation(losing),
        "losing-sum": addition(losing),
        "losing-total": result(losing),
        "input": "\n".join(input_text(opening).split()),
        "output": "\n".join(map(str, winning)),
    }


def _example() -> tuple[Squares, Squares, Squares]:
    """The opening, the squares that win, and those that lose."""
    opening = tuple(_square("EXAMPLE", name) for name in EXAMPLE.split())
    formations = ranked(opening)
    if len(formations) != 2 or reaches(total(formations[1]), total(formations[0])):
        raise InputError(
            f"{__file__}: EXAMPLE must be an opening with two formations of different totals"
        )
    winning, losing = (tuple(s for s in squares if s not in opening) for squares in formations)
    return opening, winning, losing


def _square(constant: str, name: str) -> Square:
    try:
        return Square.parse(name)
    except InputError as error:
        raise InputError(f"{__file__}: in {constant}, {error}") from None


def _place(square: Square) -> str:
    return f"({square.file},\xa0{square.rank})"


def _board(cells: Mapping[Square, Cell]) -> Board:
    def labels(texts: Iterable[str]) -> list[Cell]:
        return [Cell(text, is_label=True) for text in texts]

    rows = [
        labels([str(rank + 1)]) + [cells.get(Square(file, rank), Cell()) for file in range(SIZE)]
        for rank in reversed(range(SIZE))
    ]
    return Board([*rows, labels(["", *FILES])], ground="#dfe9c8", ink="#20252a")
