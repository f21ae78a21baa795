"""Hangs a rifleman on the safest square that no string crosses, again and again. No posts."""

width, height, _ = map(int, input().split())
grid = {(x, y): kind for y in range(height) for x, kind in enumerate(input())}
ufos = [square for square, kind in grid.items() if kind == "U"]
crossed = set()


def danger(square):
    x, y = square
    return -min((x - u) ** 2 + (y - v) ** 2 for u, v in ufos)


def tie_strings(x, y):
    for dx, dy in ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)):
        u, v = x + dx, y + dy
        while grid.get((u, v)) == ".":
            crossed.add((u, v))
            u, v = u + dx, v + dy


for square, kind in grid.items():
    if kind == "R":
        tie_strings(*square)

orders = []
for x, y in sorted((square for square, kind in grid.items() if kind == "."), key=danger):
    if (x, y) not in crossed:
        tie_strings(x, y)
        orders.append(f"R {x} {y}")
print(";".join(orders))
