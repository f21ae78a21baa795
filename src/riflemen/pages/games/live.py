"""The games of one `watch`: which to play next, and what the page is told of them.

One thread plays and records. The server's threads only call `answer`.
"""

import json
import re
import secrets
import threading
from collections.abc import Sequence
from typing import NamedTuple

from riflemen.kit.game import CaseList
from riflemen.kit.results import AnyResult
from riflemen.pages.games.report import Report, heading
from riflemen.text import printable_lines


class _Played(NamedTuple):
    result: AnyResult
    entry: dict[str, object]
    in_full: bytes
    version: int  # of the listing that first had it


class LiveGames:
    def __init__(self, cases: CaseList, *, stops_at_loss: bool) -> None:
        self.cases, self._stops_at_loss = cases, stops_at_loss
        self.wanted = 0  # the game that a page looks at
        self.has_work = threading.Event()  # set when there may be more to do
        self._headings = [heading(case) for case in cases]
        self._played: dict[int, _Played] = {}  # an old bot's game stays until it is played again
        self._fresh: dict[int, AnyResult] = {}  # the games of the bot as it now is
        self._summary: Sequence[str] = ()
        self._hints: Sequence[str] = ()
        self._error = ""
        self._run, self._version, self._listing = secrets.token_hex(8), 0, b""

    @property
    def has_loss(self) -> bool:
        return any(not played.result.won for played in self._played.values())

    @property
    def first_loss(self) -> int | None:
        return min((index for index, game in self._fresh.items() if not game.won), default=None)

    def result(self, index: int) -> AnyResult:
        return self._played[index].result

    def due(self) -> int | None:
        """The game that is looked at comes first, then the others in order."""
        if self._error:
            return None
        end = self.first_loss if self._stops_at_loss else None
        order = (self.wanted, *range(len(self.cases))[:end])
        return next((index for index in order if index not in self._fresh), None)

    def record(self, index: int, report: Report, replay: object, summary: Sequence[str]) -> None:
        """`replay` is for CodinGame's viewer, and `summary` follows the count of won games."""
        previous = self.result(index) if index in self._played else None
        in_full = json.dumps(report.in_full(previous) | {"replay": replay}).encode()
        self._played[index] = _Played(report.result, report.entry(), in_full, self._version + 1)
        self._fresh[index], self._summary = report.result, summary
        self.publish()

    def advise(self, hints: Sequence[str]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.publish()

    def start_over(self, error: str = "") -> None:
        """The bot has changed. With an error, it cannot be played."""
        self._fresh, self._summary, self._hints, self._error = {}, (), (), error
        self.publish()

    def publish(self) -> None:
        listing = {
            "error": "\n".join(printable_lines(self._error)),
            "is_busy": self.due() is not None,
            "played": len(self._fresh),
            "won": sum(game.won for game in self._fresh.values()),
            "summary": self._summary,
            "hints": self._hints,
            "start": self.wanted,
            "games": [self._entry(index) for index in range(len(self.cases))],
        }
        self._listing = json.dumps(listing).encode()
        self._version += 1

    def _entry(self, index: int) -> dict[str, object]:
        entry = dict(self._headings[index])
        if played := self._played.get(index):
            entry["version"] = played.version
            if index in self._fresh:
                entry |= played.entry
        return entry

    def answer(self, path: str) -> bytes | None:
        """games.json lists them, and games/N.json is one. A page on game N polls news/N.json."""
        if path == "games.json":
            return self._listing
        found = re.fullmatch(r"(games|news)/([0-9]{1,9})\.json", path)
        if not found:
            return None
        index = int(found[2]) - 1
        if found[1] == "games":
            return self._played[index].in_full if index in self._played else None
        if 0 <= index < len(self.cases):
            self.wanted = index
            if index not in self._fresh:
                self.has_work.set()
        return json.dumps({"run": self._run, "version": self._version}).encode()
