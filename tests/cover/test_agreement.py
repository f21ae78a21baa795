"""Both searches beside brute force, beside each other, and beside published counts."""

import random
from collections import Counter
from itertools import combinations

import pytest

from bench import problems
from riflemen.cover import Coloured, ExactCover
from riflemen.cover.dlx import load_dlx
from riflemen.cover.fast import batches, merging, packing, sizes, subproblem

COUNTS = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 1), (1, 1), (1, 3), (2, 2), (2, 2**64), (3, 3)]


def random_problem(dice, *, with_counts, with_colours):
    primary = [("p", n) for n in range(dice.randint(0, 5))]
    counts = {item: dice.choice(COUNTS) if with_counts else (1, 1) for item in primary}
    secondary = {f"s{n}": dice.choice([1, 1, 1, 2, 3, 300]) for n in range(dice.randint(0, 4))}
    items, colours = [*primary, *secondary], dice.choice(["r", "rg", "rgb"])

    def entry(item):
        is_coloured = with_colours and secondary.get(item) == 1 and dice.random() < 0.8
        return Coloured(item, dice.choice(colours)) if is_coloured else item

    options = {
        frozenset([n]): [entry(i) for i in dice.sample(items, dice.randint(0, min(3, len(items))))]
        for n in range(dice.randint(0, 9 if with_counts else 12))
    }
    chosen = dice.sample(list(options), min(dice.randrange(3), len(options)))
    return options, counts, secondary, chosen


def by_brute_force(options, counts, secondary, chosen):
    limits = counts | {item: (0, room) for item, room in secondary.items()}
    free = [name for name in options if name not in chosen and set(options[name]) & set(counts)]
    for size in range(min(len(free), sum(most for _, most in counts.values())) + 1):
        for more in combinations(free, size):
            entries = [entry for name in (*chosen, *more) for entry in options[name]]
            covers = Counter(entry for entry in entries if not isinstance(entry, Coloured))
            covers.update(entry.item for entry in set(entries) if isinstance(entry, Coloured))
            if all(low <= covers[item] <= high for item, (low, high) in limits.items()):
                yield frozenset((*chosen, *more))


WITHOUT = pytest.param(False, marks=pytest.mark.slow)  # `make quick` runs only the case with both


@pytest.mark.parametrize("with_counts", [WITHOUT, True], ids=["once", "counts"])
@pytest.mark.parametrize("with_colours", [WITHOUT, True], ids=["plain", "colours"])
@pytest.mark.slow
def test_both_searches_agree_with_brute_force(with_counts, with_colours, monkeypatch):
    solvable = 0
    for seed in range(400):
        monkeypatch.setattr(packing, "CHANGES_WORDS", 10**6 * (seed % 2))
        dice = random.Random(f"{seed} {with_counts} {with_colours}")
        problem = random_problem(dice, with_counts=with_counts, with_colours=with_colours)
        options, counts, secondary, chosen = problem
        expected = Counter(by_brute_force(*problem))
        cover = ExactCover(options, counts, secondary, counts=counts)
        for fast in (True, False):
            assert Counter(map(frozenset, cover.solutions(chosen, fast=fast))) == expected, seed
            assert cover.count(chosen, fast=fast) == len(expected), seed
        assert {frozenset(s.choices) for s in cover.steps(chosen) if not s.item} == set(expected)
        solvable += len(expected) > 1
    assert solvable > 30


def larger_problem(seed):
    """Its states take several words, and its items' lists are too long to add up exactly."""
    dice = random.Random(seed)
    counts = {n: dice.choice([(1, 1), (1, 1), (1, 2), (2, 2)][: 1 + seed % 4]) for n in range(8)}
    secondary = {n: 1 + n % 3 for n in range(8, 14)} | dict.fromkeys(range(14, 30), 1)
    options = [
        [
            *dice.sample(range(8), dice.choice([1, 2, 2, 3])),
            dice.randrange(8, 14),
            *(Coloured(n, dice.randrange(1 + n % 5)) for n in dice.sample(range(14, 30), 3)),
        ]
        for _ in range(70 - 6 * (seed % 4))
    ]
    return ExactCover(options, counts, secondary, counts=counts)


@pytest.mark.parametrize("seed", range(8))
def test_they_agree_where_batches_split_and_sizes_are_rough(seed, monkeypatch):
    monkeypatch.setattr(subproblem, "MAX_BATCH", 150)
    monkeypatch.setattr(subproblem, "TABLE_WORDS", 150)
    monkeypatch.setattr(batches, "MERGE_WORDS", 100)
    monkeypatch.setattr(batches, "MAX_LISTED", 7)
    monkeypatch.setattr(sizes, "EXACT_WORDS", 0)
    monkeypatch.setattr(sizes, "GROUPS", 3)
    if seed % 2:  # every state then has the same hash
        monkeypatch.setattr(merging, "_ODD", merging._ODD & 0)
    cover = larger_problem(seed)
    fast, slow = (sorted(map(sorted, cover.solutions(fast=way))) for way in (True, False))
    assert fast == slow
    assert cover.count() == len(fast) > 50


# The numbers that begin with A are those of the On-Line Encyclopedia of Integer Sequences.
@pytest.mark.parametrize(
    ("write", "arguments", "published"),
    [
        (problems.queens, [11], 2680),  # A000170
        (problems.partitions, [11], 678_570),  # A000110
        (problems.langford, [8], 2 * 150),  # A014552
        (problems.latin_squares, [5], 161_280),  # A002860
        (problems.soma, [], 48 * 240),
        (problems.square_ice, [7], 218_348),  # A005130, with colours
        (problems.grid_colourings, [6, 3], 3 * 33_865_632),  # A068253, with colours
        (problems.regular_graphs, [8, 3], 19_355),  # A002829, with counts
        (problems.dominating_queens, [8, 5], 4860),  # A002564, with counts
    ],
)
def test_published_counts(write, arguments, published, tmp_path):
    (tmp_path / "problem.dlx").write_text(write(*arguments))
    assert load_dlx(tmp_path / "problem.dlx").cover().count() == published
