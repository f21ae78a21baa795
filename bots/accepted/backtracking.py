"""Backtracking: fill the free files from the left, and give up a branch at its first clash."""

from math import hypot

names = [input() for _ in range(int(input()))]
opening = [(ord(name[0]) - ord("A"), int(name[1]) - 1) for name in names]
files = sorted(set(range(8)) - {file for file, _ in opening})


def search(moves):
    """The best (total, moves) that begins with `moves`; a total of -1 if there is none."""
    if len(moves) == len(files):
        return sum(hypot(f, r) for f, r in moves), moves
    file, best = files[len(moves)], (-1, [])
    for rank in range(8):
        if all(r != rank and abs(f - file) != abs(r - rank) for f, r in opening + moves):
            best = max(best, search([*moves, (file, rank)]))
    return best


for file, rank in search([])[1]:
    print(f"{chr(ord('A') + file)}{rank + 1}", flush=True)
