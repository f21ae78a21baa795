"""The upload: which files it holds, and their zip."""

import io
import zipfile
from pathlib import Path

from riflemen.contribution import statement, stub
from riflemen.contribution.cases import FILE_NAME, CaseFile, as_case, case_paths, read_case
from riflemen.contribution.findings import Finding, remark
from riflemen.contribution.sources import upload_sources
from riflemen.edition import AnyEdition
from riflemen.errors import InputError
from riflemen.results import AnyCase
from riflemen.text import read_text

_TEXT_FILES = {
    "config.ini": 20_000,
    "stub.txt": stub.MAX_BYTES,
    **{statement.file_name(language): statement.MAX_BYTES for language in statement.LANGUAGES},
}


class Upload:
    """An edition in `root`, with config/ made clean: UTF-8, LF, and cases in one form of JSON.

    The check and the export both use these bytes, so what is shipped is what was checked.
    """

    def __init__(self, root: Path, edition: AnyEdition) -> None:
        self.root, self.edition, self.folder = root, edition, edition.folder(root)
        self.files = upload_sources(root, edition)
        self.cases: dict[int, tuple[Path, CaseFile, AnyCase]] = {}
        self.findings: list[Finding] = []
        for name, limit in _TEXT_FILES.items():
            try:
                lines = read_text(self.folder / "config" / name, limit).strip().split("\n")
            except InputError as error:
                self.findings.append(Finding(str(error)))
            else:
                self.files[f"config/{name}"] = "".join(f"{x.rstrip()}\n" for x in lines).encode()
        self._read_cases()
        for path in sorted((self.folder / "config").glob("[!.]*")):
            if path.name not in _TEXT_FILES and not FILE_NAME.fullmatch(path.name):
                self.findings.append(remark(f"{path}: not a file of this game, so it is left out"))

    def _read_cases(self) -> None:
        try:
            paths = case_paths(self.folder)
        except InputError as error:
            self.findings.append(Finding(str(error)))
            return
        for number, path in paths.items():
            try:
                file = read_case(path, self.edition)
            except InputError as error:
                self.findings.append(Finding(str(error)))
            else:
                self.cases[number] = path, file, as_case(path, file, self.edition, str(number))
                self.files[f"config/test{number}.json"] = file.to_json().encode()

    def write_config(self, folder: Path) -> None:
        (folder / "config").mkdir()
        for name, data in self.files.items():
            if name.startswith("config/"):
                (folder / name).write_bytes(data)

    def zipped(self) -> bytes:
        """The same files give the same bytes: no clock, owner or listing order gets in."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, data in sorted(self.files.items()):
                entry = zipfile.ZipInfo(name)
                entry.create_system, entry.external_attr = 3, 0o100644 << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()
