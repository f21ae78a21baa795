"""What `tile --hint` says: in the terminal, in JSON and on a page."""

import json
from collections.abc import Iterator
from typing import IO

from riflemen.host.terminal import BOLD, Progress, paint
from riflemen.text import printable
from riflemen.tiling import grid
from riflemen.tiling.hints import hint, why_no_solution
from riflemen.tiling.model import Puzzle
from riflemen.tiling.placed import as_typed
from riflemen.tiling.variant import Variant


class HintReport:
    """Making one runs the search. `name` is what the user typed for the puzzle `in_file`."""

    def __init__(self, name: str, in_file: Puzzle, variant: Variant) -> None:
        puzzle, fixed = variant.of(in_file)
        self._name, self._puzzle, self._fixed, self._variant = name, puzzle, fixed, variant
        given = len(in_file.placed)
        with Progress() as bar:
            self._hint = hint(puzzle, fixed, lambda share: bar.update(share, 0, "solution"), given)
        self._laid = (self._hint.lay,) if self._hint.lay else ()
        copies = list(grid.copies(puzzle, puzzle.placed + self._laid))
        self._taken_back = [copies[number] for number in self._hint.take_back]
        self._starred = copies[-1:] if self._laid else self._taken_back
        self._needs_an_edit = any(number < given for number in self._hint.take_back)
        self._is_solved = self._hint.is_solvable and not self._laid
        self._next_picture = None  # for --placed, once the hint is followed
        if self._starred and not self._needs_an_edit:
            kept = puzzle.without(self._hint.take_back).placed[given:]
            self._next_picture = as_typed(in_file, kept + self._laid)

    def status(self) -> int:
        return 0 if self._hint.is_solvable else 1

    def _headline(self) -> str:
        if self._hint.lay:
            return f"Hint: lay piece {self._hint.lay[0]}"
        if self._taken_back:
            return f"Dead end: take back {', '.join(self._taken_back)}"
        if self._is_solved:
            return "The puzzle is solved"
        return "The puzzle has no solution, even on an empty board"

    def print(self, *, grids: bool) -> None:
        if not (grids and self._starred):
            print(paint(self._headline(), BOLD))
        else:
            print(paint(f"{self._headline()} (marked *)", BOLD))
            print(grid.ruled(self._puzzle, self._puzzle.placed + self._laid, self._starred))
        if self._needs_an_edit:
            print(f"Next, take that out of `placed` in {printable(self._name)}.")
        elif self._laid and len(self._laid[0][1]) == len(self._puzzle.empty()):
            print("That solves the puzzle.")
        elif self._next_picture is not None:
            from riflemen.host.system import join_command  # a count need not wait for it

            flags = self._variant._replace(placed=self._next_picture).as_flags()
            command = join_command(["riflemen", "tile", self._name, *flags, "--hint"])
            print(f"Next hint: {printable(command)}")

    def remarks(self) -> Iterator[str]:
        has_none = not (self._hint.is_solvable or self._taken_back)
        if obstacle := has_none and why_no_solution(self._puzzle._replace(placed=()), self._fixed):
            yield obstacle

    def write_json(self, out: IO[str]) -> None:
        piece = None
        if self._hint.lay:
            name, shape = self._hint.lay
            piece = {"piece": name, "squares": [square[:2] for square in shape]}
        fields = {
            "hint": piece,
            "take_back": self._taken_back,
            "solved": self._is_solved,
            "next_placed": self._next_picture,
        }
        print(json.dumps(fields), file=out)

    def page(self) -> str:
        from riflemen.tiling.drawing import LAY, TAKE_BACK
        from riflemen.tiling.page import Move, page

        puzzle, back = self._puzzle, self._hint.take_back
        action, pieces = (
            (TAKE_BACK, [puzzle.placed[n] for n in back]) if back else (LAY, self._laid)
        )
        copies = self._taken_back or [name for name, _ in self._laid]
        moves = [Move(action, *piece, copy) for piece, copy in zip(pieces, copies, strict=True)]
        return page(puzzle.without(back), self._headline(), self.remarks(), hint=moves)
