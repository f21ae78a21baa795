"""One game on a cluster's worker, where the referee runs beside the bot."""

import os
import pickle
import signal
import threading
from functools import cache, lru_cache

import dask.config
import distributed

from riflemen.errors import InputError, ToolError
from riflemen.host import system
from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot
from riflemen.judge.cores import play_one_of
from riflemen.kit.game import Game

_cores = threading.Semaphore(system.cores())  # a worker may have more threads than cores
_building = threading.Lock()
_built = lru_cache(maxsize=64)(Bot.unpack)
_SHUTDOWN_STATUSES = {-s for s in signal.Signals if s.name in ("SIGKILL", "SIGTERM", "SIGHUP")}
_NANNYS_HASH_SEED = 6640  # in distributed/nanny.py, and not in its configuration


def request_for(game: Game, match: Match) -> bytes:
    bot = match.bot
    return pickle.dumps([game, bot.pack(), bot.settings, match.case])


def serve(request: bytes) -> dict[str, object]:
    """A result, or the fault that kept this worker from playing."""
    game, packed, settings, case = pickle.loads(request)
    _remove_nannys_variables()
    try:
        with _cores:
            with _building:
                match, play = Match(_built(packed).given(settings), case), play_one_of(game)
            result = play(match, threading.Event())
            # A machine that shuts down may kill the bot a moment before it kills the worker.
            silence = result.transcript.silence
            if silence and silence.exit_status in _SHUTDOWN_STATUSES:
                result = play(match, threading.Event())
    except (InputError, ToolError, OSError) as error:
        return {"fault": str(error)}
    return {"result": pickle.dumps(result).hex()}


@cache
def _remove_nannys_variables() -> None:
    """Dask's nanny tunes the worker's own process with these, which has read them by now.

    A bot would inherit them. The one for malloc makes it return each large block to the system.
    """
    if distributed.get_worker().nanny:
        added = {"PYTHONHASHSEED": _NANNYS_HASH_SEED}
        added |= dask.config.get("distributed.nanny.pre-spawn-environ")
        for name, value in added.items():
            if os.environ.get(name) == str(value):  # another value is the owner's own
                os.environ.pop(name, None)
