"""The games of one `watch`: which to play next, and what the page is told of them.

One thread plays and records. The server's threads only call `answer`.
"""

import json
import re
import secrets
import threading
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from riflemen.judge.report import one_line
from riflemen.judge.tally import Tally
from riflemen.kit.game import CaseList
from riflemen.kit.refereeing import Verdict
from riflemen.pages.games.report import Earlier, Report, heading
from riflemen.pages.games.transcript import as_text


class _Played(NamedTuple):
    verdict: Verdict
    words: str  # for the terminal
    entry: dict[str, object]
    in_full: bytes  # compressed, since a game's turns and frames may take megabytes
    for_next_save: Earlier | None
    version: int  # of the listing that first had it


class LiveGames:
    def __init__(self, cases: CaseList, *, stops_at_loss: bool) -> None:
        self.cases, self._stops_at_loss = cases, stops_at_loss
        self.wanted = 0  # the game that a page looks at
        self.has_work = threading.Event()  # set when there may be more to do
        self._headings = [heading(case) for case in cases]
        self._played: dict[int, _Played] = {}  # an old bot's game stays until it is played again
        self._fresh: dict[int, _Played] = {}  # the games of the bot as it now is
        self._summary: Sequence[str] = ()
        self._hints: Sequence[str] = ()
        self._error = ""
        self._run, self._version, self._listing = secrets.token_hex(8), 0, b""

    @property
    def exit_status(self) -> int:
        """2 if the bot could never be played, and else as `play`, by each case's last game."""
        if self._error and not self._played:
            return 2
        tally = Tally()
        for game in self._played.values():
            tally.count(game.verdict, None)
        return tally.exit_status

    @property
    def first_loss(self) -> int | None:
        return min(self._losses(), default=None)

    def _losses(self) -> list[int]:
        return [n for n, game in self._fresh.items() if game.verdict is not Verdict.ACCEPTED]

    def is_fresh(self, index: int) -> bool:
        return index in self._fresh

    def words(self, index: int) -> str:
        return self._played[index].words

    def earlier(self, index: int) -> Earlier | None:
        return self._played[index].for_next_save if index in self._played else None

    def due(self) -> int | None:
        """The game that is looked at comes first, then the others in order."""
        if self._error:
            return None
        end = self.first_loss if self._stops_at_loss else None
        order = (self.wanted, *range(len(self.cases))[:end])
        return next((index for index in order if index not in self._fresh), None)

    def record(self, index: int, report: Report, in_full: object, summary: Sequence[str]) -> None:
        """`summary` follows the count of won games."""
        self._played[index] = self._fresh[index] = _Played(
            report.result.ending.verdict,
            one_line(report.result),
            report.entry(),
            zlib.compress(json.dumps(in_full).encode(), 1),
            report.for_next_save,
            self._version + 1,
        )
        self._summary = summary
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
            "error": as_text(self._error),
            "is_busy": self.due() is not None,
            "played": len(self._fresh),
            "won": len(self._fresh) - len(self._losses()),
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
            played = self._played.get(index)
            return played and zlib.decompress(played.in_full)
        if 0 <= index < len(self.cases):
            self.wanted = index
            if index not in self._fresh:
                self.has_work.set()
        return json.dumps({"run": self._run, "version": self._version}).encode()
