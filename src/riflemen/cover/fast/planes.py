"""Arithmetic on planes. A plane is a row of 64-bit words with one bit for each node of a batch,
so one NumPy operation answers a question for all of the nodes. A number takes a plane for each
binary digit, the lowest first."""

from collections.abc import Iterator
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from riflemen.cover.fast.lists import Numbers

Planes = NDArray[np.uint64]
States = NDArray[np.uint64]  # a column of words for each node

CALL_WORDS = 4000  # a NumPy call costs about as much as this many words
CACHED_BYTES = 300_000
ALL = ~np.uint64(0)
_BITS = 1 << np.arange(8, dtype=np.uint8)[:, None]


def keep_freed_memory() -> None:
    """Once glibc has freed one large block it keeps freed memory, and does not fetch it anew from
    the system for every array, which would take a third of the time."""
    np.empty(16 << 20, np.uint8)


def fill_from(states: States, wanted: Numbers, planes: Planes) -> None:
    """Fill in a plane for each bit of the wanted bytes of the states. Plane 8n is from byte n."""
    nodes, words = states.shape[1], planes.shape[1]
    as_bytes = states.astype("<u8", copy=False).view(np.uint8).reshape(-1, nodes, 8)
    by_byte = planes[: 64 * len(states)].view(np.uint8).reshape(-1, 8, 8 * words)
    by_byte[:, :, nodes // 8 :] = 0
    step = max(1, CACHED_BYTES // (8 * nodes))
    for start in range(0, len(wanted), step):
        some = wanted[start : start + step]
        rows = as_bytes[some >> 3, :, some & 7]
        by_byte[some, :, : -(-nodes // 8)] = np.packbits(rows[:, None] & _BITS, axis=2)


def ones(planes: Planes) -> Numbers:
    """The place of every bit that is set, as if the planes lay end to end.

    Few bits are set, so it finds the words that are not 0, then such bytes within those words, and
    unpacks only those bytes into bits.
    """
    words = (planes.ravel() != 0).nonzero()[0]
    as_bytes = planes.take(words).view(np.uint8)
    found = (as_bytes != 0).nonzero()[0]
    bits = np.unpackbits(as_bytes.take(found)).view(bool).nonzero()[0]
    return _true_places(_true_places(words.astype(np.int32), found), bits)


def _true_places(kept: Numbers, parts: Numbers) -> Numbers:
    """A word has 8 bytes, and a byte 8 bits. `parts` are places of bytes (or bits) within the kept
    words (or bytes) alone. This gives their places within all of them."""
    places = kept.take(parts >> 3)
    places <<= 3
    places |= parts.astype(np.int32) & 7
    return places


def in_any(planes: Planes) -> Planes:
    result: Planes = np.bitwise_or.reduce(planes, axis=0)
    return result


def count(planes: Planes) -> int:
    """Of the bits that are set."""
    return int(np.bitwise_count(planes).sum(dtype=np.uint32))


def across(combine: np.ufunc, planes: Planes, rows: Numbers, out: Planes | None = None) -> Planes:
    """For each row of the table, the planes that it names, combined."""
    result: Planes
    if len(rows) * planes.shape[1] < CALL_WORDS:
        result = combine.reduce(planes.take(rows.T, axis=0), axis=0, out=out)
    else:
        result = planes.take(rows[:, 0], axis=0, out=out, mode="clip")  # or it copies `out`
        for column in rows.T[1:]:
            combine(result, planes.take(column, axis=0), out=result)
    return result


def add_up(block: Planes) -> Iterator[Planes]:
    """The digits of the sum along the first axis.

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


def subtract(one: Planes, other: Planes) -> tuple[Planes, Planes]:
    """The digits of the difference, and the nodes where it is negative. There the digits are 0."""
    digits, borrow = [], np.zeros(one.shape[1:], np.uint64)
    for a, b in zip_longest(one, other, fillvalue=np.uint64(0)):
        unlike = a ^ b
        digits.append(unlike ^ borrow)
        borrow = unlike & b | borrow & ~unlike
    return np.array(digits[: len(one)]) & ~borrow, borrow


def first_smallest(digits: Planes, candidates: Planes) -> Planes:
    """In each node, the first of the candidates whose number is the smallest."""
    for digit in digits[::-1]:
        candidates = candidates & ~(digit & in_any(candidates & ~digit))
    first: Planes = np.bitwise_or.accumulate(candidates, axis=0)
    first[1:] ^= first[:-1]
    return first
