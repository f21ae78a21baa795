"""The upload of anybody's toolkit project."""

import codecs
import re
from pathlib import Path

from riflemen.bridge.game import ProjectGame
from riflemen.errors import InputError
from riflemen.kit.case_files import FILE_NAME
from riflemen.text import decode
from riflemen.upload.findings import Finding, as_remarks
from riflemen.upload.upload import Upload

_TEXT = re.compile(r"config/.*\.(html?|tpl|txt)")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class ProjectUpload(Upload):
    """Its files as they are, but with the texts of config/ in UTF-8, and cases in one form."""

    def __init__(self, game: ProjectGame) -> None:
        folder = game.project.folder
        super().__init__(Path.cwd(), folder, str(folder))
        self.game = game
        for name, data in game.project.files.items():
            if not FILE_NAME.fullmatch(name.removeprefix("config/")):
                self.files[name] = self._clean(name, data)
        sizes = {name: len(data) for name, data in game.project.sources.items()}
        self.findings += as_remarks(self._over_budget(sizes))
        self._read_cases(game, with_secret=False)

    def _clean(self, name: str, data: bytes) -> bytes:
        # Java reads config.ini as Latin-1, and would take a byte order mark for part of a key.
        is_marked_ini = name.endswith("/config.ini") and data.startswith(_BYTE_ORDER_MARKS)
        if not (_TEXT.fullmatch(name) or is_marked_ini):
            return data
        try:
            return decode(data, self.folder / name).encode()
        except InputError as error:
            self.findings.append(Finding(str(error)))
            return data
