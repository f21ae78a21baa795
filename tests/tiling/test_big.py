"""Counts that are too large to visit, and puzzles that are too large to search."""

import calendar
import random
from collections import Counter
from datetime import date
from itertools import count as endlessly
from itertools import islice

import pytest

from bench.puzzles import HEXOMINO_BOARDS, dominoes, hexominoes, rectangle, text_of, toy
from riflemen.tiling import Puzzle, count, counting, hints, load_puzzle, parse_puzzle, solutions
from riflemen.tiling.areas import area_obstacle
from riflemen.tiling.model import ANY, Count
from riflemen.tiling.shape import poses, turned

PENTOMINOES = load_puzzle("pentominoes").pieces

# A fault here makes a search endless, not wrong.
pytestmark = pytest.mark.timeout(120)


def test_any_five_pentominoes_on_5x5():
    puzzle = Puzzle("", True, rectangle(5, 5), PENTOMINOES, dict.fromkeys(PENTOMINOES, Count(0, 1)))
    assert (count(puzzle), count(puzzle, distinct=True)) == (856, 107)
    assert [len(list(solutions(puzzle, distinct=way))) for way in (False, True)] == [856, 107]


@pytest.mark.parametrize(
    ("side", "distinct", "ways"),
    [
        (8, False, 12_988_816),
        (12, False, 53_060_477_521_960_000),
        (14, False, 112_202_208_776_036_178_000_000),
        (6, True, 930),
    ],
)
def test_dominoes(side, distinct, ways):
    puzzle = Puzzle("", False, rectangle(side, side), {"D": rectangle(1, 2)}, {"D": ANY})
    assert count(puzzle, distinct=distinct) == ways


def test_a_strip_of_dominoes_gives_a_fibonacci_number_of_139_bits():
    before, ways = 1, 1
    for _ in range(199):
        before, ways = ways, before + ways
    assert count(parse_puzzle(text_of(*dominoes(2, 200)))) == ways


def test_a_toy_of_twelve_pieces():
    assert count(parse_puzzle(text_of(*toy()))) == 371_020


def test_christmas():
    assert count(load_puzzle("calendar"), open=["DEC", 25]) == 92


@pytest.mark.slow
def test_every_date_of_the_year_has_a_solution():
    puzzle = load_puzzle("calendar")
    for month in range(1, 13):
        for day in range(1, calendar.monthrange(2024, month)[1] + 1):
            solution = next(solutions(puzzle, open=puzzle.labels_of(date(2024, month, day))))
            covered = {square[:2] for shape in solution.values() for square in shape}
            left = {square[:2] for square in puzzle.board} - covered
            assert left == {divmod(month - 1, 6), divmod(day + 13, 7)}


@pytest.mark.parametrize("name", HEXOMINO_BOARDS)
@pytest.mark.slow
def test_the_hexominoes_get_one_solution_however_they_are_written_down(name):
    pieces, board = hexominoes(), HEXOMINO_BOARDS[name]
    shuffled = {n: turned(pieces[n], "s") for n in random.Random(1).sample(list(pieces), 35)}
    first = next(solutions(Puzzle("", True, board, pieces)))
    assert sorted(square for shape in first.values() for square in shape) == list(board)
    assert all(turned(first[n], "N") in poses(shape, flips=True) for n, shape in pieces.items())
    assert next(solutions(Puzzle("", True, board, shuffled))) == first

    def contacts(solution):
        owners = {square[:2]: n for n, shape in solution.items() for square in shape}
        pairs = (
            (n, owners.get(at)) for (r, c), n in owners.items() for at in ((r + 1, c), (r, c + 1))
        )
        return Counter(frozenset(pair) for pair in pairs if pair[1])

    assert contacts(next(solutions(Puzzle("", True, turned(board, "E"), pieces)))) == contacts(
        first
    )


def test_a_big_puzzle_with_no_solution_ends():
    board = "\\n".join(["#" * 21] * 21 + ["#", "##"])  # nothing straight covers the last square
    puzzle = parse_puzzle(f'board = "{board}"\npieces.I = {{shape = "###", count = "any"}}')
    assert (area_obstacle(puzzle), list(solutions(puzzle)), count(puzzle)) == (None, [], 0)


def test_a_big_board_of_the_wrong_area_needs_no_search():
    puzzle = Puzzle("", False, rectangle(29, 31), {"I": rectangle(1, 3)}, {"I": ANY})
    assert (list(solutions(puzzle)), count(puzzle)) == ([], 0)


def test_the_search_with_flips_gives_up_in_time(monkeypatch):
    monkeypatch.setattr(hints, "SECONDS_TO_ADVISE", 0.05)
    # Colouring shows that bars of four cannot fill 18x18, but a search takes far longer to.
    endless = Puzzle("", False, rectangle(18, 18), {"I": rectangle(1, 4)}, {"I": ANY})
    assert hints.why_no_solution(endless) is None


@pytest.mark.parametrize("choices", [0, 99])
@pytest.mark.parametrize("order", [1, -1])
def test_the_turns_end_with_either_way(choices, order, monkeypatch):
    monkeypatch.setattr(counting.time, "process_time", endlessly().__next__)
    ways = [iter([0, 3, 7]), (min(n, 5) for n in endlessly())][::order]
    totals = list(islice(counting.take_turns(*ways, choices), 100))
    assert (totals[-1], totals, len(totals) < 20) == (7, sorted(totals), True)
