"""How a command follows a search: with a progress bar, up to a limit or to Ctrl-C."""

from collections.abc import Iterable, Iterator

from riflemen.errors import INTERRUPTED
from riflemen.host.terminal import Progress
from riflemen.text import counted


class Run:
    def __init__(self, limit: int | None = None) -> None:
        self.limit, self.count, self.bar = limit, 0, Progress()
        self.complete = self.interrupted = False

    def progress(self, share: float) -> None:
        self.bar.update(share, self.count, "solution")

    def follow(self, totals: Iterable[int]) -> None:
        """The search gives the number of solutions so far, again and again."""
        try:
            with self.bar:
                for total in totals:
                    self.count = min(total, self.limit or total)
                    if self.count == self.limit:
                        return
            self.complete = True
        except KeyboardInterrupt:
            self.interrupted = True

    def headline(self) -> str:
        return f"Found {counted(self.count, 'solution')}"

    def remarks(self) -> Iterator[str]:
        if self.interrupted:
            yield f"Interrupted. {self.headline()} so far; there may be more."
        elif not self.complete:
            yield f"Stopped at --limit {self.limit}; there may be more."

    def status(self) -> int:
        return INTERRUPTED if self.interrupted else 0 if self.count else 1
