"""Which settings mattered in a search, as far as its trials can tell.

A search tries values near the best ones, so an idle setting seems to go with a good result too.
So the setting that explains most is taken first, and each later one must explain what is left.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from riflemen.workbench.ranges import Choice, Space
from riflemen.workbench.records import Trial

SHUFFLES, MOST_AS_GOOD = 200, 2  # a setting counts if chance does as well only 1 time in 100
LEAST_PART = 0.05  # and only if it explains this much of the spread of the results
_MOST_CUTS = 40

_Table = NDArray[np.float64]  # a row for each trial


def importances(space: Space, results: Mapping[Trial, float]) -> dict[str, float] | None:
    """They add up to 1, and the greatest is first. None if no setting is shown to matter."""
    shapes = [(name, shape) for name in space for shape in _shapes(space, name, list(results))]
    model, dice = np.ones((len(results), 1)), np.random.default_rng(0)
    values = np.array(list(results.values()), float)
    # One trial that went very badly would otherwise hide what all the others show.
    left = _unexplained(model, np.maximum(values, np.quantile(values, 0.05)))
    whole = left @ left
    found: dict[str, float] = {}
    while shapes and left @ left > whole * LEAST_PART:
        shuffled = (dice.permutation(left) for _ in range(SHUFFLES))
        targets = _unexplained(model, np.column_stack([left, *shuffled]))
        models = [np.hstack([model, shape]) for _, shape in shapes]
        # For each model, the part of the results that it leaves, and then of each shuffle.
        parts = np.array([(_unexplained(one, targets) ** 2).sum(0) for one in models])
        parts /= np.maximum((targets**2).sum(0), whole * 1e-12)
        best = int(parts[:, 0].argmin())
        name = shapes[best][0]
        real, *by_chance = parts[[one == name for one, _ in shapes]].min(0)
        explained = float((1 - real) * (left @ left))
        as_good = sum(part <= real + 1e-9 for part in by_chance)
        if as_good > MOST_AS_GOOD or explained < whole * LEAST_PART:
            break
        found[name], model = explained, models[best]
        left, shapes = _unexplained(model, left), [one for one in shapes if one[0] != name]
    if not found:
        return None
    shares = {name: found.get(name, 0) / sum(found.values()) for name in space}
    return dict(sorted(shares.items(), key=lambda one: -one[1]))


def _shapes(space: Space, name: str, trials: Sequence[Trial]) -> list[_Table]:
    """How results may depend on it: a level for each choice, or two lines that part at a cut."""
    places = np.array([space[name].place(trial.settings[name]) for trial in trials], float)
    tried = np.unique(places)
    if isinstance(space[name], Choice):
        return [(places[:, None] == tried).astype(float)]
    cuts = tried[1 :: -(-len(tried) // _MOST_CUTS)]
    return [np.column_stack([places, np.maximum(places - cut, 0), places >= cut]) for cut in cuts]


def _unexplained(model: _Table, values: _Table) -> _Table:
    """What is left after the least-squares fit."""
    return np.asarray(values - model @ np.linalg.lstsq(model, values)[0])
