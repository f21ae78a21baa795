"""Naming the mistake behind a bot's losses.

One lost game fits many mistakes, so each stays a suspect only while it fits every game played.
"""

from collections.abc import Sequence

from riflemen.arena.process import record
from riflemen.edition import AnyEdition
from riflemen.refereeing import Limits, Verdict
from riflemen.results import AnyResult

_NO_FLUSH = "It does not flush: its answer stays in a buffer. Flush stdout after printing."
_WAITS = "It waits for the end of stdin, which stays open."


class Diagnosis:
    def __init__(self, edition: AnyEdition, command: Sequence[str], limits: Limits) -> None:
        self._coach, self._command, self._limits = edition.coach, command, limits
        self._suspects = self._coach.suspects
        self._first_loss: AnyResult | None = None
        self._always_silent = True

    def observe(self, result: AnyResult) -> None:
        if not result.won and self._first_loss is None:
            self._first_loss = result
        if result.transcript.lines or result.outcome.verdict is not Verdict.TIMEOUT:
            self._always_silent = False
        if self._suspects:
            seen = self._coach.evidence(result)
            self._suspects = [suspect for suspect in self._suspects if suspect[1](seen)]

    def hints(self) -> list[str]:
        """Every mistake that fits. A bot that was always silent is run again, to learn why."""
        if self._first_loss is None:
            return []
        hints = list(dict.fromkeys(hint for hint, _ in self._suspects))
        if self._always_silent:
            text = self._first_loss.referee.input_text
            # Most runtimes flush each line to a terminal. The second probe would let a bot that
            # does not flush exit, and so flush, which is why it comes second.
            waits = f"{_WAITS} {self._coach.how_to_read}"
            for hint, probe in ((_NO_FLUSH, "terminal"), (waits, "end_stdin")):
                if record(self._command, text, 1, self._limits, **{probe: True}).lines:
                    return [*hints, hint]
        return hints
