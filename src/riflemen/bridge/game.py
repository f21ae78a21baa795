"""Anybody's solo game for CodinGame's toolkit, played from its repository as it is."""

import warnings
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from riflemen.bridge import maven, pool
from riflemen.bridge.jvm import JvmFailed, start_jvm
from riflemen.bridge.project import find_project
from riflemen.bridge.referee import Conversation
from riflemen.bridge.viewer import replay_files
from riflemen.errors import InputWarning
from riflemen.host.terminal import note
from riflemen.kit import case_files
from riflemen.kit.edition import EDITIONS
from riflemen.kit.game import Game
from riflemen.kit.player import Player
from riflemen.kit.results import AnyCase, Ending
from riflemen.kit.viewer import Viewer
from riflemen.number_lists import is_number_list
from riflemen.text import decode, printable


class ProjectGame(Game):
    """Its files are read once, and go with it to a cluster's workers, which build it too."""

    path: Path
    max_case_bytes = 10_000_000

    def __init__(self, folder: Path) -> None:
        self.project = project = find_project(folder)
        self.path, self.name = folder, printable(project.folder.resolve().name)
        is_solo = project.settings.get("type", "").lower() == "solo"
        self._criteria = "" if is_solo else project.settings.get("criteria", "")
        self.is_scored = bool(self._criteria)
        self.lower_is_better = project.settings.get("sorting_order", "").lower() == "asc"
        self._build: maven.Build | None = None

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_build": None}

    @property
    def title(self) -> str:
        return printable(self.project.settings.get("title") or self.name)

    @property
    def argument(self) -> str:
        text = str(self.path)
        return f"./{text}" if text.startswith("-") or text.lower() in EDITIONS else text

    @cached_property
    def rules(self) -> str:
        """The viewer is no part of them, nor the line ends that git gave a file."""
        digest = sha256(f"{self._criteria} {self.lower_is_better}".encode())
        for name, data in self.project.sources.items():
            if not name.startswith("src/main/resources/view/"):
                digest.update(ascii(name).encode() + sha256(data.replace(b"\r\n", b"\n")).digest())
        return digest.hexdigest()[:16]

    def build(self) -> maven.Build:
        if self._build is None:
            try:
                self._build = maven.build_project(self.project.sources, note)
            except maven.BrokenSources as error:
                raise maven.BrokenSources(f"{self.project.folder}: {error}") from None
        return self._build

    def prepare(self) -> None:
        self.build()

    def play(self, player: Player, setup: str) -> Ending:
        with pool.borrowed(self.build()) as jvm:
            return Conversation(jvm, player, self._criteria).play(setup)

    def open_viewer(self) -> AbstractContextManager[Viewer]:
        with start_jvm(self.build()) as jvm:
            return nullcontext(Viewer(replay_files(jvm), lambda result: result.details))

    def usual_cases(self) -> list[AnyCase]:
        # A player cannot mend somebody else's files, so only a file of their own gets a warning.
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            return case_files.shipped_cases(self.project.folder, self)

    def named_cases(self, text: str) -> list[AnyCase]:
        with warnings.catch_warnings():
            if is_number_list(text):
                warnings.simplefilter("ignore", InputWarning)
            return case_files.named_cases(text, self.project.folder, self)

    def statement(self, language: str) -> str:
        """As on the site, English stands in for a language that it lacks."""
        text = self._config_text(f"statement_{language}.html")
        if text is None and language != "en":
            note(f"{self.name} has no statement_{language}.html, so this is the English one.")
            return self.statement("en")
        if text is None:
            raise self.lacks("statement", f"{self.project.folder}/config has no statement_en.html")
        return text

    def stub(self) -> str | None:
        return self._config_text("stub.txt")

    def _config_text(self, name: str) -> str | None:
        """That of config/, else that of the first league."""
        for place in (f"config/{name}", f"config/level1/{name}"):
            if place in self.project.files:
                return decode(self.project.files[place], self.project.folder / place)
        return None

    def folder(self, root: Path) -> Path:
        return self.project.folder

    def parse(self, test_in: str) -> str:
        """The toolkit's runner drops the blank lines at the end."""
        return test_in.rstrip("\n")

    def mended_json(self, text: str) -> str | None:
        """The toolkit reads a case with Gson, which takes comments, and bare or 'quoted' words."""
        with pool.borrowed(self.build()) as jvm:
            try:
                return str(jvm.ask("lenient-json", text)) if "{" in text else None
            except JvmFailed:
                return None
