"""A bot, held as it was when the command began, so that a run never mixes two programs."""

import os
import shutil
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import BotError, FlagError, InputError
from riflemen.host.saves import stamp
from riflemen.judge import bots
from riflemen.judge.environment import toolchains_variables, withheld_among
from riflemen.judge.languages import language_of
from riflemen.judge.languages.recipe import Request, recipe_for
from riflemen.judge.sandbox import Sandbox
from riflemen.judge.settings import as_words
from riflemen.judge.sources import Source
from riflemen.judge.sources.strangers import OwnFiles
from riflemen.kit.refereeing import Limits

Fingerprint = tuple[int, ...] | None
_LUA_PATH_KEPT = 56  # bytes from the end of a long path, in Lua's errors


class Bot(NamedTuple):
    """It can be pickled."""

    name: str  # as the user typed it
    command: Sequence[str]
    limits: Limits
    settings: Mapping[str, str] = {}  # environment variables that the user gives it
    source: Source | None = None  # None for an executable or a command
    sandbox: Sandbox | None = None  # which shows all that `command` needs
    one_core: bool = False
    toolchains_variables: Mapping[str, str] = {}  # all that it gets from the shell
    uncopied: Mapping[Path, Fingerprint] = {}  # the user's own files that `command` runs

    @property
    def title(self) -> str:
        return " ".join([self.name, *as_words(self.settings)])

    @property
    def environment(self) -> dict[str, str]:
        """The whole of it. A sandbox adds its own PATH and HOME."""
        return {**self.toolchains_variables, **self.settings}

    def identity(self) -> list[object]:
        """What is the same in a later command only if the bot is, as JSON."""
        if self.source:
            return [self.source.digest, sorted(self.settings.items())]
        return [self.command, list(self.uncopied.values()), sorted(self.settings.items())]

    def given(self, settings: Mapping[str, str]) -> "Bot":
        return self._replace(settings={**self.settings, **settings})

    def withheld_note(self) -> str | None:
        """A line for the user, if the bot names a variable of the shell that it does not get."""
        if self.source:
            texts = [file.text for file in self.source.files.values()]
        else:
            scripts = [p for p in self.uncopied if language_of(p) and os.access(p, os.R_OK)]
            texts = [script.read_text("latin-1") for script in scripts]
        names = [name for name in withheld_among(texts) if name not in self.settings]
        if not names:
            return None
        return (
            f"Note: {self.name} names {', '.join(names)}, but a bot does not get your shell's "
            f"variables. To give it one, add --set {names[0]}=VALUE."
        )

    def check_unedited(self) -> None:
        """A recorded run must stop when a file that has no copy changes."""
        for path, known in self.uncopied.items():
            if _fingerprint(path, stamp(path)) != known:
                raise BotError(f"{path} changed in mid-run, so no later game is counted")

    def in_own_name(self, text: str) -> str:
        """An interpreter's errors name the copy that it was given, not the user's file."""
        if not (text and self.source and self.source.language.is_script):
            return text
        copy, own = self.command[-1], str(self.source.path)
        end = os.fsencode(copy)[-_LUA_PATH_KEPT:].decode(errors="replace")
        return text.replace(copy, own).replace(f"...{end}", own)


def bot_from_file(
    name: str,
    path: Path,
    limits: Limits,
    announce: bots.Announce,
    *,
    python: str | None = None,
    debug: bool = False,
    sandbox: Sandbox | None = None,
    check: OwnFiles | None = None,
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
    """`python` runs a Python bot in place of the judge's own. `debug` builds for a debugger."""
    bots.warn_of_length(source, announce)
    request = Request(source.alone() if sandbox else source, announce, python, debug, sandbox)
    recipe = recipe_for(request)
    command = recipe.command()
    bot = Bot(name, command, limits, source=recipe.source._replace(folder=source.folder))
    if sandbox:
        return bot._replace(sandbox=recipe.sandbox)
    data = source.files[source.path.name].data
    uncopied = {path: (len(data), zlib.crc32(data)) for path in recipe.uncopied}
    return bot._replace(toolchains_variables=toolchains_variables(), uncopied=uncopied)


def bot_from_command(line: str, limits: Limits, *, sandbox: Sandbox | None = None) -> Bot:
    return _bot_from_words(line, bots.command_from_line(line), limits, sandbox)


def sandboxed_command(bot: Bot, sandbox: Sandbox) -> Bot:
    """The same executable or command, in the sandbox."""
    return bot if bot.sandbox else _bot_from_words(bot.name, bot.command, bot.limits, sandbox)


def _bot_from_words(
    name: str, command: Sequence[str], limits: Limits, sandbox: Sandbox | None
) -> Bot:
    if sandbox:
        command, sandbox = bots.command_in_sandbox(command, sandbox)
    program = Path(shutil.which(command[0]) or command[0])
    scripts = filter(language_of, map(Path, filter(os.path.isfile, command[1:])))
    return Bot(
        name,
        command,
        limits,
        sandbox=sandbox,
        toolchains_variables={} if sandbox else toolchains_variables(),
        uncopied={path: _fingerprint(path, stamp(path)) for path in (program, *scripts)},
    )


@lru_cache(maxsize=1024)
def _fingerprint(path: Path, saved: Fingerprint) -> Fingerprint:
    """Of the content, since a new date alone is no change. It is read once for each save."""
    with suppress(OSError), path.open("rb") as file:
        checksum = 0
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
        return file.tell(), checksum
    return saved  # an executable need not be readable
