"""Clears the first square that it finds beside the fire."""

while True:
    wind = input()
    rows = [input() for _ in range(12)]
    forest = {(x, y): holds for y, row in enumerate(rows) for x, holds in enumerate(row)}
    for (x, y), holds in forest.items():
        beside = [forest.get(square) for square in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
        if holds in "TH" and "*" in beside:
            print(x, y, flush=True)
            break
