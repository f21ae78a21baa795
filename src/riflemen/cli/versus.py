"""Two players side by side, as `compare` and `tune` play them and tell of them."""

from collections.abc import Sequence

from riflemen.cli import report
from riflemen.cli.standing import columns
from riflemen.host.terminal import BOLD, Progress, note, paint
from riflemen.lab import wording
from riflemen.lab.comparison import Comparison
from riflemen.lab.history import History
from riflemen.lab.player import Player
from riflemen.lab.recording import Workbench, record
from riflemen.lab.records import Game, Run
from riflemen.text import counted


def play_side_by_side(
    bench: Workbench, players: Sequence[Player], seeds: Sequence[int], remark: str
) -> list[tuple[Run, list[Game]]]:
    games: list[list[Game]] = [[] for _ in players]
    scores, has_lost = [0] * len(players), set()
    with record(bench, players, seeds, remark) as recording, Progress() as progress:
        for done, (side, game, result) in enumerate(recording.games, 1):
            games[side].append(game)
            scores[side] += game.score
            if not game.won and side not in has_lost:
                has_lost.add(side)
                progress.clear()
                note(f"First loss of {players[side].title}, {report.one_line(result)}")
            means = (f"{s / max(len(g), 1):,.0f}" for s, g in zip(scores, games, strict=True))
            if done % len(players) == 0:
                fraction = done / len(players) / len(seeds)
                progress.update(fraction, done, "game", f"mean {' against '.join(means)}")
    return list(zip(map(bench.history.run, recording.runs), games, strict=True))


def comparison_text(comparison: Comparison, runs: Sequence[Run], history: History) -> list[str]:
    rows = [["", "run", "bot", "lost", "sum of scores"]]
    for side, run in enumerate(runs):
        figures = f"{comparison.losses[side]:,}", f"{comparison.scores[side]:,}"
        rows.append(["AB"[side], str(history.number_of(run) or "-"), run.title, *figures])
    families = [["family", "seeds", "B against A", "95% interval"]]
    for name, part in comparison.by_family().items():
        interval = wording.span(part) if part.games > 2 else "too few seeds"
        families.append([name, f"{part.games:,}", wording.signed(part.difference), interval])
    counts = f"{counted(comparison.better, 'seed')}, the same on {comparison.equal:,}"
    return [
        *columns(rows, "<><>>"),
        "",
        *columns(families, "<>>>"),
        "",
        paint(wording.verdict(comparison), BOLD),
        f"B scores more on {counts} and less on {comparison.worse:,}.",
        f"The sum of scores, by which the site ranks, changes by {wording.sum_change(comparison)}.",
        *wording.cautions(comparison),
    ]


def comparison_json(
    comparison: Comparison, runs: Sequence[Run], history: History
) -> dict[str, object]:
    def figures(part: Comparison) -> dict[str, object]:
        names = ("games", "better", "equal", "worse", "difference", "interval")
        return {name: getattr(part, name) for name in names}

    sides = {
        "ab"[side]: {
            "run": history.number_of(run),
            "bot": run.bot,
            "settings": run.settings,
            "score": comparison.scores[side],
            "failed": comparison.losses[side],
        }
        for side, run in enumerate(runs)
    }
    return {
        **figures(comparison),
        "winner": comparison.winner,
        "seeds_needed": comparison.seeds_needed,
        "score_change": comparison.score_change,
        "disagree": comparison.disagrees,
        **sides,
        "families": {name: figures(part) for name, part in comparison.by_family().items()},
    }
