"""Playing seeds and recording each game as it ends."""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from riflemen.lab.history import Entry, History
from riflemen.lab.player import Played, Player
from riflemen.lab.records import Conditions, Game
from riflemen.lab.table import Job, Table
from riflemen.text import counted


class Workbench(NamedTuple):
    table: Table
    history: History
    conditions: Conditions
    announce: Callable[[str], None]


class Recording(NamedTuple):
    runs: list[int]  # one for each player
    games: Iterator[tuple[int, Game, Played]]  # each with its player's index


@contextmanager
def record(
    bench: Workbench, players: Sequence[Player], seeds: Sequence[int], note: str
) -> Iterator[Recording]:
    """Two players take turns as A B, B A, A B, so that a change in load hits both alike."""
    history, may_be_best = bench.history, not bench.conditions.oddities
    sides = {id(player): side for side, player in enumerate(players)}
    runs = [history.begin(player, len(seeds), bench.conditions, note) for player in players]
    jobs = [Job(p, seed) for n, seed in enumerate(seeds) for p in players[:: -1 if n % 2 else 1]]

    def keep(job: Job, result: Played) -> None:
        run, line = runs[sides[id(job.player)]], "".join(result.transcript.lines)
        game = Game.of(job.seed, result)
        written = scribe.put(Entry(run, game, line, result.outcome.message, may_be_best))
        ended[run, job.seed] = game, written

    def once_written(results: Iterator[Played]) -> Iterator[tuple[int, Game, Played]]:
        """So a game that the user has seen is on the disk."""
        for job, result in zip(jobs, results, strict=True):
            side = sides[id(job.player)]
            game, written = ended.pop((runs[side], job.seed))
            written.wait()
            yield side, game, result

    ended: dict[tuple[int, int], tuple[Game, threading.Event]] = {}
    scribe = _Scribe(history, bench.announce)
    try:
        with closing(scribe), closing(bench.table.play(jobs, keep)) as results:
            yield Recording(runs, once_written(results))
    finally:
        if history.is_kept and scribe.written < len(jobs):
            where = f"run{'s' * (len(runs) > 1)} {' and '.join(map(str, runs))}"
            bench.announce(f"The history keeps {counted(scribe.written, 'game')}, as {where}.")


class _Scribe:
    """Writes from a thread of its own, so that no core waits for the disk."""

    def __init__(self, history: History, announce: Callable[[str], None]) -> None:
        self.written = 0
        self._history, self._announce = history, announce
        self._waiting: queue.SimpleQueue[tuple[Entry, threading.Event] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._write)
        self._thread.start()

    def put(self, entry: Entry) -> threading.Event:
        """The event is set once the entry is written, or has failed to be."""
        self._waiting.put((entry, written := threading.Event()))
        return written

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()

    def _write(self) -> None:
        is_open, has_failed = True, False
        while is_open:
            batch = [self._waiting.get() for _ in range(self._waiting.qsize() or 1)]
            is_open, entries = None not in batch, dict(filter(None, batch))
            try:
                self._history.add(entries)
                self.written += len(entries)
            except Exception as error:  # a thread that ended would leave the command waiting
                if not has_failed:
                    self._announce(f"Note: the games go on, but some are not recorded: {error}")
                has_failed = True
            finally:
                for written in entries.values():
                    written.set()
