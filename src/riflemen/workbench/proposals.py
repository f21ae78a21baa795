"""Optuna's part in a search: it proposes the next settings.

The history holds the trials, so the study is made again from them at each start.
"""

import math
import random
import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import optuna
from optuna import distributions
from optuna.trial import TrialState

from riflemen.kit.scores import Scoring
from riflemen.workbench.ranges import Choice, Range, Space, size_of
from riflemen.workbench.records import Trial

RANDOM_TRIALS = 8  # before Optuna begins to learn from the results
TRIES = 3  # that Optuna gets to propose something new
RANDOM_TRIES = 1000

optuna.logging.set_verbosity(optuna.logging.ERROR)


class Proposer:
    def __init__(self, space: Space, scoring: Scoring, earlier: Sequence[Trial], seed: int) -> None:
        self._scoring = scoring
        self._space, self._distributions = space, _distributions(space)
        with warnings.catch_warnings(action="ignore"):  # some releases call the liar experimental
            sampler = optuna.samplers.TPESampler(
                n_startup_trials=RANDOM_TRIALS, seed=seed, constant_liar=True
            )
        self._study = optuna.create_study(direction="maximize", sampler=sampler)
        self._dice = random.Random(seed)
        self._tried = {self._key(trial.settings) for trial in earlier}
        self._asked: dict[Trial, optuna.Trial] = {}
        for trial in earlier:
            self._asked[trial] = self._ask(trial.settings)
            if trial.state != "playing":
                self.tell(trial)

    def propose(self, given: Mapping[str, str]) -> Trial | None:
        """Settings that no trial has had, with the `given` values. None if there are no more."""
        for wanted in self._requests(given):
            asked = self._ask(wanted)
            proposed = {name: one.text(asked.params[name]) for name, one in self._space.items()}
            trial = Trial(proposed | dict(wanted), self._scoring)
            if self._key(trial.settings) not in self._tried:
                self._tried.add(self._key(trial.settings))
                self._asked[trial] = asked
                return trial
            self._study.tell(asked, state=TrialState.FAIL)  # which the sampler ignores
        return None

    def tell(self, trial: Trial) -> None:
        """Of a trial that has ended."""
        asked, (won, points) = self._asked.pop(trial), trial.merit()
        # The sampler only sorts trials, so any number that keeps the site's order will do.
        value = won + math.asinh(points) / 1000
        if trial.state == "complete":
            self._study.tell(asked, value)
        else:
            asked.report(value, len(trial.scores))
            self._study.tell(asked, state=TrialState.PRUNED)

    def _requests(self, given: Mapping[str, str]) -> Iterator[Mapping[str, str]]:
        """Optuna's own choice first. It may keep repeating itself, so then an untried one."""
        if len(self._tried) < size_of(self._space):
            yield from [given] * TRIES
            untried = (key for key in self._any_values() if key not in self._tried)
            yield from (dict(zip(self._space, key, strict=True)) for key in untried)

    def _any_values(self) -> Iterator[tuple[str, ...]]:
        for _ in range(RANDOM_TRIES):
            yield tuple(one.draw(self._dice) for one in self._space.values())
        if size_of(self._space) < math.inf:  # and nearly used up, so it is small
            yield from product(*(one.texts() for one in self._space.values()))

    def _ask(self, settings: Mapping[str, str]) -> optuna.Trial:
        if settings:
            self._study.enqueue_trial(_values(self._space, settings))
        return self._study.ask(self._distributions)

    def _key(self, settings: Mapping[str, str]) -> tuple[str, ...]:
        return tuple(settings[name] for name in self._space)


def _values(space: Space, settings: Mapping[str, str]) -> dict[str, Any]:
    return {name: space[name].value(text) for name, text in settings.items()}


def _distributions(space: Space) -> dict[str, distributions.BaseDistribution]:
    def distribution(one: Range | Choice) -> distributions.BaseDistribution:
        if isinstance(one, Choice):
            return distributions.CategoricalDistribution(one.values)
        if one.is_whole:
            return distributions.IntDistribution(int(one.low), int(one.high), log=one.is_log)
        return distributions.FloatDistribution(one.low, one.high, log=one.is_log)

    return {name: distribution(one) for name, one in space.items()}
