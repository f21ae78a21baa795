"""Eight Riflemen: try every way to complete the opening, and keep the safest.

A square is (file, rank), counted from 0. There are only 92 formations, so nothing cleverer pays.
"""

from math import hypot

FILES = "ABCDEFGH"


def completions(placed, free):
    """Every formation that adds squares from `free` to the riflemen already `placed`."""
    if len(placed) == 8:
        yield placed
        return
    # Every file needs a rifleman, so the first empty one will do.
    file = min(set(range(8)) - {file for file, _ in placed})
    for square in free:
        if square[0] == file:
            yield from completions([*placed, square], out_of_reach(square, free))


def out_of_reach(rifleman, squares):
    """The squares that are on neither his file, nor his rank, nor his diagonals."""
    x, y = rifleman
    return [(f, r) for f, r in squares if f != x and r != y and abs(f - x) != abs(r - y)]


def total(formation):
    return sum(hypot(file, rank) for file, rank in formation)


def main():
    names = [input() for _ in range(int(input()))]
    opening = [(FILES.index(name[0]), int(name[1]) - 1) for name in names]

    free = [(file, rank) for file in range(8) for rank in range(8)]
    for rifleman in opening:
        free = out_of_reach(rifleman, free)

    best = max(completions(opening, free), key=total)
    for file, rank in best[len(opening) :]:
        print(f"{FILES[file]}{rank + 1}", flush=True)


if __name__ == "__main__":
    main()
