"""What the choices of a trace imply. A recorded and a loaded trace get the same snapshots."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from riflemen.cover import Coloured
from riflemen.cover.arguments import item_of
from riflemen.cover.problem import ONCE, Entry
from riflemen.explain.formations import total
from riflemen.explain.problem import DrawnProblem
from riflemen.explain.trace import Choices, Trace, shared_start


class Snapshot(NamedTuple):
    parent: int | None  # the step that this one extends by one choice
    item: str | None  # the one that the search branches on
    branches: int  # that item's live options
    starved: list[str]  # primary items with fewer live options than they still need
    solved: bool
    total: float | None  # of a formation of riflemen
    best: float | None  # so far


class _Node(NamedTuple):
    covers: Counter[str]  # of each item
    live: int  # a bit for each option


class _Options:
    """Sets of options, as the bits of a number."""

    def __init__(self, problem: DrawnProblem) -> None:
        self._problem = problem
        self.bit = {name: 1 << number for number, name in enumerate(problem.options)}
        self.having: dict[Entry, int] = defaultdict(int)  # an item, or an item in one colour
        for name, row in problem.options.items():
            for entry in row:
                self.having[entry] |= self.bit[name]
                self.having[item_of(entry)] |= self.bit[name]

    def nodes(self, steps: Sequence[Choices]) -> Iterator[_Node]:
        path = [_Node(Counter(), sum(self.bit.values()))]
        for before, choices in zip([(), *steps], steps, strict=False):
            del path[shared_start(before, choices) + 1 :]
            for option in choices[len(path) - 1 :]:
                path.append(self._choose(path[-1], option))
            yield path[-1]

    def _choose(self, node: _Node, option: str) -> _Node:
        covers, gone = node.covers.copy(), self.bit[option]
        for entry in self._problem.options[option]:
            if isinstance(entry, Coloured):
                gone |= self.having[entry.item] & ~self.having[entry]
            else:
                covers[entry] += 1
                if covers[entry] == self._problem.most(entry):
                    gone |= self.having[entry]
        return _Node(covers, node.live & ~gone)


def snapshots(trace: Trace) -> list[Snapshot]:
    problem, options = trace.problem, _Options(trace.problem)
    found: list[Snapshot] = []
    latest: dict[Choices, int] = {}
    best = None
    for step, (covers, live) in enumerate(options.nodes(trace.steps)):
        choices = trace.steps[step]
        needs = {
            item: fewest - covers.get(item, 0) for item, (fewest, _) in problem.primary.items()
        }
        sizes = {i: (options.having[i] & live).bit_count() for i in needs if needs[i] > 0}
        starved = [item for item, size in sizes.items() if size < needs[item]]
        candidates = [item for item in sizes if problem.primary[item] == ONCE] or list(sizes)
        # Another program's trace may settle ties differently, so its next choice has a say.
        for then in trace.steps[step + 1 : step + 2]:
            if then and then[:-1] == choices:
                own = problem.options[then[-1]]
                candidates = [item for item in candidates if item in own] or candidates
        item = None if starved else min(candidates, key=sizes.__getitem__, default=None)
        score = None
        if problem.size and not sizes:
            score = total(choices)
            best = max(best or 0, score)
        parent = latest.get(choices[:-1]) if choices else None
        branches = sizes[item] if item else 0
        found.append(Snapshot(parent, item, branches, starved, not sizes, score, best))
        latest[choices] = step
    return found


def entries(trace: Trace) -> Iterator[dict[str, list[str]]]:
    """For each step, the items that have live options, with those options."""
    problem = trace.problem
    rows = [(name, list(map(item_of, row))) for name, row in problem.options.items()]
    for node in _Options(problem).nodes(trace.steps):
        lists: dict[str, list[str]] = {item: [] for item in problem.items}
        for name, items in compress(rows, map("1".__eq__, f"{node.live:b}"[::-1])):
            for item in items:
                lists[item].append(name)
        yield {item: names for item, names in lists.items() if names}


def is_exhausted(trace: Trace, found: Sequence[Snapshot]) -> bool:
    """Whether the search tried every option that it met, and did not stop at a first solution."""
    solutions = sum(snapshot.solved for snapshot in found)
    stopped = found[-1].solved and solutions == 1 and not trace.unique
    met = sum(snapshot.branches for snapshot in found)
    return met == len(found) - 1 and not (stopped or trace.cut)
