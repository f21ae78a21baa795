"""A game between one bot and the Python referee: the Python engine."""

import threading
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import NamedTuple

from riflemen.arena.pool import in_parallel
from riflemen.arena.process import Transcript, record
from riflemen.errors import ToolError
from riflemen.game import Outcome, Referee, Verdict
from riflemen.game.square import Squares
from riflemen.host import system
from riflemen.refereeing import Limits


class Case(NamedTuple):
    name: str
    opening: Squares


class Game(NamedTuple):
    case: Case
    transcript: Transcript
    moves: Squares
    outcome: Outcome
    total: float | None
    best: float

    @property
    def won(self) -> bool:
        return self.outcome.verdict is Verdict.ACCEPTED

    @property
    def time_ms(self) -> float:
        return sum(self.transcript.waits_ms)


def rule_on(referee: Referee, transcript: Transcript) -> Outcome | None:
    """Put the transcript's next line, or its silence, to the referee."""
    turn = len(referee.moves)
    if turn < len(transcript.lines):
        return referee.judge(transcript.lines[turn])
    if transcript.silence is None:
        raise ToolError("the referee asked for more lines than were read")
    limit_ms, ending, begun = transcript.silence
    return referee.crash(ending, begun) if ending else referee.time_out(limit_ms, begun)


def finish(case: Case, referee: Referee, transcript: Transcript) -> Game:
    """The game, once the referee has ruled on all that it needs."""
    while referee.outcome is None:
        rule_on(referee, transcript)
    moves = tuple(referee.moves)
    return Game(case, transcript, moves, referee.outcome, referee.total, referee.best)


def play(
    command: Sequence[str], case: Case, limits: Limits, cancel: threading.Event | None = None
) -> Game:
    referee = Referee(case.opening)
    transcript = record(command, referee.input_text, referee.expected_lines, limits, cancel)
    return finish(case, referee, transcript)


def play_all(
    command: Sequence[str], cases: Sequence[Case], limits: Limits, workers: int
) -> Generator[Game, None, None]:
    """The games, in the order of `cases`. Closing the iterator kills the bots that still run."""

    def play_one(case: Case, cancel: threading.Event) -> Game:
        return play(command, case, limits, cancel)

    played = 0
    if workers > system.cores():
        # Among more bots than cores a timeout proves nothing: go on from there with one a core.
        with closing(in_parallel(play_one, cases, workers)) as crowded:
            for game in crowded:
                if game.outcome.verdict is Verdict.TIMEOUT:
                    break
                played += 1
                yield game
    yield from in_parallel(play_one, cases[played:], min(workers, system.cores()))
