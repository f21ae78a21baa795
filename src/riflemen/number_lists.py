"""Lists of whole numbers as people type them, such as 1-5,9. They name seeds and cases."""

import re
from collections.abc import Iterable

from riflemen.errors import InputError
from riflemen.text import shorten

MOST_NUMBERS = 100_000
HIGHEST = 10**18
_PART = re.compile(r"\s*([0-9]{1,19})\s*(?:-\s*([0-9]{1,19})\s*)?")


def is_number_list(text: str) -> bool:
    return all(map(_PART.fullmatch, text.split(",")))


def parse_numbers(text: str, noun: str, highest: int = HIGHEST) -> list[int]:
    """Each number once, in the order given. `noun` says what one of them is: "seed"."""
    numbers: dict[int, None] = {}
    for part in text.split(","):
        found = _PART.fullmatch(part)
        if not found:
            raise InputError(f"{noun}s are a list such as 7, 1-200 or 1-5,9, not {shorten(text)!r}")
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise InputError(f"the {noun}s {first}-{last} run backwards")
        if last > highest:
            raise InputError(f"a {noun} is at most {highest:,}, not {last:,}")
        if len(numbers) + last - first >= MOST_NUMBERS:
            raise InputError(f"one command plays at most {MOST_NUMBERS:,} {noun}s")
        numbers |= dict.fromkeys(range(first, last + 1))
    return list(numbers)


def numbers_text(numbers: Iterable[int]) -> str:
    """The shortest list that `parse_numbers` reads as these."""
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][-1] + 1 == number:
            spans[-1][1:] = [number]
        else:
            spans.append([number])
    return ",".join("-".join(map(str, span)) for span in spans)
