"""Whether the Java rules say what the Python referee says."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from riflemen.bridge.jvm import Jvm
from riflemen.kit.edition import AnyEdition
from riflemen.kit.refereeing import Verdict
from riflemen.text import shorten

# The platform cannot tell a crash from a timeout, so its message has this ending.
PLATFORM_DOUBT = " The bot may have ended early or not flushed."

_BATCH = 200  # answers in one round trip

Ruling = dict[str, Any]


def judged(game: AnyEdition, setup: object, lines: Iterable[str]) -> Any:
    """The Python referee, after these lines and then silence."""
    referee = game.referee(setup)
    if not any(map(referee.judge, lines)):
        referee.time_out(game.limits.next_ms if referee.lines_read else game.limits.first_ms)
    return referee


def message(referee: Any) -> str:
    doubt = PLATFORM_DOUBT if referee.outcome.verdict is Verdict.TIMEOUT else ""
    return f"{referee.outcome.message}{doubt}"


def on_platform(game: AnyEdition, setup: object, lines: Iterable[str]) -> Ruling:
    """The Python referee's last ruling on these lines, as the platform should give it."""
    referee = judged(game, setup, lines)
    ruling = game.twin.ruling(referee) | {"message": message(referee)}
    return {name: value for name, value in ruling.items() if value is not None}  # as Gson writes


def disagreements(jvm: Jvm, game: AnyEdition, setups: Iterable[object]) -> Iterator[str]:
    twin = game.twin
    games = ((setup, lines) for i, setup in enumerate(setups) for lines in twin.probes(setup, i))
    while batch := list(islice(games, _BATCH)):
        sent = [{"testCase": game.input_text(setup), "lines": lines} for setup, lines in batch]
        for (setup, lines), java in zip(batch, jvm.ask("judge", json.dumps(sent)), strict=True):
            if java != (python := on_platform(game, setup, lines)):
                yield _difference(game.input_text(setup), lines, java, python)


def _difference(text: str, lines: Sequence[str], java: Ruling, python: Ruling) -> str:
    keys = ["verdict", "message"]
    if all(java.get(key) == python[key] for key in keys):
        keys = [key for key in java | python if java.get(key) != python.get(key)]
    said = [", ".join(shorten(str(one.get(key)), 120) for key in keys) for one in (java, python)]
    return (
        f'on input "{shorten(" / ".join(text.splitlines()))}" '
        f'with answer "{shorten(" / ".join(lines))}", Java says ({said[0]}) but Python ({said[1]})'
    )
