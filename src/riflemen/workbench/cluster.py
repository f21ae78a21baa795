"""The executor that plays on a Dask cluster. Dask plays again the games of a lost worker."""

import asyncio
import logging
import pickle
import re
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import islice
from typing import Any

import distributed
from distributed.versions import get_versions

from riflemen import __version__
from riflemen.errors import InputError, ToolError
from riflemen.judge.batch import Ended, Executor, Match, Numbered
from riflemen.judge.bot import Bot
from riflemen.judge.bots import Announce
from riflemen.kit.game import Game
from riflemen.workbench.worker import host_and_cores, lack_of_tools, packed_game, packed_match

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60  # with no worker
LOOK_SECONDS = 2  # between counts of the workers
AHEAD = 4  # games sent for each thread, so that none waits for its next
SMALL_BYTES = 100_000  # a game of this size goes with each match
# These two stand in for settings that only the scheduler's owner can change. By default its
# `worker-ttl` waits 5 to 10 minutes, and its `allowed-failures` gives a game up after 4 workers.
SILENCE_SECONDS = 20  # a worker's heartbeat comes at least every few seconds
MOST_SENDINGS = 4  # of one game


@contextmanager
def open_cluster(address: str, game: Game, announce: Announce) -> Iterator[Executor]:
    # Dask fills in a missing host or port, and a slip would send the source to another place.
    found = re.fullmatch(r"(?:tcp://|tls://)?(?:[\w.-]+|\[[\w:]+\]):([0-9]{1,5})", address)
    if not found or not 0 < int(found[1]) < 2**16:
        raise InputError(f"a scheduler's address is tcp://HOST:PORT, not {address!r}")
    logging.disable()  # Dask logs tracebacks, of faults that also come as exceptions
    try:
        # Asked without a client, which may not even connect to another version.
        versions = asyncio.run(asyncio.wait_for(_schedulers_versions(address), CONNECT_SECONDS))
        _check_versions(f"the scheduler at {address}", versions, announce)
        client = _connect(address)
    except ToolError:
        raise
    except (OSError, RuntimeError, AssertionError, ValueError, TypeError, KeyError) as error:
        cause = str(error) or f"nothing came in {CONNECT_SECONDS} s"
        raise ToolError(f"no Dask scheduler answers at {address}: {cause}") from None
    try:
        yield _Cluster(client, address, game, announce).executor()
    finally:
        with suppress(OSError):
            client.close(timeout=CONNECT_SECONDS)


def _connect(address: str) -> Any:
    dask: Any = distributed

    class Client(dask.Client):  # type: ignore[misc]
        def __del__(self) -> None:
            """Dask's own would wait 20 s for one that half connected, then print a traceback."""

    with warnings.catch_warnings(action="ignore"):
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)


async def _schedulers_versions(address: str) -> Any:
    dask: Any = distributed
    security = dask.Security().get_connection_args("client")
    async with dask.rpc(address, connection_args=security) as scheduler:
        return await scheduler.versions()


def _check_versions(who: str, versions: Mapping[str, Any], announce: Announce) -> None:
    """Another Python cannot unpickle a task, so it is refused. Another Dask often works."""

    def essentials(packages: Mapping[str, str]) -> tuple[str, str]:
        return ".".join(packages["python"].split(".")[:2]), packages["distributed"]

    theirs, ours = essentials(versions["packages"]), essentials(get_versions()["packages"])
    mismatch = (
        f"{who} has Python {theirs[0]} and Dask {theirs[1]}, but this command has "
        f"Python {ours[0]} and Dask {ours[1]}. Install the same versions on both."
    )
    if theirs[0] != ours[0]:
        raise ToolError(mismatch)
    if theirs != ours:
        announce(f"Warning: {mismatch}")


class _Cluster:
    def __init__(self, client: Any, address: str, game: Game, announce: Announce) -> None:
        self._client, self._address = client, address
        self._game, self._announce = packed_game(game), announce
        if len(self._game) > SMALL_BYTES:
            # Dask gives each worker a task's result once, and makes it again if they are all lost.
            with warnings.catch_warnings(action="ignore"):  # of its size
                self._game = client.submit(bytes, self._game, pure=False)
        self._lacking_tools = cache(partial(self._run_on_each, lack_of_tools))
        self._heartbeats: dict[str, float] = {}  # each worker's last
        self._silences: defaultdict[str, float] = defaultdict(float)
        self._looked = time.monotonic()

    def executor(self) -> Executor:
        with self._explained():
            for worker, versions in self._ask_workers(self._client.get_versions)["workers"].items():
                _check_versions(f"the worker {worker}", versions, self._announce)
            return Executor(self._play_all, self._threads(), self._is_crowded(), True, self._check)

    def _threads(self) -> int:
        """Of all the workers, once there is one."""
        while not (count := sum(self._live_workers().values())):
            self._announce(f"{self._address} has no workers. Waiting {PATIENCE_SECONDS} s.")
            try:
                self._wait(partial(self._client.wait_for_workers, 1), PATIENCE_SECONDS)
            except TimeoutError:
                advice = "`dask worker` starts one"
                raise ToolError(f"no worker joined {self._address}; {advice}") from None
        return count

    def _check(self, bot: Bot) -> None:
        assert bot.source
        for worker, fault in self._lacking_tools(bot.source.path.suffix).items():
            if fault:
                raise ToolError(f"the worker {worker} cannot play: {fault}")

    def _is_crowded(self) -> bool:
        """One worker keeps to its cores, but it cannot see another on the same machine."""
        threads, games = self._live_workers(), Counter[str]()
        shared: defaultdict[str, set[int]] = defaultdict(set)
        for worker, (host, usable) in self._run_on_each(host_and_cores).items():
            games[host] += min(threads.get(worker, 0), len(usable))
            shared[host].update(usable)
        crowded = [host for host in games if games[host] > len(shared[host])]
        if crowded:
            self._announce(f"Note: {crowded[0]} has more threads than cores, which lowers scores.")
        return bool(crowded)

    def _play_all(self, games: Iterator[Numbered]) -> Generator[list[Ended], None, None]:
        playing: set[Future[Ended]] = set()
        loop, room, next_look = self._client.loop.asyncio_loop, 0, 0.0
        try:
            with self._explained():
                while True:
                    if time.monotonic() > next_look:
                        room, next_look = AHEAD * self._threads(), time.monotonic() + LOOK_SECONDS
                    for game in islice(games, max(0, room - len(playing))):
                        playing.add(asyncio.run_coroutine_threadsafe(self._play(*game), loop))
                    if not playing:
                        return
                    ended, playing = wait(playing, LOOK_SECONDS, FIRST_COMPLETED)
                    yield from ([future.result()] for future in ended)
        finally:
            for future in playing:
                future.cancel()

    async def _play(self, number: int, match: Match) -> Ended:
        task = _task(), __version__, self._game, packed_match(match)
        for _ in range(MOST_SENDINGS):
            with suppress(distributed.KilledWorker):
                worker, reply = await self._client.submit(*task, pure=False, priority=-number)
                if isinstance(reply, str):
                    raise ToolError(f"the worker {worker} cannot play: {reply}")
                [result] = pickle.loads(reply)
                return number, match, result
        raise ToolError(
            f"every worker that played {match.case.name} with {match.bot.title} was lost. "
            "Does the bot use up a machine's memory?"
        )

    def _live_workers(self) -> dict[str, int]:
        """Each with its threads. One that has fallen silent is removed, as Dask would do later."""
        scheduler, live = self._client.scheduler, {}
        workers = self._wait(scheduler.identity, PATIENCE_SECONDS)["workers"]
        # One long gap proves nothing, since it may be the scheduler that stood still.
        gap = min(time.monotonic() - self._looked, SILENCE_SECONDS / 2)
        self._looked = time.monotonic()
        for worker, about in workers.items():
            is_silent = self._heartbeats.get(worker) == about["last_seen"]
            self._heartbeats[worker] = about["last_seen"]
            self._silences[worker] = self._silences[worker] + gap if is_silent else 0
            if self._silences[worker] > SILENCE_SECONDS:
                self._announce(
                    f"Note: the worker {worker} has been silent for {SILENCE_SECONDS} s. "
                    "It is dropped, and its games are played again."
                )
                removal = partial(scheduler.unregister, address=worker, stimulus_id="silent-worker")
                self._wait(removal, PATIENCE_SECONDS)
                continue
            live[worker] = about["nthreads"]
        return live

    def _ask_workers(self, question: Callable[[], Awaitable[Any]]) -> Any:
        """A frozen worker holds up the answer until it is dropped."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            self._threads()
            try:
                return self._wait(question, CONNECT_SECONDS)
            except TimeoutError:
                if time.monotonic() > deadline:
                    raise

    def _run_on_each(self, function: Callable[..., object], *arguments: str) -> Any:
        """A worker with no riflemen, or another, is left out. It says so at its first match."""
        run = partial(self._client.run, function, *arguments, on_error="ignore")
        with self._explained():
            return self._ask_workers(run)

    def _wait(self, call: Callable[[], Awaitable[Any]], seconds: float) -> Any:
        """In Dask's own thread, where the client's methods give coroutines. Raises TimeoutError."""
        return self._client.sync(call, callback_timeout=seconds)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (InputError, ToolError):
            raise
        except (Exception, CancelledError) as error:
            cause = str(error) or "it has stopped answering"
            raise ToolError(f"the cluster at {self._address} failed: {cause}") from None


def _task() -> Callable[[str, bytes, bytes], tuple[str, bytes | str]]:
    # A local function is sent whole. So the scheduler needs no riflemen, and a worker that has
    # none, or another, can still say so.
    def play(version: str, game: bytes, match: bytes) -> tuple[str, bytes | str]:
        import distributed

        worker = distributed.get_worker().address
        try:
            import riflemen

            if riflemen.__version__ != version:
                return worker, f"it has riflemen {riflemen.__version__}, and this is {version}"
            from riflemen.workbench.worker import serve
        except ImportError as error:
            return worker, f"it needs riflemen {version} installed ({error})"
        return worker, serve(game, match)

    return play
