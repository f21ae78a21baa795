"""The parts of the check that play games."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from riflemen.arena import bots
from riflemen.arena.match import Case, Game, play_all
from riflemen.contribution import parity
from riflemen.contribution.findings import Finding, remark
from riflemen.errors import InputError, ToolError
from riflemen.game import Verdict, valid_openings
from riflemen.game.referee import LIMITS, input_text
from riflemen.game.square import BOARD
from riflemen.host import system
from riflemen.toolkit.engine import Toolkit

MAX_ENTITIES = 200
RULES = "src/main/java/com/codingame/game/JavaRules.java"
_SAMPLE_STEP = 50  # the test suite compares the rules on every opening; the check, on a sample


def check_bots(
    root: Path, cases: Sequence[Case], announce: bots.Announce, cancel: threading.Event
) -> Iterator[Finding]:
    """The bots-by-cases matrix. `cases` are in pairs, each test before its validator."""
    commands = {}
    for path in bots.sample_bots(root):
        try:
            commands[path] = bots.command_for(path, announce)
        except InputError as error:
            yield Finding(str(error))
        except ToolError as error:
            yield remark(f"{path}: not played, because {error}")
    if not any(expected_verdict(path) is Verdict.ACCEPTED for path in commands):
        yield Finding(f"{root / 'bots'}: there is no winning bot to prove the cases")

    def row(path: Path, some: Sequence[Case]) -> list[Game]:
        return list(play_all(commands[path], some, LIMITS, system.cores()))

    # A bot that times out only waits. It plays one pair, while the others have the cores.
    with ThreadPoolExecutor() as background:
        waiting = {
            path: background.submit(row, path, cases[:2])
            for path in commands
            if expected_verdict(path) is Verdict.TIMEOUT
        }
        for path in commands:
            if cancel.is_set():
                return
            games = waiting[path].result() if path in waiting else row(path, cases)
            yield from surprises(path, games, partial(row, path))


def expected_verdict(path: Path) -> Verdict:
    return next((verdict for verdict in Verdict if verdict == path.parent.name), Verdict.ACCEPTED)


def surprises(
    path: Path, games: Sequence[Game], play: Callable[[list[Case]], list[Game]]
) -> Iterator[Finding]:
    expected = expected_verdict(path)
    odd = [game for game in games if not game.won and game.outcome.verdict is not expected]
    if odd:
        verdict, message, _ = odd[0].outcome
        more = f" (and {len(odd) - 1} more)" if len(odd) > 1 else ""
        yield Finding(f"{path}: {verdict} on {odd[0].case.name}{more}: {message}")
        return
    halves = {"test": games[0::2], "validator": games[1::2]}
    lenient = [role for role, half in halves.items() if all(game.won for game in half)]
    if lenient and expected is not Verdict.ACCEPTED:
        used = {game.case.opening for game in games}
        singles = [Case(str(square), (square,)) for square in BOARD if (square,) not in used]
        lost = [] if expected is Verdict.TIMEOUT else [g for g in play(singles) if not g.won]
        example = f", such as {' or '.join(game.case.name for game in lost[:2])}" if lost else ""
        yield Finding(
            f"{path}: this wrong bot wins every {' and every '.join(lenient)}. "
            f"Give it an opening that it loses{example}; `riflemen certify` finds them."
        )


def check_java_rules(toolkit: Toolkit, cases: Sequence[Case]) -> Iterator[Finding]:
    """Compares the rules alone on many openings, then the whole upload on every case."""
    valid = valid_openings()
    sample = [o for index, o in enumerate(valid) if len(o) < 2 or index % _SAMPLE_STEP == 0]
    try:
        differences = [*parity.disagreements(toolkit.jvm, [c.opening for c in cases] + sample)]
        differences = differences or [*_differences_in_play(toolkit, cases)]
    except ToolError as error:
        differences = [str(error)]
    if differences:
        more = f" (and {len(differences) - 1} more)" if len(differences) > 1 else ""
        yield Finding(f"{RULES}, or the Referee beside it: {differences[0]}{more}")


def _differences_in_play(toolkit: Toolkit, cases: Sequence[Case]) -> Iterator[str]:
    limits = LIMITS
    for index, case in enumerate(cases):
        answers = parity.answers_for(case.opening, index)
        by_verdict = {parity.on_platform(case.opening, lines)[0]: lines for lines in answers}
        # A timeout costs its limit, so only the last case has one, after a line if it can.
        del by_verdict[Verdict.TIMEOUT]
        winning = by_verdict.pop(Verdict.ACCEPTED)
        losing = list(by_verdict.values())
        late = [winning[:-1]] if index == len(cases) - 1 else []
        for lines in (winning, losing[index % len(losing)], *late):
            verdict, message = parity.on_platform(case.opening, lines)
            game = toolkit.play_upload(case, lines)
            turns = len(game.limits_ms)
            for what, java, python in (
                ("win", game.won, verdict is Verdict.ACCEPTED),
                ("message", re.sub("[¤§](RED|GREEN)[¤§]", "", game.summary), message),
                ("input", game.sent, input_text(case.opening)),
                ("time limits", game.limits_ms, [limits.first_ms] + [limits.next_ms] * (turns - 1)),
            ):
                if java != python:
                    yield f"on {case.name}, Java's {what}: {java!r}; Python's: {python!r}"
            if (entities := count_entities(game.replay["views"])) > MAX_ENTITIES:
                yield f"on {case.name}, the view has {entities} entities, over {MAX_ENTITIES}"


def count_entities(views: Sequence[str]) -> int:
    created = (re.search(r'"entitymodule":"(?:L.*?\\n)?C([A-Z;]+)', view) for view in views)
    return sum(len(found[1].split(";")) for found in created if found)
