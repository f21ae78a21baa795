"""The part of the check that plays the sample bots."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from riflemen.errors import InputError, ToolError
from riflemen.host import system
from riflemen.judge import bots
from riflemen.judge.batch import in_turns, results_of
from riflemen.judge.bot import bot_from_file
from riflemen.judge.cores import on_cores
from riflemen.kit.edition import AnyEdition
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase, AnyResult
from riflemen.upload.findings import Finding, and_more, remark


def check_bots(
    root: Path,
    game: AnyEdition,
    cases: Sequence[AnyCase],
    announce: bots.Announce,
    cancel: threading.Event,
) -> Iterator[Finding]:
    """The bots-by-cases matrix. `cases` are in pairs, each test before its validator."""
    built = {}
    for path in bots.sample_bots(game.folder(root)):
        try:
            built[path] = bot_from_file(path.name, path, game.limits, announce)
        except InputError as error:
            yield Finding(str(error))
        except ToolError as error:
            yield remark(f"{path}: not played, because {error}")
    winners = [path for path in built if expected_verdict(path) is Verdict.ACCEPTED]
    if not winners:
        yield Finding(f"{game.folder(root) / 'bots'}: there is no winning bot to prove the cases")

    def row(path: Path, some: Sequence[AnyCase]) -> list[AnyResult]:
        games = in_turns([built[path]], some, needs_stderr=False)
        return results_of(on_cores(game, system.cores()), games)

    # A bot that times out only waits. It plays one pair, while the others have the cores.
    with ThreadPoolExecutor() as background:
        waiting = {
            path: background.submit(row, path, cases[:2])
            for path in built
            if expected_verdict(path) is Verdict.TIMEOUT
        }
        # For a score, a good bot uses all its time. So each plays the last pair, and only the
        # quickest goes on to prove that every case can be won.
        brief = {path: row(path, cases[-2:]) for path in winners if game.is_scored}
        if brief:
            del brief[min(brief, key=lambda path: _pace(brief[path]))]
        for path in built:
            if cancel.is_set():
                return
            games = waiting[path].result() if path in waiting else brief.get(path)
            yield from surprises(game, path, games or row(path, cases), partial(row, path))


def _pace(games: Sequence[AnyResult]) -> tuple[bool, float]:
    return not all(match.won for match in games), sum(match.time_ms for match in games)


def expected_verdict(path: Path) -> Verdict:
    return next((verdict for verdict in Verdict if verdict == path.parent.name), Verdict.ACCEPTED)


def surprises(
    game: AnyEdition,
    path: Path,
    games: Sequence[AnyResult],
    play: Callable[[list[AnyCase]], list[AnyResult]],
) -> Iterator[Finding]:
    expected = expected_verdict(path)
    odd = [match for match in games if not match.won and match.ending.verdict is not expected]
    if odd:
        verdict, message = odd[0].ending.verdict, odd[0].ending.message
        yield Finding(f"{path}: {verdict} on {odd[0].case.name}{and_more(odd)}: {message}")
        return
    halves = {"test": games[0::2], "validator": games[1::2]}
    lenient = [role for role, half in halves.items() if all(match.won for match in half)]
    if lenient and expected is not Verdict.ACCEPTED:
        used = {match.case.setup for match in games}
        spare = [case for case in game.audit.spare_cases() if case.setup not in used]
        lost = [] if expected is Verdict.TIMEOUT else [g for g in play(spare) if not g.won]
        example = f", such as {' or '.join(match.case.name for match in lost[:2])}" if lost else ""
        yield Finding(
            f"{path}: this wrong bot wins every {' and every '.join(lenient)}. "
            f"Give it a case that it loses{example}."
        )
