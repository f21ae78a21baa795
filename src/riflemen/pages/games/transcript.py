"""What a bot was sent and what it printed, as JSON for the page: in one piece, or turn by turn."""

import re
from collections.abc import Sequence
from itertools import pairwise

from riflemen.judge.turn_log import STDERR_KEPT
from riflemen.kit.drawing import Span
from riflemen.kit.results import Transcript
from riflemen.text import printable, printable_lines

Json = dict[str, object]


def as_text(text: str) -> str:
    return "\n".join(printable_lines(text))


def in_one_piece(transcript: Transcript, faults: Sequence[Span]) -> Json:
    """The referee read no line past the last fault."""
    read = faults[-1].line + 1 if faults else len(transcript.lines)
    lines = [
        _line(text, is_read=index < read, faults=[span for span in faults if span.line == index])
        for index, text in enumerate(transcript.lines)
    ]
    sent = "".join(turn.sent for turn in transcript.turns)
    return {"stdin": as_text(sent), "stdout": lines + _left_over(transcript), "turns": []}


def by_turn(transcript: Transcript) -> Json:
    turns = [
        {
            "number": turn.number,
            "sent": as_text(turn.sent),
            "printed": [_line(text, is_read=True) for text in turn.printed]
            + (_left_over(transcript) if turn.number == transcript.asked else []),
            "time_ms": round(turn.time_ms, 2),
            "stderr": as_text(turn.stderr),
            "shown": as_text(turn.shown),
        }
        for turn in transcript.turns
    ]
    return {"turns": turns}


def _left_over(transcript: Transcript) -> list[Json]:
    """What it printed after its last answer, or in place of it."""
    rest = transcript.silence.begun if transcript.silence else transcript.unread
    *ended, unended = re.split(r"\r\n?|\n", rest)
    lines = [_line(text) for text in ended]
    if len(transcript.unread.encode()) >= STDERR_KEPT:
        lines.append(_line(unended, "no more was kept"))
    elif unended:
        lines.append(_line(unended, "no line end"))
    return lines


def _line(
    text: str, remark: str = "", *, is_read: bool = False, faults: Sequence[Span] = ()
) -> Json:
    """Its parts are plain and at fault by turns."""
    cuts = [0, *(place for span in faults for place in (span.start, span.end)), len(text)]
    parts = [printable(text[start:end].expandtabs(4)) for start, end in pairwise(cuts)]
    return {"parts": parts, "remark": remark, "is_read": is_read}
