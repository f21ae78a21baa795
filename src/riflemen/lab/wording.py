"""A comparison in sentences, the same in a terminal and on the page."""

import math

from riflemen.invasion.seeds import MOST_SEEDS
from riflemen.lab.comparison import Comparison
from riflemen.lab.records import Run
from riflemen.text import counted

FEW_SEEDS = 10


def percent(share: float) -> str:
    """Rounded down, so that only the best itself is 100.0%."""
    return f"{math.floor(share * 1000 + 1e-9) / 10:.1f}%"


def signed(change: float) -> str:
    """A percentage with enough digits that only zero looks like zero."""
    if not change:
        return "0%"
    size = abs(100 * change)
    return f"{100 * change:+.{max(1 if size >= 10 else 2, -math.floor(math.log10(size)))}f}%"


def span(comparison: Comparison) -> str:
    return " to ".join(map(signed, comparison.interval))


def answer(comparison: Comparison, a: str = "A", b: str = "B") -> str:
    """Whether B is better, in the few words that begin the verdict."""
    if comparison.winner:
        return f"{b} is {'better' if comparison.winner == 'B' else 'worse'} than {a}"
    if comparison.losses == [comparison.games] * 2:
        return "Both lost every game"
    if comparison.equal == comparison.games:
        return f"{b} scores the same as {a}"
    return f"It is not clear whether {b} is better than {a}"


def verdict(comparison: Comparison, a: str = "A", b: str = "B") -> str:
    seeds = counted(comparison.games, "seed")
    if comparison.equal == comparison.games:
        return f"{answer(comparison, a, b)}, on {seeds}."
    figures = f"{signed(comparison.difference)} a seed on {seeds}"
    return f"{answer(comparison, a, b)}: {figures}, with a 95% interval of {span(comparison)}."


def sum_change(comparison: Comparison) -> str:
    change, before = comparison.score_change, comparison.scores[0]
    return f"{change:+,}" + (f" ({signed(change / before)})" if before and change else "")


def cautions(comparison: Comparison, a: str = "A", b: str = "B") -> list[str]:
    found = []
    if (needed := comparison.seeds_needed) and needed > MOST_SEEDS:
        found.append(f"More seeds will hardly help: it would take over {MOST_SEEDS:,}.")
    elif needed:
        found.append(f"More seeds are needed: about {needed:,} for a difference of this size.")
    elif not comparison.winner and comparison.equal < comparison.games:
        found.append("More seeds are needed.")
    elif comparison.winner and comparison.games < FEW_SEEDS:
        found.append("On so few seeds the interval is rough: play more before you trust it.")
    if comparison.disagrees:
        mean, total = (b, a) if comparison.difference > 0 else (a, b)
        found.append(
            f"The two disagree: the mean favours {mean}, but the sum of scores favours {total}, "
            "which gains where scores are large."
        )
    return found


def unlike(a: Run, b: Run) -> list[str]:
    """What, other than the bots, may lie behind a difference between two runs."""
    if a.conditions == b.conditions:
        return []
    first, second = (", with ".join([r.conditions.place, *r.conditions.oddities]) for r in (a, b))
    return [f"The conditions differ: A played on {first}, and B on {second}."]
