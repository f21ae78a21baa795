"""One match as the page tells it, in JSON."""

import json
import re
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from riflemen.judge.bot import Bot
from riflemen.kit.drawing import Answer, Drawing, Fault
from riflemen.kit.game import Game
from riflemen.kit.player import KnownAnswer
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase, AnyResult
from riflemen.kit.scores import score_text
from riflemen.kit.viewer import Frame
from riflemen.pages.games import transcript
from riflemen.pages.games.transcript import as_text
from riflemen.text import percent, printable, printable_lines, shorten

Recorded = Callable[[AnyCase], Answer | None]  # the best answer that earlier runs gave to a case

STDERR_IN_VERDICT = 4  # lines
_WIDEST_QUOTE = 200


class Best(NamedTuple):
    answer: Answer
    score: float | None


class Earlier(NamedTuple):
    """The last answer to a case that worked, before the bot was last saved."""

    lines: Sequence[str]
    score: float | None
    is_latest: bool = True  # or else later ones failed


class Report(NamedTuple):
    game: Game
    result: AnyResult
    best: Best | None = None
    earlier: Earlier | None = None

    @staticmethod
    def of(
        game: Game, result: AnyResult, recorded: Recorded, earlier: Earlier | None = None
    ) -> "Report":
        """With the best answer to its case that is known or recorded, if that can be drawn."""
        case, found = result.case, []
        if game.drawing:
            known = None if result.won and not game.is_scored else game.drawing.best(case.setup)
            found = [
                Best(answer, game.play(KnownAnswer(answer.lines), case.setup).score)
                for answer in filter(None, [known, recorded(case)])
            ]
        best = max(found, key=lambda best: game.scoring.points(best.score), default=None)
        return Report(game, result, best, earlier)

    @property
    def for_next_save(self) -> Earlier | None:
        if self.result.ending.verdict in (Verdict.ACCEPTED, Verdict.SUBOPTIMAL):
            lines = self.result.transcript.lines if self.game.drawing else ()
            return Earlier(lines, self.result.score)
        return self.earlier and self.earlier._replace(is_latest=False)

    @property
    def strength(self) -> tuple[bool, float, float]:
        """Lowest for a loss, and then for the win that is furthest from the best."""
        if not self.result.won:
            return False, 0, 0
        share = 1 if self._share is None else self._share
        return True, share, self.game.scoring.points(self.result.score)

    def entry(self) -> dict[str, object]:
        """What the list of games says of it."""
        words = ", ".join(filter(None, (self._headline, self._standing)))
        return {"verdict": self.result.ending.verdict, "words": words}

    def in_full(self, bot: Bot, frames: Sequence[Frame] = ()) -> dict[str, object]:
        game, result = self.game, self.result
        ending, said = result.ending, result.transcript
        drawing = game.drawing
        fault = drawing.fault(result.case.setup, said.lines) if drawing else Fault()
        message = f"{ending.message} {game.advice(result) if result.won else ''}".strip()
        names = "|".join(map(re.escape, fault.squares))
        last_stderr = [] if result.won else printable_lines(said.stderr)[-STDERR_IN_VERDICT:]
        last_line = said.lines[-1:] if ending.verdict is Verdict.ERROR else ()
        return {
            "id": _case_id(game, result.case),
            "bot_version": _digest(bot.identity()),
            "verdict": ending.verdict,
            "headline": self._headline,
            "standing": self._standing,
            "since": "" if drawing else self._since,
            "time_ms": round(result.time_ms),
            "message": re.split(f"({names})", message) if names else [message],
            "squares": {name: {"x": x, "y": y} for name, (x, y) in fault.squares.items()},
            "last_line": _quoted(last_line),
            "last_stderr": _quoted(last_stderr),
            "traceback": as_text(ending.traceback),
            "stderr": as_text(said.stderr),
            "asked": said.asked,
            "frames": [
                {"view": frame.view, "summary": _summary(frame), "asked": frame.asked}
                for frame in frames
            ],
            "boards": drawing and self._boards(drawing),
            **(transcript.in_one_piece(said, fault.spans) if drawing else transcript.by_turn(said)),
        }

    def _boards(self, drawing: Drawing[Any]) -> dict[str, object]:
        setup, earlier = self.result.case.setup, self.earlier

        def side(label: str, lines: Sequence[str]) -> dict[str, object]:
            return {"label": label, "answer": drawing.answer(setup, lines)}

        boards = {"setup": drawing.setup(setup), "own": side("Yours", self.result.transcript.lines)}
        if self.best:
            boards["best"] = side(*self.best.answer)
        if earlier:
            label = "Before the save" if earlier.is_latest else "Last that worked"
            boards["previous"] = side(label, earlier.lines) | {"is_latest": earlier.is_latest}
        return boards

    @property
    def _headline(self) -> str:
        if self.result.won and self.result.score is not None:
            return f"score {score_text(self.result.score)}"
        return self.result.ending.verdict

    @property
    def _share(self) -> float | None:
        if not (self.best and self.best.score):
            return None
        return self.game.scoring.share(self.result.score, self.best.score) or 0

    def _lead(self, other: float | None) -> float:
        """By how much its score is the better one."""
        return self.game.scoring.points(self.result.score) - self.game.scoring.points(other)

    @property
    def _standing(self) -> str:
        if not (self.result.won and self.best and self._share is not None):
            return ""
        name, lead = self.best.answer.label.lower(), self._lead(self.best.score)
        if lead > 0:
            return f"beats the {name} by {score_text(lead)}"
        return f"{percent(self._share)} of the {name}"

    @property
    def _since(self) -> str:
        if not self.earlier or self.earlier.score is None:
            return ""
        score, lead = score_text(self.earlier.score), self._lead(self.earlier.score)
        if not self.result.won or self.result.score is None:
            return f"The last time that it passed, it scored {score}."
        when = "before the last save" if self.earlier.is_latest else "the last time that it passed"
        if not lead:
            return f"The same score as {when}."
        return f"{score_text(abs(lead))} {'better' if lead > 0 else 'worse'} than {when} ({score})."


def heading(case: AnyCase) -> dict[str, object]:
    """What the list of games says of a case, even before it is played."""
    return {"name": printable(case.name), "kind": case.kind}


def _case_id(game: Game, case: AnyCase) -> str:
    """The same in every run, wherever the case comes in the list, until its input changes."""
    return _digest([game.name, case.name, case.kind, game.identity(case.setup)])


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


def _summary(frame: Frame) -> str:
    return as_text("\n".join(filter(None, dict.fromkeys([frame.summary, *frame.tooltips]))))


def _quoted(lines: Sequence[str]) -> str:
    return "\n".join(shorten(printable(line), _WIDEST_QUOTE) for line in lines)
