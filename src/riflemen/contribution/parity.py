"""Whether the Java rules say what the Python referee says."""

from collections.abc import Iterable, Iterator
from itertools import islice

from riflemen.game import Referee, Verdict, completions
from riflemen.game.referee import LIMITS, input_text
from riflemen.game.square import BOARD, Squares, names
from riflemen.refereeing import MAX_LINE_BYTES
from riflemen.text import shorten
from riflemen.toolkit.jvm import Jvm

# The platform cannot tell a crash from a timeout, so its message has this ending.
PLATFORM_DOUBT = " The bot may have ended early or not flushed."

_BATCH = 200  # answers in one round trip

GARBLED = (
    *("", " \t", "A10", "I3", "A0", "H9", "A4 B6", "4A", "A", "A4\0", "\x1cA4", "A4\xa0"),
    *("{{1+1}} $1 \\ \xa4RED\xa4", "\U0001f680" * 30, "\uff21\u0664", "x" * 24, "x" * 25),
    *("A4" + " " * (MAX_LINE_BYTES - extra) for extra in (2, 3)),
)


def answers_for(opening: Squares, index: int) -> list[list[str]]:
    """Every completion, then wrong answers that change with `index`, all kinds in turn."""
    right = [[str(s) for s in formation if s not in opening] for formation in completions(opening)]
    start = right[0][: index % len(right[0])]
    return [
        *right,
        [f" \t{line.lower()}\v\f" for line in reversed(right[-1])],
        start,
        [*start, str(BOARD[index % len(BOARD)])],
        [*start, str(opening[index % len(opening)]) if opening else right[0][0]],
        [*start, GARBLED[index % len(GARBLED)]],
    ]


def on_platform(opening: Squares, lines: Iterable[str]) -> tuple[Verdict, str]:
    """The Python referee's verdict and message for these lines, as the platform should show it."""
    referee = Referee(opening)
    for line in lines:
        if outcome := referee.judge(line):
            return outcome.verdict, outcome.message
    outcome = referee.time_out(LIMITS.next_ms if referee.moves else LIMITS.first_ms)
    return outcome.verdict, outcome.message + PLATFORM_DOUBT


def disagreements(jvm: Jvm, openings: Iterable[Squares]) -> Iterator[str]:
    games = ((o, lines) for index, o in enumerate(openings) for lines in answers_for(o, index))
    while batch := list(islice(games, _BATCH)):
        sent = [{"testCase": input_text(opening), "lines": lines} for opening, lines in batch]
        rulings = jvm.ask("judge", answers=sent)
        for (opening, lines), (verdict, message) in zip(batch, rulings, strict=True):
            expected = on_platform(opening, lines)
            if (verdict, message) != expected:
                yield (
                    f'on opening "{names(opening)}" with answer "{shorten(" / ".join(lines))}", '
                    f"Java says {verdict} ({message}) but Python {expected[0]} ({expected[1]})"
                )
