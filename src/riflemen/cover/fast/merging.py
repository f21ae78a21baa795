"""Nodes with the same state have equally many solutions, so a count need search only one of them.
That one gets a weight: the number of nodes that it stands for."""

import numpy as np

from riflemen.cover.fast.lists import Numbers
from riflemen.cover.fast.planes import States

_ODD, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)


def merge(states: States, weights: Numbers) -> tuple[Numbers, Numbers]:
    """The nodes to keep, each with the sum of its copies' weights. If the keys of two different
    states collide, that only leaves some copies unmerged."""
    nodes = states.shape[1]
    factors = np.full((len(states), 1), _ODD).cumprod(axis=0)
    mixed = states >> _HALF
    mixed ^= states
    mixed *= factors
    mixed ^= mixed >> _HALF
    keys = mixed.sum(axis=0) * _ODD
    # To sort is quicker than to argsort, so a key's low bits hold the number of its node.
    low = np.uint64((1 << nodes.bit_length()) - 1)
    keys &= ~low
    keys |= np.arange(nodes, dtype=np.uint64)
    keys.sort()
    order = (keys & low).view(np.int64)
    ranked = states.take(order, axis=1)
    is_new = np.ones(nodes, bool)
    np.any(ranked[:, 1:] != ranked[:, :-1], axis=0, out=is_new[1:])
    (firsts,) = is_new.nonzero()
    return order.take(firsts), np.add.reduceat(weights.take(order), firsts)


def safe_to_add(weights: Numbers) -> Numbers:
    """They become Python's integers before eight times their sum can outgrow 64 bits."""
    is_safe = weights.dtype.hasobject or weights.sum(dtype=float) <= 2**59
    return weights if is_safe else weights.astype(object)
