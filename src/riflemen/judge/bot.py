"""A bot, held as it was when the command began, so that a run never mixes two programs."""

import json
import shutil
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from os.path import isfile
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import BotError, FlagError, InputError
from riflemen.host.saves import stamp
from riflemen.judge import bots
from riflemen.judge.languages import language_of
from riflemen.judge.sandbox import Sandbox
from riflemen.judge.settings import as_words
from riflemen.judge.sources import Source
from riflemen.judge.sources.files import Check
from riflemen.kit.refereeing import Limits


class UsersFile:
    """A file that a command reads at each start, and that the user may change meanwhile."""

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.path, self._checked = path, stamp(path) if data is None else None
        self.fingerprint = self._read() if data is None else (len(data), zlib.crc32(data))

    def has_changed(self) -> bool:
        """A new date alone is no change."""
        if (now := stamp(self.path)) is None or now != self._checked:
            if self._read() != self.fingerprint:
                return True
            self._checked = now
        return False

    def _read(self) -> tuple[int, ...] | None:
        with suppress(OSError), self.path.open("rb") as file:
            checksum = 0
            while block := file.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
            return file.tell(), checksum
        return stamp(self.path)  # an executable need not be readable


class Bot(NamedTuple):
    name: str  # as the user typed it
    command: Sequence[str]
    limits: Limits
    settings: Mapping[str, str] = {}  # environment variables that it is given
    source: Source | None = None  # None for an executable or a command
    users_files: Sequence[UsersFile] = ()
    command_of_copy: Callable[[], Sequence[str]] = list  # if `command` runs the user's own source
    sandbox: Sandbox | None = None  # which shows all that `command` needs
    one_core: bool = False

    @property
    def title(self) -> str:
        return " ".join([self.name, *as_words(self.settings)])

    def identity(self) -> list[object]:
        """What is the same in a later command only if the bot is, as JSON."""
        if self.source:
            return [self.source.digest, sorted(self.settings.items())]
        fingerprints = [file.fingerprint for file in self.users_files]
        return [self.command, fingerprints, sorted(self.settings.items())]

    def given(self, settings: Mapping[str, str]) -> "Bot":
        return self._replace(settings={**self.settings, **settings})

    def check_unedited(self) -> None:
        """An executable has no copy to play, so a recorded run must stop when it changes."""
        for file in () if self.source else self.users_files:
            if file.has_changed():
                raise _changed(file)

    def in_own_name(self, stderr: str) -> str:
        """An interpreter's errors name the copy that it was given, not the user's file."""
        if not (self.source and self.source.language.in_place):
            return stderr
        return stderr.replace(self.command[-1], self.name)

    def pack(self) -> str:
        """For a cluster's worker, which builds the bot with its own tools."""
        assert self.source
        how = [self.limits, self.sandbox is not None, self.one_core]
        return json.dumps([self.name, self.source.pack(), *how])

    @classmethod
    def unpack(cls, packed: str) -> "Bot":
        name, source, limits, is_sandboxed, one_core = json.loads(packed)
        source, sandbox = Source.unpack(source), Sandbox() if is_sandboxed else None
        bot = bot_from_source(name, source, Limits(*limits), lambda _: None, sandbox=sandbox)
        return bot._replace(one_core=one_core)


def bot_from_file(
    name: str,
    path: Path,
    limits: Limits,
    announce: bots.Announce,
    *,
    python: str | None = None,
    debug: bool = False,
    sandbox: Sandbox | None = None,
    check: Check | None = None,
) -> Bot:
    """Read and built. A fault that the next save may mend is a BotError."""
    try:
        if source := bots.read_source(path, check):
            return bot_from_source(
                name, source, limits, announce, python=python, debug=debug, sandbox=sandbox
            )
    except FlagError:
        raise
    except InputError as error:
        raise BotError(str(error)) from None
    return _bot_from_words(name, [str(path.absolute())], limits, sandbox)


def bot_from_source(
    name: str,
    source: Source,
    limits: Limits,
    announce: bots.Announce,
    *,
    python: str | None = None,
    debug: bool = False,
    sandbox: Sandbox | None = None,
) -> Bot:
    if sandbox is not None:
        command, sandbox = bots.build_in_sandbox(source, announce, sandbox, python=python)
        return Bot(name, command, limits, source=source, sandbox=sandbox)
    command = bots.build(source, announce, python=python, debug=debug)
    bot = Bot(name, command, limits, source=source)
    main = source.folder and source.folder / source.path.name
    if main and source.language.in_place and command[-1] == str(main):
        copy = partial(bots.build, source, lambda _: None, python=python, in_place=False)
        file = UsersFile(main, source.files[main.name].data)
        return bot._replace(users_files=[file], command_of_copy=cache(copy))
    return bot


def bot_from_command(line: str, limits: Limits, *, sandbox: Sandbox | None = None) -> Bot:
    return _bot_from_words(line, bots.command_from_line(line), limits, sandbox)


def _bot_from_words(
    name: str, command: Sequence[str], limits: Limits, sandbox: Sandbox | None
) -> Bot:
    if sandbox is not None:
        command, sandbox = bots.command_in_sandbox(command, sandbox)
    program = Path(shutil.which(command[0]) or command[0])
    scripts = [file for file in map(Path, command[1:]) if language_of(file) and isfile(file)]  # noqa: PTH113
    files = [UsersFile(file) for file in (program, *scripts)]
    return Bot(name, command, limits, users_files=files, sandbox=sandbox)


def _changed(file: UsersFile) -> BotError:
    return BotError(f"{file.path} changed in mid-run, so no later game is counted")
