"""The parts of the check that play games."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from riflemen.arena import bots
from riflemen.arena.match import play_all
from riflemen.contribution import parity
from riflemen.contribution.findings import Finding, remark
from riflemen.edition import AnyEdition
from riflemen.errors import InputError, ToolError
from riflemen.host import system
from riflemen.refereeing import Verdict
from riflemen.results import AnyCase, AnyResult
from riflemen.toolkit.engine import Toolkit

MAX_ENTITIES = 200
RULES = "src/main/java/com/codingame/game/JavaRules.java"


def check_bots(
    root: Path,
    edition: AnyEdition,
    cases: Sequence[AnyCase],
    announce: bots.Announce,
    cancel: threading.Event,
) -> Iterator[Finding]:
    """The bots-by-cases matrix. `cases` are in pairs, each test before its validator."""
    commands = {}
    for path in bots.sample_bots(edition.folder(root)):
        try:
            commands[path] = bots.command_for(path, announce)
        except InputError as error:
            yield Finding(str(error))
        except ToolError as error:
            yield remark(f"{path}: not played, because {error}")
    if not any(expected_verdict(path) is Verdict.ACCEPTED for path in commands):
        yield Finding(
            f"{edition.folder(root) / 'bots'}: there is no winning bot to prove the cases"
        )

    def row(path: Path, some: Sequence[AnyCase]) -> list[AnyResult]:
        return list(play_all(edition, commands[path], some, edition.limits, system.cores()))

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
            yield from surprises(edition, path, games, partial(row, path))


def expected_verdict(path: Path) -> Verdict:
    return next((verdict for verdict in Verdict if verdict == path.parent.name), Verdict.ACCEPTED)


def surprises(
    edition: AnyEdition,
    path: Path,
    games: Sequence[AnyResult],
    play: Callable[[list[AnyCase]], list[AnyResult]],
) -> Iterator[Finding]:
    expected = expected_verdict(path)
    odd = [game for game in games if not game.won and game.outcome.verdict is not expected]
    if odd:
        verdict, message = odd[0].outcome.verdict, odd[0].outcome.message
        more = f" (and {len(odd) - 1} more)" if len(odd) > 1 else ""
        yield Finding(f"{path}: {verdict} on {odd[0].case.name}{more}: {message}")
        return
    halves = {"test": games[0::2], "validator": games[1::2]}
    lenient = [role for role, half in halves.items() if all(game.won for game in half)]
    if lenient and expected is not Verdict.ACCEPTED:
        used = {game.case.setup for game in games}
        spare = [case for case in edition.audit.spare_cases() if case.setup not in used]
        lost = [] if expected is Verdict.TIMEOUT else [g for g in play(spare) if not g.won]
        example = f", such as {' or '.join(game.case.name for game in lost[:2])}" if lost else ""
        yield Finding(
            f"{path}: this wrong bot wins every {' and every '.join(lenient)}. "
            f"Give it a case that it loses{example}."
        )


def check_java_rules(toolkit: Toolkit, cases: Sequence[AnyCase]) -> Iterator[Finding]:
    """Compares the rules alone on many setups, then the whole upload on every case."""
    setups = [*(case.setup for case in cases), *toolkit.edition.twin.sample()]
    try:
        differences = [*parity.disagreements(toolkit.jvm, toolkit.edition, setups)]
        differences = differences or [*_differences_in_play(toolkit, cases)]
    except ToolError as error:
        differences = [str(error)]
    if differences:
        more = f" (and {len(differences) - 1} more)" if len(differences) > 1 else ""
        yield Finding(f"{RULES}, or the Referee beside it: {differences[0]}{more}")


def _differences_in_play(toolkit: Toolkit, cases: Sequence[AnyCase]) -> Iterator[str]:
    edition, limits = toolkit.edition, toolkit.edition.limits
    for index, case in enumerate(cases):
        answers = edition.twin.probes(case.setup, index)
        by_verdict = {
            parity.on_platform(edition, case.setup, lines)["verdict"]: lines for lines in answers
        }
        # A timeout costs its limit, so only the last case has one, after a line if it can.
        by_verdict.pop(Verdict.TIMEOUT, None)
        winning = by_verdict.pop(Verdict.ACCEPTED)
        losing = list(by_verdict.values())
        late = [winning[:-1]] if index == len(cases) - 1 else []
        for lines in (winning, losing[index % len(losing)], *late):
            ruling = parity.on_platform(edition, case.setup, lines)
            game = toolkit.play_upload(case, lines)
            turns = len(game.limits_ms)
            for what, java, python in (
                ("win", game.won, ruling["verdict"] is Verdict.ACCEPTED),
                ("message", re.sub("[¤§](RED|GREEN)[¤§]", "", game.summary), ruling["message"]),
                ("input", game.sent, edition.input_text(case.setup)),
                ("time limits", game.limits_ms, [limits.first_ms] + [limits.next_ms] * (turns - 1)),
            ):
                if java != python:
                    yield f"on {case.name}, Java's {what}: {java!r}; Python's: {python!r}"
            if (entities := count_entities(game.replay["views"])) > MAX_ENTITIES:
                yield f"on {case.name}, the view has {entities} entities, over {MAX_ENTITIES}"


def count_entities(views: Sequence[str]) -> int:
    created = (re.search(r'"entitymodule":"(?:L.*?\\n)?C([A-Z;]+)', view) for view in views)
    return sum(len(found[1].split(";")) for found in created if found)
