"""One game on a cluster's worker, where the referee runs beside the bot."""

import pickle
import signal
import threading
from functools import lru_cache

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


def request_for(game: Game, match: Match) -> bytes:
    bot = match.bot
    return pickle.dumps([game, bot.pack(), bot.settings, match.case])


def serve(request: bytes) -> dict[str, object]:
    """A result, or the fault that kept this worker from playing."""
    game, packed, settings, case = pickle.loads(request)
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
