"""The page of `compare`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from riflemen.kit.drawing import Answer, Drawing
from riflemen.kit.game import Game
from riflemen.pages.games import boards
from riflemen.workbench import comparison_report
from riflemen.workbench.comparison import Comparison, Pair
from riflemen.workbench.history import History
from riflemen.workbench.page import render
from riflemen.workbench.page.plots import Axis, BySeed, without_outliers
from riflemen.workbench.records import GameRecord, RecordedAnswer, Run

GAPS_DRAWN, GAPS_LISTED = 2, 8
RUNS_SHOWN = 12
LOSSES_LISTED = 50


class _Loss(NamedTuple):
    side: int
    match: GameRecord
    other: GameRecord
    answer: RecordedAnswer | None


def comparison_page(
    game: Game,
    comparison: Comparison,
    runs: Sequence[Run],
    history: History,
    remarks: Sequence[str],
) -> str:
    drawing = game.drawing if runs[0].rules == game.rules else None
    families = comparison.by_family()
    alike = (run for run in history.runs(RUNS_SHOWN) if run.rules == runs[0].rules)
    recent = {run.number: run for run in (*runs, *alike)}
    drawn = {
        pair.a.key: (pair, _boards(game, drawing, pair, runs, history))
        for pair in comparison.most_different(GAPS_DRAWN)
        if drawing
    }
    errors = [comparison_report.errors_text(comparison.errors)] if comparison.errors else []
    return render(
        "comparison.html",
        game=game,
        boards_files=boards.files(drawing) if drawing else [],
        comparison=comparison,
        runs=runs,
        number_of=history.number_of,
        answer=comparison_report.answer(comparison),
        sums=[comparison_report.sum_of(comparison, side) for side in (0, 1)],
        cautions=[*comparison_report.cautions(comparison), *errors, *remarks],
        metrics=comparison_report.metric_rows(comparison),
        losses=_losses(comparison, runs, history),
        by_seed=BySeed(comparison),
        families=families,
        family_axis=_family_axis([*families.values(), comparison]),
        recent=[recent[number] for number in sorted(recent)],
        share_axis=_share_axis(list(recent.values())),
        drawn=drawn,
        widest=comparison.most_different(GAPS_LISTED),
    )


def _losses(comparison: Comparison, runs: Sequence[Run], history: History) -> list[_Loss]:
    """First those that the other side won, since they decide the ranking."""
    lost = [(side, pair) for pair in comparison.pairs for side in (0, 1) if not pair[side].won]
    lost.sort(key=lambda one: not (one[1].a.won or one[1].b.won))
    return [
        _Loss(side, pair[side], pair[1 - side], history.answer(runs[side].number, pair[side]))
        for side, pair in lost[:LOSSES_LISTED]
    ]


def _family_axis(parts: Sequence[Comparison]) -> Axis:
    ends = [end for part in parts if part.has_useful_interval for end in part.interval]
    return Axis.around([*without_outliers(ends), *(part.difference for part in parts)], 3)


def _share_axis(runs: Sequence[Run]) -> Axis:
    """Of a share less 1. Good runs differ by little, so it begins near the worst of them."""
    axis = Axis.around([-0.01, *(run.rivalled_share - 1 for run in runs if run.rivalled)], 3)
    return axis._replace(first=max(axis.first, round(-1 / axis.step)))


def _boards(
    game: Game, drawing: Drawing[Any], pair: Pair, runs: Sequence[Run], history: History
) -> str:
    """Both answers as markup, or a sentence that says why they cannot be drawn."""
    setup = history.case(pair.a).setup
    if game.identity(setup) != pair.a.field:
        return "This seed gives another field today, so it is not drawn."
    answers = []
    for label, run, match in zip("AB", runs, pair, strict=True):
        if (answer := history.answer(run.number, match)) is None:
            return "These answers could not be recorded, so they are not drawn."
        answers.append(Answer(label, answer.line.split("\n") if answer.line or match.won else []))
    return boards.pair(drawing, setup, answers)
