"""Naming the mistake behind a bot's losses.

One lost game fits many mistakes, so each stays a suspect only while it fits every game played.
No hint is better than a false one, so a mistake is named only when it is the last suspect.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from riflemen.judge.batch import Match, Probe, results_of
from riflemen.judge.bot import Bot
from riflemen.judge.cores import on_cores
from riflemen.kit.game import Game
from riflemen.kit.player import KnownAnswer
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase, AnyResult

_NO_FLUSH = "It does not flush: its answer stays in a buffer. Flush stdout after printing."
_WAITS = "It waits for the end of stdin, which stays open."
_HOW_TO_READ = "Read one turn's lines, then answer."
_NO_LINE_END = "It does not end its last line. A line counts once its newline is printed."
_BREAKPOINT = "It stops at a breakpoint. `riflemen debug` runs it with the keyboard left to you."
_OTHER_EDITION = "It is a bot for another edition. Give it to `riflemen play -e {name}`."
_MOST_UNEXAMINED = 50  # games; a short run that is all won then loads no list of mistakes
_PDB = re.compile(r"> .+\(\d+\)\S+\(\)|--(Return|Call)--")
_UNDERSTOOD = (Verdict.ACCEPTED, Verdict.SUBOPTIMAL, Verdict.ILLEGAL)


class Diagnosis:
    def __init__(self, game: Game, bot: Bot) -> None:
        self._game, self._bot = game, bot
        self._unexamined: list[AnyResult] = []
        self._has_played_telling_cases = False
        self._first_loss: AnyResult | None = None
        self._always_silent = self._always_unended = self._never_understood = True

    def hear(self, _: Match, result: AnyResult) -> None:
        if not result.won and self._first_loss is None:
            self._first_loss = result
        self._always_silent &= result.is_silent
        self._always_unended = self._always_unended and _lacks_only_a_line_end(self._game, result)
        self._never_understood = self._never_understood and not was_understood(result)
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
        if self._bot.source and self._first_loss.ending.verdict is Verdict.CRASHED:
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
        return known.suspects if (known := self._game.known_mistakes) else ()

    def _examine(self) -> set[str]:
        """The hints that still fit."""
        while self._unexamined and self._suspects and (known := self._game.known_mistakes):
            seen = known.evidence(self._unexamined.pop(0))
            self._suspects = [suspect for suspect in self._suspects if suspect[1](seen)]
        self._unexamined.clear()
        return {hint for hint, _ in self._suspects}

    def _last_suspect(self) -> list[str]:
        known = self._game.known_mistakes
        if known and len(self._examine()) > 1 and not self._has_played_telling_cases:
            self._has_played_telling_cases = True
            # One suspect may outlast the others by chance, so it too must fit every telling case.
            for case in known.telling_cases:
                if self._examine():
                    self._unexamined.append(_play(self._game, self._bot, case))
        hints = self._examine()
        return list(hints) if len(hints) == 1 else []

    @cached_property
    def _other_edition(self) -> list[str]:
        other = edition_written_for(self._bot, self._game)
        return [_OTHER_EDITION.format(name=other.name)] if other else []

    @cached_property
    def _cause_of_silence(self) -> list[str]:
        assert self._first_loss
        # Most runtimes flush each line to a terminal. The second probe would let a bot that
        # does not flush exit, and so flush, which is why it comes second.
        known = self._game.known_mistakes
        waits = f"{_WAITS} {known.how_to_read if known else _HOW_TO_READ}"
        for hint, probe in ((_NO_FLUSH, Probe.TERMINAL), (waits, Probe.END_OF_INPUT)):
            if _play(self._game, self._bot, self._first_loss.case, probe).transcript.lines:
                return [hint]
        return []


def edition_written_for(bot: Bot, game: Game) -> Game | None:
    """The other edition that understands the bot's answer, if one does."""
    for other in game.other_editions():
        known = other.known_mistakes
        if known and was_understood(_play(other, bot, known.example)):
            return other
    return None


def _play(game: Game, bot: Bot, case: AnyCase, probe: Probe | None = None) -> AnyResult:
    return results_of(on_cores(game, 1), [Match(bot, case, needs_stderr=False, probe=probe)])[0]


def was_understood(result: AnyResult) -> bool:
    """An empty line can be a legal answer, but a lost bot prints one too."""
    return result.ending.verdict in _UNDERSTOOD and any(map(str.strip, result.transcript.lines))


def _lacks_only_a_line_end(game: Game, result: AnyResult) -> bool:
    """A bot that crashes in the middle of a line has another fault."""
    silence = result.transcript.silence
    if not (silence and silence.begun.strip()) or silence.exit_status:
        return False
    if game.known_mistakes is None:
        return True
    ended = KnownAnswer([*result.transcript.lines, silence.begun])
    return game.play(ended, result.case.setup).verdict in _UNDERSTOOD
