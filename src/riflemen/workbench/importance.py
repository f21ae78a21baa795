"""Which settings mattered in a search, as far as its trials can tell.

A search tries values near the best ones, so an idle setting seems to go with a good result too.
So the setting that explains most is taken first, and each later one must explain what is left.
"""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate

from riflemen.workbench.ranges import Choice, Space
from riflemen.workbench.records import Trial

SHUFFLES, MOST_AS_GOOD = 200, 2  # a setting counts if chance does as well only 1 time in 100
_CUTS = 2  # a range is cut in two, and each part in two again

_Groups = Sequence[Sequence[int]]  # the trials that have each value, in the order of the values


def importances(space: Space, results: Mapping[Trial, float]) -> dict[str, float] | None:
    """They add up to 1, and the greatest is first. None if no setting is shown to matter."""
    groups = {name: _by_value(space, name, list(results)) for name in space}
    left, dice = list(results.values()), random.Random(0)
    found: dict[str, float] = {}
    whole = _spread(left)

    def fit(name: str, values: Sequence[float]) -> list[float]:
        is_choice = isinstance(space[name], Choice)
        parts = groups[name] if is_choice else _parts(groups[name], values, _CUTS)
        return _less_means(parts, values)

    while len(found) < len(space) and _spread(left) > whole / 100:
        name = min((n for n in space if n not in found), key=lambda n: _spread(fit(n, left)))
        after = fit(name, left)
        by_chance = (_spread(fit(name, dice.sample(left, len(left)))) for _ in range(SHUFFLES))
        if sum(spread <= _spread(after) + whole * 1e-9 for spread in by_chance) > MOST_AS_GOOD:
            break
        found[name], left = _spread(left) - _spread(after), after
    if not found:
        return None
    shares = {name: found.get(name, 0) / sum(found.values()) for name in space}
    return dict(sorted(shares.items(), key=lambda one: -one[1]))


def _by_value(space: Space, name: str, trials: Sequence[Trial]) -> _Groups:
    groups = defaultdict(list)
    for number, trial in enumerate(trials):
        groups[space[name].place(trial.settings[name])].append(number)
    return [groups[place] for place in sorted(groups)]


def _parts(groups: _Groups, values: Sequence[float], cuts: int) -> _Groups:
    """The trials in stretches of the range, cut where high and low results part best."""
    if not cuts or len(groups) == 1:
        return [[number for group in groups for number in group]]
    sums = list(accumulate(sum(values[number] for number in group) for group in groups))
    sizes = list(accumulate(map(len, groups)))

    def explained(last: int) -> float:
        above = (sums[-1] - sums[last]) ** 2 / (sizes[-1] - sizes[last])
        return sums[last] ** 2 / sizes[last] + above

    cut = 1 + max(range(len(groups) - 1), key=explained)
    return [*_parts(groups[:cut], values, cuts - 1), *_parts(groups[cut:], values, cuts - 1)]


def _less_means(parts: _Groups, values: Sequence[float]) -> list[float]:
    left = list(values)
    for part in parts:
        mean = sum(values[number] for number in part) / len(part)
        for number in part:
            left[number] -= mean
    return left


def _spread(values: Sequence[float]) -> float:
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values)
