"""The part of the check that holds the Java rules to Python's."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import riflemen
from riflemen.bridge.engine import Toolkit, metadata
from riflemen.errors import ToolError
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase
from riflemen.upload import parity
from riflemen.upload.check_view import quota_faults
from riflemen.upload.findings import Finding, and_more
from riflemen.upload.sources import in_checkout

RULES = "src/main/java/com/codingame/game/JavaRules.java"
_RUNNING = Path(riflemen.__file__).resolve().parent


def check_python(root: Path) -> Iterator[Finding]:
    """A riflemen that was installed from elsewhere would hold this checkout to its own rules."""
    package = root / "src/riflemen"
    edited = [
        path
        for path in sorted(package.rglob("[!.]*.py"))
        if _lines(path) != _lines(_RUNNING / path.relative_to(package))
    ]
    if edited:
        yield Finding(
            f"{edited[0]}{and_more(edited)}: this riflemen runs other code, from {_RUNNING}, and "
            "would check the game by that.\n"
            "Run the checkout's own .venv/bin/riflemen, which `make play` makes."
        )


def _lines(path: Path) -> list[bytes] | None:
    return path.read_bytes().splitlines() if path.is_file() else None


def check_java_rules(toolkit: Toolkit, cases: Sequence[AnyCase]) -> Iterator[Finding]:
    """Compares the rules alone on many setups, then the whole upload on every case."""
    setups = [*(case.setup for case in cases), *toolkit.game.twin.sample()]
    try:
        differences = [*parity.disagreements(toolkit.jvm, toolkit.game, setups)]
        differences = differences or [*_differences_in_play(toolkit, cases)]
    except ToolError as error:
        differences = [str(error)]
    if differences:
        path = in_checkout(RULES, toolkit.game)
        yield Finding(f"{path}, or the Referee beside it: {differences[0]}{and_more(differences)}")


def _differences_in_play(toolkit: Toolkit, cases: Sequence[AnyCase]) -> Iterator[str]:
    game = toolkit.game
    for index, case in enumerate(cases):
        # Of each verdict the longest answer is kept, since it gives the view most to carry.
        answers = sorted(game.twin.probes(case.setup, index), key=lambda a: len("".join(a)))
        by_verdict = {
            parity.judged(game, case.setup, lines).outcome.verdict: lines for lines in answers
        }
        # A timeout costs its limit, so only the last case has one, after a line if it can.
        by_verdict.pop(Verdict.TIMEOUT, None)
        if (winning := by_verdict.pop(Verdict.ACCEPTED, None)) is None:
            raise ToolError(f"on {case.name}, no answer of the edition's twin.py wins")
        losing = [lines for _, lines in sorted(by_verdict.items())]
        late = [winning[:-1]] if index == len(cases) - 1 else []
        for lines in (winning, losing[index % len(losing)], *late):
            yield from (f"on {case.name}, {cause}" for cause in _play(toolkit, case, lines))


def _play(toolkit: Toolkit, case: AnyCase, lines: Sequence[str]) -> Iterator[str]:
    game, limits = toolkit.game, toolkit.game.limits
    referee = parity.judged(game, case.setup, lines)
    match = toolkit.play_upload(case, lines)
    turns = len(match.limits_ms)
    for what, java, python in (
        ("win", match.won, referee.outcome.verdict is Verdict.ACCEPTED),
        ("message", match.summary, parity.message(referee)),
        ("input", match.sent, referee.input_text),
        ("time limits", match.limits_ms, [limits.first_ms] + [limits.next_ms] * (turns - 1)),
        ("metadata", metadata(match.replay), game.twin.metadata(referee)),
    ):
        if java != python:
            yield f"Java's {what}: {java!r}; Python's: {python!r}"
    yield from quota_faults(match.replay["views"])
