"""The rules of Invasion, the scored edition: pure functions, with no input or output.

field         a grid of free squares, rocks, UFOs and early riflemen, and a number of posts
square        (x, y), from (0, 0) at the top left
order         a rifleman or a post, and its square
line of fire  runs from a rifleman in one of eight directions, up to a rock, UFO, post or edge
clash         two riflemen in each other's line of fire
safe value    a hundred times the distance to the nearest UFO, rounded down
score         the sum of all riflemen's safe values
"""

from riflemen.invasion.field import Field, InvalidField, parse_field
from riflemen.invasion.generator import generate
from riflemen.invasion.referee import Order, Outcome, judge
from riflemen.invasion.rules import Square
from riflemen.kit.refereeing import Verdict

__all__ = [
    "Field",
    "InvalidField",
    "Order",
    "Outcome",
    "Square",
    "Verdict",
    "generate",
    "judge",
    "parse_field",
]
