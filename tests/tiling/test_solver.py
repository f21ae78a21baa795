import hashlib
import random

import pytest

from riflemen.cli.grid import cells
from riflemen.errors import InputError
from riflemen.tiling.placements import Placements
from riflemen.tiling.puzzle import Puzzle, load_puzzle
from riflemen.tiling.search import as_cover
from riflemen.tiling.shape import FLIPS, TURNS, Square, cornered, parse_picture, poses
from riflemen.tiling.solver import METHODS, Solver


def solved(puzzle, fixed=(), method="fast", *, distinct=False, listing=True):
    solver = Solver(puzzle, fixed, method, distinct=distinct)
    solver.run(None, None, listing=listing)
    return solver


def puzzle_of(board, flips=False, **pieces):
    shapes = {name: parse_picture(p.replace("/", "\n"), name) for name, p in pieces.items()}
    return Puzzle("", flips, parse_picture(board.replace("/", "\n"), ""), shapes)


@pytest.mark.parametrize("listing", [True, False])
@pytest.mark.parametrize(
    ("name", "every", "distinct"),
    [("draughtboard", 168, 84), ("draughtboard-4x4", 4, 2), ("pentominoes", 9356, 2339)],
)
def test_the_shipped_puzzles(name, every, distinct, listing):
    whole = solved(load_puzzle(name), listing=listing)
    assert (whole.count, len(set(whole.tilings))) == (every, every * listing)
    assert solved(load_puzzle(name), distinct=True, listing=listing).count == distinct


def test_the_draughtboard_as_exact_cover_with_no_help_from_symmetry():
    problem = as_cover(Placements(load_puzzle("draughtboard")))
    assert (len(problem.items), len(problem.options), problem.count()) == (78, 998, 168)


def test_fixing_a_gives_exactly_the_37_published_boards():
    puzzle = load_puzzle("draughtboard")
    solver = solved(puzzle, {"A"})
    grids = (cells(puzzle.board, solver.named(tiling)) for tiling in solver.tilings)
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


def cut_up(seed):
    """A small board, some with holes or colours, cut at random into pieces."""
    dice = random.Random(seed)
    height, width = dice.choice([(2, 4), (3, 3), (3, 4), (2, 5)])
    colours = dice.choice(["##", "##", "bw"])
    spots = [(r, c) for r in range(height) for c in range(width) if (r, c) != (1, 1) or seed % 4]
    owner = {spot: n for n, spot in enumerate(dice.sample(spots, 4))}
    while len(owner) < len(spots):
        (r, c), (down, across) = dice.choice(list(owner)), dice.choice([(0, 1), (1, 0)])
        for spot in ((r + down, c + across), (r - down, c - across)):
            if spot in spots:
                owner.setdefault(spot, owner[r, c])
    board = tuple(Square(r, c, colours[(r + c) % 2]) for r, c in spots)
    pieces = {
        name: tuple(cornered(square for square in board if owner[square[:2]] == n))
        for n, name in enumerate("ABCD")
    }
    return Puzzle("", seed % 2 == 0, board, pieces), set(dice.choice(["", "", "A", "AB"]))


def every_tiling(puzzle, fixed):
    """As sets of squares, by a search that shares nothing with the product's but `poses`."""

    def fill(empty, names):
        for name in names:
            shape = puzzle.pieces[name]
            for pose in [shape] if name in fixed else poses(shape, flips=puzzle.flips):
                row, column, _ = min(empty)
                laid = frozenset((r + row, c + column - pose[0].column, k) for r, c, k in pose)
                if laid <= empty:
                    yield from ({laid, *rest} for rest in fill(empty - laid, names - {name}))
        if not names:
            yield set()

    return set(map(frozenset, fill(frozenset(puzzle.board), set(puzzle.pieces))))


def families(puzzle, tilings):
    moved = (cornered(square.turned(turn) for square in puzzle.board) for turn in TURNS + FLIPS)
    moves = [dict(zip(puzzle.board, m, strict=True)) for m in moved if set(m) == set(puzzle.board)]
    return {
        frozenset(frozenset(frozenset(map(move.get, piece)) for piece in tiling) for move in moves)
        for tiling in tilings
    }


@pytest.mark.parametrize("method", METHODS)
def test_every_method_agrees_with_an_independent_search(method):
    for seed in range(40 if method == "brute-force" else 150):
        puzzle, fixed = cut_up(seed)
        expected = every_tiling(puzzle, fixed)
        solver = solved(puzzle, fixed, method)
        found = {frozenset(map(frozenset, solver.named(t).values())) for t in solver.tilings}
        assert (found, solver.count) == (expected, len(expected)), seed
        assert solved(puzzle, fixed, method, listing=False).count == len(expected)
        for listing in (True, False):
            distinct = solved(puzzle, fixed, method, distinct=True, listing=listing)
            assert distinct.count == len(families(puzzle, expected)), seed


def test_a_piece_that_fits_nowhere_is_named():
    with pytest.raises(InputError, match="piece B fits nowhere"):
        solved(puzzle_of("##/##", A="#", B="###"))
    with pytest.raises(InputError, match="piece A, as it is drawn, fits nowhere"):
        solved(puzzle_of("###", A="#/#", B="#"), {"A"})


def test_too_many_placements_are_refused(monkeypatch):
    monkeypatch.setattr("riflemen.tiling.placements.MAX_PLACEMENTS", 997)
    with pytest.raises(InputError, match="limit of 997"):
        Placements(load_puzzle("draughtboard"))
