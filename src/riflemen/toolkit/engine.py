"""The toolkit engine: games inside CodinGame's own runner, with the Python referee deciding."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from riflemen.arena.match import Case, Game, finish, rule_on
from riflemen.arena.process import Transcript, record
from riflemen.errors import ToolError
from riflemen.game import Referee, Square
from riflemen.game.referee import LIMITS
from riflemen.refereeing import Limits
from riflemen.text import shorten
from riflemen.toolkit.jvm import Jvm, start_jvm
from riflemen.toolkit.maven import Build

Replay = dict[str, Any]  # the toolkit's GameResult


class _Table:
    """One game as Java sees it through Python.java."""

    def __init__(self, case: Case, limits: Limits, run: Callable[[str], Transcript]) -> None:
        self.referee = Referee(case.opening)
        self.limits = limits
        self.run = run
        self.sent = ""
        self.transcript = Transcript(())
        self.asked_ms: list[int] = []
        self.fault: Exception | None = None

    def start(self) -> str:
        return json.dumps(
            {
                "opening": [square._asdict() for square in self.referee.opening],
                "input": self.referee.input_text,
                "best": self.referee.best,
                "firstLineMs": self.limits.first_ms,
                "nextLineMs": self.limits.next_ms,
            }
        )

    def launch(self, text: str) -> None:
        # All lines are read now, on the bot's clock: the JVM's pace between turns must not count.
        self.sent = text
        self.transcript = self.run(text)

    def nextLine(self, limit_ms: int) -> str | None:
        turn = len(self.asked_ms)
        self.asked_ms.append(limit_ms)
        # Null would make the toolkit wait out the limit again; `rule` knows why the line is blank.
        line = self.transcript.lines[turn] if turn < len(self.transcript.lines) else ""
        return "".join(c if " " <= c <= "~" else "?" for c in shorten(line, 200))

    def rule(self) -> str:
        before = len(self.referee.moves)
        outcome = rule_on(self.referee, self.transcript)
        move = self.referee.moves[-1] if len(self.referee.moves) > before else None
        verdict, message, rival = outcome or (None, None, None)
        return json.dumps(
            {"verdict": verdict, "message": message, "move": _json(move), "rival": _json(rival)}
        )


class _UploadTable(_Table):
    """For the Java rules, which must get a line as it is, and a missing one as a timeout."""

    def nextLine(self, limit_ms: int) -> str | None:
        self.asked_ms.append(limit_ms)
        return next(iter(self.transcript.lines[len(self.asked_ms) - 1 :]), None)


def _json(square: Square | None) -> dict[str, int] | None:
    return square._asdict() if square else None


class _EntryPoint:
    """Sends Java's calls to the current game. py4j would lose an exception, so it is kept here."""

    table: _Table

    def __getattr__(self, name: str) -> Callable[..., object]:
        if name not in ("start", "launch", "nextLine", "rule"):
            raise AttributeError(name)

        def call(*arguments: object) -> object:
            try:
                return getattr(self.table, name)(*arguments)
            except Exception as error:
                self.table.fault = self.table.fault or error
                raise

        return call


class UploadGame(NamedTuple):
    """What the upload did with one bot's lines."""

    won: bool
    summary: str
    sent: str
    limits_ms: list[int]
    replay: Replay


class Toolkit:
    def __init__(self, jvm: Jvm, entry_point: _EntryPoint, cancel: threading.Event) -> None:
        self.jvm, self._entry_point, self._cancel = jvm, entry_point, cancel

    def play(self, command: Sequence[str], case: Case, limits: Limits) -> tuple[Game, Replay]:
        def run(text: str) -> Transcript:
            return record(command, text, table.referee.expected_lines, limits, self._cancel)

        table = _Table(case, limits, run)
        replay = self._simulate("play", table)
        if table.referee.outcome is None:
            raise ToolError("the toolkit ended the game before the referee did")
        game = finish(case, table.referee, table.transcript)
        if game.won != _won(replay):
            raise ToolError("the toolkit's score contradicts the referee's verdict")
        return game, replay

    def play_upload(self, case: Case, lines: Sequence[str]) -> UploadGame:
        """Give these lines to the game as it runs on CodinGame, with the Java rules."""
        table = _UploadTable(case, LIMITS, lambda _: Transcript(tuple(lines)))
        replay = self._simulate("play-upload", table)
        summary = replay["summaries"][-1].strip()
        return UploadGame(_won(replay), summary, table.sent, table.asked_ms, replay)

    def _simulate(self, job: str, table: _Table) -> Replay:
        self._entry_point.table = table
        try:
            replay: Replay = self.jvm.ask(job, table.referee.input_text)
        except ToolError as error:
            raise table.fault or error from None
        if table.fault:
            raise table.fault
        if cause := replay.get("failCause"):
            raise ToolError("\n".join(["the Java referee failed:", *cause.splitlines()[:4]]))
        return replay


def _won(replay: Replay) -> bool:
    return bool(replay["scores"]["0"] == 1)


@contextmanager
def open_toolkit(build: Build) -> Iterator[Toolkit]:
    entry_point, cancel = _EntryPoint(), threading.Event()
    with start_jvm(build, entry_point) as jvm:
        try:
            yield Toolkit(jvm, entry_point, cancel)
        finally:
            cancel.set()
