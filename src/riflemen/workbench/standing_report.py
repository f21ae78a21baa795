"""A run's standing, told to a person and to a program."""

from collections.abc import Mapping

from riflemen.host.terminal import BOLD, columns, paint
from riflemen.kit.scores import mean_text, score_text
from riflemen.text import counted, percent
from riflemen.workbench.records import Conditions, GameRecord, Run
from riflemen.workbench.standing import Group, Standing


def standing_text(standing: Standing, conditions: Conditions) -> list[str]:
    whole, noun = standing.whole, standing.noun
    total, mean = score_text(whole.score), mean_text(whole.mean_score)
    lines = [f"Score {total} in all, and {mean} a {noun}{standing.scoring.remark}."]
    share = f"Mean share of the best recorded: {percent(whole.rivalled_share)}"
    if whole.share is None:
        lines.append("There is no share of the best recorded, since that needs positive scores.")
    elif not whole.rivalled:
        lines.append("There is no share yet: no other run has a score here to measure it by.")
    elif whole.rivalled < whole.games:
        lines.append(f"{share}, on the {counted(whole.rivalled, noun)} that another run scored on.")
    else:
        lines.append(f"{share}.")
    if standing.beaten:
        lines.append(f"It beats the best recorded on {counted(standing.beaten, noun)}.")
    if conditions.oddities:
        lines.append(
            f"With {' and '.join(conditions.oddities)}, this run sets no record. "
            "It is measured against the records, and against runs like it."
        )
    if whole.games > 1 and standing.families:
        head = [f"{noun}s", "lost", "mean score", "share"]
        families = _rows(dict(sorted(standing.families.items())))
        table = columns(
            [["family", *head], *families, ["size", *head], *_rows(standing.sizes)], "<>>>>"
        )
        below = 1 + len(families)
        lines += ["", *table[:below], "", paint(table[below], BOLD), *table[below + 1 :], ""]
    if whole.games > 1:
        lines.append(_worst(standing, noun))
    if slowest := standing.slowest:
        lines.append(f"Slowest answer: {slowest.time_ms:,.0f} ms, on {slowest.label}.")
    return lines


def share_text(games: Group | Run) -> str:
    """For a table. A game that has no rival would be 100% of itself, so it is left out."""
    if not games.rivalled:
        return "-" if games.share is None else "no rival"
    share = percent(games.rivalled_share)
    return share if games.rivalled == games.games else f"{share} on {games.rivalled:,}"


def shares_json(games: Group | Run) -> dict[str, object]:
    rivalled = {"games": games.rivalled, "share": games.rivalled_share} if games.rivalled else None
    return {"share": games.share, "rivalled": rivalled}


def standing_json(standing: Standing) -> dict[str, object]:
    def groups(named: Mapping[str, Group]) -> dict[str, object]:
        return {
            name: {"games": g.games, "failed": g.lost, "score": g.score, **shares_json(g)}
            for name, g in sorted(named.items())
        }

    slowest = standing.slowest
    return {
        **shares_json(standing.whole),
        "families": groups(standing.families),
        "sizes": groups(standing.sizes),
        "worst_seeds": [game.seed for game in standing.worst if game.seed is not None],
        "slowest": slowest and {"seed": slowest.seed, "time_ms": slowest.time_ms},
        "metrics": standing.whole.metrics.means,
    }


def _rows(groups: Mapping[str, Group]) -> list[list[str]]:
    return [
        [name, f"{g.games:,}", f"{g.lost:,}", mean_text(g.mean_score), share_text(g)]
        for name, g in groups.items()
    ]


def _worst(standing: Standing, noun: str) -> str:
    def with_share(game: GameRecord) -> str:
        share = percent(standing.share(game) or 0) if game.won else game.verdict
        return f"{game.short_label} ({share})"

    def is_behind(match: GameRecord) -> bool:
        share = standing.share(match)
        return not match.won or (share is not None and share < 1)

    if behind := [game for game in standing.worst if is_behind(game)]:
        return f"Worst {noun}s: {', '.join(map(with_share, behind))}."
    lowest = (f"{game.short_label} ({score_text(game.score)})" for game in standing.worst)
    return f"Worst {noun}s, by score: {', '.join(lowest)}."
