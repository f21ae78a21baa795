"""Colour and progress, where a terminal wants them."""

import os
import sys
import time
from collections.abc import Sequence
from types import TracebackType

from riflemen.text import counted, printable, printable_lines

BOLD, DIM, RED, GREEN, YELLOW, CYAN = "1", "2", "1;31", "32", "33", "1;36"


def _is_smart(stream: object) -> bool:
    return getattr(stream, "isatty", bool)() and os.environ.get("TERM") != "dumb"


def paint(text: str, style: str) -> str:
    """`text` for stdout, styled unless that is piped or NO_COLOR is set."""
    if style and _is_smart(sys.stdout) and not os.environ.get("NO_COLOR"):
        return f"\x1b[{style}m{text}\x1b[0m"
    return text


def note(text: str) -> None:
    """A diagnostic. It may quote anyone's text, so control characters are escaped."""
    print(*printable_lines(text), sep="\n", file=sys.stderr, flush=True)


def columns(rows: Sequence[Sequence[str]], aligns: str) -> list[str]:
    """A table under its first row. `aligns` has < or > for each column."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    head, *body = ("  ".join(map(padded, row, widths, aligns)).rstrip() for row in cells)
    return [paint(head, BOLD), *body]


def width_of(text: str) -> int:
    """In a terminal's cells. A Chinese character fills two, and a combining accent none."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # slow to import

    return wcswidth(text)


def padded(text: str, width: int, align: str = "<") -> str:
    gap = " " * (width - width_of(text))
    return text + gap if align == "<" else gap + text


class Progress:
    """A bar on a terminal's stderr. In a log it is a line now and then."""

    WIDTH = 24

    def __init__(self) -> None:
        self._live = _is_smart(sys.stderr)
        self._period = 0.15 if self._live else 5.0
        self._began = time.monotonic()
        self._due = self._began + 3 * self._period if self._live else self._began + 2
        self._shown = 0

    def update(self, fraction: float, done: int, noun: str, detail: str = "") -> None:
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + self._period
        bar = "#" * int(fraction * self.WIDTH)
        line = f"[{bar:-<{self.WIDTH}}] {fraction:4.0%}  {counted(done, noun)}"
        line += detail and f", {detail}"
        if fraction > 1e-6:
            line += f", about {_duration((now - self._began) * (1 - fraction) / fraction)} left"
        if self._live:
            print(f"\r{line:<{self._shown}}", end="", file=sys.stderr, flush=True)
            self._shown = len(line)
        else:
            note(line)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self.clear()

    def clear(self) -> None:
        """Make way for other text. The next update draws the bar again."""
        if self._shown:
            print("\r" + " " * (self._shown + 2), end="\r", file=sys.stderr, flush=True)
            self._shown = 0


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.0f} h"
