"""Well-known problems as .dlx text, written without the product's help."""

import random
from itertools import combinations, pairwise, product


def text_of(primary, secondary, options):
    lines = [[*primary, "|", *secondary] if secondary else primary, *options]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def squares(height, width):
    return list(product(range(height), range(width)))


def queens(size):
    lines = [f"{kind}{n}" for kind in "rc" for n in range(size)]
    diagonals = [f"{kind}{n}" for kind in "ab" for n in range(2 * size - 1)]
    options = [
        (f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c + size - 1}") for r, c in squares(size, size)
    ]
    return text_of(lines, diagonals, options)


def partitions(size):
    """Of a set: the Bell numbers."""
    subsets = [part for n in range(size) for part in combinations(range(size), n + 1)]
    return text_of(range(size), [], subsets)


def chain(size):
    """An option for each item, and for each pair of neighbours: the Fibonacci numbers."""
    return text_of(range(size), [], [*zip(range(size)), *pairwise(range(size))])


def langford(pairs):
    """Rows of 1, 1, 2, 2, ... with k numbers between the two k's. A mirror image counts too."""
    numbers, places = range(1, pairs + 1), [f"p{n}" for n in range(2 * pairs)]
    options = [(k, *two) for k in numbers for two in zip(places, places[k + 1 :], strict=False)]
    return text_of([*numbers, *places], [], options)


def latin_squares(size):
    items = [f"{kind}{a}.{b}" for kind in "prc" for a, b in squares(size, size)]
    cube = product(range(size), repeat=3)
    return text_of(items, [], [(f"p{r}.{c}", f"r{r}.{n}", f"c{c}.{n}") for r, c, n in cube])


def edges_of(r, c):
    """Of a square: above, right, below and left."""
    return f"h{r}.{c}", f"v{r}.{c + 1}", f"h{r + 1}.{c}", f"v{r}.{c}"


def matching_edges(height, width, tiles, rim):
    """Each square gets a tile, and neighbours agree on their edge. A tile is the colours of four
    edges and any items that it uses up, and `rim` has the colours of the board's four sides."""
    board, options = squares(height, width), []
    for (r, c), (colours, used) in product(board, tiles):
        on_rim = r == 0, c == width - 1, r == height - 1, c == 0
        if all(own == side for own, side, on in zip(colours, rim, on_rim, strict=True) if on):
            edges = [f"{edge}:{own}" for edge, own in zip(edges_of(r, c), colours, strict=True)]
            options.append((f"s{r}.{c}", *used, *edges))
    pieces = sorted({item for _, used in tiles for item in used})
    edges = sorted({edge for square in board for edge in edges_of(*square)})
    return text_of([*(f"s{r}.{c}" for r, c in board), *pieces], edges, options)


def square_ice(size):
    """Two arrows enter each square and two leave: as many as the alternating sign matrices."""
    arrows = product("ud", "lr", "ud", "lr")
    tiles = [(four, ()) for four in arrows if sum(map(str.__eq__, four, "dlur")) == 2]
    return matching_edges(size, size, tiles, "uldr")


def edge_puzzle(size, colours, seed):
    """A board with random inner edges is cut into squares, which may be turned."""
    dice, painted, tiles = random.Random(seed), {}, []
    for number, (r, c) in enumerate(squares(size, size)):
        on_rim = r == 0, c == size - 1, r == size - 1, c == 0
        four = [
            "x" if on else painted.setdefault(edge, dice.choice("abcdefghij"[:colours]))
            for edge, on in zip(edges_of(r, c), on_rim, strict=True)
        ]
        turns = {(*four[turn:], *four[:turn]) for turn in range(4)}
        tiles += [(turned, [f"t{number}"]) for turned in sorted(turns)]
    return matching_edges(size, size, tiles, "xxxx")


def word_rectangles(height, width, letters, words, seed):
    """Every row and column is a word, from seeded lists of nonsense."""
    dice = random.Random(seed)
    alphabet = "abcdefghijklmnopqrstuvwxyz"[:letters]
    weights = [1 / (n + 3) for n in range(letters)]
    lines = {f"row{r}": [f"{r}.{c}" for c in range(width)] for r in range(height)}
    lines |= {f"column{c}": [f"{r}.{c}" for r in range(height)] for c in range(width)}
    lists = {
        n: sorted({tuple(dice.choices(alphabet, weights, k=n)) for _ in range(words)})
        for n in (height, width)
    }
    options = [
        (line, *map("{}:{}".format, places, word))
        for line, places in lines.items()
        for word in lists[len(places)]
    ]
    return text_of(lines, [f"{r}.{c}" for r, c in squares(height, width)], options)


def grid_colourings(size, colours):
    """Neighbouring squares differ in colour."""
    names = {square: "{}.{}".format(*square) for square in squares(size, size)}
    pairs = [
        (names[r, c], names[to]) for r, c in names for to in ((r + 1, c), (r, c + 1)) if to in names
    ]
    options = [
        (f"{one}-{other}", f"{one}:{a}", f"{other}:{b}")
        for one, other in pairs
        for a, b in product(range(colours), repeat=2)
        if a != b
    ]
    return text_of([f"{one}-{other}" for one, other in pairs], names.values(), options)


def regular_graphs(vertices, degree):
    """With labelled vertices."""
    return text_of([f"{degree}|{v}" for v in range(vertices)], [], combinations(range(vertices), 2))


def dominating_queens(size, how_many):
    """Every square is taken or attacked."""
    board = squares(size, size)
    options = [
        ["queen", *(f"{y}.{x}" for y, x in board if r == y or c == x or abs(r - y) == abs(c - x))]
        for r, c in board
    ]
    return text_of([f"{how_many}|queen", *(f"1:{how_many}|{r}.{c}" for r, c in board)], [], options)


def sudoku(rows):
    """p13 is the place in row 1 and column 3. r15, c15 and b15 are a 5 in row, column and box 1."""
    items = [f"{kind}{a + 1}{b + 1}" for kind in "prcb" for a, b in squares(9, 9)]
    options = [
        (f"p{r + 1}{c + 1}", f"r{r + 1}{n}", f"c{c + 1}{n}", f"b{r // 3 * 3 + c // 3 + 1}{n}")
        for r, c in squares(9, 9)
        for n in rows[r][c].replace(".", "123456789")
    ]
    return text_of(items, [], options)


def soma():
    """The seven pieces, turned every way, in a cube whose cells are named by their x, y and z."""
    pieces = {
        "T": "000 100 200 110",
        "V": "000 100 010",
        "L": "000 100 200 010",
        "Z": "000 100 110 210",
        "A": "000 100 010 101",
        "B": "000 100 010 011",
        "P": "000 100 010 001",
    }
    cube, options = list(product(range(3), repeat=3)), []
    for name, cells in pieces.items():
        found, waiting = set(), [[tuple(map(int, cell)) for cell in cells.split()]]
        while waiting:
            shape = tuple(sorted(waiting.pop()))
            if shape not in found and set(shape) <= set(cube):
                found.add(shape)
                waiting.append([(y, z, x) for x, y, z in shape])
                waiting.append([(y, 2 - x, z) for x, y, z in shape])
                waiting.append([(x + 1, y, z) for x, y, z in shape])
        options += [(name, *("{}{}{}".format(*cell) for cell in shape)) for shape in sorted(found)]
    return text_of([*pieces, *("{}{}{}".format(*cell) for cell in cube)], [], options)
