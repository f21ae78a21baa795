"""The toolkit engine: games inside CodinGame's own runner, with the Python referee deciding."""

import json
import re
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from riflemen.bridge.callbacks import listen
from riflemen.bridge.jvm import Jvm, start_jvm
from riflemen.bridge.maven import Build
from riflemen.errors import ToolError
from riflemen.judge.batch import Ended, Executor, Match, Numbered
from riflemen.judge.bot import Bot
from riflemen.judge.match import finish, rule_on
from riflemen.kit.edition import AnyGame
from riflemen.kit.refereeing import Limits
from riflemen.kit.results import AnyCase, AnyResult, Transcript
from riflemen.text import shorten

Replay = dict[str, Any]  # the toolkit's GameResult


class _Relay:
    """Passes one game's input, lines and rulings between Python and Java. It is Python.java."""

    def __init__(
        self, game: AnyGame, case: AnyCase, limits: Limits, run: Callable[[str], Transcript]
    ) -> None:
        self.twin = game.twin
        self.referee = game.referee(case.setup)
        self.limits = limits
        self.run = run
        self.sent = ""
        self.transcript = Transcript(())
        self.asked_ms: list[int] = []
        self.fault: Exception | None = None

    def start(self) -> str:
        return json.dumps(self.twin.setup(self.referee, self.limits))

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
        rule_on(self.referee, self.transcript)
        return json.dumps(self.twin.ruling(self.referee))


class _UploadRelay(_Relay):
    """For the Java rules, which must get a line as it is, and a missing one as a timeout."""

    def nextLine(self, limit_ms: int) -> str | None:
        self.asked_ms.append(limit_ms)
        return next(iter(self.transcript.lines[len(self.asked_ms) - 1 :]), None)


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
        self, game: AnyGame, jvm: Jvm, entry_point: _EntryPoint, cancel: threading.Event
    ) -> None:
        self.game, self.jvm = game, jvm
        self._entry_point, self._cancel = entry_point, cancel

    def executor(self) -> Executor:
        def play(games: Iterator[Numbered]) -> Generator[list[Ended], None, None]:
            for number, match in games:
                yield [(number, match, self._result(match))]

        return Executor(play, slots=1)

    def _result(self, match: Match) -> AnyResult:
        return match.bot.through(lambda bot: self.play(bot, match.case)[0])

    def play(self, bot: Bot, case: AnyCase) -> tuple[AnyResult, Replay]:
        def run(text: str) -> Transcript:
            with bot.running(text, self._cancel) as process:
                return process.last_words(process.listen(relay.referee.expected_lines, bot.limits))

        relay = _Relay(self.game, case, bot.limits, run)
        replay = self._simulate("play", relay)
        if relay.referee.outcome is None:
            raise ToolError("the toolkit ended the game before the referee did")
        result = finish(case, relay.referee, relay.transcript)
        scores = relay.twin.metadata(relay.referee)
        if result.won != _won(replay) or not scores.items() <= metadata(replay).items():
            raise ToolError("the toolkit's score contradicts the referee's verdict")
        return result, replay

    def play_upload(self, case: AnyCase, lines: Sequence[str]) -> UploadGame:
        """Give these lines to the game as it runs on CodinGame, with the Java rules."""
        relay = _UploadRelay(self.game, case, self.game.limits, lambda _: Transcript(tuple(lines)))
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
    return [re.sub("[¤§](RED|GREEN)[¤§]", "", text).strip() for text in replay["summaries"]]


def metadata(replay: Replay) -> dict[str, float]:
    """What the referee sent by putMetadata: as text in 4.3.0, and as numbers later."""
    return {
        name: float(value) for name, value in json.loads(replay.get("metadata") or "{}").items()
    }


@contextmanager
def open_toolkit(build: Build, game: AnyGame) -> Iterator[Toolkit]:
    entry_point, cancel = _EntryPoint(), threading.Event()
    with listen(entry_point) as (port, token), start_jvm(build, "EditionJobs") as jvm:
        jvm.ask("dial", f"{port} {token}")  # on stdin, because anyone can read a command line
        try:
            yield Toolkit(game, jvm, entry_point, cancel)
        finally:
            cancel.set()
