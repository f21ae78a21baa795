"""A finished search, told to a person and to a program. Its page uses the same sentences."""

from collections.abc import Sequence

from riflemen.host.terminal import BOLD, DIM, paint
from riflemen.judge.settings import as_words
from riflemen.kit.scores import mean_text
from riflemen.number_lists import numbers_text
from riflemen.text import counted, percent
from riflemen.workbench import comparison_report
from riflemen.workbench.comparison import Comparison
from riflemen.workbench.importance import importances
from riflemen.workbench.ranges import Range, Space, size_of
from riflemen.workbench.records import Trial

SIDES = "the untuned bot", "the winner"
FEWEST_TO_WEIGH = 10  # trials
KEEP = "Keep the bot's own settings"


class Findings:
    def __init__(self, space: Space, trials: Sequence[Trial], best: Trial) -> None:
        self.space, self.trials, self.best = space, trials, best
        self.dropped = sum(trial.state == "dropped" for trial in trials)
        self.importances = self._importances()

    def share(self, trial: Trial) -> float:
        """Of the winner's score on the same cases, so that a dropped trial has one too.

        A loss with no score counts as nothing, even if lower is better.
        """
        scoring, cases = trial.scoring, len(trial.scores)
        pairs = zip(trial.scores, self.best.scores, strict=False)
        both = [(own, best) for own, best in pairs if own is not None and best is not None]
        own, winners = sum(pair[0] for pair in both), sum(pair[1] for pair in both)
        share = 1 if own == winners else scoring.share(own, winners)
        if share is None:
            share = 1 + scoring.gain(winners, own)
        if scoring.losing_score is None:
            share *= trial.merit().passed / max(self.best.merit(cases).passed, 1)
        return share

    def _importances(self) -> dict[str, float] | None:
        results = {
            trial: self.share(trial) - trial.lost / len(trial.scores) for trial in self.trials
        }
        if len(self.space) < 2 or len(results) < FEWEST_TO_WEIGH or self._all_scored_alike():
            return None
        return importances(self.space, results)

    def _all_scored_alike(self) -> bool:
        return all(trial.merit() == self.best.merit(len(trial.scores)) for trial in self.trials)

    def what_mattered(self) -> list[str]:
        if len(self.trials) == 1:
            return []
        unread = f"The bot may not read {' or '.join(self.space)} from its environment."
        if self._all_scored_alike():
            return [f"No setting mattered: every trial scored the same. {unread}"]
        sound = [trial for trial in self.trials if not trial.lost]
        which = "trial without a loss" if 1 < len(sound) < len(self.trials) else "trial"
        lowest = percent(min(map(self.share, sound if len(sound) > 1 else self.trials)))
        spread = f"the worst {which} reached {lowest} of the winner's result on the same cases."
        if len(self.space) == 1:
            return [f"How much {next(iter(self.space))} mattered: {spread}"]
        if len(self.trials) < FEWEST_TO_WEIGH:
            return [f"It takes {FEWEST_TO_WEIGH} trials to tell which settings mattered; {spread}"]
        if self.importances is None:
            return [f"These trials do not show which settings mattered; {spread}", unread]
        listed = ", ".join(f"{n} {share:.0%}" for n, share in self.importances.items() if share)
        if idle := [name for name, share in self.importances.items() if not share]:
            listed += f"; the trials show no effect of {' or '.join(idle)}"
        return [f"Which settings mattered, roughly: {listed}. In all, {spread}"]

    def cautions(self) -> list[str]:
        found = []
        if self.best.lost:
            found.append(f"The winner lost {counted(self.best.lost, 'game')} of the search.")
        if self.best.won_on_replay:
            games = counted(self.best.won_on_replay, "game")
            found.append(f"The winner needed a second try in {games}. The site gives none.")
        if errors := sum(trial.errors for trial in self.trials):
            found.append(comparison_report.errors_text(errors))
        if len(self.trials) == size_of(self.space):
            found.append("Every possible choice of settings has been tried.")
        return found + [
            f"{name} is at an end of its range: a wider one may hold a better value."
            for name, one in self.space.items()
            if isinstance(one, Range)
            and one.is_at_an_end(self.best.settings[name])
            and not self._all_scored_alike()
        ]


def why_keep_own(check: Comparison) -> str:
    """Why the check speaks against the winner. It is empty if the winner is worth using."""
    own, winners = check.losses
    if check.lost_by_b and winners >= own:
        return "the winner loses games that they win"
    if own == winners and (check.ranked_first != "B" or check.winner == "A"):
        return "the winner does worse" if check.winner == "A" else "the winner does no better"
    return ""


def headline(findings: Findings, check: Comparison) -> str:
    if why := why_keep_own(check):
        return f"{KEEP}: on unseen {check.noun}s, {why}."
    return " ".join(as_words(findings.best.settings))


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
    best = f"Best of {trials} ({findings.dropped:,} dropped): {' '.join(words)}"
    if why_keep_own(check):
        lines = [paint(headline(findings, check), BOLD), best]
    else:
        lines = [paint(best, BOLD)]
    if check.has_scores:
        own, tuned = map(mean_text, check.means)
        seeds = unseen_text(check)
        where = counted(check.games, f"unseen {check.noun}") + (seeds and f" ({seeds})")
        lines.append(f"On {where} its mean score is {tuned}{check.scoring.remark}.")
        lines.append(f"The bot's own settings score {own} there.")
    return [*lines, *check_verdict(check), *findings.cautions(), *findings.what_mattered()]


def trial_line(trial: Trial, number: str, cases: int, *, is_best: bool) -> str:
    head = f"trial {number}  {'  '.join(as_words(trial.settings)):<24}"
    lost = f", lost {trial.lost:,}" if trial.lost else ""
    if trial.state == "dropped":
        return paint(f"{head}  dropped after {len(trial.scores):,} of {cases:,} games{lost}", DIM)
    line = f"{head}  mean {mean_text(trial.mean_score)}{lost}"
    return f"{line}  the best so far" if is_best else line


def trial_json(trial: Trial) -> dict[str, object]:
    names = "settings", "state", "scores", "verdicts", "won_on_replay"
    return {name: getattr(trial, name) for name in names} | {"failed": trial.lost}
