# Eight Riflemen: place the missing riflemen, none on another's rank, file or diagonal,
# so that the sum of all eight distances from A1 = (0, 0) is the highest possible.
import sys

n = int(input())
placed = []
for _ in range(n):
    square = input()  # such as "C5"
    placed.append((ord(square[0]) - ord("A"), int(square[1]) - 1))
print("placed:", placed, file=sys.stderr)  # debug text goes to stderr

# A first try: pair the free files with the free ranks. It forgets diagonals and distance.
files = [file for file in range(8) if all(file != f for f, _ in placed)]
ranks = [rank for rank in range(8) if all(rank != r for _, r in placed)]
for file, rank in zip(files, ranks, strict=True):
    print(f"{chr(ord('A') + file)}{rank + 1}", flush=True)
