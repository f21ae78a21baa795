"""One game on a cluster's worker. It is asked and answers in JSON, which any version can read."""

import json
import re
import threading
from functools import lru_cache
from typing import Any

from riflemen.arena.bots import command_for
from riflemen.errors import InputError, ToolError
from riflemen.host import system
from riflemen.invasion.generator import generate
from riflemen.lab.player import Player, Source
from riflemen.lab.records import digest
from riflemen.lab.table import Job
from riflemen.refereeing import Limits
from riflemen.results import Silence, Transcript

_cores = threading.Semaphore(system.cores())  # a worker may have more threads than cores
_building = threading.Lock()


def request_for(job: Job, *, shows_wins: bool) -> str:
    player = job.player
    assert player.source
    file, data = player.source
    bot = [player.name, file, data.decode("latin-1"), player.limits, player.settings]
    return json.dumps([*bot, job.seed, digest(generate(job.seed)), shows_wins])


def serve(request: str) -> dict[str, object]:
    """A transcript, or the fault that kept this worker from playing."""
    name, file, data, limits, settings, seed, field, shows_wins = json.loads(request)
    if digest(generate(seed)) != field:
        return {"fault": f"its copy of riflemen makes another field from seed {seed}"}
    source = Source(file, data.encode("latin-1"))
    try:
        with _cores:
            with _building:
                command = _built(source)
            player = Player(name, source, command, Limits(*limits), settings, {})
            result = player.play(seed, None, shows_wins=shows_wins)
            # A machine that shuts down may kill the bot a moment before it kills the worker.
            if re.search("SIG(KILL|TERM|HUP)", result.outcome.message):
                result = player.play(seed, None, shows_wins=shows_wins)
    except (InputError, ToolError, OSError) as error:
        return {"fault": str(error)}
    return {"transcript": player.in_own_name(result, source.copy()).transcript}


def read_transcript(parts: list[Any]) -> Transcript:
    lines, silence, waits, *rest = parts
    return Transcript(tuple(lines), silence and Silence(*silence), tuple(waits), *rest)


@lru_cache(maxsize=16)
def _built(source: Source) -> list[str]:
    return command_for(source.copy(), lambda _: None)
