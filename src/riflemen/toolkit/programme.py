"""The games of one `watch`: which to play next, and what the page is told of them.

One thread plays and records. The server's threads only call `answer`.
"""

import json
import re
import secrets
import threading
from collections.abc import Sequence
from typing import NamedTuple

from riflemen.edition import AnyEdition
from riflemen.results import AnyCase, AnyResult
from riflemen.text import printable, printable_lines
from riflemen.toolkit.account import account, achievement
from riflemen.toolkit.engine import Replay


class _Played(NamedTuple):
    result: AnyResult
    achievement: str
    account: bytes
    version: int  # of the listing that first had it


class Programme:
    def __init__(
        self, edition: AnyEdition, bot_name: str, cases: Sequence[AnyCase], *, stops_at_loss: bool
    ) -> None:
        self.edition, self.cases = edition, cases
        self.wanted = 0  # the game that a page looks at
        self.stirred = threading.Event()  # set when there may be more to do
        self._bot_name, self._stops_at_loss = bot_name, stops_at_loss
        self._played: dict[int, _Played] = {}  # an old bot's game stays until it is played again
        self._fresh: dict[int, AnyResult] = {}  # the games of the bot as it now is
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
        # While several mistakes fit, more games tell them apart.
        end = self.first_loss if self._stops_at_loss and len(self._hints) <= 1 else None
        order = (self.wanted, *range(len(self.cases))[:end])
        return next((index for index in order if index not in self._fresh), None)

    def record(self, index: int, result: AnyResult, replay: Replay) -> None:
        told = json.dumps(account(self.edition, result, replay)).encode()
        words = achievement(self.edition, result)
        self._played[index] = _Played(result, words, told, self._version + 1)
        self._fresh[index] = result
        self.publish()

    def advise(self, hints: Sequence[str]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.publish()

    def start_over(self, error: str = "") -> None:
        """The bot has changed. With an error, it cannot be played."""
        self._fresh, self._hints, self._error = {}, (), error
        self.publish()

    def publish(self) -> None:
        won = [game for game in self._fresh.values() if game.won]
        listing = {
            "title": self.edition.title,
            "bot": printable(self._bot_name),
            "error": "\n".join(printable_lines(self._error)),
            "is_busy": self.due() is not None,
            "summary": self.edition.summary([*self._fresh.values()]) if won else [],
            "hints": self._hints,
            "start": self.wanted,
            "games": [self._entry(index, case) for index, case in enumerate(self.cases)],
        }
        self._listing = json.dumps(listing).encode()
        self._version += 1

    def _entry(self, index: int, case: AnyCase) -> dict[str, object]:
        entry: dict[str, object] = {"name": printable(case.name), "kind": case.kind}
        if played := self._played.get(index):
            entry["version"] = played.version
            if index in self._fresh:
                entry |= {"verdict": played.result.outcome.verdict, "words": played.achievement}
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
            return self._played[index].account if index in self._played else None
        if 0 <= index < len(self.cases):
            self.wanted = index
            if index not in self._fresh:
                self.stirred.set()
        return json.dumps({"run": self._run, "version": self._version}).encode()
