import random
import tracemalloc
import warnings
from collections import Counter
from itertools import combinations, islice

import numpy as np
import pytest

from riflemen.cover import ExactCover, batches, planes, queens
from riflemen.game import Square, completions, valid_openings

both = pytest.mark.parametrize("fast", [True, False], ids=["fast", "dancing links"])


def random_problem(seed):
    dice = random.Random(seed)
    primary = [("p", n) for n in range(dice.randint(0, 6))]
    secondary = {f"s{n}": dice.choice([1, 1, 2, 3, 300]) for n in range(dice.randint(0, 5))}
    items = primary + list(secondary)
    options = {
        frozenset([n]): dice.sample(items, dice.randint(0, min(3, len(items))))
        for n in range(dice.randint(0, 12))
    }
    return options, primary, secondary, dice.sample(list(options), min(seed % 3, len(options)))


def by_brute_force(options, primary, secondary, chosen):
    free = [name for name in options if name not in chosen and set(options[name]) & set(primary)]
    for size in range(len(primary) + 1):
        for more in combinations(free, size):
            covers = Counter(item for name in (*chosen, *more) for item in options[name])
            within = all(covers[item] <= room for item, room in secondary.items())
            if within and all(covers[item] == 1 for item in primary):
                yield frozenset((*chosen, *more))


@both
def test_both_searches_agree_with_brute_force(fast):
    solvable = 0
    for seed in range(1500):
        *problem, chosen = random_problem(seed)
        expected = Counter(by_brute_force(*problem, chosen))
        cover = ExactCover(*problem)
        assert Counter(map(frozenset, cover.solutions(chosen, fast=fast))) == expected, seed
        assert cover.count(chosen, fast=fast) == len(expected)
        solvable += len(expected) > 1
    assert solvable > 200


@pytest.mark.parametrize("seed", range(8))
def test_they_agree_where_batches_split_and_sizes_are_rough(seed, monkeypatch):
    monkeypatch.setattr(batches, "MAX_BATCH", 150)
    monkeypatch.setattr(planes, "EXACT_WORDS", 0)
    monkeypatch.setattr(planes, "TALLIES", 3)
    dice = random.Random(seed)
    options = {
        n: {dice.randrange(14), *dice.sample(range(20), dice.randint(1, 3))} for n in range(85)
    }
    cover = ExactCover(options, range(14), {n: 1 + n % 3 for n in range(14, 20)})
    fast, slow = (sorted(map(sorted, cover.solutions(fast=way))) for way in (True, False))
    assert fast == slow
    assert len(fast) > 100


@both
def test_queens(fast):
    counts = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200][: 12 if fast else 10]
    assert [queens(n).count(fast=fast) for n in range(1, len(counts) + 1)] == counts


@both
def test_solutions_are_lazy_and_searches_do_not_disturb_each_other(fast):
    board = queens(30, centre_first=True)
    one, other = board.solutions(fast=fast), board.solutions(fast=fast)
    first = [next(one), next(one)]
    assert first == list(islice(other, 2))
    assert len(first[0]) == 30


@both
def test_depth_has_no_limit(fast):
    assert ExactCover({n: [n] for n in range(1200)}, range(1200)).count(fast=fast) == 1


@both
def test_progress_rises_from_0_towards_1(fast):
    shares = []
    queens(12 if fast else 8).count(fast=fast, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.1 < 0.8 < shares[-1] <= 1


def test_it_branches_on_the_first_item_with_the_fewest_options():
    for step in queens(6).steps():
        needed = [item for item in step.live if item[0] in "CR"]
        assert step.item == min(needed, key=lambda item: len(step.live[item]), default=None)


@both
def test_exact_cover_agrees_with_the_validator_on_every_opening(fast):
    board = queens()
    # A batch of one node wastes the fast search, so it gets a sample.
    for opening in valid_openings()[:: 25 if fast else 1]:
        found = board.solutions([str(square).lower() for square in opening], fast=fast)
        formations = sorted(tuple(sorted(map(Square.parse, names))) for names in found)
        assert formations == list(completions(opening))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (({"x": "ab"}, "a"), "option 'x' has the unknown item 'b'"),
        (({"x": "aa"}, "a"), "option 'x' lists the item 'a' twice"),
        (({}, "a", "a"), "the item 'a' twice"),
        (({}, "a", {"b": 0}), "1 or more"),
        (([[1, 0, 1], [0, 1, 0]],), "as a NumPy array"),
        ((np.array([[1, 2]]),), "only 0 and 1"),
        ((np.array([1, 0]),), "two dimensions"),
    ],
)
def test_a_malformed_problem_is_refused(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        ExactCover(*arguments)


def test_chosen_options_that_clash_or_do_not_exist():
    assert queens().count(["a1", "b2"]) == len(list(queens().steps(["a1", "a2"]))) == 0
    with pytest.raises(ValueError, match="no option 'z9'"):
        queens().count(["z9"])


@both
def test_counts_agree_with_brute_force(fast, monkeypatch):
    solvable = 0
    for seed in range(500):
        monkeypatch.setattr(batches, "TABLE_CELLS", 10**7 * (seed % 2))
        options, primary, secondary, chosen = random_problem(seed)
        dice = random.Random(seed)
        ranges = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 1), (1, 3), (2, 2), (2, 2**64), (3, 3)]
        counts = {item: dice.choice(ranges) for item in primary}
        limits = counts | {item: (0, room) for item, room in secondary.items()}
        free = [n for n in options if n not in chosen and set(options[n]) & set(primary)][:8]
        options = {name: options[name] for name in (*chosen, *free)}
        expected = Counter()
        for more in (c for size in range(len(free) + 1) for c in combinations(free, size)):
            covers = Counter(item for name in (*chosen, *more) for item in options[name])
            if all(low <= covers[item] <= high for item, (low, high) in limits.items()):
                expected[frozenset((*chosen, *more))] = 1
        cover = ExactCover(options, primary, secondary, counts=counts)
        assert Counter(map(frozenset, cover.solutions(chosen, fast=fast))) == expected, seed
        assert cover.count(chosen, fast=fast) == len(expected)
        assert {frozenset(s.choices) for s in cover.steps(chosen) if not s.item} == set(expected)
        solvable += len(expected) > 1
    assert solvable > 80


@both
@pytest.mark.parametrize(
    ("count", "ways"),
    [(2, 3), (np.int64(2), 3), ([0, 1], 4), (range(1, 3), 6), ((2, None), 4), (2**64, 0)],
)
def test_the_forms_of_a_count(fast, count, ways):
    assert ExactCover(dict.fromkeys("abc", "Y"), "Y", counts={"Y": count}).count(fast=fast) == ways


@pytest.mark.parametrize("counts", [{"Y": -1}, {"Y": 1.5}, {"Y": (2, 1)}, {"Y": "12"}, {"Z": 1}])
def test_a_bad_count_is_refused(counts):
    with pytest.raises(ValueError, match=r"count.* '[YZ]'"):
        ExactCover({"a": "YZ"}, "Y", "Z", counts=counts)


def test_a_count_that_is_out_of_reach_ends_the_branch():
    options = {(n, who): [n, who] for n in range(40) for who in "ab"}
    cover = ExactCover(options, counts={"a": (39, None), "b": (0, None)})
    assert cover.count() == cover.count(fast=False) == 41


def test_a_mapping_as_primary_gives_only_its_keys_and_warns_of_counts():
    options = dict.fromkeys("abc", "Y")
    with pytest.warns(UserWarning, match="counts="):
        assert list(ExactCover(options, {"Y": 2}).solutions()) == [("a",), ("b",), ("c",)]
    with warnings.catch_warnings(action="error"):
        for value in (1, None, "why", {"a", "b"}):
            assert ExactCover(options, {"Y": value}).count() == 3


@both
def test_a_list_of_options_a_matrix_and_numpys_numbers(fast):
    rows = [[0, 1], [2], [0], [1, 2]]
    matrix = np.array([[column in row for column in range(4)] for row in rows])
    for problem in ((rows,), (rows, range(3)), (matrix[:, :3] * 1.0,), (matrix, None, [3])):
        assert sorted(map(sorted, ExactCover(*problem).solutions(fast=fast))) == [[0, 1], [2, 3]]
    assert ExactCover(matrix).count(fast=fast) == 0  # nothing covers its last column
    for room, ways in ((np.int64(2), 0), (2**64, 1)):
        assert ExactCover([[n, "s"] for n in range(3)], None, {"s": room}).count(fast=fast) == ways


@pytest.mark.parametrize("more", [[], [range(1100)]], ids=["short options", "and a long one"])
def test_memory_does_not_grow_with_the_square(more):
    cover = ExactCover([*([n] for n in range(2000)), *more])
    tracemalloc.start()
    try:
        assert cover.count() == 1 + len(more)
        assert tracemalloc.get_traced_memory()[1] < 22e6  # 17e6 is a block that is never touched
    finally:
        tracemalloc.stop()
