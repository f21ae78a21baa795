"""Games, told to a program."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO

from riflemen.host.json_stream import JsonStream
from riflemen.judge.metrics import metrics_in
from riflemen.judge.tally import Tally
from riflemen.kit.game import Game
from riflemen.kit.results import AnyResult

SPOOL_BYTES = 100_000


def game_json(game: Game, result: AnyResult) -> dict[str, object]:
    return {
        "name": result.case.name,
        "kind": result.case.kind or "test",
        "verdict": result.ending.verdict,
        "message": result.ending.message,
        **game.fields(result),
        "time_ms": result.time_ms,
        "output": result.transcript.lines,
        "metrics": metrics_in(result.transcript.stderr),
        "stderr": result.transcript.stderr,
        **({"traceback": result.ending.traceback} if result.ending.traceback else {}),
    }


def tally_json(game: Game, tally: Tally) -> dict[str, object]:
    counts = {"edition": game.name, "passed": tally.won, "failed": tally.lost}
    return counts | game.totals(tally.score)


class JsonReport:
    """One object with a list of "games", which wait in a file so that memory stays flat."""

    def __init__(self, spool: IO[str]) -> None:
        self._spool = spool

    def add(self, match: Mapping[str, object]) -> None:
        self._spool.write(json.dumps(match) + "\n")

    def print(self, fields: Mapping[str, object]) -> None:
        stream = JsonStream(sys.stdout, fields, "games")
        self._spool.seek(0)
        for line in self._spool:
            stream.add(line.rstrip())
        stream.close()


@contextmanager
def open_json_report() -> Iterator[JsonReport]:
    from tempfile import SpooledTemporaryFile  # slow to import, and only --json needs it

    with SpooledTemporaryFile(SPOOL_BYTES, "w+") as spool:
        yield JsonReport(spool)
