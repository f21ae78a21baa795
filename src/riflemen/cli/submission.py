"""The one file that the site takes: writing it, playing it alone, and saying why it lost."""

import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from riflemen.errors import InputError
from riflemen.host.outputs import claim
from riflemen.host.terminal import note
from riflemen.judge.batch import Match, results_of
from riflemen.judge.bot import Bot, bot_from_source
from riflemen.judge.cores import on_cores
from riflemen.judge.languages import language_of
from riflemen.judge.sources import MAX_CHARACTERS, Source
from riflemen.judge.sources.files import File, shown
from riflemen.judge.sources.neighbours import one_file_advice
from riflemen.judge.sources.python_imports import syntax_error
from riflemen.kit.game import Game
from riflemen.kit.results import AnyCase, AnyResult
from riflemen.text import INPUT_FILES, counted, printable

_LAST_LINES = 12  # of a crash


class Submission:
    def __init__(self, bot: Bot, options: Namespace) -> None:
        """Writes the file if -o asks, even one that is too long: a minifier may save it."""
        assert bot.source
        self._bot, self.source, self._options = bot, bot.source, options
        self._output: Path | None = options.output
        self._is_joined = len(self.source.files) > 1
        data = self.source.joined
        self._file = File(data, data.decode() if self._is_joined else self.source.text, {})
        self.characters = len(self._file.text)
        if self._output:
            if self._is_named(self._output):
                INPUT_FILES.add(self._output)
            claim(self._output, ["submit", self.source.path], options.force).write(data)
        if self.characters > MAX_CHARACTERS:
            raise InputError(
                f"{self._output or 'joined into one file, ' + bot.name} has {self.characters:,} "
                f"characters; the site's limit is {MAX_CHARACTERS:,}"
            )

    @contextmanager
    def alone(self) -> Iterator[Bot]:
        """The file as a bot. Meanwhile this process stands in a folder that holds nothing else."""
        path, bot = self._path(), self._bot
        with TemporaryDirectory(prefix="riflemen-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / path.name).write_bytes(self._file.data)
            source = Source(path, {path.name: self._file}, folder)
            try:
                alone = bot_from_source(
                    str(path),
                    source,
                    bot.limits,
                    note if self._is_joined else lambda _: None,  # one file has had its warnings
                    python=self._options.python,
                    sandbox=bot.sandbox,
                )
            except InputError as error:
                raise InputError(
                    f"{error}\nThe files of {bot.name} compile apart, but not as one. "
                    "Two of them may define the same name: rename one."
                ) from None
            with chdir(folder):
                yield alone.given({**bot.settings, "PWD": name, "PYTHONPATH": ""})

    def summary(self) -> list[str]:
        size = f"{self.characters:,} of the site's {MAX_CHARACTERS:,} characters"
        files = counted(len(self.source.files), "file")
        if self._output:
            return [printable(f"Wrote {self._output} from {files}: {size}.")]
        if self._is_joined:
            return [
                f"This bot's {files} were judged joined into one: {size}.",
                f"The site needs that file. Add -o site{self.source.path.suffix} to write it.",
            ]
        return []

    def why_it_lost(self, game: Game, loss: AnyResult, test: AnyCase | None) -> list[str]:
        """What the bot prints is shown only from `test`, whose input is no secret."""
        if errors := self._syntax_errors():
            return errors
        if not results_of(on_cores(game, 1), [Match(self._bot, loss.case)])[0].won:
            return one_file_advice(self.source, loss.transcript.stderr)
        why = (
            f"{self._bot.name} wins in its own folder, but loses alone in an empty one. The site "
            "takes one file, so put into the bot whatever it reads or loads from other files."
        )
        with self.alone() as alone:
            stderr = (
                results_of(on_cores(game, 1), [Match(alone, test)])[0].transcript.stderr
                if test
                else ""
            )
        if test and stderr.strip():
            lines = stderr.replace(alone.command[-1], alone.name).splitlines()
            if len(lines) > _LAST_LINES:  # some runtimes give the cause first, and some last
                lines[_LAST_LINES // 2 : -_LAST_LINES // 2] = ["..."]
            why += "\n  ".join([f'\nAlone on the test "{test.name}", its stderr was:', *lines])
        return [why]

    def _path(self) -> Path:
        """What errors call the file. One that is not joined keeps its name, which Groovy uses."""
        if not self._is_joined:
            return self.source.path
        if self._output and language_of(self._output) == self.source.language:
            return self._output
        return Path("joined" + self.source.path.suffix)

    def _is_named(self, path: Path) -> bool:
        """The files that were joined are safe already. This is for those that only a bot reads."""
        names = [path.name] if self.source.language.joiner else [path.name, path.stem]
        named = re.compile(rf"""["'/](?:{"|".join(map(re.escape, names))})["']""")
        return any(named.search(file.text) for file in self.source.files.values())

    def _syntax_errors(self) -> list[str]:
        files = self.source.files if self.source.language.name == "Python" else {}
        return [
            f"{shown(self.source.path, name)}:{error.lineno}: {type(error).__name__}: {error.msg}"
            for name, file in files.items()
            if (error := syntax_error(file.text))
        ]
