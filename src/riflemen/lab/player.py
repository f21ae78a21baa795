"""A bot, held as it was when the command began, so that a run never mixes two programs."""

import os
import shutil
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from riflemen.arena.languages import language_of
from riflemen.arena.match import play
from riflemen.errors import BotError
from riflemen.host.cache import cached
from riflemen.invasion.edition import EDITION
from riflemen.invasion.referee import Referee
from riflemen.invasion.seeds import seed_case
from riflemen.lab.settings import as_words
from riflemen.refereeing import Limits, Verdict
from riflemen.results import Result

Played = Result[Referee]


class Source(NamedTuple):
    file: str  # its name, which tells the language
    data: bytes

    def copy(self) -> Path:
        """A file that nobody edits."""

        def write(folder: Path) -> None:
            (folder / self.file).write_bytes(self.data)

        return cached("sources", [os.fsencode(self.file), self.data], write) / self.file


class Player(NamedTuple):
    name: str
    source: Source | None  # None for an executable or a command
    command: Sequence[str]
    limits: Limits
    settings: Mapping[str, str]
    stamps: Mapping[Path, object]  # of the files that the command runs

    @property
    def title(self) -> str:
        return " ".join([self.name, *as_words(self.settings)])

    def identity(self) -> list[object]:
        """What is the same in a later command only if the bot is, as JSON."""
        if self.source:
            return [sha256(self.source.data).hexdigest(), sorted(self.settings.items())]
        return [self.command, list(self.stamps.values()), sorted(self.settings.items())]

    def given(self, settings: Mapping[str, str]) -> "Player":
        return self._replace(settings={**self.settings, **settings})

    def play(self, seed: int, cancel: threading.Event | None, *, shows_wins: bool) -> Played:
        case, limits, settings = seed_case(seed), self.limits, self.settings
        return self.through(
            lambda command: play(
                EDITION, command, case, limits, cancel, shows_wins=shows_wins, settings=settings
            )
        )

    def through(self, engine: Callable[[Sequence[str]], Played]) -> Played:
        """One game. Once the user has edited a source that runs in place, its copy plays."""
        if not (edited := self._edited()):
            result = engine(self.command)
            if not (edited := self._edited()):
                return result
        if self.source and edited.name == self.source.file and str(edited) in self.command[1:]:
            copy = self.source.copy()
            result = engine([str(copy) if word == str(edited) else word for word in self.command])
            # The copy may crash only because it lacks the files that lie beside the source.
            if result.outcome.verdict is not Verdict.CRASHED:
                return self.in_own_name(result, copy)
        raise BotError(f"{edited} changed in mid-run, so no later game is counted")

    def in_own_name(self, result: Played, copy: Path) -> Played:
        """The bot's errors should name the user's file."""
        stderr = result.transcript.stderr.replace(str(copy), self.name)
        return result._replace(transcript=result.transcript._replace(stderr=stderr))

    def _edited(self) -> Path | None:
        return next((path for path, stamp in self.stamps.items() if _stamp(path) != stamp), None)


def hold(name: str, path: Path | None, command: Sequence[str], limits: Limits) -> Player:
    is_source = path and language_of(path) and command[0] != str(path.absolute())
    source = Source(path.name, path.read_bytes()) if path and is_source else None
    program = Path(shutil.which(command[0]) or command[0])
    scripts = [file for file in map(Path, command[1:]) if language_of(file)]
    return Player(name, source, command, limits, {}, {f: _stamp(f) for f in (program, *scripts)})


def _stamp(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
