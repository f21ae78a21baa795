"""What `cover` prints. Solutions are printed as they come, so their count comes after them."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate

from riflemen.cover.arguments import item_of
from riflemen.cover.dlx import COMMENT_RULE, OTHER_COMMENT
from riflemen.cover.problem import Problem
from riflemen.cover.run import Run
from riflemen.host.json_stream import JsonStream
from riflemen.host.terminal import BOLD, paint
from riflemen.text import printable, shorten


class Report(Run):
    """Each of its `print` methods runs the search."""

    def __init__(self, problem: Problem[int], limit: int | None) -> None:
        super().__init__(limit)
        self._problem, self._cover = problem, problem.cover()

    def print_count(self, *, as_json: bool) -> None:
        self.follow(accumulate(self._cover.subtotals(progress=self.progress)))
        if as_json:
            print(json.dumps({"count": self.count, "complete": self.complete}))
        elif not self.interrupted:  # a script could take a partial count for the whole
            print(self.count)

    def print_text(self) -> None:
        line = cache(lambda option: f"  {printable(' '.join(self._words(option)))}\n")
        title = paint("Solution {}", BOLD)

        def write(solutions: list[Sequence[int]]) -> None:
            numbered = enumerate(solutions, self.count + 1)
            blocks = [f"{title.format(n)}\n{''.join(map(line, own))}\n" for n, own in numbered]
            sys.stdout.write("".join(blocks))

        self.follow(self._listed(write))
        if not self.interrupted:
            print(paint(self.headline(), BOLD))

    def print_json(self) -> None:
        words = cache(lambda option: json.dumps(self._words(option)))
        stream = JsonStream(sys.stdout, {}, "solutions")

        def write(solutions: list[Sequence[int]]) -> None:
            stream.add(*[f"[{', '.join(map(words, own))}]" for own in solutions])

        self.follow(self._listed(write))
        stream.close(count=self.count, complete=self.complete)

    def _words(self, option: int) -> list[str]:
        return list(map(str, self._problem.options[option]))

    def _listed(self, write: Callable[[list[Sequence[int]]], None]) -> Iterator[int]:
        """A solution's options are written in the order of their first primary items."""
        places: dict[object, int] = {item: n for n, item in enumerate(self._problem.primary)}
        options, stride = self._problem.options, max(self._problem.options, default=0) + 1
        rank = cache(lambda n: min(places[e] for e in options[n] if e in places) * stride + n)
        for some in filter(None, self._cover.rounds(progress=self.progress)):
            wanted = some[: self.limit - self.count] if self.limit else some
            self.bar.clear()
            write([sorted(solution, key=rank) for solution in wanted])
            sys.stdout.flush()
            yield self.count + len(wanted)

    def remarks(self) -> Iterator[str]:
        yield from super().remarks()
        if self.complete and not self.count:
            listed = {item_of(entry) for row in self._problem.options.values() for entry in row}
            needed = (item for item, (fewest, _) in self._problem.primary.items() if fewest)
            if item := next((item for item in needed if item not in listed), None):
                yield f"No option covers the primary item {shorten(item)!r}."
                if OTHER_COMMENT.match(item):
                    yield f"It was read as a name: {COMMENT_RULE}."
