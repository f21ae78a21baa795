"""Stores each distance in an integer."""

from math import hypot

names = [input() for _ in range(int(input()))]
opening = [(ord(name[0]) - 65, int(name[1]) - 1) for name in names]

answers = [[]]
for x in sorted(set(range(8)) - {f for f, _ in opening}):
    answers = [
        [*moves, (x, y)]
        for moves in answers
        for y in range(8)
        if all(r != y and abs(f - x) != abs(r - y) for f, r in opening + moves)
    ]

# The mistake:
best = max(answers, key=lambda moves: sum(int(hypot(x, y)) for x, y in moves))
for x, y in best:
    print(f"{chr(65 + x)}{y + 1}", flush=True)
