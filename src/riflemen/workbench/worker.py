"""One game on a cluster's worker, which runs the bot and knows no rules.

It is asked and answers in JSON, which any version can read.
"""

import json
import os
import signal
import threading
from functools import cache, lru_cache
from typing import Any

import dask.config
import distributed

from riflemen.errors import InputError, ToolError
from riflemen.host import system
from riflemen.judge.bot import Bot
from riflemen.kit.refereeing import BaseReferee
from riflemen.kit.results import Cap, Silence, Transcript

_cores = threading.Semaphore(system.cores())  # a worker may have more threads than cores
_building = threading.Lock()
_built = lru_cache(maxsize=64)(Bot.unpack)
_SHUTDOWN_STATUSES = {-s for s in signal.Signals if s.name in ("SIGKILL", "SIGTERM", "SIGHUP")}
_NANNYS_HASH_SEED = 6640  # in distributed/nanny.py, and not in its configuration


def request_for(bot: Bot, referee: BaseReferee[Any]) -> str:
    return json.dumps([bot.pack(), bot.settings, referee.input_text, referee.expected_lines])


def serve(request: str) -> dict[str, object]:
    """A transcript, or the fault that kept this worker from playing."""
    packed, settings, text, lines = json.loads(request)
    _remove_nannys_variables()
    try:
        with _cores:
            with _building:
                bot = _built(packed).given(settings)
            transcript = _transcript(bot, text, lines)
            # A machine that shuts down may kill the bot a moment before it kills the worker.
            if transcript.silence and transcript.silence.exit_status in _SHUTDOWN_STATUSES:
                transcript = _transcript(bot, text, lines)
    except (InputError, ToolError, OSError) as error:
        return {"fault": str(error)}
    return {"transcript": bot.in_own_name(transcript)}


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


def _transcript(bot: Bot, text: str, lines: int) -> Transcript:
    with bot.running(text, None) as process:
        return process.last_words(process.listen(lines, bot.limits))


def read_transcript(parts: list[Any]) -> Transcript:
    lines, silence, waits, *rest = parts
    if silence:
        silence = Silence(*silence)
        silence = silence._replace(cap=silence.cap and Cap(silence.cap))
    return Transcript(tuple(lines), silence, tuple(waits), *rest)
