"""A digest of what the rules do, so that moving or tidying their code leaves it the same."""

from hashlib import sha256

from riflemen.invasion.field import Field
from riflemen.invasion.referee import LIMITS, judge

# Every recorded run holds the digest, so these must never change.
_SMALL = Field(7, 6, 2, ("U......", "...#...", "..#....", ".....R.", ".U.....", "......."))
_WIDE = Field(40, 9, 2, ("U" + "." * 39, *["." * 40] * 7, "." * 38 + "R."))
_BEFORE = ("", "R 3 2", "R 3 2;P 4 2;P 2 3")
_ODD = ("", "P 1 0", "P 1 0;P 2 0;P 3 0", "P 0 0", "P 3 1", "R 7 0", "R 1", "r 1 0", "P 1 0;R 1 0")


def rules_digest() -> str:
    squares = [(x, y) for y in range(_SMALL.height) for x in range(_SMALL.width)]
    answers = [
        *((_SMALL, f"{before};R {x} {y}") for before in _BEFORE for x, y in squares),
        *((_SMALL, line) for line in _ODD),
        *((_WIDE, f"R {x} {y}") for x, y in ((39, 0), (0, 8), (30, 0), (21, 5))),
    ]
    outcomes = (judge(field, line) for field, line in answers)
    facts = [LIMITS.first_ms, *(f"{one.verdict} {one.score}" for one in outcomes)]
    return sha256(repr(facts).encode()).hexdigest()[:16]
