"""The two ways to count, taking turns. Each is far slower than the other on some puzzles."""

import time
from collections.abc import Iterator

FEW_CHOICES = 15  # bits for the choices of pieces; with more, the states of a sweep seldom merge
HEAD_START = 0.5  # seconds for the favourite, in which most counts end
ODDS = 4  # the favourite's time, to the other's
MANY_TILINGS = 50_000  # a search that has found so many is no longer the favourite


def race(sweep: Iterator[int], search: Iterator[int], choices: float) -> Iterator[int]:
    """Each gives numbers that rise to the count, and so does this. The first to end settles it."""
    runners, spent, totals = (sweep, search), [0.0, 0.0], [0, 0]
    while True:
        favourite = 0 if choices <= FEW_CHOICES or totals[1] > MANY_TILINGS else 1
        other = 1 - favourite
        turn = favourite if spent[favourite] <= HEAD_START + ODDS * spent[other] else other
        began = time.process_time()
        if (total := next(runners[turn], None)) is None:
            return
        spent[turn] += time.process_time() - began
        totals[turn] = total
        yield max(totals)
