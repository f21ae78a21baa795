"""The one file that the site takes: making it, and building it with nothing else in reach."""

from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from riflemen.errors import InputError
from riflemen.host.outputs import claim
from riflemen.judge.bot import Bot, bot_from_source
from riflemen.judge.bots import Announce
from riflemen.judge.languages import language_of
from riflemen.judge.sandbox import Sandbox
from riflemen.judge.settings import as_words
from riflemen.judge.sources import MAX_CHARACTERS, Source
from riflemen.judge.sources.files import File, shown
from riflemen.judge.sources.neighbours import names_file
from riflemen.judge.sources.python_syntax import SITE, fault_in
from riflemen.judge.sources.values import with_values
from riflemen.text import INPUT_FILES, counted


def check_values(bot: Bot) -> None:
    """A value that cannot be written in would raise a score that the site will never give."""
    if bot.settings and not (bot.source and bot.source.takes_values):
        where = bot.source.path if bot.source else "the bot's source"
        raise InputError(
            "the site sets no variables, and --set can write values only into a source file of "
            f"Python, C, C++ or Rust.\nEdit {where}: make {' '.join(as_words(bot.settings))} what "
            "it uses when no variable is set. Then submit it without --set."
        )


class Submission:
    def __init__(self, bot: Bot, output: Path | None, python: str | None) -> None:
        """`bot` was built as it lies, so that its errors have named its own files."""
        assert bot.source
        self._bot, self.source, self._output, self._python = bot, bot.source, output, python
        if self.source.clash:
            raise InputError(f"the files of {bot.name} cannot be joined:\n{self.source.clash}")
        self._is_joined = len(self.source.files) > 1
        self._file = _one_file(self.source, bot.settings)
        self.characters = len(self._file.text)
        if self.characters <= MAX_CHARACTERS and (errors := self.syntax_errors(hidden_here=True)):
            site = ".".join(map(str, SITE))
            raise InputError(
                "\n".join([f"the site's Python {site} cannot run {bot.name}:", *errors])
            )

    def write(self, force: bool) -> None:
        """Even a file that is too long, since the player may shorten it."""
        if self._output:
            if names_file(self.source, self._output):
                INPUT_FILES.add(self._output)
            claim(self._output, ["submit", self.source.path], force).write(self._file.data)
        if self.characters > MAX_CHARACTERS:
            raise InputError(
                f"{self._output or 'as one file, ' + self._bot.name} has {self.characters:,} "
                f"characters; the site's limit is {MAX_CHARACTERS:,}"
            )

    def syntax_errors(self, *, hidden_here: bool = False) -> list[str]:
        """With `hidden_here`, only those that the Python which plays the bot may let pass."""
        files = self.source.files if self.source.language.name == "Python" else {}
        faults = {name: fault_in(file.text) for name, file in files.items()}
        return [
            f"{shown(self.source.path, name)}:{fault.line}: {fault.words}"
            for name, fault in faults.items()
            if fault and (fault.parses_here or self._python or not hidden_here)
        ]

    def in_sandbox(self, sandbox: Sandbox, announce: Announce) -> Bot:
        return self._built(None, sandbox, announce)

    @contextmanager
    def in_empty_folder(self, announce: Announce) -> Iterator[Bot]:
        """For want of a sandbox. This process stands in that folder meanwhile."""
        with TemporaryDirectory(prefix="riflemen-", ignore_cleanup_errors=True) as name:
            (Path(name) / self._path.name).write_bytes(self._file.data)
            bot = self._built(Path(name), None, announce)
            variables = {**bot.toolchains_variables, "PYTHONPATH": ""}
            with chdir(name):
                yield bot._replace(toolchains_variables=variables)

    def in_own_folder(self) -> Bot | None:
        """With all that the bot has there. None if the file is the bot itself."""
        if not (self._is_joined or self._bot.settings):
            return None
        return self._built(self.source.folder, self._bot.sandbox, lambda _: None)

    def summary(self) -> list[str]:
        size = f"{self.characters:,} of the site's {MAX_CHARACTERS:,} characters"
        files = counted(len(self.source.files), "file")
        values = " ".join(as_words(self._bot.settings))
        written_in = values and f", with {values} written in"
        if self._output:
            return [f"Wrote {self._output} from {files}{written_in}: {size}."]
        if not (self._is_joined or values):
            return []
        judged = (
            f"This bot's {files} were judged joined into one"
            if self._is_joined
            else "A copy of this bot was judged"
        )
        return [
            f"{judged}{written_in}: {size}.",
            f"The site needs that file. Add -o site{self.source.path.suffix} to write it.",
        ]

    def _built(self, folder: Path | None, sandbox: Sandbox | None, announce: Announce) -> Bot:
        path, bot = self._path, self._bot
        source = Source(path, {path.name: self._file}, folder)
        say = announce if self._is_joined else lambda _: None  # one file has had its warnings
        try:
            return bot_from_source(
                str(path), source, bot.limits, say, python=self._python, sandbox=sandbox
            )
        except InputError as error:
            raise InputError(
                f"{error}\n{bot.name} compiles where it lies, but not as the one file that the "
                "site gets, with no other file or variable."
            ) from None

    @property
    def _path(self) -> Path:
        """What errors call the file. One that is unchanged keeps its name, which Groovy uses."""
        if not (self._is_joined or self._bot.settings):
            return self.source.path
        if self._output and language_of(self._output) == self.source.language:
            return self._output
        return Path("site" + self.source.path.suffix)


def _one_file(source: Source, values: Mapping[str, str]) -> File:
    data = source.joined
    text = data.decode() if len(source.files) > 1 else source.text
    if values:
        text = with_values(text, source.language, values)
        data = text.encode()
    return File(data, text, {})
