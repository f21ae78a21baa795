"""Counts its posts from 0 to K, both included."""

width, height, posts = map(int, input().split())
rows = [input() for _ in range(height)]
free = [(x, y) for y in range(height) for x in range(width) if rows[y][x] == "."]
chosen = [square for count, square in enumerate(free) if count <= posts]  # the mistake
print(";".join(f"P {x} {y}" for x, y in chosen), flush=True)
