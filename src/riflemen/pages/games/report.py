"""One game as the page tells it, in JSON."""

import re
from collections.abc import Callable
from typing import NamedTuple

from riflemen.judge.turn_log import STDERR_KEPT
from riflemen.kit.drawing import Answer
from riflemen.kit.game import Game
from riflemen.kit.player import KnownAnswer
from riflemen.kit.results import AnyCase, AnyResult
from riflemen.text import percent, printable, printable_lines

Recorded = Callable[[AnyCase], Answer | None]  # the best answer that earlier runs gave to a case


class Best(NamedTuple):
    answer: Answer
    score: float


class Report(NamedTuple):
    game: Game
    result: AnyResult
    best: Best | None

    @staticmethod
    def of(game: Game, result: AnyResult, recorded: Recorded) -> "Report":
        """The game, and the best answer to its case that is known or recorded."""
        case = result.case

        def judged(answer: Answer) -> Best:
            return Best(answer, game.play(KnownAnswer(answer.lines), case.setup).score or 0)

        assert game.drawing
        answers = [] if result.won and not game.is_scored else [game.drawing.best(case.setup)]
        found = map(judged, filter(None, [*answers, recorded(case)]))
        return Report(game, result, max(found, key=lambda best: best.score, default=None))

    @property
    def strength(self) -> tuple[bool, float, float]:
        """Lowest for a loss, and then for the win that is furthest from the best."""
        score = self.result.score or 0
        share = score / self.best.score if self.best and self.best.score else 1
        return self.result.won, share, score

    def entry(self) -> dict[str, object]:
        """What the list of games says of it."""
        words = ", ".join(filter(None, (self._headline, self._standing)))
        return {"verdict": self.result.ending.verdict, "words": words}

    def in_full(self, previous: AnyResult | None = None) -> dict[str, object]:
        """`previous` is this case's game before the bot was last saved."""
        result, drawing = self.result, self.game.drawing
        assert drawing
        advice = self.game.advice(result) if result.won else ""

        def side(answer: Answer | None) -> object:
            setup = result.case.setup
            return answer and {"label": answer.label, "answer": drawing.answer(setup, answer.lines)}

        return {
            "verdict": result.ending.verdict,
            "headline": self._headline,
            "standing": self._standing,
            "message": f"{result.ending.message} {advice}".strip(),
            "time_ms": round(result.time_ms),
            "setup": drawing.setup(result.case.setup),
            "own": side(Answer("Yours", result.transcript.lines)),
            "best": side(self.best and self.best.answer),
            "previous": side(previous and Answer("Before the save", previous.transcript.lines)),
            "stdin": result.details.input_text,
            "stdout": _stdout(result),
            "stderr": "\n".join(printable_lines(result.transcript.stderr)),
        }

    @property
    def _headline(self) -> str:
        if self.result.won and self.game.is_scored:
            return f"score {self.result.score:,}"
        return self.result.ending.verdict

    @property
    def _standing(self) -> str:
        if not (self.result.won and self.best and self.best.score):
            return ""
        score, name = self.result.score or 0, self.best.answer.label.lower()
        if score > self.best.score:
            return f"beats the {name} by {score - self.best.score:,}"
        return f"{percent(score / self.best.score)} of the {name}"


def heading(case: AnyCase) -> dict[str, object]:
    """What the list of games says of a case, even before it is played."""
    return {"name": printable(case.name), "kind": case.kind}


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
    read = result.details.lines_read
    return [
        {"text": printable_lines(line)[0], "remark": remark, "is_read": index < read}
        for index, (line, remark) in enumerate(lines)
    ]
