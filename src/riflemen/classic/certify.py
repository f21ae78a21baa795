"""Playing every opening, and keeping only what the report needs."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing

from riflemen.arena.diagnosis import Diagnosis
from riflemen.arena.match import play_all
from riflemen.classic.edition import EDITION
from riflemen.game import Referee, Verdict, valid_openings
from riflemen.game.square import Squares, names
from riflemen.refereeing import Limits
from riflemen.results import Case, Result

SEED = 301
# A losing streak this long, or this slow, ends the run: more games would say nothing new.
STREAK_GAMES = 100
STREAK_MS = 10_000
LOSSES_KEPT_WHOLE = 200  # later ones keep only the end of their stderr, so that memory stays flat


def all_cases(*, quick: bool) -> list[Case[Squares]]:
    """Fewest riflemen first, each opening's squares shuffled the same way on every run."""
    shuffler = random.Random(SEED)
    openings = (tuple(shuffler.sample(o, len(o))) for o in valid_openings(choice_matters=quick))
    return [Case(names(opening) or "empty", opening) for opening in openings]


class Tally:
    def __init__(self, command: Sequence[str], limits: Limits, planned: int) -> None:
        self._command, self._limits = command, limits
        self.planned = planned
        self.counts: Counter[tuple[int, Verdict]] = Counter()  # by N and verdict
        self.played = 0
        self.lost: list[Result[Referee]] = []
        self.slowest: Result[Referee] | None = None
        self.diagnosis = Diagnosis(EDITION, command, limits)
        self.stopped = ""  # why some openings were not played
        self._streak_games = 0
        self._streak_ms = 0.0

    def add(self, game: Result[Referee]) -> None:
        self.diagnosis.observe(game)
        if self.slowest is None or game.time_ms > self.slowest.time_ms:
            self.slowest = game
        if game.won:
            self._streak_games, self._streak_ms = 0, 0.0
        else:
            self._streak_games += 1
            self._streak_ms += game.time_ms
            self.lost.append(game if len(self.lost) < LOSSES_KEPT_WHOLE else _trimmed(game))
        self.counts[len(game.case.setup), game.outcome.verdict] += 1
        self.played += 1

    def run(
        self,
        cases: Sequence[Case[Squares]],
        workers: int,
        keep_going: bool,
        progress: Callable[[int], None],
    ) -> None:
        with closing(play_all(EDITION, self._command, cases, self._limits, workers)) as games:
            for game in games:
                self.add(game)
                progress(self.played)
                hopeless = self._streak_games >= STREAK_GAMES or self._streak_ms >= STREAK_MS
                if hopeless and not keep_going and self.played < self.planned:
                    self.stopped = f"the bot lost {self._streak_games} games in a row"
                    return


def _trimmed(game: Result[Referee]) -> Result[Referee]:
    lines = tuple(line[:80] for line in game.transcript.lines)
    stderr = game.transcript.stderr[-200:]
    transcript = game.transcript._replace(lines=lines, stderr=stderr, silence=None)
    return game._replace(transcript=transcript)
