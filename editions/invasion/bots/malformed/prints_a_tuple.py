"""Prints a square as Python writes a pair, with brackets and a comma."""

width, height, posts = map(int, input().split())
rows = [input() for _ in range(height)]
free = [(x, y) for y in range(height) for x in range(width) if rows[y][x] == "."]
print("R", free[-1], flush=True)  # the mistake: it needs *free[-1]
