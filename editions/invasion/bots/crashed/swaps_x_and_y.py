"""Looks a square up as rows[x][y], which fails unless the field is square."""

import sys

width, height, posts = map(int, input().split())
rows = [input() for _ in range(height)]
rocks = sum(rows[x][y] == "#" for y in range(height) for x in range(width))  # the mistake
print("rocks:", rocks, file=sys.stderr)
print(flush=True)
