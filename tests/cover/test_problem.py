import tracemalloc
import warnings
from itertools import islice

import numpy as np
import pytest

from riflemen.cover import Coloured, ExactCover, queens, search
from riflemen.cover.fast import batches, subproblem
from riflemen.game import Square, completions, valid_openings

both = pytest.mark.parametrize("fast", [True, False], ids=["fast", "dancing links"])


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
    assert len(next(ExactCover([[n // 2] for n in range(2200)]).solutions(fast=fast))) == 1100


def test_forced_options_take_no_level_of_the_fast_search(monkeypatch):
    starts, start = [], batches.Batches
    monkeypatch.setattr(batches, "Batches", lambda *both: starts.append(both[1]) or start(*both))
    board = queens(8)
    options = {n: [n, n + 1] for n in range(1999)} | board.options
    solutions = list(ExactCover(options, secondary=board.items[16:]).solutions())
    assert [sorted(chosen) for chosen in starts] == [[*range(0, 2000, 2)]]
    assert (len(set(solutions)), set(map(len, solutions))) == (92, {1008})


@both
def test_progress_rises_from_0_towards_1(fast, monkeypatch):
    monkeypatch.setattr(subproblem, "MAX_BATCH", 64)
    shares = []
    queens(10 if fast else 8).count(fast=fast, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.1 < 0.8 < shares[-1] <= 1


def test_it_branches_on_the_first_item_with_the_fewest_options():
    for step in queens(6).steps():
        needed = [item for item in step.live if item[0] in "CR"]
        assert step.item == min(needed, key=lambda item: len(step.live[item]), default=None)


@both
@pytest.mark.slow
def test_exact_cover_agrees_with_the_validator_on_every_opening(fast):
    board = queens()
    # A batch of one node wastes the fast search, so it gets a sample.
    for opening in valid_openings()[:: 60 if fast else 1]:
        found = board.solutions([str(square).lower() for square in opening], fast=fast)
        formations = sorted(tuple(sorted(map(Square.parse, names))) for names in found)
        assert formations == list(completions(opening))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (({"x": "ab"}, "a"), "option 'x' has the unknown item 'b'"),
        (({"x": "aa"}, "a"), "option 'x' lists the item 'a' twice"),
        (({"x": ["a", Coloured("b", 1)]}, "a"), "option 'x' has the unknown item 'b'"),
        (({"x": ["a", "b", Coloured("b", 1)]}, "a", "b"), "option 'x' lists the item 'b' twice"),
        (({"x": [Coloured("a", 1)]},), "option 'x' gives 'a' a colour; only a secondary"),
        (({"x": ["a", Coloured("b", 1)]}, "a", {"b": 2}), "that allows one cover"),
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
    for given in ((rows,), (rows, range(3)), (matrix[:, :3] * 1.0,), (matrix, None, [3])):
        assert sorted(map(sorted, ExactCover(*given).solutions(fast=fast))) == [[0, 1], [2, 3]]
    assert ExactCover(matrix).count(fast=fast) == 0  # nothing covers its last column
    for room, ways in ((np.int64(2), 0), (2**64, 1)):
        assert ExactCover([[n, "s"] for n in range(3)], None, {"s": room}).count(fast=fast) == ways


@pytest.mark.slow
def test_memory_does_not_grow_with_the_square(monkeypatch):
    monkeypatch.setattr(search, "DEEP", 10**6)
    cover = ExactCover([*([n] for n in range(2000)), range(1100)])
    tracemalloc.start()
    try:
        assert cover.count() == 2
        assert tracemalloc.get_traced_memory()[1] < 22e6  # 17e6 is a block that is never touched
    finally:
        tracemalloc.stop()


@both
def test_a_name_with_a_colon_and_a_pair_are_items_and_not_colours(fast):
    for name in ("x:r", ("x", "r")):
        assert ExactCover([["a", name], ["b", name]], "ab", [name]).count(fast=fast) == 0
    shared = Coloured("x", "r")
    assert ExactCover([["a", shared], ["b", shared]], secondary="x").count(fast=fast) == 1


def test_a_step_keeps_a_coloured_item_with_the_options_of_its_colour():
    red, blue = Coloured("x", "red"), Coloured("x", "blue")
    options = {1: ["a", red], 2: ["b", red], 3: ["b", blue], 4: ["b", "x"], 5: ["b"]}
    steps = list(ExactCover(options, "ab", "x").steps())
    assert steps[0].live["x"] == (1, 2, 3, 4)
    assert steps[1].live == {"b": (2, 5), "x": (2,)}


def test_a_count_past_64_bits_is_exact():
    assert ExactCover([[n] for n in range(50) for _ in range(3)]).count() == 3**50


def test_a_batch_with_too_many_children_is_cut_down(monkeypatch):
    monkeypatch.setattr(batches, "MAX_CHILDREN", 2000)
    made, children = [], subproblem.Branching.children
    monkeypatch.setattr(
        subproblem.Branching, "children", lambda self: made.append(children(self)) or made[-1]
    )
    options = [[n] for n in range(7) for _ in range(2)] + [["last"]] * 100
    assert len(set(ExactCover(options).solutions())) == 2**7 * 100
    assert 200 < max(len(parents) for parents, _ in made) <= 2000


def test_a_huge_count_is_left_to_dancing_links(monkeypatch):
    monkeypatch.setattr(search, "MAX_PATH", 19)
    monkeypatch.delattr(batches, "Batches")
    assert ExactCover(["Y"] * 5, counts={"Y": 4}).count() == 5


def test_a_board_needs_a_square():
    with pytest.raises(ValueError, match="at least one square"):
        queens(0)


def test_a_large_batch_of_options_with_large_numbers():
    board = queens(12)  # a node's number and an option's then take more than 31 bits together
    options = [*[()] * 2**17, *board.options.values()]
    assert ExactCover(options, board.items[:24], board.items[24:]).count() == 14200
