"""A trace: the options that were chosen at every node that the search entered."""

from collections.abc import Sequence
from typing import NamedTuple

from riflemen.explain.problem import DrawnProblem, check_size

MAX_STEPS = 5000

Choices = tuple[str, ...]


class Trace(NamedTuple):
    problem: DrawnProblem
    steps: list[Choices]
    cut: bool  # the search went on after the last step
    unique: bool = False  # the search looked for a second solution, and there is none
    wrong: int | None = None  # the first step whose saved entries are not what its choices leave


def record(problem: DrawnProblem, opening: Sequence[str] = (), *, whole: bool = False) -> Trace:
    """The search up to its first solution, or the `whole` of it."""
    check_size(problem)
    steps: list[Choices] = []
    solutions = 0
    for step in problem.cover().steps(opening, live=False):
        if len(steps) == MAX_STEPS:
            return Trace(problem, steps, cut=True)
        steps.append(step.choices)
        solutions += step.item is None
        if solutions and not whole:
            break
    return Trace(problem, steps, cut=False, unique=whole and solutions == 1)


def shared_start(one: Choices, other: Choices) -> int:
    """How many of their first choices are the same."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))
