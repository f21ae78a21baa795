"""A finished search, told to a person and to a program. Its page uses the same sentences."""

from collections.abc import Sequence

from riflemen.host.terminal import BOLD, paint
from riflemen.judge.settings import as_words
from riflemen.number_lists import numbers_text
from riflemen.text import counted, percent
from riflemen.workbench import comparison_report
from riflemen.workbench.comparison import Comparison
from riflemen.workbench.proposals import importances
from riflemen.workbench.ranges import Range, Space, size_of
from riflemen.workbench.records import Trial

SIDES = "the untuned bot", "the winner"
FEWEST_TO_WEIGH = 10  # trials


class Findings:
    def __init__(self, space: Space, trials: Sequence[Trial], best: Trial) -> None:
        self.space, self.trials, self.best = space, trials, best
        self.dropped = sum(trial.state == "dropped" for trial in trials)
        self.importances = self._importances()

    def share(self, trial: Trial) -> float:
        """Of the winner's score on the same cases, so that a dropped trial has one too."""
        own, winners = trial.merit().score, self.best.merit(len(trial.scores)).score
        return 1 if own == winners else own / max(winners, 1)

    def _importances(self) -> dict[str, float] | None:
        results = {
            trial: self.share(trial) - trial.lost / len(trial.scores) for trial in self.trials
        }
        if len(self.space) < 2 or len(results) < FEWEST_TO_WEIGH or self._all_scored_alike():
            return None
        return importances(self.space, results)

    def _all_scored_alike(self) -> bool:
        return all(self.share(trial) == 1 for trial in self.trials)

    def what_mattered(self) -> list[str]:
        if len(self.trials) == 1:
            return []
        if self._all_scored_alike():
            return ["No setting mattered: every trial scored the same."]
        sound = [trial for trial in self.trials if not trial.lost]
        which = "trial without a loss" if 1 < len(sound) < len(self.trials) else "trial"
        lowest = percent(min(map(self.share, sound if len(sound) > 1 else self.trials)))
        spread = f"the worst {which} scored {lowest} of what the winner did on the same cases."
        if len(self.space) == 1:
            return [f"How much {next(iter(self.space))} mattered: {spread}"]
        if self.importances is None:
            return [f"It takes {FEWEST_TO_WEIGH} trials to tell which settings mattered; {spread}"]
        listed = ", ".join(f"{name} {share:.0%}" for name, share in self.importances.items())
        return [f"Which settings mattered, roughly: {listed}. In all, {spread}"]

    def cautions(self) -> list[str]:
        found = []
        if self.best.lost:
            found.append(f"The winner lost {counted(self.best.lost, 'game')} of the search.")
        if self.best.won_on_replay:
            games = counted(self.best.won_on_replay, "game")
            found.append(f"The winner needed a second try in {games}. The site gives none.")
        if len(self.trials) == size_of(self.space):
            found.append("Every possible choice of settings has been tried.")
        return found + [
            f"{name} is at an end of its range: a wider one may hold a better value."
            for name, one in self.space.items()
            if isinstance(one, Range) and one.is_at_an_end(self.best.settings[name])
        ]


def check_verdict(check: Comparison) -> list[str]:
    """The winner against the untuned bot."""
    if check.losses[0] == check.games > check.losses[1]:
        lost = f"{check.losses[1]:,} of {check.games:,}"
        return [f"Without these settings the bot lost every game. With them it lost {lost}."]
    return [
        *comparison_report.verdict(check, *SIDES),
        *comparison_report.cautions(check, *SIDES),
        *comparison_report.loss_remarks(check, *SIDES),
    ]


def unseen_text(check: Comparison) -> str:
    return numbers_text(pair.a.seed for pair in check.pairs if pair.a.seed is not None)


def tuning_text(findings: Findings, check: Comparison) -> list[str]:
    trials, words = counted(len(findings.trials), "trial"), as_words(findings.best.settings)
    own, tuned = (f"{score / check.games:,.0f}" for score in check.scores)
    return [
        paint(f"Best of {trials} ({findings.dropped:,} dropped): {' '.join(words)}", BOLD),
        f"On the unseen seeds {unseen_text(check)} its mean score is {tuned}.",
        f"The bot's own settings score {own} there.",
        *check_verdict(check),
        *findings.cautions(),
        *findings.what_mattered(),
    ]


def trial_json(trial: Trial) -> dict[str, object]:
    names = "settings", "state", "scores", "verdicts", "won_on_replay"
    return {name: getattr(trial, name) for name in names} | {"failed": trial.lost}
