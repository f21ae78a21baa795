"""What is kept of a match's turns and of its stderr. Both are capped, so memory stays flat."""

from collections import deque

from riflemen.kit.results import Turn

STDERR_KEPT = 4096  # bytes from the start, and as many from the end
FIRST_TURNS, FIRST_CHARACTERS = 2000, 1_000_000  # the first turns are kept until either is reached
LAST_TURNS = 100
TEXT_KEPT = 20_000  # characters of what one turn sent, or showed
PRINTED_KEPT = 100_000


class Stderr:
    def __init__(self) -> None:
        self._kept, self._dropped = bytearray(), 0

    def add(self, data: bytes) -> None:
        self._kept += data
        self._dropped += max(0, len(self._kept) - 2 * STDERR_KEPT)
        del self._kept[STDERR_KEPT:-STDERR_KEPT]

    @property
    def text(self) -> str:
        gap = f"...\n[{self._dropped:,} bytes left out]\n" if self._dropped else ""
        data = self._kept[:STDERR_KEPT] + gap.encode() + self._kept[STDERR_KEPT:]
        return data.decode(errors="replace")


class TurnLog:
    def __init__(self) -> None:
        self._first: list[Turn] = []
        self._last: deque[Turn] = deque(maxlen=LAST_TURNS)
        self._room = FIRST_CHARACTERS

    def add(self, turn: Turn) -> None:
        size = len(turn.sent) + len(turn.shown) + len(turn.stderr) + sum(map(len, turn.printed))
        if size + len(turn.printed) > TEXT_KEPT:
            turn = turn._replace(
                sent=cut(turn.sent), shown=cut(turn.shown), printed=_cut_lines(turn.printed)
            )
        if self._room > 0 and len(self._first) < FIRST_TURNS:
            self._room -= size + len(turn.printed)
            self._first.append(turn)
        else:
            self._last.append(turn)

    @property
    def turns(self) -> tuple[Turn, ...]:
        return (*self._first, *self._last)


def cut(text: str, most: int = TEXT_KEPT) -> str:
    return text if len(text) <= most else f"{text[:most]}\n[the rest is left out]"


def _cut_lines(lines: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(cut("\n".join(lines), PRINTED_KEPT).split("\n")) if lines else ()
