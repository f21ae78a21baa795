"""Exact cover, by Knuth's Algorithm X.

item        something to cover: once (or by its count) if primary, at most once if secondary
option      a set of items
entry       an item in an option, perhaps with a colour
solution    options that together cover the items as they ask
node        a state of the search: the options chosen so far
live        of an option: none of its items is used up
"""

from riflemen.cover.arguments import Coloured
from riflemen.cover.exact_cover import ExactCover, Step
from riflemen.cover.queens import queens

__all__ = ["Coloured", "ExactCover", "Step", "queens"]
