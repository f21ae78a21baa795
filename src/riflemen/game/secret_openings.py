"""Openings that only the holder of a key can make, and that no wrong sample bot passes.

Marks may be questioned years later, so a key must always give the same openings. That is why this
file has its own list of mistakes, and draws with SHA-256 rather than with `random`.
"""

from collections.abc import Callable
from hashlib import sha256
from math import sqrt

from riflemen.game.openings import validate
from riflemen.game.rules import reaches, total
from riflemen.game.search import all_completions
from riflemen.game.square import SIZE, Squares

Wanted = Callable[[Squares], bool]

_MAX_DRAWS = 5000  # after a change of the rules, no opening may expose a mistake


def _defeats(value: Callable[[int, int], float]) -> Wanted:
    """A bot that gives squares this value loses, whichever of its equal scores it keeps."""

    def loses(opening: Squares) -> bool:
        scores = {f: sum(value(*square) for square in f) for f in all_completions(opening)}
        top = max(scores.values())
        return not any(reaches(scores[f], top) and _is_best(f, opening) for f in scores)

    return loses


def _defeats_distance_from(x: float, y: float) -> Wanted:
    return _defeats(lambda file, rank: sqrt((file - x) ** 2 + (rank - y) ** 2))


def _defeats_first_found(opening: Squares) -> bool:
    return not _is_best(min(all_completions(opening)), opening)


def _defeats_swapped_names(opening: Squares) -> bool:
    return all(file != rank for file, rank in set(all_completions(opening)[0]) - set(opening))


def _has_top_rank(opening: Squares) -> bool:
    return any(rank == SIZE - 1 for _, rank in opening)


def _is_best(formation: Squares, opening: Squares) -> bool:
    return reaches(total(formation), validate(opening))


# The riflemen in each opening, and what it must do. The wrong sample bots that are not here lose
# the empty opening, or every other one.
_PLAN: tuple[tuple[int, Wanted], ...] = (
    (7, _defeats_swapped_names),
    (6, _has_top_rank),
    (5, _defeats_first_found),
    (4, _defeats_distance_from(0, SIZE - 1)),
    (4, _defeats(lambda file, rank: -sqrt(file**2 + rank**2))),
    (3, _defeats_distance_from(0, -1)),
    (3, _defeats(lambda file, rank: int(sqrt(file**2 + rank**2)))),
    (2, _defeats_distance_from(-1, -1)),
    (2, _defeats(max)),
    (1, _defeats_distance_from(-0.5, -0.5)),
    (1, lambda _: True),
    (1, lambda _: True),
    (0, lambda _: True),
)


def secret_openings(key: bytes) -> list[Squares]:
    formations = sorted(all_completions(()))
    openings: list[Squares] = []
    for place, (size, wanted) in enumerate(_PLAN):
        opening: Squares = ()
        for draw in range(_MAX_DRAWS):
            dice = sha256(b"%d %d %b" % (place, draw, key)).digest()
            formation = formations[int.from_bytes(dice[-8:]) % len(formations)]
            shuffled = sorted(formation, key=lambda square: dice[2 * square.file :][:2])
            opening = tuple(shuffled[: min(size, SIZE - 1)])
            if wanted(opening) and set(opening) not in map(set, openings):
                break
        openings.append(opening)
    return openings
