"""The kinds of ground. Each rewards another idea.

A seed's field never changes, and a test pins them all: a new kind of field needs new seeds.
"""

from collections.abc import Callable
from math import isqrt
from typing import NamedTuple

from riflemen.invasion.fire import Grid, placed_in_turn
from riflemen.invasion.ground import Ground
from riflemen.invasion.rules import FREE, RIFLEMAN, ROCK, UFO


def _scouts(ground: Ground) -> None:
    ground.scatter(UFO, ground.dice.between(1 + ground.area // 1500, 1 + ground.area // 500))


def _plain(ground: Ground) -> None:
    ground.scatter(ROCK, ground.per_thousand(0, 4))
    _scouts(ground)


def _boulders(ground: Ground) -> None:
    ground.scatter(ROCK, 2 + ground.per_thousand(25, 70))
    _scouts(ground)


def _scree(ground: Ground) -> None:
    ground.scatter(ROCK, ground.per_thousand(90, 180))
    _scouts(ground)


def _rooms(ground: Ground) -> None:
    _divide(ground, range(ground.width), range(ground.height), ground.dice.between(7, 11))
    _scouts(ground)


def _divide(ground: Ground, xs: range, ys: range, least: int) -> None:
    """Wall the room across its longer side, with a breach, and then each half."""
    upright = len(xs) >= len(ys)
    long, short = (xs, ys) if upright else (ys, xs)
    if len(long) <= 2 * least:
        return
    cut = ground.dice.between(least, len(long) - least - 1)
    breach = ground.dice.between(2, max(2, len(short) // 3))
    start = ground.dice.between(0, max(0, len(short) - breach))
    for along in (*short[:start], *short[start + breach :]):
        ground.put(ROCK, *((long[cut], along) if upright else (along, long[cut])))
    for half in (long[:cut], long[cut + 1 :]):
        _divide(ground, *((half, ys) if upright else (xs, half)), least)


def _craters(ground: Ground) -> None:
    """Rims one rock thick. A later crater wipes out what lay inside it, and two hold a UFO."""
    centres = ground.spots(2 + ground.per_thousand(1, 3))
    for x, y in centres:
        radius = ground.dice.between(4, 11)
        reach = [isqrt(radius * (radius + 1) - dy * dy) for dy in range(radius + 1)] + [-1]
        for dy in range(-radius, radius + 1):
            outer = reach[abs(dy)]
            inner = min(outer - 1, reach[abs(dy) + 1])
            for dx in range(-outer, outer + 1):
                ground.put(FREE if abs(dx) <= inner else ROCK, x + dx, y + dy)
    for x, y in centres[-2:]:
        ground.put(UFO, x, y)


def _fleet(ground: Ground) -> None:
    """Squadrons in a V, which all fly the same way."""
    ground.scatter(ROCK, ground.per_thousand(0, 10))
    dx, dy = ((0, 2), (2, 0), (0, -2), (-2, 0))[ground.dice.between(0, 3)]
    for x, y in ground.spots(ground.per_thousand(2, 5)):
        for rank in range(ground.dice.between(3, 5)):
            ground.put(UFO, x + rank * (dx + dy), y + rank * (dy + dx))
            ground.put(UFO, x + rank * (dx - dy), y + rank * (dy - dx))


def _garrison(ground: Ground) -> None:
    ground.scatter(ROCK, ground.per_thousand(20, 45))
    _scouts(ground)
    for x, y in placed_in_turn(Grid(ground.rows), ground.spots(ground.per_thousand(15, 30))):
        ground.put(RIFLEMAN, x, y)


class Family(NamedTuple):
    draw: Callable[[Ground], None]
    posts: tuple[int, int]  # the least and the most


FAMILIES = {
    "plain": Family(_plain, (30, 100)),
    "boulders": Family(_boulders, (30, 80)),
    "rooms": Family(_rooms, (30, 80)),
    "craters": Family(_craters, (80, 100)),
    "fleet": Family(_fleet, (30, 80)),
    "garrison": Family(_garrison, (40, 90)),
    "scree": Family(_scree, (0, 0)),
}
