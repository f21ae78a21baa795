"""A comparison, told to a person and to a program. Its page uses the same sentences."""

import math
from collections.abc import Sequence

from riflemen.host.terminal import BOLD, columns, paint
from riflemen.kit.scores import mean_text, score_text
from riflemen.number_lists import MOST_NUMBERS
from riflemen.text import counted
from riflemen.workbench.comparison import Comparison
from riflemen.workbench.history import History
from riflemen.workbench.records import GameRecord, Run

FEW_SEEDS = 10
LOSSES_NAMED = 5


def signed(change: float) -> str:
    """A percentage with enough digits that only zero looks like zero."""
    if not change:
        return "0%"
    size = abs(100 * change)
    return f"{100 * change:+.{max(1 if size >= 10 else 2, -math.floor(math.log10(size)))}f}%"


def span(comparison: Comparison) -> str:
    return " to ".join(map(signed, comparison.interval))


def answer(comparison: Comparison, a: str = "A", b: str = "B") -> str:
    """Whether B is better, in one clause. Losses come first, as they do on the site."""
    only_a, only_b = len(comparison.lost_by_a), len(comparison.lost_by_b)
    if only_a != only_b:
        is_lower = only_b > only_a
        does, other = ("loses", "wins") if is_lower else ("wins", "loses")
        fewer, more = sorted([only_a, only_b])
        words = f"{b} {does} {counted(more, 'game')} that {a} {other}"
        words += f", and {other} {fewer:,} that {a} {does}" if fewer else ""
        return f"{words}, so the site would rank it {'lower' if is_lower else 'higher'}"
    if comparison.losses == [comparison.games] * 2:
        return "Both lost every game"
    if comparison.winner:
        words = f"{b} is {'better' if comparison.winner == 'B' else 'worse'} than {a}"
    elif comparison.equal == comparison.games:
        words = f"{b} scores the same as {a}"
    else:
        words = f"It is not clear whether {b} is better than {a}"
    lost_by_each = comparison.losses[0]
    return f"{words}, and each loses {counted(lost_by_each, 'game')}" if lost_by_each else words


def verdict(comparison: Comparison, a: str = "A", b: str = "B") -> list[str]:
    """The answer and its figures, in a sentence or two."""
    words, noun = answer(comparison, a, b), comparison.noun
    words, played = words[0].upper() + words[1:], counted(comparison.games, noun)
    mean = f"{signed(comparison.difference)} a {noun} on {played}"
    figures = f"{mean}, with a 95% interval of {span(comparison)}"
    if comparison.losses[0] != comparison.losses[1]:
        return [f"{words}.", f"If a loss counts as 100%, the difference is {figures}."]
    if comparison.equal == comparison.games:
        return [f"{words}, on {played}."]
    return [f"{words}: {figures}."]


def sum_of(comparison: Comparison, side: int) -> float | None:
    return None if comparison.means[side] is None else comparison.scores[side]


def sum_change(comparison: Comparison) -> str:
    change, before = comparison.score_change, comparison.scores[0]
    part = f" ({signed(change / abs(before))})" if before and change else ""
    return f"{'-' if change < 0 else '+'}{score_text(abs(change))}{part}"


def errors_text(count: int) -> str:
    return (
        f"The referee failed in {counted(count, 'game')}, each counted as not passed. "
        "`riflemen play` shows its traceback."
    )


def cautions(comparison: Comparison, a: str = "A", b: str = "B") -> list[str]:
    if comparison.losses[0] != comparison.losses[1]:
        return _without_losses(comparison, a, b)
    found = []
    noun = f"{comparison.noun}s"
    if (needed := comparison.seeds_needed) and needed > MOST_NUMBERS:
        found.append(f"More {noun} will hardly help: it would take over {MOST_NUMBERS:,}.")
    elif needed:
        found.append(f"More {noun} are needed: about {needed:,} for a difference of this size.")
    elif not comparison.winner and comparison.equal < comparison.games:
        found.append(f"More {noun} are needed.")
    elif comparison.winner and comparison.games < FEW_SEEDS:
        found.append(f"On so few {noun} the interval is rough: play more before you trust it.")
    if comparison.disagrees:
        mean, total = (b, a) if comparison.difference > 0 else (a, b)
        found.append(
            f"The two disagree: the mean favours {mean}, but the sum of scores favours {total}, "
            "which gains where scores are large."
        )
    return found


def _without_losses(comparison: Comparison, a: str, b: str) -> list[str]:
    """One loss swamps the mean, so this says what would be left if it were mended."""
    pairs = [pair for pair in comparison.pairs if pair.a.won and pair.b.won]
    if not (pairs and comparison.has_scores):
        return []
    rest = Comparison(pairs)
    figures = f"{signed(rest.difference)} against {a}, with a 95% interval of {span(rest)}"
    return [f"On the {counted(rest.games, rest.noun)} that both win, {b}'s gain is {figures}."]


def loss_remarks(comparison: Comparison, a: str = "A", b: str = "B") -> list[str]:
    """Which games were lost, and how."""

    def listed(words: str, games: list[GameRecord]) -> list[str]:
        named = [f"{game.label} ({game.verdict})" for game in games[:LOSSES_NAMED]]
        if len(games) > LOSSES_NAMED:
            named.append(f"and {len(games) - LOSSES_NAMED:,} more")
        return [f"{words} {', '.join(named)}."] if games else []

    by_both = [pair.b for pair in comparison.pairs if not (pair.a.won or pair.b.won)]
    return [
        *listed(f"Only {b} loses", [pair.b for pair in comparison.lost_by_b]),
        *listed(f"Only {a} loses", [pair.a for pair in comparison.lost_by_a]),
        *listed("Both lose", by_both),
        *([errors_text(comparison.errors)] if comparison.errors else []),
    ]


def metric_rows(comparison: Comparison) -> list[list[str]]:
    """A name, A's mean, B's mean and the change."""
    a, b = comparison.metrics(0), comparison.metrics(1)
    rows = []
    for name in {**a, **b}:
        means = [mean_text(side[name]) if name in side else "-" for side in (a, b)]
        has_change = a.get(name) and name in b
        change = signed((b[name] - a[name]) / abs(a[name])) if has_change else "-"
        rows.append([name, *means, change])
    return rows


def unlike(a: Run, b: Run) -> list[str]:
    """What, other than the bots, may lie behind a difference between two runs."""
    if a.conditions == b.conditions:
        return []
    first, second = (", with ".join([r.conditions.place, *r.conditions.oddities]) for r in (a, b))
    return [f"The conditions differ: A played on {first}, and B on {second}."]


def comparison_text(comparison: Comparison, runs: Sequence[Run], history: History) -> list[str]:
    rows = [["", "run", "bot", "lost", "sum of scores"]]
    for side, run in enumerate(runs):
        figures = f"{comparison.losses[side]:,}", score_text(sum_of(comparison, side))
        rows.append(["AB"[side], str(history.number_of(run) or "-"), run.title, *figures])
    families = [["family", f"{comparison.noun}s", "B against A", "95% interval"]]
    for name, part in comparison.by_family().items():
        interval = span(part) if part.has_useful_interval else f"too few {comparison.noun}s"
        families.append([name, f"{part.games:,}", signed(part.difference), interval])
    tables = [*columns(rows, "<><>>"), ""]
    if len(families) > 1:
        tables += [*columns(families, "<>>>"), ""]
    if metrics := metric_rows(comparison):
        tables += [*columns([["mean of", "A", "B", "change"], *metrics], "<>>>"), ""]
    counts = f"{counted(comparison.better, comparison.noun)}, the same on {comparison.equal:,}"
    ranking = (
        f"The site ranks by games won, and then by the sum of scores{comparison.scoring.remark}, "
        f"which changes by {sum_change(comparison)}."
    )
    first, *figures_after = verdict(comparison)
    return [
        *tables,
        paint(first, BOLD),
        *figures_after,
        *loss_remarks(comparison),
        f"B is ahead on {counts} and behind on {comparison.worse:,}.",
        *([ranking] if comparison.has_like_sums else []),
        *cautions(comparison),
    ]


def comparison_json(
    comparison: Comparison, runs: Sequence[Run], history: History, remarks: Sequence[str] = ()
) -> dict[str, object]:
    def figures(part: Comparison) -> dict[str, object]:
        names = ("games", "better", "equal", "worse", "difference", "interval")
        return {name: getattr(part, name) for name in names}

    sides = {
        "ab"[side]: {
            "run": history.number_of(run),
            "bot": run.bot,
            "settings": run.settings,
            "score": sum_of(comparison, side),
            "failed": comparison.losses[side],
            "metrics": comparison.metrics(side),
        }
        for side, run in enumerate(runs)
    }
    return {
        **figures(comparison),
        "winner": comparison.winner,
        "ranked_first": comparison.ranked_first,
        "seeds_needed": comparison.seeds_needed,
        "score_change": comparison.score_change,
        "errors": comparison.errors,
        "lower_is_better": comparison.scoring.lower_is_better,
        "disagree": comparison.disagrees,
        "remarks": [*loss_remarks(comparison), *remarks],
        **sides,
        "families": {name: figures(part) for name, part in comparison.by_family().items()},
    }
