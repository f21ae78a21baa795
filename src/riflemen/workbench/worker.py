"""One match on a cluster's worker, where the referee runs beside the bot.

The worker builds the bot and the game with its own tools, from the files that it is sent.
"""

import copyreg
import inspect
import io
import os
import pickle
import signal
import socket
import threading
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from riflemen.errors import InputError, ToolError
from riflemen.host import system
from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot, bot_from_source
from riflemen.judge.cores import PlayOne, play_one_of
from riflemen.judge.languages import installed, language_of
from riflemen.judge.sandbox import Sandbox
from riflemen.kit.game import Game

_cores = threading.Semaphore(system.cores())  # a worker may have more threads than cores
_building = threading.Lock()
_SHUTDOWN_STATUSES = {-s for s in signal.Signals if s.name in ("SIGKILL", "SIGTERM", "SIGHUP")}


def packed_game(game: Game) -> bytes:
    return _packed(game, _rules_of(game))


def packed_match(match: Match) -> bytes:
    """With nothing of this machine's build or shell."""
    bot = match.bot
    assert bot.source
    sandbox = bot.sandbox and Sandbox(hidden=bot.sandbox.hidden)
    unbuilt = _packed(bot.name, bot.source.alone(), bot.limits, sandbox, bot.one_core)
    return _packed(unbuilt, bot.settings, match.case)


def serve(game: bytes, match: bytes) -> bytes | str:
    """The pickled result, or the fault that kept this worker from playing."""
    try:
        with _cores:
            with _building:
                play = _prepared(game)
                unbuilt, settings, case = pickle.loads(match)
                here = Match(_built(unbuilt).given(settings), case)
            result = play(here, threading.Event())
            # A machine that shuts down may kill the bot a moment before it kills the worker.
            silence = result.transcript.silence
            if silence and silence.exit_status in _SHUTDOWN_STATUSES:
                result = play(here, threading.Event())
    except (InputError, ToolError, OSError) as error:
        return str(error)
    return _packed(result)


def host_and_cores() -> tuple[str, list[int]]:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(system.cores())
    return socket.gethostname(), list(usable)


def lack_of_tools(extension: str) -> str:
    language = language_of(Path(f"bot{extension}"))
    assert language
    try:
        installed.programs(language)
    except ToolError as error:
        return str(error)
    return ""


@lru_cache(maxsize=8)
def _prepared(packed: bytes) -> PlayOne:
    game, rules = pickle.loads(packed)
    vars(game).pop("rules", None)  # the sender's, if it had cached them
    if _rules_of(game) != rules:
        raise ToolError(f"it has other rules for {game.name}. Install the same riflemen on both.")
    return play_one_of(game)


@lru_cache(maxsize=1024)  # a whole class takes turns
def _built(unbuilt: bytes) -> Bot:
    name, source, limits, sandbox, one_core = pickle.loads(unbuilt)
    bot = bot_from_source(name, source, limits, lambda _: None, sandbox=sandbox)
    return bot._replace(one_core=one_core)


def _rules_of(game: Game) -> str:
    """A game that records no score has no digest, so the code in its folder stands in."""
    if game.rules:
        return game.rules
    files = sorted(Path(inspect.getfile(type(game))).parent.glob("*.py"))
    return sha256("".join(file.read_text("utf-8") for file in files).encode()).hexdigest()


def _packed(*values: object) -> bytes:
    """A pickle that any system can read: Windows and the others refuse each other's paths."""
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.dispatch_table = copyreg.dispatch_table | {
        type(Path()): lambda path: (Path, (path.as_posix(),))
    }
    pickler.dump(values)
    return file.getvalue()
