"""Puzzle files for the benchmarks and the tests, in the form that every release reads."""

import json

from riflemen.tiling.puzzle import load_puzzle
from riflemen.tiling.shape import PLAIN, Square, beside, cornered, extent, poses, spots


def shape_of(cells):
    return tuple(sorted(cornered(Square(row, column, PLAIN) for row, column in cells)))


def rectangle(height, width):
    return shape_of((row, column) for row in range(height) for column in range(width))


def polyominoes(size):
    """Every shape of that many squares, up to turns and flips."""
    found = {rectangle(1, 1)}
    for _ in range(size - 1):
        grown = (spots(s) | {new} for s in found for old in spots(s) for new in beside(*old))
        bigger = {shape_of(cells) for cells in grown if len(cells) > len(next(iter(found)))}
        found = {min(poses(shape, flips=True)) for shape in bigger}
    return sorted(found)


def text_of(board, pieces, flips=True):
    def picture(shape):
        height, width = extent(shape)
        marks = {square[:2]: square.colour for square in shape}
        rows = ("".join(marks.get((r, c), ".") for c in range(width)) for r in range(height))
        return json.dumps("\n".join(rows))

    lines = [f"flips = {json.dumps(flips)}", f"board = {picture(board)}", "[pieces]"]
    return "\n".join(lines + [f"{name} = {picture(shape)}" for name, shape in pieces.items()])


def dominoes(height, width):
    pieces = {f"D{n}": rectangle(1, 2) for n in range(height * width // 2)}
    return rectangle(height, width), pieces


def toy():
    """Twelve pieces on 5x11, with 371,020 tilings."""
    pieces = {n: shape for n, shape in load_puzzle("pentominoes").pieces.items() if n in "LNPUVWXY"}
    pieces |= {"I4": rectangle(1, 4), "O4": rectangle(2, 2)}
    pieces |= {f"L{n + 1}": shape_of(spots(rectangle(1, n)) | {(1, 0)}) for n in (2, 3)}
    return rectangle(5, 11), pieces


def hexominoes():
    return {f"H{n}": shape for n, shape in enumerate(polyominoes(6), 1)}


HEXOMINO_BOARDS = {
    "19x11 and a square": shape_of(spots(rectangle(11, 19)) | {(-1, 9)}),
    "triangle": shape_of((row, column) for row in range(20) for column in range(row + 1)),
    "15x15 with a hole": shape_of(
        spots(rectangle(15, 15)) - {(r, c) for r in range(6, 9) for c in range(5, 10)}
    ),
}
