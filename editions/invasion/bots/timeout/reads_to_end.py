"""Reads stdin to its end, but stdin stays open."""

import sys

header, *rows = sys.stdin.read().splitlines()  # the mistake
print(flush=True)
