"""The referee, against the rules' own examples, a naive referee and the N+1 queens counts."""

import itertools
import math
import random
import re

import pytest

from riflemen.invasion import Field, Order, generate, judge, parse_field
from riflemen.invasion.referee import Referee

FIELD = parse_field("5 3 1\nU....\n..#..\n.#...")
DIRECTIONS = [step for step in itertools.product((-1, 0, 1), repeat=2) if step != (0, 0)]


def reached(grid, x, y):
    for dx, dy in DIRECTIONS:
        u, v = x + dx, y + dy
        while grid.get((u, v)) == ".":
            u, v = u + dx, v + dy
        if grid.get((u, v)) == "R":
            yield u, v


def naive(field, line):
    """The verdict, the score and the squares at fault, straight from docs/invasion.md."""
    words = re.findall(r"[^; \t]+", line)
    orders = [words[i : i + 3] for i in range(0, len(words), 3)]
    if not all(re.fullmatch(r"[RrPp] -?[0-9]+ -?[0-9]+", " ".join(order)) for order in orders):
        return "malformed", 0, ()
    grid = {(x, y): kind for y, row in enumerate(field.rows) for x, kind in enumerate(row)}
    posts = []
    for kind, x, y in orders:
        square = int(x), int(y)
        if grid.get(square) != ".":
            return "illegal", 0, (square,)
        grid[square] = kind.upper()
        posts += [square] * (kind in "Pp")
    if len(posts) > field.posts:
        return "illegal", 0, (posts[field.posts],)
    riflemen = [square for square in grid if grid[square] == "R"]
    for square in riflemen:
        if others := sorted(reached(grid, *square), key=lambda other: other[::-1]):
            return "illegal", 0, (square, others[0])
    ufos = [square for square in grid if grid[square] == "U"]
    return "accepted", sum(int(100 * min(math.dist(r, u) for u in ufos)) for r in riflemen), ()


def random_game(rng):
    """A legal answer on a random field, spoilt more often than not."""
    width, height = (rng.choice([1, 2, 3, 5, 8, 8, 13, 13, 64]) for _ in "wh")
    weights = [20, rng.choice([0, 2, 9]), rng.choice([0, 1, 9])]
    grid = {(x, y): rng.choices(".#U", weights)[0] for y in range(height) for x in range(width)}
    grid[rng.choice(list(grid))] = "U"

    def place(kind, count):
        for square in rng.sample(list(grid), min(count, len(grid))):
            if grid[square] == "." and (kind == "P" or not any(reached(grid, *square))):
                grid[square] = kind
                yield f"{kind} {square[0]} {square[1]}"

    list(place("R", rng.randrange(4)))
    rows = tuple("".join(grid[x, y] for x in range(width)) for y in range(height))
    posts = list(place("P", rng.randrange(8)))
    field = Field(width, height, max(0, len(posts) + rng.choice([-1, 0, 0, 0, 0, 2])), rows)
    orders = posts + list(place("R", 30))
    for _ in range(rng.choice([0, 0, 1, 2, 3])):
        orders.append(f"R {rng.randrange(width)} {rng.randrange(height)}")
    if rng.random() < 0.2:
        orders.append(rng.choice(["R -1 0", f"P 0 {height}", f"r {width} 0", "R 1", "X 0 0"]))
    rng.shuffle(orders)
    return field, "".join(
        rng.choice([o, o.lower()]) + rng.choice([";", " ", "\t; "]) for o in orders
    )


@pytest.mark.slow
def test_a_naive_referee_agrees():
    rng = random.Random(0)
    seen = []
    for _ in range(2000):
        field, line = random_game(rng)
        outcome = judge(field, line)
        assert (outcome.verdict, outcome.score, outcome.at_fault) == naive(field, line), line
        seen.append((outcome.verdict, len(outcome.at_fault)))
    assert len(set(seen)) == 4
    assert min(map(seen.count, set(seen))) > 100


@pytest.mark.parametrize("seed", range(7))
def test_every_safe_value(seed):
    field = generate(seed)
    ufos = field.squares("U")
    assert field.safe_values() == [
        [int(100 * min(math.dist((x, y), ufo) for ufo in ufos)) for x in range(field.width)]
        for y in range(field.height)
    ]


def n_plus_one_queens(n):
    """The ways up to symmetry, by the referee alone. The UFOs are in a row below the board."""
    field = Field(n, n + 1, 1, ("." * n,) * n + ("U" * n,))

    def fill(squares, stretches, post):
        line = ";".join([f"P {post[0]} {post[1]}", *(f"R {x} {y}" for x, y in squares)])
        if judge(field, line).verdict == "accepted":
            if not stretches:
                yield post, *squares
            for square in stretches[0] if stretches else ():
                yield from fill([*squares, square], stretches[1:], post)

    ways = set()
    # Every post has an image in this eighth of the board, and each stretch of a row needs a man.
    for px, py in itertools.combinations_with_replacement(range((n + 1) // 2), 2):
        split = [[(x, py) for x in xs] for xs in (range(px), range(px + 1, n))]
        whole = [[(x, y) for x in range(n)] for y in range(n) if y != py]
        for way in fill([], split + whole, (px, py)):
            images = []
            for turn in range(8):
                way = [(y, x) if turn % 2 else (n - 1 - x, y) for x, y in way]
                images.append((way[0], *sorted(way[1:])))
            ways.add(min(images))
    return len(ways)


@pytest.mark.parametrize(("n", "ways"), [(4, 0), (5, 0), (6, 2), (7, 3), (8, 16)])
@pytest.mark.slow
def test_the_n_plus_one_queens_counts(n, ways):
    assert n_plus_one_queens(n) == ways  # OEIS A103331


NOT_AN_ORDER = 'Order {} should be "R x y" or "P x y", not "{}".'
OFF = "the field goes from (0, 0) to (4, 2)."


@pytest.mark.parametrize(
    ("line", "verdict", "message"),
    [
        ("R 4 0;P 4 1;R 4 2;R 0 2", "accepted", "Score 1047, with 3 riflemen and 1 post."),
        (";r\t004;;-0 ", "accepted", "Score 400, with 1 rifleman and 0 posts."),
        (f"R {'0' * 9000}4 0", "accepted", "Score 400, with 1 rifleman and 0 posts."),
        ("", "accepted", "Score 0, with 0 riflemen and 0 posts."),
        (
            "R 2 2;R 1 1",
            "illegal",
            "The riflemen at (1, 1) and (2, 2) are in each other's line of fire.",
        ),
        ("R 5 0", "illegal", f'Order 1, "R 5 0": {OFF}'),
        ("R 1 -1", "illegal", f'Order 1, "R 1 -1": {OFF}'),
        (f"R 1 1{'0' * 9000}", "illegal", f'Order 1, "R 1 1{"0" * 19}...": {OFF}'),
        ("R 2 1", "illegal", 'Order 1, "R 2 1": (2, 1) holds a rock.'),
        ("P 1 0 P 2 0 P 0 0", "illegal", 'Order 3, "P 0 0": (0, 0) holds a UFO.'),
        ("R 1 0 p 01 0", "illegal", 'Order 2, "p 01 0": (1, 0) was already used by order 1.'),
        (
            "R 3 0 R 4 0 P 1 0 P 2 0",
            "illegal",
            'Order 4, "P 2 0": the post at (2, 0) is one too many, as the limit is 1.',
        ),
        ("R 9 9;R 4", "malformed", NOT_AN_ORDER.format(2, "R 4")),
        ("R 4 0;R 4;R 0 2", "malformed", NOT_AN_ORDER.format(2, "R 4")),
        ("R 4 0 1; r 0 2", "malformed", NOT_AN_ORDER.format(2, "1")),
        ("R;4;0.5", "malformed", NOT_AN_ORDER.format(1, "R;4;0.5")),
        ("R;2  1", "illegal", 'Order 1, "R;2  1": (2, 1) holds a rock.'),
        ("R +4 0", "malformed", NOT_AN_ORDER.format(1, "R +4 0")),
        ("R 4 0x", "malformed", NOT_AN_ORDER.format(1, "R 4 0x")),
        ("R \u0664 0", "malformed", NOT_AN_ORDER.format(1, "R ? 0")),
        ("R\v4 0 0", "malformed", NOT_AN_ORDER.format(1, "R?4 0 0")),
        ("{{$1}}", "malformed", NOT_AN_ORDER.format(1, "???1??")),
        (";" * 10_000, "malformed", f'A line of 10000 bytes with no end: "{";" * 24}...".'),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_verdicts_and_their_words(line, verdict, message):
    assert judge(FIELD, line)[:2] == (verdict, message)


def test_a_diagonal_passes_between_rocks_and_no_line_wraps_round():
    assert judge(parse_field("3 2 0\n.#U\n#.."), "R 0 0;R 1 1").verdict == "illegal"
    assert judge(parse_field("4 2 0\nU...\n...."), "R 3 0;R 0 1").verdict == "accepted"


def test_early_riflemen_score_and_are_in_the_way():
    field = parse_field("4 1 1\nUR..")
    assert [judge(field, line).score for line in ("", "R 3 0", "R 3 0 P 2 0")] == [100, 0, 400]
    assert judge(field, "P 1 0").message.endswith("(1, 0) holds an early rifleman.")


def test_an_outcome_points_at_the_bad_order():
    outcome = judge(FIELD, f"r 1 0;P -{'7' * 50} 2;R 4 2")
    assert outcome.orders == (Order("R", 1, 0), Order("P", -9999, 2), Order("R", 4, 2))
    assert (outcome.bad_order, outcome.at_fault) == (1, ((-9999, 2),))


def test_a_game_with_no_line_scores_nothing():
    outcome = Referee(FIELD).time_out(2000)
    assert outcome[:3] == ("timeout", "No line within 2000 ms: expected 1 line, got 0.", 0)
