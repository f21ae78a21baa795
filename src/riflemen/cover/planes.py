"""Arithmetic on planes. A plane is a row of 64-bit words with one bit for each node of a batch,
so one NumPy operation answers a question for all of the nodes."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Planes = NDArray[np.uint64]
Numbers = NDArray[np.intp]
Table = NDArray[np.unsignedinteger]

TALLIES = 15
EXACT_WORDS = 15_000


def keep_freed_memory() -> None:
    """Once glibc has freed one large block it keeps freed memory, and does not fetch it anew from
    the system for every array, which would take a third of the time."""
    np.empty(16 << 20, np.uint8)


def nonzero(table: Table) -> Planes:
    """For each row of a table with a column for each node, the nodes where it is not 0."""
    packed = np.packbits(table, axis=1)
    whole_words = np.zeros((len(table), -(-packed.shape[1] // 8) * 8), np.uint8)
    whole_words[:, : packed.shape[1]] = packed
    return whole_words.view(np.uint64)


def in_none(planes: Planes, nodes: int) -> Numbers:
    absent = ~np.bitwise_or.reduce(planes, axis=0)
    return np.flatnonzero(np.unpackbits(absent.view(np.uint8), count=nodes).view(bool))


def ones(planes: Planes) -> tuple[Numbers, Numbers]:
    """The row and the node of every bit that is set."""
    words = np.flatnonzero(planes != 0)
    bits = np.flatnonzero(np.unpackbits(planes.take(words).view(np.uint8)).view(bool))
    rows = words // planes.shape[1]
    owners = bits >> 6
    return rows[owners], (words - rows * planes.shape[1])[owners] << 6 | bits & 63


def across(combine: np.ufunc, planes: Planes, items: Table) -> Planes:
    """For each option, the planes of its items, combined."""
    result: Planes = planes.take(items[:, 0], axis=0)
    for column in items.T[1:]:
        combine(result, planes.take(column, axis=0), out=result)
    return result


def rough_sizes(live: Planes, items: Table, primary: int) -> list[Planes]:
    """How many live options each primary item has, in binary digits from the lowest.

    Adding costs five times an OR. So in a large batch an item's options are dealt to a few tallies,
    and a tally counts once if any of its options is live. That is exact for 0 and 1, and close for
    the small sizes that decide where to branch.
    """
    by_item = np.argsort(items.ravel(), kind="stable") // items.shape[1]
    lengths = np.bincount(items.ravel(), minlength=primary)[:primary]
    words, longest = live.shape[1], int(lengths.max(initial=0))
    if not longest:
        return []
    width = min(longest, max(TALLIES, EXACT_WORDS // (primary * words)))
    # With the longest lists first, those that last into a round of dealing are one slice.
    order = np.argsort(-lengths)
    places = (np.cumsum(lengths) - lengths)[order] + np.arange(width)[:, None]
    lengths, ends = lengths[order], np.cumsum(lengths)[order]
    tallies = live.take(by_item.take(places, mode="clip"), axis=0)
    tallies[places >= ends] = 0
    for dealt in range(width, longest, width):
        last = np.count_nonzero(lengths > dealt)
        places = places[:, :last]
        places += width * (places + width < ends[:last])  # at a list's end, its last hand again
        tallies[:, :last] |= live.take(by_item[places], axis=0)
    back = np.argsort(order)
    return [digit.take(back, axis=0) for digit in _add_up(tallies)]


def sums(planes: Planes, nodes: int) -> Numbers:
    """For each node, how many of the planes have it. They are overwritten."""
    total = np.zeros(nodes, np.intp)
    for place, digit in enumerate(_add_up(planes)):
        total += np.unpackbits(digit.view(np.uint8), count=nodes).astype(np.intp) << place
    return total


def _add_up(block: Planes) -> Iterator[Planes]:
    """The binary digits, lowest first, of the sum along the first axis.

    It works in place, because fresh memory costs more than the sums: the carries, which make the
    next digit, overwrite the bits that are already counted.
    """
    while len(block):
        bits, carries = block, 0
        while n := len(bits) // 3:  # full adders turn three bits into a sum, c, and a carry
            a, b, c = bits[:n], bits[n : 2 * n], bits[2 * n : 3 * n]
            b ^= a
            a ^= c
            c ^= b
            a |= b
            np.bitwise_xor(a, c, out=block[carries : carries + n])
            bits, carries = bits[2 * n :], carries + n
        if len(bits) == 2:
            bits[1] ^= bits[0]
            block[carries] = bits[0] & ~bits[1]
        yield bits[-1]
        block = block[: len(block) // 2]


def first_smallest(digits: list[Planes], candidates: Planes) -> Planes:
    """In each node, the first of the candidates whose number is the smallest."""
    for digit in reversed(digits):
        lower = candidates & ~digit
        candidates = lower | candidates & ~np.bitwise_or.reduce(lower, axis=0)
    first: Planes = np.bitwise_or.accumulate(candidates, axis=0)
    first[1:] ^= first[:-1]
    return first
