"""The toolkit engine: games inside CodinGame's own runner, with the Python referee deciding."""

import json
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from riflemen.bridge.callbacks import listen
from riflemen.bridge.jvm import Jvm, start_jvm
from riflemen.bridge.maven import Build
from riflemen.bridge.referee import COLOUR_MARK
from riflemen.errors import ToolError
from riflemen.judge.batch import Ended, Executor, Match, Numbered
from riflemen.judge.match import play as play_match
from riflemen.kit.edition import AnyEdition
from riflemen.kit.refereeing import Limits
from riflemen.kit.results import AnyCase, AnyResult
from riflemen.text import shorten

Replay = dict[str, Any]  # the toolkit's GameResult


class _Relay:
    """Passes one game's input, lines and rulings between Python and Java. It is Python.java.

    The bot has already played, on our own clock: the JVM's pace between turns must not count.
    """

    def __init__(
        self, game: AnyEdition, case: AnyCase, limits: Limits, lines: Sequence[str], outcome: object
    ) -> None:
        self.twin = game.twin
        self.referee = game.referee(case.setup)
        self.limits, self.lines, self.outcome = limits, lines, outcome
        self.sent = ""
        self.asked_ms: list[int] = []
        self.fault: Exception | None = None

    def start(self) -> str:
        return json.dumps(self.twin.setup(self.referee, self.limits))

    def launch(self, text: str) -> None:
        self.sent = text

    def nextLine(self, limit_ms: int) -> str | None:
        turn = len(self.asked_ms)
        self.asked_ms.append(limit_ms)
        # Null would make the toolkit wait out the limit again; `rule` knows why the line is blank.
        line = self.lines[turn] if turn < len(self.lines) else ""
        return "".join(c if " " <= c <= "~" else "?" for c in shorten(line, 200))

    def rule(self) -> str:
        if self.referee.lines_read < len(self.lines):
            self.referee.judge(self.lines[self.referee.lines_read])
        else:
            self.referee.outcome = self.outcome
        return json.dumps(self.twin.ruling(self.referee))


class _UploadRelay(_Relay):
    """For the Java rules, which must get a line as it is, and a missing one as a timeout."""

    def nextLine(self, limit_ms: int) -> str | None:
        self.asked_ms.append(limit_ms)
        return next(iter(self.lines[len(self.asked_ms) - 1 :]), None)


class _EntryPoint:
    """Sends Java's calls to the current game. py4j would lose an exception, so it is kept here."""

    relay: _Relay

    def __getattr__(self, name: str) -> Callable[..., object]:
        if name not in ("start", "launch", "nextLine", "rule"):
            raise AttributeError(name)

        def call(*arguments: object) -> object:
            try:
                return getattr(self.relay, name)(*arguments)
            except Exception as error:
                self.relay.fault = self.relay.fault or error
                raise

        return call


class UploadGame(NamedTuple):
    """What the upload did with one bot's lines."""

    won: bool
    summary: str  # its last line, which says how the game ended
    sent: str
    limits_ms: list[int]
    replay: Replay


class Toolkit:
    """One edition's JVM. The editions cannot share one, since their classes have the same names."""

    def __init__(
        self, game: AnyEdition, jvm: Jvm, entry_point: _EntryPoint, cancel: threading.Event
    ) -> None:
        self.game, self.jvm = game, jvm
        self._entry_point, self._cancel = entry_point, cancel

    def executor(self) -> Executor:
        def play(games: Iterator[Numbered]) -> Generator[list[Ended], None, None]:
            for number, match in games:
                yield [(number, match, self.play(match)[0])]

        return Executor(play, slots=1)

    def play(self, match: Match) -> tuple[AnyResult, Replay]:
        result = play_match(self.game, match, self._cancel)
        return result, self.replay(result, match.bot.limits)

    def replay(self, result: AnyResult, limits: Limits) -> Replay:
        """Give the toolkit the lines of a match that is over."""
        lines, outcome = result.transcript.lines, result.details.outcome
        relay = _Relay(self.game, result.case, limits, lines, outcome)
        replay = self._simulate("play", relay)
        if relay.referee.outcome is None:
            raise ToolError("the toolkit ended the game before the referee did")
        scores = relay.twin.metadata(relay.referee)
        if result.won != _won(replay) or not scores.items() <= metadata(replay).items():
            raise ToolError("the toolkit's score contradicts the referee's verdict")
        return replay

    def play_upload(self, case: AnyCase, lines: Sequence[str]) -> UploadGame:
        """Give these lines to the game as it runs on CodinGame, with the Java rules."""
        relay = _UploadRelay(self.game, case, self.game.limits, lines, None)
        replay = self._simulate("play-upload", relay)
        summary = summaries(replay)[-1].rpartition("\n")[2]
        return UploadGame(_won(replay), summary, relay.sent, relay.asked_ms, replay)

    def _simulate(self, job: str, relay: _Relay) -> Replay:
        self._entry_point.relay = relay
        try:
            replay: Replay = self.jvm.ask(job, relay.referee.input_text)
        except ToolError as error:
            raise relay.fault or error from None
        if relay.fault:
            raise relay.fault
        if cause := replay.get("failCause"):
            raise ToolError("\n".join(["the Java referee failed:", *cause.splitlines()[:4]]))
        return replay


def _won(replay: Replay) -> bool:
    return bool(replay["scores"]["0"] == 1)


def summaries(replay: Replay) -> list[str]:
    """The referee's words on each frame, without the marks by which the toolkit colours them."""
    return [COLOUR_MARK.sub("", text).strip() for text in replay["summaries"]]


def metadata(replay: Replay) -> dict[str, float]:
    """What the referee sent by putMetadata: as text in 4.3.0, and as numbers later."""
    return {
        name: float(value) for name, value in json.loads(replay.get("metadata") or "{}").items()
    }


@contextmanager
def open_toolkit(build: Build, game: AnyEdition) -> Iterator[Toolkit]:
    entry_point, cancel = _EntryPoint(), threading.Event()
    with listen(entry_point) as (port, token), start_jvm(build, "EditionJobs") as jvm:
        jvm.ask("dial", f"{port} {token}")  # on stdin, because anyone can read a command line
        try:
            yield Toolkit(game, jvm, entry_point, cancel)
        finally:
            cancel.set()
