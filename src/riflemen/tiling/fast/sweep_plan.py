"""Which sweeps make up a puzzle's count, with the help of the board's symmetry."""

from collections.abc import Callable, Iterator, Sequence

from riflemen.cover.matrix import OnProgress
from riflemen.tiling.fast.sweep import Move, Sweep
from riflemen.tiling.placements import Placements
from riflemen.tiling.shape import COLOURS, turns_by_width
from riflemen.tiling.stock import Quota
from riflemen.tiling.symmetry import Symmetry


def swept(
    placements: Placements, symmetry: Symmetry, progress: OnProgress, *, distinct: bool
) -> Iterator[int]:
    """Numbers that rise to the count. `distinct` needs the symmetries to be a group.

    By Burnside's lemma, the number of families is the mean, over the symmetries, of the number of
    tilings that each leaves as they are.
    """
    moves, quotas, total = _moves(placements), placements.stock.quotas, 0
    images = [symmetry.images[turn] for turn in symmetry.sure if distinct]
    for image in (None, *images):
        own = _unchanged_by(image, moves, quotas) if image else _reduced(moves, symmetry)
        # With a piece that no symmetric tiling can hold, there is no need to look for one.
        held = {quota for move in own for quota in move.quotas}
        if all(number in held for number, quota in enumerate(quotas) if quota.fewest):
            for more in Sweep(len(placements.empty), own, quotas).counts(progress):
                total += more
                yield total // (1 + len(images))


def _moves(placements: Placements) -> list[Move]:
    """One for each placement, for a sweep along the board's short side."""
    turn = turns_by_width(placements.empty)[0]
    order = sorted(placements.empty, key=lambda square: square.turned(turn))
    places = {s._replace(colour=c): n for n, s in enumerate(order) for c in COLOURS}
    # No tiling can break an idle quota, so the states need not count its pieces, and more merge.
    idle = placements.stock.idle_quotas()
    kept = {own: [q for q in own if q not in idle] for own in placements.stock.quotas_of.values()}
    return [
        Move(sorted(map(places.__getitem__, placement.squares)), kept[placement.quotas], 1)
        for placement in placements.all
    ]


def _reduced(moves: Sequence[Move], symmetry: Symmetry) -> list[Move]:
    """One move stands for those of its piece that the symmetries turn it into."""
    kept = dict(enumerate(moves))
    for alike in symmetry.alike():
        earliest = min(kept.pop(number) for number in alike)
        kept[min(alike)] = earliest._replace(weight=len(alike))
    return list(kept.values())


def _unchanged_by(
    image: Callable[[int], int], moves: Sequence[Move], quotas: Sequence[Quota]
) -> list[Move]:
    """Each lays a placement together with all that the symmetry makes of it."""
    found = []
    for number in range(len(moves)):
        orbit = [number]
        while (following := image(orbit[-1])) > number:
            orbit.append(following)
        if following == number:  # it is the lowest of them
            squares = sorted(square for n in orbit for square in moves[n].squares)
            used = [quota for n in orbit for quota in moves[n].quotas]
            allowed = all(used.count(quota) <= quotas[quota].most for quota in used)
            if allowed and len(set(squares)) == len(squares):
                found.append(Move(squares, used, 1))
    return found
