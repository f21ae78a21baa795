"""A game's board, for a terminal."""

from collections.abc import Iterable

from riflemen.game import Referee, Square, Verdict, total
from riflemen.game.search import ranked
from riflemen.game.square import FILES, SIZE
from riflemen.host.terminal import CYAN, DIM, RED, YELLOW, paint

_STYLES = {"@": YELLOW, "O": CYAN, "X": RED, "*": RED, ".": DIM}
_BOARD_WIDTH = 2 * SIZE + 10


def boards(referee: Referee) -> list[str]:
    """The bot's board, and beside a suboptimal one, the best."""
    assert referee.outcome
    early = dict.fromkeys(referee.opening, "@")
    marks = dict.fromkeys(referee.moves, "O") | early
    key = "@ arrived first   O placed"
    if rival := referee.outcome.rival:
        marks = dict.fromkeys(_between(referee.moves[-1], rival), "*") | marks
        marks |= {referee.moves[-1]: "X", rival: "X"}
        key += "   X clash   * their line"
    left = _board("your bot" + (f": {referee.total:.6f}" if referee.total else ""), marks)
    if referee.outcome.verdict is Verdict.SUBOPTIMAL:
        best = ranked(referee.opening)[0]
        right = _board(f"best: {total(best):.6f}", dict.fromkeys(best, "O") | early)
        left = [a + b for a, b in zip(left, right, strict=True)]
    return [*(line.rstrip() for line in left), paint(key, DIM)]


def _board(title: str, marks: dict[Square, str]) -> list[str]:
    lines = [title.ljust(_BOARD_WIDTH)]
    for rank in reversed(range(SIZE)):
        row = (marks.get(Square(file, rank), ".") for file in range(SIZE))
        cells = " ".join(paint(mark, _STYLES[mark]) for mark in row)
        lines.append(f"{rank + 1} {cells}" + " " * (_BOARD_WIDTH - 2 * SIZE - 1))
    return [*lines, f"  {' '.join(FILES)}".ljust(_BOARD_WIDTH)]


def _between(a: Square, b: Square) -> Iterable[Square]:
    across, up = b.file - a.file, b.rank - a.rank
    steps = max(abs(across), abs(up))
    return (Square(a.file + across * i // steps, a.rank + up * i // steps) for i in range(1, steps))
