"""Gives each rifleman a row and a column of his own, and forgets the diagonals."""

width, height, posts = map(int, input().split())
rows = [input() for _ in range(height)]
free = [(x, y) for y in range(height) for x in range(width) if rows[y][x] == "."]
taken = [(x, y) for y in range(height) for x in range(width) if rows[y][x] == "R"]
orders = []
for x, y in free:
    if all(x != u and y != v for u, v in taken):  # the mistake
        taken.append((x, y))
        orders.append(f"R {x} {y}")
print(";".join(orders), flush=True)
