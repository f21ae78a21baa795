"""The executor that plays on this machine's cores."""

import queue
import threading
import time
from collections.abc import Callable, Generator, Iterator
from functools import partial

from riflemen.host import system
from riflemen.judge.batch import Ended, Executor, Match, Numbered
from riflemen.judge.match import play
from riflemen.kit.game import Game
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyResult

GATHER_SECONDS = 0.01  # waking for every single result would take the cores from quick bots

PlayOne = Callable[[Match, threading.Event], AnyResult]


def play_one_of(game: Game) -> PlayOne:
    """What an executor calls for each match."""
    game.prepare()
    if game.needs_own_process:
        from riflemen.judge import game_process  # our editions need none

        return partial(game_process.play, game)
    return partial(play, game)


def on_cores(game: Game, slots: int, cancel: threading.Event | None = None) -> Executor:
    """With `cancel`, it is for one batch, which another thread can stop with Cancelled."""
    is_crowded = slots > system.cores()
    play_one = play_one_of(game)
    if is_crowded:
        play_one = _UntilATimeout(play_one).play
    return Executor(partial(_in_threads, play_one, slots, cancel), slots, is_crowded)


class _UntilATimeout:
    """Among more bots than cores a timeout proves nothing. So the first one ends the crowding: that
    game is played again, and from then on each game has a core to itself."""

    def __init__(self, play_one: PlayOne) -> None:
        self._play_one = play_one
        self._may_crowd, self._crowding = True, 0
        self._changed = threading.Condition()
        self._cores = threading.Semaphore(system.cores())

    def play(self, match: Match, cancel: threading.Event) -> AnyResult:
        if result := self._play_crowded(match, cancel):
            return result
        with self._changed:
            self._changed.wait_for(lambda: not self._crowding)
        with self._cores:
            return self._play_one(match, cancel)

    def _play_crowded(self, match: Match, cancel: threading.Event) -> AnyResult | None:
        with self._changed:
            if not self._may_crowd:
                return None
            self._crowding += 1
        try:
            result = self._play_one(match, cancel)
            if result.ending.verdict is not Verdict.TIMEOUT:
                return result
            self._may_crowd = False
            return None
        finally:
            with self._changed:
                self._crowding -= 1
                self._changed.notify_all()


def _in_threads(
    play_one: PlayOne, slots: int, stop: threading.Event | None, games: Iterator[Numbered]
) -> Generator[list[Ended], None, None]:
    """The standard executors queue every task up front, and cannot interrupt one that has begun."""
    taking, cancel = threading.Lock(), stop or threading.Event()
    news = queue.SimpleQueue[Ended | Exception | None]()  # None says that a thread is done

    def serve() -> None:
        try:
            while not cancel.is_set():
                with taking:
                    numbered = next(games, None)
                if numbered is None:
                    break
                news.put((*numbered, play_one(numbered[1], cancel)))
            news.put(None)
        except Exception as error:
            news.put(error)

    threads = [threading.Thread(target=serve, daemon=True) for _ in range(slots)]
    try:
        for thread in threads:
            thread.start()
        busy = slots
        while busy:
            if news.empty():
                time.sleep(GATHER_SECONDS)
            heard = [news.get(), *(news.get() for _ in range(news.qsize()))]
            if ended := [one for one in heard if isinstance(one, tuple)]:
                yield ended
            for one in heard:
                if isinstance(one, Exception):
                    raise one
            busy -= heard.count(None)
    finally:
        cancel.set()
        for thread in threads:
            if thread.is_alive():
                thread.join()
