"""Random puzzle files, beside a search that shares no code with the product."""

import json
import random
from collections import Counter
from copy import copy as duplicate
from functools import cache
from itertools import combinations, product

import pytest

from riflemen.cover.dlx import parse_dlx
from riflemen.errors import InputError
from riflemen.tiling import count, counting, hints, listing, parse_puzzle, solutions
from riflemen.tiling.areas import area_obstacle
from riflemen.tiling.dlx import puzzle_as_dlx
from riflemen.tiling.fast import sweep
from riflemen.tiling.placed import as_typed, with_typed
from riflemen.tiling.placements import Placements
from riflemen.tiling.shape import Square
from riflemen.tiling.solver import Solver

pytestmark = pytest.mark.filterwarnings("ignore::riflemen.errors.InputWarning")

PLAIN = ["#", "##", "#/#", "##", "###", "##/#.", "#./##", "##/##", "###/#..", "###/..#", "##./.##"]
COLOURED = ["b", "w", "bw", "w/b", "b#", "bw/w.", "wb/b.", "##", "bwb/w.."]
COUNTS = [1, 1, 1, 2, 0, [0, 1], [0, 1], [1, 2], [0, 3], "any", "any", [1, "any"]]
MOVES = list(product([False, True], [1, -1], [1, -1]))


def squares(picture):
    rows = enumerate(picture.split("/"))
    return frozenset((r, c, k) for r, row in rows for c, k in enumerate(row) if k != ".")


def moved(shape, move, within=None):
    """Turned or flipped, and put where `within`, moved alike, is against the corner."""

    def turn(some):
        swap, down, across = move
        return [((c if swap else r) * down, (r if swap else c) * across, k) for r, c, k in some]

    top, left = (min(square[axis] for square in turn(within or shape)) for axis in (0, 1))
    return frozenset((r - top, c - left, k) for r, c, k in turn(shape))


class Case:
    def __init__(self, seed):
        dice = random.Random(seed)
        height, width = dice.choice([(1, 5), (2, 2), (2, 4), (3, 3), (3, 3), (3, 4), (4, 2)])
        colours = dice.choice(["##", "##", "##", "bw"])
        spots = list(product(range(height), range(width)))
        self.board = frozenset((r, c, colours[(r + c) % 2]) for r, c in spots)
        self.flips = dice.random() < 0.5
        menu = COLOURED if colours == "bw" or dice.random() < 0.1 else PLAIN
        self.pieces = {name: dice.choice(menu) for name in "ABCD"[: dice.randint(2, 4)]}
        self.counts = {name: dice.choice(COUNTS) for name in self.pieces}
        if seed % 2:  # with dominoes to spare, many more have a solution
            self.pieces["E"], self.counts["E"] = "##", "any"
        self.fix = dice.choice([[], [], [], ["A"], ["B"], ["A", "B"]])
        middle, corners = (height // 2, width // 2), [spots[0], spots[-1]]
        opened = dice.choice([[], [], [middle], corners, dice.sample(spots, 1)])
        self.open = [f"r{r}c{c}" for r, c in opened]
        self.free = {square for square in self.board if square[:2] not in opened}
        self.placed = []
        own = [move for move in MOVES if moved(self.board, move) == self.board]
        for name in dice.sample(list(self.pieces), dice.choice([0, 0, 1, 1, 2])):
            ways = sorted(map(sorted, self.places(name, [])))
            outlines = {tuple(square[:2] for square in way) for way in ways}
            if self.range_of(name)[1] and 0 < len(ways) == len(outlines):  # its colours are clear
                even = [w for w in ways if len({moved(w, m, self.board) for m in own}) < len(own)]
                self.placed.append(
                    (name, frozenset(dice.choice(dice.choice([even or ways] * 3 + [ways]))))
                )
                self.free = self.without(self.free, self.placed[-1][1])

        def picture(mark):
            return json.dumps(
                "\n".join("".join(mark(r, c) for c in range(width)) for r in range(height))
            )

        down = {square[:2]: name for name, shape in self.placed for square in shape}
        self.text = (
            f"flips = {json.dumps(self.flips)}\n"
            f"board = {picture(lambda r, c: colours[(r + c) % 2])}\n"
            f"labels = {picture(lambda r, c: f'R{r}C{c} ')}\n"
            f"placed = {picture(lambda r, c: down.get((r, c), '.'))}\n"
        ) + "".join(
            f"[pieces.{name}]\ncount = {json.dumps(self.counts[name])}\n"
            f"shape = {json.dumps(shape.replace('/', chr(10)))}\n"
            for name, shape in self.pieces.items()
        )

    def range_of(self, name):
        given = self.counts[name]
        low, high = given if isinstance(given, list) else (0 if given == "any" else given, given)
        return low, 99 if high == "any" else high

    def places(self, name, fix):
        allowed = [m for m in MOVES if self.flips or m[0] == (m[1] != m[2])]
        drawn = squares(self.pieces[name])
        poses = {drawn} if name in fix else {moved(drawn, move) for move in allowed}
        takes = {(r, c, k) for r, c, own in self.free for k in "bw#" if "#" in (k, own) or k == own}
        shifts = product(poses, range(4), range(5))
        laid = (frozenset((r + down, c + on, k) for r, c, k in pose) for pose, down, on in shifts)
        return {shape for shape in laid if shape <= takes}

    @staticmethod
    def without(free, shape):
        return {square for square in free if square[:2] not in {s[:2] for s in shape}}

    def tilings(self):
        places = {name: self.places(name, self.fix) for name in self.pieces}

        def fill(free, used):
            if not free and all(used[name] >= self.range_of(name)[0] for name in places):
                yield frozenset(shape for _, shape in self.placed)
            for name, shapes in places.items() if free else ():
                for shape in shapes if used[name] < self.range_of(name)[1] else ():
                    rest = self.without(free, shape)
                    if min(free) not in rest and len(rest) + len(shape) == len(free):
                        yield from (t | {shape} for t in fill(rest, used + Counter([name])))

        return set(fill(self.free, Counter(name for name, _ in self.placed)))

    def with_down(self, placed):
        """The same case with these pieces down, and no others."""
        other = duplicate(self)
        other.placed = [(name, frozenset(shape)) for name, shape in placed]
        other.free = {s for s in self.board if f"r{s[0]}c{s[1]}" not in self.open}
        for _, shape in placed:
            other.free = self.without(other.free, shape)
        return other

    def laid_at_random(self, dice):
        """Pieces in place of the file's, each where it fits, with no thought for the rest."""
        placed = []
        for name in dice.choices(list(self.pieces), k=8):
            ways = sorted(map(sorted, self.with_down(placed).places(name, [])))
            if ways and sum(name == down for down, _ in placed) < self.range_of(name)[1]:
                placed.append((name, tuple(map(Square._make, dice.choice(ways)))))
        return tuple(placed)

    def family(self, tiling):
        start = {shape for _, shape in self.placed}
        return frozenset(
            frozenset(moved(shape, move, self.board) for shape in tiling)
            for move in MOVES
            if moved(self.board, move) == self.board
            and moved(self.free, move, self.board) == self.free
            and {moved(part, move, self.board) for part in start} == start
        )

    def check_names(self, solution):
        copies = Counter(copy.split()[0] for copy in solution)
        for name in self.pieces:
            assert self.range_of(name)[0] <= copies[name] <= self.range_of(name)[1]
        for copy, shape in solution.items():
            piece = copy.split()[0], frozenset(shape)
            assert piece in self.placed or piece[1] in self.places(piece[0], self.fix)


@cache
def cases(first, last):
    """Those of these seeds that are not refused, with their tilings and families."""
    found = []
    for case in map(Case, range(first, last)):
        if sum(len(squares(shape)) == 1 for shape in case.pieces.values()) > (len(case.free) < 10):
            continue  # too many tilings for the brute force
        expected = case.tilings()
        try:
            puzzle = parse_puzzle(case.text).opened(case.open)
            Solver(puzzle, case.fix, distinct=False)
        except InputError:
            assert not expected, case.text
            continue
        found.append((case, puzzle, expected, set(map(case.family, expected))))
    return found


def as_sets(found):
    return [frozenset(map(frozenset, solution.values())) for solution in found]


@pytest.mark.parametrize("many_pieces", [0, 99], ids=["beam first", "search alone"])
@pytest.mark.slow
def test_the_solutions(many_pieces, monkeypatch):
    monkeypatch.setattr(listing, "MANY_PIECES", many_pieces)
    seen = Counter()
    for case, puzzle, expected, families in cases(0, 250):
        found = list(solutions(puzzle, fix=case.fix))
        assert Counter(as_sets(found)) == Counter(expected), case.text
        for solution in found[:10]:
            case.check_names(solution)
        distinct = as_sets(solutions(puzzle, fix=case.fix, distinct=True))
        assert Counter(map(case.family, distinct)) == Counter(families), case.text
        kinds = {"placed": case.placed, "open": case.open, "fix": case.fix}
        seen.update(kind for kind in kinds if kinds[kind] and len(families) < len(expected))
    assert min(seen[kind] for kind in kinds) >= 2, seen


@pytest.mark.parametrize("way", ["sweep", "sweep with no memory", "search"])
@pytest.mark.slow
def test_the_counts(way, monkeypatch):
    monkeypatch.setattr(counting, "take_turns", lambda *ways: ways[way == "search"])
    if way == "sweep with no memory":
        monkeypatch.setattr(sweep, "MAX_BYTES", 0)
        monkeypatch.setattr(sweep, "MIN_STATES", 2)
    for case, puzzle, expected, families in cases(0, 250) + (
        cases(250, 500) if way == "sweep" else []
    ):
        assert count(puzzle, fix=case.fix) == len(expected), case.text
        assert count(puzzle, fix=case.fix, distinct=True) == len(families), case.text


@pytest.mark.parametrize("method", ["dancing-links", "brute-force"])
@pytest.mark.slow
def test_the_other_methods(method, monkeypatch):
    monkeypatch.setattr("riflemen.tiling.brute_force.MAX_ITERATIONS", 5000)
    solved = 0
    for case, puzzle, expected, families in cases(0, 250):
        for distinct, lists in product([False, True], repeat=2):
            try:
                solver = Solver(puzzle, case.fix, method, distinct=distinct)
            except InputError:
                break
            solver.run(listing=lists)
            assert solver.count == len(families if distinct else expected), case.text
            assert set(as_sets(puzzle.by_copy(solver.named(t)) for t in solver.tilings)) <= expected
            solved += bool(expected)
    assert solved > 50


@pytest.mark.slow
def test_knuths_format_has_a_solution_for_each_tiling():
    seen = Counter()
    for case, puzzle, expected, _ in cases(0, 250):
        text = puzzle_as_dlx(Placements(puzzle, case.fix))
        assert parse_dlx(text).cover().count() == len(expected), case.text
        kinds = {"placed": case.placed, "open": case.open, "fix": case.fix}
        seen.update(kind for kind in kinds if kinds[kind] and expected)
    assert min(seen[kind] for kind in kinds) >= 20, seen


@pytest.mark.slow
def test_the_areas_rule_out_only_puzzles_with_no_solution():
    ruled_out = [expected for _, puzzle, expected, _ in cases(0, 250) if area_obstacle(puzzle)]
    assert (len(ruled_out) > 10, any(ruled_out)) == (True, False)


@cache
def partly_laid():
    """Each with every smallest set of its pieces to take back: () if it is no dead end."""
    found = []
    for seed, (case, puzzle, _, _) in enumerate(cases(0, 250)):
        placed, smallest = case.laid_at_random(random.Random(seed)), []
        for size in range(len(placed) + 1):
            for back in combinations(range(len(placed)), size):
                if case.with_down([p for n, p in enumerate(placed) if n not in back]).tilings():
                    smallest.append(back)
            if smallest:
                break
        found.append((case, puzzle._replace(placed=placed), smallest))
    return found


@pytest.mark.parametrize("many_pieces", [0, 99], ids=["set by set", "one search"])
@pytest.mark.slow
def test_the_hints(many_pieces, monkeypatch):
    monkeypatch.setattr(hints, "MANY_PIECES", many_pieces)
    sizes = Counter()
    for case, puzzle, smallest in partly_laid():
        hint = hints.hint(puzzle, case.fix)
        assert hint.is_solvable == (smallest == [()]), case.text
        assert tuple(hint.take_back) in (smallest or [()]), case.text
        assert bool(hint.lay) == bool(hint.is_solvable and puzzle.empty()), case.text
        if hint.lay:
            name, shape = hint.lay
            assert frozenset(shape) in case.with_down(puzzle.placed).places(name, case.fix)
            assert case.with_down([*puzzle.placed, hint.lay]).tilings(), case.text
        sizes[len(hint.take_back)] += 1
    assert min(sizes[size] for size in range(4)) >= 3, sizes


@pytest.mark.slow
def test_the_placed_pieces_are_blamed_just_where_they_are_the_cause(monkeypatch):
    monkeypatch.setattr(hints, "SECONDS_TO_ADVISE", 600)
    blamed = Counter()
    for case, puzzle, smallest in partly_laid():
        if puzzle.placed and smallest != [()]:
            obstacle = hints.why_no_solution(puzzle, case.fix)
            assert ("placed pieces are the cause" in obstacle) == bool(smallest), case.text
            blamed[bool(smallest)] += 1
    assert min(blamed[True], blamed[False]) >= 5, blamed


@pytest.mark.slow
def test_any_pieces_that_are_down_can_be_typed():
    def outlines(layout):
        return sorted((name, [square[:2] for square in shape]) for name, shape in layout)

    for _, puzzle, _ in partly_laid():
        bare = puzzle._replace(placed=())
        read = with_typed(bare, as_typed(bare, puzzle.placed), "")
        assert outlines(read.placed) == outlines(puzzle.placed)
