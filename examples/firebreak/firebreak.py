"""A fire is loose in the forest. Clear one square a turn, and stop it with the least damage.

The forest has 20 columns and 12 rows, with (0, 0) at the top left. A square holds a tree (T),
a house (H), fire (*) or nothing (.).

Each turn your bot reads the wind, which is the step `dx dy` that it blows along, and then the
12 rows. It prints `x y`, a tree or a house to clear. Then the fire spreads: a tree or a house
beside it catches with a chance of 60% if it lies downwind, and of 10% if not.

The game ends when nothing more can burn. Each tree that is burnt or cleared costs 1, and each
house 15. The lowest cost wins.
"""

import random

from riflemen.kit import Lost, Player

LOWER_IS_BETTER = True
WIDTH, HEIGHT = 20, 12
COSTS = {"T": 1, "H": 15}
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def play(player: Player, seed: int) -> int:
    squares = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    forest = dict(zip(squares, random.choices("TH.", [75, 5, 20], k=len(squares)), strict=True))
    for _ in range(3):
        forest[random.randrange(4, WIDTH - 4), random.randrange(3, HEIGHT - 3)] = "*"
    wind, cost = random.choice(STEPS), 0
    player.show(rows(forest))
    while chances(forest, wind):
        [answer] = player.ask(f"{wind[0]} {wind[1]}\n{rows(forest)}")
        cleared = read_square(answer, forest)
        cost += COSTS[forest[cleared]]
        forest[cleared] = "."
        luck = {square: random.random() for square in squares}  # the same for every bot
        for square, chance in chances(forest, wind).items():
            if luck[square] < chance:
                cost += COSTS[forest[square]]
                forest[square] = "*"
        if random.random() < 0.15:
            wind = random.choice(STEPS)
        player.show(f"{rows(forest)}\ncost {cost}")
    return cost


def chances(forest, wind):
    """How likely each square beside the fire is to catch."""
    found = {}
    for (x, y), holds in forest.items():
        blown = [step for step in STEPS if forest.get((x - step[0], y - step[1])) == "*"]
        if holds in COSTS and blown:
            found[x, y] = 0.6 if wind in blown else 0.1
    return found


def read_square(answer, forest):
    try:
        x, y = map(int, answer.split())
    except ValueError:
        raise Lost(f"Expected x and y, got {answer[:30]!r}.") from None
    if forest.get((x, y)) not in COSTS:
        raise Lost(f"There is no tree or house at ({x}, {y}).")
    return x, y


def rows(forest):
    return "\n".join("".join(forest[x, y] for x in range(WIDTH)) for y in range(HEIGHT))
