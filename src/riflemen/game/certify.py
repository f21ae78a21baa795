"""Every opening, and when to give up on a bot."""

import random

from riflemen.game import valid_openings
from riflemen.game.square import Squares, names
from riflemen.judge.batch import Match, StopBatch
from riflemen.kit.results import AnyResult, Case

SEED = 301
# A losing streak this long, or this slow, ends the run: more games would say nothing new.
STREAK_GAMES = 100
STREAK_MS = 10_000


def all_cases(*, quick: bool) -> list[Case[Squares]]:
    """Fewest riflemen first, each opening's squares shuffled the same way on every run."""
    shuffler = random.Random(SEED)
    openings = (tuple(shuffler.sample(o, len(o))) for o in valid_openings(choice_matters=quick))
    return [Case(names(opening) or "empty", opening) for opening in openings]


class LosingStreak:
    """A listener that ends the batch once the bot has lost for long enough."""

    def __init__(self) -> None:
        self.games, self._time_ms = 0, 0.0

    def hear(self, _: Match, result: AnyResult) -> None:
        if result.won:
            self.games, self._time_ms = 0, 0.0
            return
        self.games += 1
        self._time_ms += result.time_ms
        if self.games >= STREAK_GAMES or self._time_ms >= STREAK_MS:
            raise StopBatch
