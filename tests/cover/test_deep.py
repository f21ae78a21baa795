"""Problems whose solutions have very many options, where dancing links goes first."""

import random
import sys
from collections import Counter
from itertools import islice

import pytest

from bench import problems
from cover.test_agreement import by_brute_force, larger_problem, random_problem
from riflemen.cover import Coloured, ExactCover, queens, search
from riflemen.cover.dlx import parse_dlx
from riflemen.cover.fast import batches


def chain(size):
    return [*([n] for n in range(size)), *([n, n + 1] for n in range(size - 1))]


DEEP = {
    "chain": lambda size: ExactCover(chain(size)),
    "shuffled": lambda size: ExactCover(random.Random(1).sample(chain(size), 2 * size - 1)),
    "one wide option": lambda size: ExactCover([*chain(size), range(size)]),
    "counts": lambda size: ExactCover(chain(size), counts=dict.fromkeys(range(size), (1, 2))),
    "colours": lambda size: ExactCover(
        [[n, Coloured("x", colour)] for n in range(size) for colour in "ab"], secondary="x"
    ),
}


def lines_run(job):
    """Unlike a time, this is the same on a busy machine."""
    events, before = Counter(), sys.gettrace()

    def trace(_, event, __):
        events[event] += 1
        return trace

    sys.settrace(trace)
    try:
        job()
    finally:
        sys.settrace(before)
    return events["line"]


@pytest.mark.slow
@pytest.mark.parametrize("name", DEEP)
def test_four_times_the_size_is_four_times_the_work(name, monkeypatch):
    monkeypatch.delattr(batches, "Batches")  # whose work is in NumPy, and would not be seen
    small, large = DEEP[name](250), DEEP[name](1000)
    next(small.solutions())  # for its imports
    assert lines_run(lambda: next(large.solutions())) < 4.2 * lines_run(
        lambda: next(small.solutions())
    )
    assert sum(islice(filter(None, large.subtotals()), 2)) == 2


def test_the_heap_gives_the_same_steps_as_a_look_at_every_item(monkeypatch):
    searches = [(queens(7), []), *((larger_problem(seed), []) for seed in range(4))]
    for seed in range(300):
        problem = random_problem(random.Random(seed), with_counts=seed % 2, with_colours=seed % 3)
        options, counts, secondary, chosen = problem
        searches.append((ExactCover(options, counts, secondary, counts=counts), chosen))

    def steps():
        return [list(islice(cover.steps(chosen, live=False), 2000)) for cover, chosen in searches]

    expected = steps()
    monkeypatch.setattr(search, "MANY_ITEMS", -1)
    assert steps() == expected


@pytest.mark.parametrize("work", [1, 300, 2000, 10**9])
@pytest.mark.parametrize("seed", range(5))
def test_each_solution_comes_once_wherever_the_fast_search_takes_over(work, seed, monkeypatch):
    covers = [
        parse_dlx(problems.chain(12)).cover(),
        queens(7),
        ExactCover(["Y"] * 9, counts={"Y": 4}),
    ]
    cover = [*covers, DEEP["counts"](5), ExactCover([*chain(12), ["x", 0], ["y"]])][seed]
    expected = sorted(map(sorted, cover.solutions(fast=False)))
    monkeypatch.setattr(search, "_work_for_links", lambda *_: work)
    assert sorted(map(sorted, cover.solutions())) == expected
    assert cover.count() == len(expected) >= 40


def test_forced_options_with_counts_and_colours_are_handed_over(monkeypatch):
    monkeypatch.setattr(search, "_work_for_links", lambda *_: 1)
    for seed in range(300):
        problem = random_problem(random.Random(seed), with_counts=seed % 2, with_colours=seed % 3)
        options, counts, secondary, chosen = problem
        cover = ExactCover(options, counts, secondary, counts=counts)
        expected = Counter(by_brute_force(*problem))
        assert Counter(map(frozenset, cover.solutions(chosen))) == expected, seed
        assert cover.count(chosen) == len(expected), seed


def test_a_deep_count_that_is_too_large_to_visit_is_exact():
    before, ways = 1, 1
    for _ in range(299):
        before, ways = ways, before + ways
    assert ExactCover(chain(300)).count() == ways
