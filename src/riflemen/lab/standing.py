"""How a run stands against the best recorded. It holds sums, so its size does not grow."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping

from riflemen.lab.records import Game

WORST_KEPT = 5
SIZES = {"small": 2400, "medium": 2900, "large": 4096}  # the most squares: about a third each


class Group:
    def __init__(self) -> None:
        self.games = self.lost = self.score = 0
        self.shares = 0.0

    @property
    def share(self) -> float:
        return self.shares / self.games


class Standing:
    def __init__(self, bests: Mapping[str, int]) -> None:
        self._bests = bests
        self.whole, self.rivalled = Group(), Group()  # the second has the seeds with a record
        self.families: defaultdict[str, Group] = defaultdict(Group)
        self.sizes: defaultdict[str, Group] = defaultdict(Group)
        self.losses: Counter[str] = Counter()
        self.beaten = 0
        self.worst: list[Game] = []
        self.slowest: Game | None = None

    def best(self, game: Game) -> int:
        """On this game's field, and this game included."""
        return max(self._bests.get(game.field, 0), game.score)

    def share(self, game: Game) -> float:
        return game.score / max(self.best(game), 1)

    def add(self, game: Game) -> None:
        size = next(name for name, most in SIZES.items() if game.squares <= most)
        groups = [self.whole, self.families[game.family], self.sizes[size]]
        if game.field in self._bests:
            groups.append(self.rivalled)
            self.beaten += game.score > self._bests[game.field]
        for group in groups:
            group.games += 1
            group.lost += not game.won
            group.score += game.score
            group.shares += self.share(game)
        if not game.won:
            self.losses[game.verdict] += 1
        elif self.slowest is None or game.time_ms > self.slowest.time_ms:
            self.slowest = game
        self.worst = heapq.nsmallest(
            WORST_KEPT, [*self.worst, game], key=lambda one: (self.share(one), one.score)
        )
