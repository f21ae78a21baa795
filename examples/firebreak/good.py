"""Clears the square beside the fire that is most likely to catch, and has most behind it."""

import os

FADE = float(os.environ.get("FADE", "0.7"))  # what a square one step further away counts for
CALM = float(os.environ.get("CALM", "0.4"))  # what a square that is not downwind counts for
COSTS = {"T": 1, "H": 15}
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def behind(start, forest, front):
    """The cost of what the fire could reach from `start`, not counting the rest of its front."""
    seen, ring, total = {start}, [start], 0
    for distance in range(1, 8):
        ring = {(x + dx, y + dy) for x, y in ring for dx, dy in STEPS} - seen
        ring = [square for square in ring if forest.get(square) in COSTS and square not in front]
        seen.update(ring)
        total += FADE**distance * sum(COSTS[forest[square]] for square in ring)
    return total


while True:
    wind = tuple(map(int, input().split()))
    forest = {(x, y): holds for y in range(12) for x, holds in enumerate(input())}
    front = {}
    for (x, y), holds in forest.items():
        blown = [step for step in STEPS if forest.get((x - step[0], y - step[1])) == "*"]
        if holds in COSTS and blown:
            front[x, y] = 1 if wind in blown else CALM
    print(*max(front, key=lambda one: front[one] * behind(one, forest, front)), flush=True)
