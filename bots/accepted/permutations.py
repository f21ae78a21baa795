"""Brute force: deal the free ranks to the free files in every order, then test the diagonals."""

from itertools import permutations
from math import hypot

names = [input() for _ in range(int(input()))]
opening = [(ord(name[0]) - ord("A"), int(name[1]) - 1) for name in names]
files = sorted(set(range(8)) - {file for file, _ in opening})
ranks = sorted(set(range(8)) - {rank for _, rank in opening})


def is_legal(moves):
    squares = opening + moves
    return len({f + r for f, r in squares}) == len({f - r for f, r in squares}) == 8


deals = (list(zip(files, order, strict=True)) for order in permutations(ranks))
best = max(filter(is_legal, deals), key=lambda moves: sum(hypot(f, r) for f, r in moves))
for file, rank in best:
    print(f"{chr(ord('A') + file)}{rank + 1}", flush=True)
