"""What `tile` says of a puzzle's solutions: in the terminal, in JSON and on a page."""

import json
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import IO, NamedTuple

from riflemen.host.json_stream import JsonStream
from riflemen.host.terminal import BOLD, paint
from riflemen.tiling import grid
from riflemen.tiling.areas import area_obstacle
from riflemen.tiling.hints import why_no_solution
from riflemen.tiling.model import Puzzle
from riflemen.tiling.solver import METHODS, MOST_LISTED, Solver

SHOWN_AFTER_CTRL_C = 5
SQUARES_AFTER_CTRL_C = 200_000  # in the JSON or the page; more would keep the user waiting


class Wanted(NamedTuple):
    """What the flags ask of the search."""

    count: bool = False  # type: ignore[assignment]  # it hides tuple.count
    distinct: bool = False
    limit: int | None = None
    method: str | None = None


class SolutionsReport:
    """Making one runs the search. After Ctrl-C, it holds what was found so far."""

    def __init__(
        self, puzzle: Puzzle, fixed: Collection[str], wanted: Wanted, *, draws: bool
    ) -> None:
        self._puzzle, self._fixed, self._wanted = puzzle, fixed, wanted
        method = wanted.method or METHODS[0]
        self._solver = solver = Solver(puzzle, fixed, method, distinct=wanted.distinct)
        solver.run(wanted.limit, listing=draws or not wanted.count)
        if solver.interrupted:
            del solver.tilings[SQUARES_AFTER_CTRL_C // len(puzzle.board) :]
        self._headline, self._wrote_json = solver.headline(), False

    @cached_property
    def obstacle(self) -> str | None:
        has_none = self._solver.complete and not self._solver.count
        return why_no_solution(self._puzzle, self._fixed) if has_none else None

    def status(self) -> int:
        return self._solver.status()

    def print(self, *, grids: bool) -> None:
        solver = self._solver
        if not self._wanted.count:
            print(paint(self._headline, BOLD))
            if grids:
                self._print_grids()
        elif not solver.interrupted:  # a script could take a partial count for the whole
            print(solver.count)

    def _print_grids(self) -> None:
        solver, brute_force = self._solver, self._solver.brute_force
        if brute_force:
            print(f"Brute force made {brute_force.iterations} iterations")
        most = SHOWN_AFTER_CTRL_C if solver.interrupted else MOST_LISTED
        for number, tiling in enumerate(solver.tilings[:most], 1):
            title = f"Solution {number}"
            if brute_force:
                title += ": order {}, at iteration {}".format(*brute_force.orders[tuple(tiling)])
            print(f"\n{title}\n{grid.ruled(self._puzzle, solver.named(tiling))}")

    def remarks(self) -> Iterator[str]:
        solver = self._solver
        if solver.count == solver.limit != self._wanted.limit:
            yield f"Stopped: a list holds at most {MOST_LISTED:,} solutions. --count has no limit."
        else:
            yield from solver.remarks()
        if self._wrote_json and len(solver.tilings) < solver.count:
            yield f"The JSON lists the first {len(solver.tilings)}."
        if self.obstacle:
            yield self.obstacle

    def write_json(self, out: IO[str]) -> None:
        puzzle, solver = self._puzzle, self._solver
        fields = {"title": puzzle.title, "count": solver.count, "complete": solver.complete}
        if puzzle.open:
            fields["open"] = puzzle.open
        if puzzle.placed:
            fields["placed"] = list(grid.copies(puzzle, puzzle.placed))
        if solver.brute_force:
            fields["iterations"] = solver.brute_force.iterations
            fields["orders"] = [order for order, _ in solver.brute_force.orders.values()]
        if obstacle := area_obstacle(puzzle):
            fields["reason"] = obstacle
        if self._wanted.count:
            print(json.dumps(fields), file=out)
            return
        stream = JsonStream(out, fields, "solutions")
        for tiling in solver.tilings:
            rows = grid.cells(puzzle, solver.named(tiling))
            stream.add(json.dumps([" ".join("".join(c or ".") for c in row) for row in rows]))
        stream.close()
        self._wrote_json = True

    def page(self) -> str:
        from riflemen.tiling.page import page

        solver, phrases = self._solver, [self._headline]
        if self._wanted.distinct:
            phrases.append("counting turned or mirrored ones as one")
        if self._puzzle.placed:
            phrases.append("with the placed pieces")
        if self._fixed:
            phrases.append(f"with {' and '.join(sorted(self._fixed))} as drawn")
        if not solver.complete:
            phrases.append("before the search was stopped")
        drawn = map(solver.named, solver.tilings)
        remarks = [self.obstacle] if self.obstacle else []
        return page(self._puzzle, ", ".join(phrases), remarks, drawn, solver.count)
