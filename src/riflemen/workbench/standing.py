"""How a run stands against the best recorded. It holds sums, so its size does not grow."""

import heapq
from collections import defaultdict
from collections.abc import Mapping

from riflemen.judge.tally import Tally
from riflemen.workbench.records import FieldKey, GameRecord

WORST_KEPT = 5


class Group(Tally):
    def __init__(self) -> None:
        super().__init__()
        self.rivalled = 0  # games on a field where another run has scored
        self._shares = self._rivalled_shares = 0.0

    def add(self, game: GameRecord, share: float, *, is_rivalled: bool) -> None:
        self.count(game.verdict, game.score, game.metrics)
        self._shares += share
        if is_rivalled:
            self.rivalled += 1
            self._rivalled_shares += share

    @property
    def share(self) -> float:
        return self._shares / max(self.games, 1)

    @property
    def rivalled_share(self) -> float:
        """It leaves out the games that could only be compared with themselves."""
        return self._rivalled_shares / max(self.rivalled, 1)


class Standing:
    def __init__(self, bests: Mapping[FieldKey, int], sizes: Mapping[str, int]) -> None:
        self._bests, self._largest = bests, sizes
        self.whole = Group()
        self.families: defaultdict[str, Group] = defaultdict(Group)
        self._sizes = {name: Group() for name in sizes}
        self.beaten = 0
        self.worst: list[GameRecord] = []
        self.slowest: GameRecord | None = None

    @property
    def sizes(self) -> dict[str, Group]:
        return {name: group for name, group in self._sizes.items() if group.games}

    def best(self, game: GameRecord) -> int:
        """On this game's field, and this game included."""
        return max(self._bests.get(game.key, 0), game.score)

    def share(self, game: GameRecord) -> float:
        return game.score / max(self.best(game), 1)

    def add(self, game: GameRecord) -> None:
        fitting = (name for name, most in self._largest.items() if game.squares <= most)
        size = next(fitting, list(self._largest)[-1])
        is_rivalled = game.key in self._bests
        if is_rivalled and game.score > self._bests[game.key]:
            self.beaten += 1
        for group in (self.whole, self.families[game.family], self._sizes[size]):
            group.add(game, self.share(game), is_rivalled=is_rivalled)
        if game.won and (self.slowest is None or game.time_ms > self.slowest.time_ms):
            self.slowest = game
        self.worst = heapq.nsmallest(
            WORST_KEPT, [*self.worst, game], key=lambda one: (self.share(one), one.score)
        )
