"""Where games are played. `play`, `compare` and `tune` only hand a table their jobs."""

import platform
import threading
from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from riflemen.arena.pool import in_parallel
from riflemen.host import system
from riflemen.lab.player import Played, Player
from riflemen.refereeing import Verdict


class Job(NamedTuple):
    player: Player
    seed: int


Keep = Callable[[Job, Played], None]


class Table(NamedTuple):
    """`play` yields results in the order of the jobs, and closing it stops them.

    It calls `keep` once for each game as soon as that ends, perhaps from another thread.
    """

    play: Callable[[Sequence[Job], Keep], Generator[Played, None, None]]
    slots: int  # games at once
    place: str
    is_crowded: bool = False


def local_table(slots: int, *, shows_wins: bool = False) -> Table:
    cores = threading.Semaphore(system.cores())
    may_crowd = is_crowded = slots > system.cores()

    def play_one(job: Job, cancel: threading.Event) -> Played:
        nonlocal may_crowd
        if may_crowd:
            result = job.player.play(job.seed, cancel, shows_wins=shows_wins)
            if result.outcome.verdict is not Verdict.TIMEOUT:
                return result
            may_crowd = False  # among more bots than cores, a timeout proves nothing
        with cores:
            return job.player.play(job.seed, cancel, shows_wins=shows_wins)

    def play(jobs: Sequence[Job], keep: Keep) -> Generator[Played, None, None]:
        def work(job: Job, cancel: threading.Event) -> Played:
            result = play_one(job, cancel)
            keep(job, result)
            return result

        return in_parallel(work, jobs, slots)

    return Table(play, slots, platform.node(), is_crowded)
