"""A bot for countdown/. STEP is the longest step that it dares."""

import os

STEP = int(os.environ.get("STEP", "100"))

while True:
    left, longest = map(int, input().split())
    print(min(left, longest, STEP), flush=True)
