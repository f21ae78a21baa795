"""What a page needs to show a game in CodinGame's own player."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from riflemen.kit.results import AnyResult


class Frame(NamedTuple):
    view: str  # as the toolkit gives it: "KEY_FRAME 3\n{...}"
    summary: str
    asked: int  # how many answers the bot had been asked for when it was drawn
    tooltips: tuple[str, ...] = ()


class Viewer(NamedTuple):
    files: Mapping[str, bytes]  # the player, and the game's own code and art
    frames: Callable[[AnyResult], Sequence[Frame]]
