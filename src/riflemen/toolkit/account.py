"""One game as the replay page tells it. The words and pictures of the rules are its edition's."""

import re

from riflemen.arena.process import STDERR_KEPT
from riflemen.edition import AnyEdition
from riflemen.refereeing import Verdict
from riflemen.results import AnyResult
from riflemen.text import printable_lines
from riflemen.toolkit.engine import Replay

_PICTURED = (Verdict.SUBOPTIMAL, Verdict.ILLEGAL)  # any other picture only repeats the player
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_SUMMARY_COLOUR = re.compile(r"[¤§](RED|GREEN)[¤§]")


def achievement(edition: AnyEdition, result: AnyResult) -> str:
    """Without the spaces that line it up in a terminal."""
    words = edition.achievement(result) if result.won else ""
    return " ".join(re.sub(r"(?<=[0-9])  ", ", ", words).split())


def account(edition: AnyEdition, result: AnyResult, replay: Replay) -> dict[str, object]:
    transcript = result.transcript
    turns = [_SUMMARY_COLOUR.sub("", summary).strip() for summary in replay["summaries"][1:]]
    picture = edition.picture(result) if result.outcome.verdict in _PICTURED else []
    return {
        "verdict": result.outcome.verdict,
        "message": result.outcome.message,
        "achievement": achievement(edition, result),
        "time_ms": round(result.time_ms),
        "views": [view.removeprefix("KEY_FRAME") for view in replay["views"]],
        "turns": [f"The {edition.setup_noun}", *turns],
        "picture": _TERMINAL_COLOUR.sub("", "\n".join(picture)),
        "stdin": result.referee.input_text,
        "stdout": _stdout(result),
        "stderr": "\n".join(printable_lines(transcript.stderr)),
    }


def _stdout(result: AnyResult) -> list[dict[str, object]]:
    """Every line that was printed, and whether the referee read it."""
    transcript = result.transcript
    rest = transcript.silence.begun if transcript.silence else transcript.unread
    *ended, unended = re.split(r"\r\n?|\n", rest)
    lines = [(line, "") for line in (*transcript.lines, *ended)]
    if len(transcript.unread.encode()) >= STDERR_KEPT:
        lines.append((unended, "no more was kept"))
    elif unended:
        lines.append((unended, "no line end"))
    read = result.referee.lines_read
    return [
        {"text": printable_lines(line)[0], "remark": remark, "is_read": index < read}
        for index, (line, remark) in enumerate(lines)
    ]
