"""The points left lying, in Python and on the page, against a calculation of this file's own."""

import json
import math
import random
import re
from functools import cache

import pytest

from boards import page_with_boards
from riflemen.invasion import generate, judge
from riflemen.invasion.left_lying import LeftLying
from riflemen.pages.games import boards
from support import INVASION

WAYS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def walk(grid, x, y, dx, dy):
    """The free squares in one direction, and then the square that ends them."""
    while grid.get((x := x + dx, y := y + dy)) == ".":
        yield x, y
    yield x, y


def shields(grid, post):
    hit = {way for way in WAYS if grid.get([*walk(grid, *post, *way)][-1]) == "R"}
    return any((-dx, -dy) in hit for dx, dy in hit)


@cache
def game(seed):
    """A random legal answer, and what it leaves lying."""
    field, chance = generate(seed), random.Random(seed)
    grid = {(x, y): mark for y, row in enumerate(field.rows) for x, mark in enumerate(row)}
    free = chance.sample(field.squares("."), len(field.squares(".")))
    posts = free[: chance.randint(0, min(field.posts, len(free)))]
    orders = [("P", *square) for square in posts]
    grid |= dict.fromkeys(posts, "P")
    room = set(free) - set(posts)
    tried = free[: int(len(free) * chance.choice([0.2, 0.6, 0.9, 1]))]
    for square in [*field.squares("R"), *tried]:
        if square in room:
            grid[square] = "R"
            orders.append(("R", *square))
        if grid[square] == "R":
            room -= {square, *(at for way in WAYS for at in walk(grid, *square, *way))}
    ufos = field.squares("U")
    best = max((min(math.dist(at, ufo) for ufo in ufos) for at in room), default=0)
    idle = {post for post in posts if not shields(grid, post)}
    line = ";".join(f"{kind} {x} {y}" for kind, x, y in orders)
    return field, line, (room, int(100 * best + 1e-9), field.posts - len(posts), idle)


def figures(words):
    """Its numbers, but for those that name a square."""
    found = re.findall("[0-9][0-9,]*", re.sub(r"\([0-9]+, [0-9]+\)", "", words))
    return [int(number.replace(",", "")) for number in found]


@pytest.mark.slow
def test_python_agrees_on_100_seeded_games():
    counts = []
    for field, line, expected in map(game, range(1, 101)):
        left, (room, best, spare, idle) = LeftLying(field, judge(field, line).orders), expected
        assert (set(left.open_squares), set(left.idle_posts)) == (room, idle)
        assert (left.spare_posts, left.count) == (spare, len(room) + spare + len(idle))
        assert figures(left.words) == [n for n in (len(room), best, spare, len(idle)) if n]
        counts.append((len(room), spare, len(idle), field.posts - spare - len(idle)))
    assert all(sum(map(bool, column)) > 30 for column in zip(*counts, strict=True))


@pytest.mark.needs("chromium")
def test_the_page_agrees_on_them_and_on_the_score_and_clash_of_one_more_rifleman(show):
    drawing, games = INVASION.drawing, [*map(game, range(1, 101))]
    page = show(page_with_boards(drawing, boards.pair(drawing, games[0][0], [("", [])])))
    work = """async (json) => {
      const { Picture } = await import('picture.js');
      const { leftLyingPanel } = await import('left-lying.js');
      const at = ({ x, y }) => [x, y];
      const [setup, ...answers] = JSON.parse(json);
      const [picture, edited] = answers.map((answer) => new Picture(setup, answer));
      return JSON.stringify([
        picture.open.map(at), picture.idle.map(at), leftLyingPanel(picture).textContent,
        picture.score, edited.score, edited.position.clashes.map((pair) => pair.map(at)),
      ]);
    }"""
    clashed = 0
    for seed, (field, line, (room, best, spare, idle)) in enumerate(games):
        used = {order.square for order in judge(field, line).orders}
        x, y = random.Random(seed).choice(sorted(set(field.squares(".")) - used))
        lines = line, f"{line};R {x} {y}"
        sent = [drawing.setup(field), *(drawing.answer(field, [one]) for one in lines)]
        found, lazy, words, *scores, clashes = json.loads(page.evaluate(work, json.dumps(sent)))
        assert (set(map(tuple, found)), set(map(tuple, lazy))) == (room, idle)
        assert figures(words) == [n for n in (len(room), best, spare, len(idle)) if n]
        outcomes = [judge(field, one) for one in lines]
        assert scores == [outcome.score for outcome in outcomes]
        pairs = [set(map(tuple, pair)) for pair in clashes]
        assert set(outcomes[1].at_fault) in pairs if pairs else outcomes[1].verdict == "accepted"
        clashed += bool(pairs)
    assert 10 < clashed < 100
