"""A game, told to a person or to a program."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from riflemen.arena.match import Game
from riflemen.game import Square, Verdict, total
from riflemen.game.referee import input_text
from riflemen.game.search import ranked
from riflemen.game.square import FILES, SIZE, names
from riflemen.host.terminal import BOLD, CYAN, DIM, GREEN, RED, YELLOW, paint
from riflemen.text import printable, printable_lines, shorten

STDERR_HEAD, STDERR_TAIL = 6, 8  # Node and Java begin with the error, and Python ends with it
_STYLES = {"@": YELLOW, "O": CYAN, "X": RED, "*": RED, ".": DIM}
_BOARD_WIDTH = 26


def as_json(game: Game) -> dict[str, object]:
    return {
        "name": game.case.name,
        "opening": names(game.case.opening).split(),
        "moves": names(game.moves).split(),
        "verdict": game.outcome.verdict,
        "message": game.outcome.message,
        "total": game.total,
        "best": game.best,
        "time_ms": game.time_ms,
        "stderr": game.transcript.stderr,
    }


def one_line(game: Game) -> str:
    return f"{printable(game.case.name)}: {game.outcome.verdict}. {game.outcome.message}"


def headline(game: Game, name_width: int) -> str:
    verdict = paint(f"{game.outcome.verdict:<10}", GREEN if game.won else RED)
    result = f"total {game.total:.6f}" if game.won else game.outcome.message
    return f"{verdict}  {printable(game.case.name):<{name_width}}  {game.time_ms:5.0f} ms  {result}"


def details(game: Game, replay: str, *, verbose: bool) -> str:
    transcript = game.transcript
    said = [printable(shorten(line, 60)) or "(empty line)" for line in transcript.lines]
    if transcript.silence and transcript.silence.begun:
        said.append(f"{printable(shorten(transcript.silence.begun, 60))} (no line end)")
    elif transcript.silence and verbose:
        said.append("(no line)")
    if verbose:
        waits = zip(said, transcript.waits_ms, strict=True)
        said = [f"{line}  {paint(f'after {wait:.1f} ms', DIM)}" for line, wait in waits]
    elif said:
        said = [" / ".join(said)]
    stderr = printable_lines(transcript.stderr) if transcript.stderr else []
    if len(stderr) > STDERR_HEAD + STDERR_TAIL + 1 and not verbose:
        stderr[STDERR_HEAD:-STDERR_TAIL] = ["... (-v shows more)"]
    sent = " / ".join(input_text(game.case.opening).split())
    lines = [
        *_boards(game),
        "",
        *_field("sent", [sent]),
        *_field("printed", said),
        *_field("stderr", stderr if verbose else [shorten(line, 200) for line in stderr]),
        *_field("replay", [printable(replay)]),
    ]
    return "\n" + textwrap.indent("\n".join(lines), "    ") + "\n"


def repeats(game: Game, earlier: Iterable[Game]) -> bool:
    """Whether the bot printed nothing, and failed just as before: a board would add nothing."""

    def failure(one: Game) -> object:
        return one.transcript.lines, one.transcript.silence, one.transcript.stderr

    return not game.transcript.lines and any(failure(game) == failure(one) for one in earlier)


def as_before(replay: str) -> str:
    return f"    as before, with the same stderr; replay: {printable(replay)}"


def hints_text(hints: Sequence[str], played: int) -> str:
    games = {1: "the one game", 2: "both games"}.get(played, f"all {played:,} games")
    title = "Hint: this mistake fits" if len(hints) == 1 else "Hints: each of these mistakes fits"
    wrapped = (textwrap.fill(h, 78, initial_indent="  - ", subsequent_indent="    ") for h in hints)
    return "\n".join([paint(f"\n{title} {games} played.", BOLD), *wrapped])


def _field(label: str, lines: Sequence[str]) -> Iterator[str]:
    for index, line in enumerate(lines or [paint("(nothing)", DIM)]):
        yield paint(f"{'' if index else label:<9}", BOLD) + line


def _boards(game: Game) -> list[str]:
    early = dict.fromkeys(game.case.opening, "@")
    marks = dict.fromkeys(game.moves, "O") | early
    key = "@ arrived first   O placed"
    if rival := game.outcome.rival:
        marks = dict.fromkeys(_between(game.moves[-1], rival), "*") | marks
        marks |= {game.moves[-1]: "X", rival: "X"}
        key += "   X clash   * their line"
    left = _board("your bot" + (f": {game.total:.6f}" if game.total else ""), marks)
    if game.outcome.verdict is Verdict.SUBOPTIMAL:
        best = ranked(game.case.opening)[0]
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
