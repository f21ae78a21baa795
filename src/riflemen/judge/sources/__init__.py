"""A bot's source: its main file and the local files that it pulls in, read once."""

import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from riflemen.errors import InputError
from riflemen.judge.languages import Language, language_of
from riflemen.judge.sources.files import Check, Files, Gathering

MAX_CHARACTERS = 100_000  # the site's limit
# The history keeps all of a bot's code, even if one file of it would be another program.
_NOT_TO_BE_RUN = '#error "These files clash. Split them again where the #line marks say."\n'


class _Joiner(Protocol):
    """A module of this package, for the languages whose bots may have several files."""

    def gather(self, gathering: Gathering) -> None: ...

    def join(self, files: Files) -> str: ...


class Source(NamedTuple):
    path: Path  # of the main file, as messages name it
    files: Files
    folder: Path | None  # where the main file lies; None if the bot must do without that folder
    clash: str = ""  # why its files would not do the same if joined, as its build has found

    @property
    def language(self) -> Language:
        language = language_of(self.path)
        assert language
        return language

    @property
    def text(self) -> str:
        """Of the main file."""
        return self.files[self.path.name].text

    @property
    def joined(self) -> bytes:
        """The one file that the site needs. For a bot of one file, the bytes that were saved."""
        if len(self.files) == 1:
            return self.files[self.path.name].data
        text = _joiner(self.language).join(self.files)
        return (_NOT_TO_BE_RUN + text if self.clash else text).encode()

    @property
    def takes_values(self) -> bool:
        """Whether `submit` can write the values of --set into it."""
        return bool(self.language.joiner)

    @property
    def digest(self) -> str:
        from hashlib import sha256  # slow to import, and only the history needs it

        return sha256(self.joined).hexdigest()

    def mentions(self, word: str) -> bool:
        return any(word in file.text for file in self.files.values())

    def alone(self) -> "Source":
        """The same bot, to be run from a folder that holds only its own files."""
        return self._replace(folder=None)


def gather(path: Path, check: Check | None = None) -> Source:
    """Read the bot whose main file is `path`. `check` may refuse each file before it is read."""
    gathering = Gathering(path, check)
    _read_all(gathering)
    return Source(path, gathering.files, path.absolute().parent)


def paths_to_watch(path: Path) -> list[Path]:
    """The bot's files, and those that it would pull in if they existed, even if it is broken."""
    gathering = Gathering(path, None)
    with suppress(InputError), warnings.catch_warnings(action="ignore"):
        _read_all(gathering)
    return list(dict.fromkeys([path, *gathering.wanted]))


def _read_all(gathering: Gathering) -> None:
    gathering.read_main(MAX_CHARACTERS)
    language = language_of(gathering.main)
    if language and language.joiner:
        _joiner(language).gather(gathering)


def _joiner(language: Language) -> _Joiner:
    """Imported late, so that no bot waits for another language's patterns to compile."""
    return cast(_Joiner, import_module(f"{__name__}.{language.joiner}"))
