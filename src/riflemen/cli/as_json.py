"""A game, told to a program."""

from riflemen.edition import AnyEdition
from riflemen.results import AnyResult


def as_json(edition: AnyEdition, result: AnyResult) -> dict[str, object]:
    return {
        "name": result.case.name,
        "kind": result.case.kind or "test",
        "verdict": result.outcome.verdict,
        "message": result.outcome.message,
        **edition.fields(result),
        "time_ms": result.time_ms,
        "stderr": result.transcript.stderr,
    }
