"""Lists of seeds, such as 1-5,9, and the case that a seed stands for."""

import re
from collections.abc import Iterable

from riflemen.errors import InputError
from riflemen.invasion.field import Field
from riflemen.invasion.generator import MAX_SEED, generate
from riflemen.results import Case
from riflemen.text import shorten

MOST_SEEDS = 100_000


def parse_seeds(text: str) -> list[int]:
    """Each seed once, in the order given."""
    seeds: dict[int, None] = {}
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,19})\s*(?:-\s*([0-9]{1,19})\s*)?", part)
        if not found:
            raise InputError(f"seeds are a list such as 7, 1-200 or 1-5,9, not {shorten(text)!r}")
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise InputError(f"the seeds {first}-{last} run backwards")
        if last > MAX_SEED:
            raise InputError(f"a seed is at most {MAX_SEED:,}, not {last:,}")
        if len(seeds) + last - first >= MOST_SEEDS:
            raise InputError(f"one command plays at most {MOST_SEEDS:,} seeds")
        seeds |= dict.fromkeys(range(first, last + 1))
    return list(seeds)


def seeds_text(seeds: Iterable[int]) -> str:
    """The shortest list that `parse_seeds` reads as these."""
    spans: list[list[int]] = []
    for seed in seeds:
        if spans and spans[-1][-1] + 1 == seed:
            spans[-1][1:] = [seed]
        else:
            spans.append([seed])
    return ",".join("-".join(map(str, span)) for span in spans)


def seed_case(seed: int) -> Case[Field]:
    return Case(f"seed {seed}", generate(seed), ("--seeds", str(seed)))
