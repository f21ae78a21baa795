"""The mistakes that classic bots make, each with a test of whether a game fits it."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from riflemen.errors import InputError
from riflemen.game import NotASquare, Referee, Square, Verdict, parse_opening
from riflemen.game.mistakes import BLIND_PICKS, WRONG_SCORES, Pick, WrongScore, transposed
from riflemen.game.search import all_completions
from riflemen.game.square import FILES, SIZE, Squares
from riflemen.kit.game import KnownMistakes
from riflemen.kit.results import Case, Result

_SQUARE = re.compile(f"[{FILES}][1-{SIZE}]", re.IGNORECASE)
_WORDY = re.compile(r"[^\W\d]{3}|[\[{:=]")
_NEARLY_A_SQUARE = re.compile(r"\W*([A-Za-z]|-?\d\W)\W*\d{1,2}\W*|\d[A-Za-z]|\s*")


class _Evidence:
    def __init__(self, result: Result[Referee]) -> None:
        self.result = result
        self.opening = result.details.opening
        self.expected = SIZE - len(self.opening)
        self.verdict = result.ending.verdict
        self.moves = tuple(result.details.moves)
        self.formation = tuple(sorted(self.opening + self.moves)) if result.details.total else None
        self.formations = list(all_completions(self.opening))

    @cached_property
    def printed(self) -> Squares:
        """Every line as a square, past an illegal one too; empty unless all are squares."""
        with contextlib.suppress(NotASquare):
            return tuple(map(Square.parse, self.result.transcript.lines))
        return ()

    @cached_property
    def crowded_line(self) -> bool:
        """Whether the first line, ended or not, holds a whole answer of several squares."""
        lines, silence = self.result.transcript.lines, self.result.transcript.silence
        first = lines[0] if lines else silence.begun if silence else ""
        squares = set(map(Square.parse, _SQUARE.findall(first))) - set(self.opening)
        return len(squares) == self.expected > 1 and not (lines and self.printed)


def _scores_by(score: WrongScore, tie_break: Pick | None, seen: _Evidence) -> bool:
    if len(seen.formations) == 1:  # as in most of certify's games
        return seen.formation in seen.formations
    favourites = score.favourites(seen.formations)
    return seen.formation in ([tie_break(favourites)] if tie_break else favourites)


def _tie_breaks(score: WrongScore) -> Sequence[Pick | None]:
    """Whole numbers tie so often that they fit almost any bot, unless it must settle ties in one
    way. Equal sums of fractions are settled by rounding, so any of them may be kept."""
    return BLIND_PICKS if isinstance(score.value(1, 1), int) else [None]


def _swaps(seen: _Evidence) -> bool:
    unswapped = tuple(sorted(seen.opening + transposed(seen.printed)))
    # With no opening a swapped answer is as good as the true one, so it explains no loss.
    return unswapped in seen.formations and (seen.result.won or unswapped != seen.formation)


def _echoes(seen: _Evidence) -> bool:
    if seen.result.won:  # then the opening can only have come after the last line that was read
        sides = (seen.opening, seen.printed), (transposed(seen.opening), transposed(seen.printed))
        return not seen.opening or any(min(old) > max(new) for old, new in sides)
    squares = set(seen.printed)
    return (
        len(squares) == len(seen.printed)
        and not squares.isdisjoint(seen.opening)
        and any(squares <= set(formation) for formation in seen.formations)
    )


def _one_line(seen: _Evidence) -> bool:
    return seen.expected == 1 if seen.result.won else seen.crowded_line


def _debugs(seen: _Evidence) -> bool:
    if seen.result.won:  # text about each rifleman, or after each move, may never be read
        return seen.expected in (1, SIZE)
    if seen.verdict is not Verdict.MALFORMED or (seen.crowded_line and seen.expected > 1):
        return False
    line, *later = seen.result.transcript.lines[len(seen.moves) :]
    # A bare number may be a square gone wrong, unless real squares follow it.
    is_aside = not later or _WORDY.search(line) or any(map(_SQUARE.fullmatch, later))
    is_text = len(line) < 1000 and line.isprintable() and not _NEARLY_A_SQUARE.fullmatch(line)
    return bool(is_aside and is_text)


def _prints_ranks_from_0(seen: _Evidence) -> bool:
    lines = [line.strip() for line in seen.result.transcript.lines]
    if not all(re.fullmatch(f"(?i)[{FILES}][0-{SIZE - 1}]", line) for line in lines):
        return False
    meant = tuple(Square.parse(f"{line[0]}{int(line[1]) + 1}") for line in lines)
    return tuple(sorted(seen.opening + meant)) in seen.formations


def _ignores_a_diagonal(slope: int, seen: _Evidence) -> bool:
    """Every other line holds one rifleman, and only a diagonal of this slope is ever shared."""
    if seen.result.won:
        return True
    lines = [(f, r, r + slope * f) for f, r in seen.opening + seen.printed]
    is_otherwise_legal = all(len({line[kind] for line in lines}) == SIZE for kind in range(3))
    return is_otherwise_legal and seen.verdict is not Verdict.SUBOPTIMAL


_BLIND = WrongScore(
    "Its score does not tell formations apart: it keeps the first or the last one found. "
    "Squared distance and Manhattan distance give every formation the same total.",
    lambda file, rank: 0,
)
_ONE_DIAGONAL = "It tests only one of the two diagonals. Compare both x + y and x - y."

_SUSPECTS: tuple[tuple[str, Callable[[_Evidence], bool]], ...] = (
    *(
        (score.hint, partial(_scores_by, score, pick))
        for score in (*WRONG_SCORES, _BLIND)
        for pick in _tie_breaks(score)
    ),
    ("It swaps files and ranks. The letter is the column, and the digit is the row.", _swaps),
    ("It prints ranks from 0. The lowest rank is printed as 1.", _prints_ranks_from_0),
    *((_ONE_DIAGONAL, partial(_ignores_a_diagonal, slope)) for slope in (1, -1)),
    (f"It prints the opening again. Print only the {SIZE} - N new squares.", _echoes),
    ("It prints everything on one line. Print one square a line, and nothing else.", _one_line),
    ("It prints debug text on stdout. Send that to stderr.", _debugs),
)


def _telling_cases() -> Iterator[Case[Squares]]:
    for text in ("B7", "F8", "E1 H5", "A1", "D5"):
        with contextlib.suppress(InputError):  # a changed rule may forbid it
            yield Case(text, parse_opening(text))


KNOWN_MISTAKES = KnownMistakes(
    _Evidence,
    _SUSPECTS,
    "Read N, then N lines, then answer.",
    Case("", parse_opening("")),
    tuple(_telling_cases()),
)
