"""Following a language's row, from the user's text to a command."""

import locale
import os
import re
import shutil
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import InputError, ToolError
from riflemen.host import children, system
from riflemen.host.cache import cached, cached_file
from riflemen.judge.environment import withheld_among
from riflemen.judge.languages import installed
from riflemen.judge.sandbox import Sandbox
from riflemen.judge.sources import Source
from riflemen.judge.sources.files import shown

SUPPORT = Path(__file__).with_name("support")
COMPILE_SECONDS = 300
ERROR_LINES = 60


class Request(NamedTuple):
    source: Source
    announce: Callable[[str], None]
    python: str | None
    debug: bool
    sandbox: Sandbox | None = None  # for the build, and then for the bot


def recipe_for(request: Request) -> "Recipe":
    module, name = request.source.language.recipe.split(".")
    recipe: type[Recipe] = getattr(import_module(f"{__package__}.{module}"), name)
    return recipe(request)


class Recipe:
    """Most languages need only this. The others override `copy_of`, `compile` or `start`."""

    def __init__(self, request: Request) -> None:
        self.request, self.source = request, request.source
        self.language = language = self.source.language
        self.debug = language.debug if request.debug else ""
        main, stem = self.source.path.name, _plain(self.source.path.stem)
        self.copy = language.copy.format(stem=stem) + language.extension
        # What each of the bot's files is called in the build folder, and by the built program.
        self.copies = {
            name: self.copy if name == main else f"part{number}-of-{self.copy}"
            for number, name in enumerate(self.source.files)
        }
        self.names = {
            name: str(self._original(name).resolve()) if self.debug else _plain_path(name)
            for name in self.source.files
        }
        self.name = self.names[main]
        self.tool, *others = map(self.usable, installed.programs(language))
        self.places: dict[str, object] = {
            "tool": self.tool,
            "runner": others[-1] if others else self.tool,
            "name": self.name,
            "stem": stem,
            "path": self._original(main).resolve(),
        }
        self.uncopied: list[Path] = []  # the user's own file, if the command runs that
        # It grows by what the build and the bot turn out to need, and is used only if asked for.
        self.sandbox = (request.sandbox or Sandbox()).using(self.tool, *others)
        if request.sandbox:
            self.sandbox = installed.with_settings(language, self.sandbox)

    def command(self) -> list[str]:
        if self.language.is_script:
            script = self._script()
            self.folder, command = script.parent, self.start(source=script)
        else:
            self.folder = cached("bots", self._content(), self._build)
            command = self.start(folder=self.folder, source=self.folder / self.copy)
        if not self.language.compile:
            self._check_in_sandbox()
        self.sandbox = self.sandbox.reading(self.folder)
        return command

    def usable(self, program: str) -> str:
        return installed.behind_shim(program) if self.request.sandbox else program

    def copy_of(self, name: str) -> bytes | None:
        """What the build folder holds for one of the bot's files, if anything."""
        return self.adapt(self.source.files[name].text).encode()

    def identity(self) -> list[object]:
        """What the build depends on, beyond the files' text, the language and its tool."""
        is_named = self.debug or len(self.names) > 1
        return [self.names] if is_named or self.matches(self.language.names_itself) else []

    def matches(self, pattern: str) -> bool:
        return any(re.search(pattern, file.text, re.M) for file in self.source.files.values())

    def adapt(self, text: str) -> str:
        if self.language.prelude:
            text = re.sub(r"\A#!.*", "", text)  # it is only allowed on the first line
            return f"{self.language.prelude.format(name=self.name)}\n{text}"
        return text

    def compile(self, **places: object) -> str | None:
        """The compiler's errors, if it fails."""
        row = self.language
        links = [flag for sign, flag in row.links.items() if self.matches(sign)]
        template = " ".join([row.compile, self.debug, *links])
        renames = [
            row.rename.format(copy=self.copy_path(name), name=self.names[name])
            for name in self.copies
        ]
        places = {"folder": self.folder, "source": self.copy, "renames": renames, **places}
        command = self._fill(template, **places)
        succeeded, output = self.run_compiler(command)
        return None if succeeded else output

    def copy_path(self, name: str) -> str:
        """How the compiler is told of a copy."""
        return self.copies[name]

    def run_compiler(self, command: list[str]) -> tuple[bool, str]:
        """Every program that reads the bot's text before a game is started here."""
        if self.request.sandbox:
            from riflemen.judge.sandbox import builds  # slow to import

            return builds.run(command, self.folder, self.sandbox)
        # A macro such as Rust's `env!` would put into the build a variable that the bot must lack.
        withheld = withheld_among(file.text for file in self.source.files.values())
        env = {name: value for name, value in os.environ.items() if name not in withheld}
        try:
            return children.run(command, self.folder, COMPILE_SECONDS, env=env)
        except OSError as error:  # or the cache would be blamed
            fault = f"{self.tool} cannot start ({error.strerror})"
            raise installed.Missing(self.language, fault) from None

    def start(self, **places: object) -> list[str]:
        return self._fill(self.language.run, **places)

    def warn(self, message: str) -> None:
        self.request.announce(f"Warning: {self.source.path} {message}")

    def _original(self, name: str) -> Path:
        return (self.source.folder or self.source.path.parent) / name

    def _script(self) -> Path:
        """The file for the interpreter: a copy, unless only the user's own will do."""
        main, asks = self.source.path.name, self.language.asks_its_folder
        may_stay = self.source.folder is not None and self.runs_as_saved()
        if not (may_stay and (self.request.debug or (asks and self.matches(asks)))):
            try:
                return cached_file(self.copy, self.copy_of(main) or b"")
            except ToolError:  # a script needs no cache, so a read-only home must not stop it
                if not may_stay or len(self.source.files) > 1:
                    raise
        self.uncopied.append(self._original(main))
        return self._original(main)

    def runs_as_saved(self) -> bool:
        """Whether the interpreter would read the main file's bytes as the judge does."""
        saved = self.source.files[self.source.path.name].data.decode(errors="replace")
        same = saved.removeprefix("\ufeff").replace("\r\n", "\n") == self.source.text
        return same and not any(character in saved for character in self.language.trips_on)

    def _content(self) -> list[bytes]:
        row, files = self.language, self.source.files.values()
        age = Path(self.tool).stat().st_mtime_ns
        # A build made outside the sandbox may hold a file that the bot must not see.
        how = (self.debug, self.tool, age, self.request.sandbox is None)
        facts = (row, *how, self.identity(), [file.pulls for file in files])
        support = [(SUPPORT / name).read_bytes() for name in row.support.split()]
        return [ascii(facts).encode(), *(f.text.encode() or f.data for f in files), *support]

    def _build(self, folder: Path) -> None:
        self.folder, path = folder, self.source.path
        for name in self.language.support.split():
            (folder / "support").mkdir(exist_ok=True)
            shutil.copyfile(SUPPORT / name, folder / "support" / name)
        for name, copy in self.copies.items():
            if (data := self.copy_of(name)) is not None:
                (folder / copy).write_bytes(data)
        if not self.language.compile:
            return
        self.request.announce(f"Compiling {path} ({self.language.name})")
        if (errors := self.compile()) is not None:
            from riflemen.judge.sources.neighbours import one_file_advice

            named = self.with_users_paths(errors)
            if not any(shown(path, name) in named for name in self.copies):
                installed.version(self.language)  # a launcher with no compiler behind it raises
                self._check_in_sandbox()
            lines = named.strip("\n").splitlines()[:ERROR_LINES]
            advice = one_file_advice(self.source, errors)
            raise InputError("\n".join([f"{path} does not compile:", *lines, *advice]))

    def _check_in_sandbox(self) -> None:
        """A tool that cannot work there, such as a version manager's shim, is no bot's fault."""
        if self.request.sandbox:
            from riflemen.judge.sandbox.builds import failure_of

            tool = str(self.places["tool"])
            if failure := failure_of((tool, *self.language.version.split()), self.sandbox):
                raise ToolError(
                    f"{tool} does not work in the sandbox: {failure}\nIf it is a version manager's "
                    "shim, put the real program first on the PATH. Or use --no-sandbox."
                )

    def with_users_paths(self, errors: str) -> str:
        from urllib.parse import quote

        paths = {
            alias: shown(self.source.path, name)
            for name, copy in self.copies.items()
            for alias in (self.names[name], copy, quote(copy))
        }
        names = "|".join(map(re.escape, paths))
        folders = "|".join(map(re.escape, (f"{self.folder}{os.sep}", "./", "package:bot/")))
        ours = rf"(?<![\w/\\.-])(?:{folders})?({names})(?!\w)"
        errors = re.sub(ours, lambda found: paths[found[1]], errors)
        return errors.replace(f"{self.folder}{os.sep}", "")

    def _fill(self, template: str, **places: object) -> list[str]:
        places = {**self.places, **places}
        settings = self.language.environment.split()
        words = ["/usr/bin/env", *settings] if settings and system.POSIX else []
        for word in re.findall(r"`[^`]*`|\S+", template):
            if word.startswith("`"):
                if (answer := installed.ask(word.strip("`").split())) is None:
                    raise installed.Missing(self.language, f"{word} failed")
                words += answer.split()
            elif isinstance(several := places.get(word[1:-1]), list):
                words += several
            else:
                words.append(word.format(**places))
        return words


def _plain_path(name: str) -> str:
    return "/".join(part if part == ".." else _plain(part) for part in name.split("/"))


def _plain(name: str) -> str:
    """A name that no compiler takes for a flag or for code, and that the locale can spell."""
    encoding = locale.getencoding()
    return re.sub(r"^\W|[^\w .+-]", "_", name.encode(encoding, "replace").decode(encoding))
