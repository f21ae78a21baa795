"""A field for every seed."""

from riflemen.errors import InputError
from riflemen.invasion.dice import Dice
from riflemen.invasion.field import Field

MAX_SEED = 10**18
_ROCKS = {"plain": 2, "rocks": 14, "scree": 40}  # in 256 squares


def family_of(seed: int) -> str:
    """The name of the family that this seed's field belongs to."""
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"a seed is a whole number from 0 to {MAX_SEED:,}")
    return list(_ROCKS)[seed % len(_ROCKS)]


def generate(seed: int) -> Field:
    """The field of a seed from 0 to 10**18: the same on every machine."""
    rocks = _ROCKS[family_of(seed)]
    dice = Dice(b"seed %d" % seed)
    width, height = dice.between(40, 64), dice.between(40, 64)
    cells = bytearray(dice.bytes(width * height).translate(b"#" * rocks + b"." * (256 - rocks)))
    for _ in range(dice.between(2, 8)):
        cells[dice.between(0, len(cells) - 1)] = ord("U")
    rows = tuple(cells[y * width : (y + 1) * width].decode() for y in range(height))
    return Field(width, height, dice.between(20, 80), rows)
