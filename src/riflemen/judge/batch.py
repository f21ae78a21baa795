"""The one way to play: bots and cases become matches, an executor plays, listeners hear."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from riflemen.judge.bot import Bot
from riflemen.kit.results import AnyCase, AnyResult


class Probe(Enum):
    """A change to a bot's pipes, to learn why it is silent."""

    TERMINAL = auto()  # its stdout is one
    END_OF_INPUT = auto()  # comes after the first text


class Match(NamedTuple):
    bot: Bot
    case: AnyCase
    entrant: int = 0  # which of the batch's bots it is
    needs_stderr: bool = True  # even of a win, which costs a wait for the bot to exit
    probe: Probe | None = None
    input_copy: Path | None = None  # a file for all that the bot is sent


Numbered = tuple[int, Match]
Ended = tuple[int, Match, AnyResult]


class Executor(NamedTuple):
    """Where games are played: this machine's cores, the toolkit or a cluster.

    `play` yields the games that have ended since it last did, in any order. Closing it stops the
    games that still run.
    """

    play: Callable[[Iterator[Numbered]], Generator[list[Ended], None, None]]
    slots: int  # games at once
    is_crowded: bool = False  # more games at once than cores, which lowers scores
    is_cluster: bool = False
    check: Callable[[Bot], None] = lambda _: None  # raises ToolError if it lacks that bot's tools


Listener = Callable[[Match, AnyResult], None]
Keeper = Callable[[list[tuple[Match, AnyResult]]], None]


class StopBatch(Exception):
    """A listener raises this when no more games are needed."""


def in_turns(
    bots: Sequence[Bot], cases: Iterable[AnyCase], *, needs_stderr: bool = True
) -> Iterator[Match]:
    """Case by case, with another bot first each time, so that a change in load hits all alike."""
    for turn, case in enumerate(cases):
        for offset in range(len(bots)):
            entrant = (turn + offset) % len(bots)
            yield Match(bots[entrant], case, entrant, needs_stderr)


def play_batch(
    executor: Executor, games: Iterable[Match], *listeners: Listener, keep: Keeper | None = None
) -> None:
    """The listeners hear of the games in the order of `games`.

    `keep` gets games as soon as they end, so that a game that the user has seen is on the disk, and
    a slow game does not put the later ones at risk.
    """
    early: dict[int, tuple[Match, AnyResult]] = {}
    due = 0
    with suppress(StopBatch), closing(executor.play(enumerate(games))) as playing:
        for ended in playing:
            if keep:
                keep([(match, result) for _, match, result in ended])
            early.update((number, (match, result)) for number, match, result in ended)
            while due in early:
                match, result = early.pop(due)
                due += 1
                for listener in listeners:
                    listener(match, result)


def results_of(executor: Executor, games: Iterable[Match]) -> list[AnyResult]:
    """For a batch that is small enough to hold."""
    results: list[AnyResult] = []
    play_batch(executor, games, lambda _, result: results.append(result))
    return results
