"""Naming the mistake behind a bot's losses.

One lost game fits many mistakes, so each stays a suspect only while it fits every game played.
No hint is better than a false one, so a mistake is named only when it is the last suspect.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot
from riflemen.judge.match import play
from riflemen.kit.edition import AnyGame, other_editions
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyResult, Case

_NO_FLUSH = "It does not flush: its answer stays in a buffer. Flush stdout after printing."
_WAITS = "It waits for the end of stdin, which stays open."
_NO_LINE_END = "It does not end its last line. A line counts once its newline is printed."
_BREAKPOINT = "It stops at a breakpoint. `riflemen debug` runs it with the keyboard left to you."
_OTHER_EDITION = "It is a bot for another edition. Give it to `riflemen play -e {name}`."
_MOST_UNEXAMINED = 50  # games; a short run that is all won then loads no list of mistakes
_PDB = re.compile(r"> .+\(\d+\)\S+\(\)|--(Return|Call)--")
_UNDERSTOOD = (Verdict.ACCEPTED, Verdict.SUBOPTIMAL, Verdict.ILLEGAL)


class Diagnosis:
    def __init__(self, game: AnyGame, bot: Bot) -> None:
        self._game, self._bot = game, bot
        self._unexamined: list[AnyResult] = []
        self._has_played_telling_cases = False
        self._first_loss: AnyResult | None = None
        self._always_silent = self._always_unended = self._never_understood = True

    def hear(self, _: Match, result: AnyResult) -> None:
        if not result.won and self._first_loss is None:
            self._first_loss = result
        self._always_silent &= result.is_silent
        self._always_unended &= _lacks_only_a_line_end(self._game, result)
        self._never_understood &= not _was_understood(result)
        self._unexamined.append(result)
        if len(self._unexamined) > _MOST_UNEXAMINED:
            self._examine()

    def hints(self) -> list[str]:
        """What the bot does wrong, if that is known. The bot may be run again, to learn it."""
        if self._first_loss is None:
            return []
        if any(map(_PDB.match, self._first_loss.transcript.lines)):
            return [_BREAKPOINT]
        if self._always_unended:
            return [_NO_LINE_END]
        if self._bot.source and self._first_loss.outcome.verdict is Verdict.CRASHED:
            from riflemen.judge.sources.neighbours import one_file_advice

            if advice := one_file_advice(self._bot.source, self._first_loss.transcript.stderr):
                return advice
        from concurrent.futures import ThreadPoolExecutor  # slow to import, and a win needs none

        with ThreadPoolExecutor(1) as beside:  # a silent bot keeps each probe waiting
            elsewhere = beside.submit(lambda: self._never_understood and self._other_edition)
            silence = self._cause_of_silence if self._always_silent else []
        return elsewhere.result() or [*self._last_suspect(), *silence]

    @cached_property
    def _suspects(self) -> Sequence[tuple[str, Callable[[Any], bool]]]:
        return self._game.known_mistakes.suspects

    def _examine(self) -> set[str]:
        """The hints that still fit."""
        while self._unexamined and self._suspects:
            seen = self._game.known_mistakes.evidence(self._unexamined.pop(0))
            self._suspects = [suspect for suspect in self._suspects if suspect[1](seen)]
        self._unexamined.clear()
        return {hint for hint, _ in self._suspects}

    def _last_suspect(self) -> list[str]:
        if len(self._examine()) > 1 and not self._has_played_telling_cases:
            self._has_played_telling_cases = True
            # One suspect may outlast the others by chance, so it too must fit every telling case.
            for case in self._game.known_mistakes.telling_cases:
                if self._examine():
                    match = Match(self._bot, case, needs_stderr=False)
                    self._unexamined.append(play(self._game, match))
        hints = self._examine()
        return list(hints) if len(hints) == 1 else []

    @cached_property
    def _other_edition(self) -> list[str]:
        for other in other_editions(self._game):
            case = Case("", other.parse(other.example))
            if _was_understood(play(other, Match(self._bot, case))):
                return [_OTHER_EDITION.format(name=other.name)]
        return []

    @cached_property
    def _cause_of_silence(self) -> list[str]:
        assert self._first_loss
        text = self._first_loss.referee.input_text
        # Most runtimes flush each line to a terminal. The second probe would let a bot that
        # does not flush exit, and so flush, which is why it comes second.
        waits = f"{_WAITS} {self._game.known_mistakes.how_to_read}"
        for hint, probe in ((_NO_FLUSH, "terminal"), (waits, "end_stdin")):
            with self._bot.running(text, None, **{probe: True}) as process:
                if process.listen(1, self._bot.limits).lines:
                    return [hint]
        return []


def _was_understood(result: AnyResult) -> bool:
    """An empty line can be a legal answer, but a lost bot prints one too."""
    return result.outcome.verdict in _UNDERSTOOD and any(map(str.strip, result.transcript.lines))


def _lacks_only_a_line_end(game: AnyGame, result: AnyResult) -> bool:
    lines, silence = result.transcript[:2]
    if not (silence and silence.begun.strip()):
        return False
    referee = game.referee(result.case.setup)
    outcome = [referee.judge(line) for line in (*lines, silence.begun)][-1]
    return outcome is not None and outcome.verdict in _UNDERSTOOD
