"""The page of `tune`."""

import math

from riflemen.judge.bot import Bot
from riflemen.kit.game import Game
from riflemen.workbench.comparison import Comparison
from riflemen.workbench.page import render
from riflemen.workbench.page.plots import Axis, BySeed, round_step, without_outliers
from riflemen.workbench.ranges import Range
from riflemen.workbench.tuning_report import Findings, check_verdict, headline, why_keep_own

TRIALS_LISTED = 10
LETTERS_ON_A_PHONE = 40  # under a plot


def tuning_page(game: Game, bot: Bot, findings: Findings, check: Comparison) -> str:
    gaps = [findings.share(trial) - 1 for trial in findings.trials if not trial.lost]
    if not any(gaps):  # then only losses tell the trials apart
        gaps = [findings.share(trial) - 1 for trial in findings.trials]
    axis = Axis.around([-0.001 if any(gaps) else -0.01, *without_outliers(gaps)], 5)
    complete = [trial for trial in findings.trials if trial.state == "complete"]
    complete.sort(key=lambda trial: trial.merit(), reverse=True)
    return render(
        "tuning.html",
        game=game,
        bot=bot,
        findings=findings,
        names=list(findings.importances or findings.space),
        axis=axis,
        is_cut=any(axis.cuts(findings.share(trial) - 1) for trial in findings.trials),
        layered=sorted(enumerate(findings.trials), key=lambda one: one[1] is findings.best),
        labels={
            name: _labels(one) for name, one in findings.space.items() if isinstance(one, Range)
        },
        tried={setting for trial in findings.trials for setting in trial.settings.items()},
        leaders=complete[:TRIALS_LISTED],
        check=check,
        keep_own=headline(findings, check) if why_keep_own(check) else "",
        verdict=check_verdict(check),
        by_seed=BySeed(check),
    )


def _labels(one: Range) -> list[str]:
    """The values that are written under a setting's plot."""
    if one.is_log:
        first, last = math.ceil(math.log10(one.low)), math.floor(math.log10(one.high))
        powers = range(first, last + 1, math.ceil((last - first + 1) / 5))
        factors = (0.3, 1, 3) if len(powers) < 3 else (1,)
        values = [factor * 10.0**power for power in powers for factor in factors]
    else:
        step = max(round_step((one.high - one.low) / 5), 1 if one.is_whole else 0)
        counts = range(math.floor(one.low / step), math.ceil(one.high / step) + 1)
        values = [count * step for count in counts]
    labels = list(dict.fromkeys(filter(None, (one.read(f"{value:.12g}") for value in values))))
    letters = sum(len(label) + 2 for label in labels)
    return labels[:: letters // LETTERS_ON_A_PHONE + 1]
