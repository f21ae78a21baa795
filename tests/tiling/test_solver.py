import hashlib

import pytest

from riflemen.errors import InputError
from riflemen.tiling import Puzzle, load_puzzle
from riflemen.tiling.grid import cells
from riflemen.tiling.pictures import Picture
from riflemen.tiling.placements import Placements
from riflemen.tiling.problem import as_problem
from riflemen.tiling.solver import Solver


def solved(puzzle, fixed=(), method="fast", *, distinct=False, listing=True):
    solver = Solver(puzzle, fixed, method, distinct=distinct)
    solver.run(listing=listing)
    return solver


def puzzle_of(board, flips=False, **pieces):
    shapes = {name: Picture(p.replace("/", "\n"), name).shape() for name, p in pieces.items()}
    return Puzzle("", flips, Picture(board.replace("/", "\n"), "").shape(), shapes)


@pytest.mark.parametrize("listing", [True, False])
@pytest.mark.parametrize(
    ("name", "every", "distinct"),
    [("draughtboard", 168, 84), ("draughtboard-4x4", 4, 2), ("pentominoes", 9356, 2339)],
)
@pytest.mark.slow
def test_the_shipped_puzzles(name, every, distinct, listing):
    whole = solved(load_puzzle(name), listing=listing)
    assert (whole.count, len(set(map(tuple, whole.tilings)))) == (every, every * listing)
    assert solved(load_puzzle(name), distinct=True, listing=listing).count == distinct


def test_the_draughtboard_as_exact_cover_with_no_help_from_symmetry():
    problem = as_problem(Placements(load_puzzle("draughtboard"))).cover()
    assert (len(problem.items), len(problem.options), problem.count()) == (78, 998, 168)


def test_fixing_a_gives_exactly_the_37_published_boards():
    puzzle = load_puzzle("draughtboard")
    solver = solved(puzzle, {"A"})
    grids = (cells(puzzle, solver.named(tiling)) for tiling in solver.tilings)
    boards = sorted("".join("".join(cell) for row in grid for cell in row) for grid in grids)
    assert len(boards) == 37
    # The digest of the published boards: each without blanks, sorted, one a line.
    assert hashlib.sha256("\n".join(boards).encode()).hexdigest()[:16] == "104538f5229f6081"


@pytest.mark.parametrize(
    ("puzzle", "fixed", "every", "distinct"),
    [
        (puzzle_of("######/" * 6, **{f"D{n}": "##" for n in range(18)}), (), 6728, 930),
        (puzzle_of("##/##", A="##", B="#/#"), (), 2, 1),
        (puzzle_of("##/##", A="##", B="#/#"), "A", 1, 1),
        (puzzle_of("##/##", A="##", B="#/#"), "AB", 0, 0),
        (puzzle_of("###/###", A="##", B="##", C="##"), "A", 2, 1),
        (puzzle_of("####/####", A="###/#..", B="###/#.."), (), 1, 1),
        (puzzle_of("####/####", True, A="###/#..", B="###/#.."), (), 2, 1),
        (puzzle_of("bw/wb", A="##", B="##"), (), 2, 1),
        (puzzle_of("##", A="bw"), (), 2, 1),
    ],
)
def test_identical_symmetric_and_plain_pieces(puzzle, fixed, every, distinct):
    assert solved(puzzle, set(fixed), listing=False).count == every
    assert solved(puzzle, set(fixed), distinct=True).count == distinct


def test_a_piece_that_fits_nowhere_is_named():
    with pytest.raises(InputError, match=r"piece B fits nowhere on the board$"):
        solved(puzzle_of("##/##", A="#", B="###"))
    with pytest.raises(InputError, match="piece A, as it is drawn, fits nowhere"):
        solved(puzzle_of("###", A="#/#", B="#"), {"A"})


def test_a_piece_that_fits_only_flipped_gets_that_advice():
    with pytest.raises(InputError, match="nowhere on the board unless it is flipped; flips = true"):
        solved(puzzle_of("##./.##", S=".##/##."))
    assert solved(puzzle_of("##./.##", True, S=".##/##.")).count == 1


def test_too_many_placements_are_refused(monkeypatch):
    monkeypatch.setattr("riflemen.tiling.placements.MAX_PLACEMENTS", 997)
    with pytest.raises(InputError, match="limit of 997"):
        Placements(load_puzzle("draughtboard"))
