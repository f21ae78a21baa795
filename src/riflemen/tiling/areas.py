"""What areas alone can tell about a puzzle, with no search."""

from collections.abc import Iterable

from riflemen.text import counted, shorten
from riflemen.tiling.model import Count, Puzzle
from riflemen.tiling.shape import is_in_one_part, parts


def reachable_areas(pieces: Iterable[tuple[int, Count]], limit: int) -> list[int]:
    """Bit a of the nth number: the first n of these sizes and counts can have the area a."""
    areas, mask = [1], (2 << limit) - 1
    for size, (fewest, most) in pieces:
        areas.append(0)
        for copies in range(fewest, min(most, limit // size) + 1):
            areas[-1] |= areas[-2] << copies * size & mask
    return areas


def area_obstacle(puzzle: Puzzle) -> str | None:
    """Why the pieces in hand cannot fill the empty squares, if their areas show it."""
    empty = puzzle.empty()
    hand = {name: count for name, count in puzzle.in_hand().items() if count.most}
    sizes = [(len(puzzle.pieces[name]), count) for name, count in hand.items()]
    if not reachable_areas(sizes, len(empty))[-1] >> len(empty) & 1:
        which = f"{counted(len(empty), 'square')} to cover"
    elif len(separate := parts(empty)) > 1 and all(is_in_one_part(puzzle.pieces[n]) for n in hand):
        optional = [(size, Count(0, most)) for size, (_, most) in sizes]
        some = reachable_areas(optional, len(empty))[-1]
        part = next((part for part in separate if not some >> len(part) & 1), None)
        if part is None:
            return None
        row, column = part[0]
        which = f"{counted(len(part), 'square')} cut off at row {row + 1}, column {column + 1}"
    else:
        return None
    listed = shorten(", ".join(map(str, sorted({size for size, _ in sizes}))), 100)
    detail = f"their sizes: {listed}" if hand else "none is left"
    return f"no choice of the pieces in hand adds up to the {which} ({detail})"
