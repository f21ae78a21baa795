"""The upload: which files it holds, and their zip."""

import io
import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from riflemen.errors import InputError
from riflemen.kit.case_files import FILE_NAME, SECRET, CaseFile, as_case, case_paths, read_case
from riflemen.kit.edition import AnyEdition
from riflemen.kit.results import AnyCase
from riflemen.text import read_text
from riflemen.upload import statement, stub
from riflemen.upload.figures import unmarked
from riflemen.upload.findings import Finding, remark
from riflemen.upload.sources import in_checkout, upload_sources

MAX_SOURCE_BYTES = 2_000_000  # the moderators' budget for assets, here for all of src/main
_EXPECTED = re.compile(r"pom\.xml|src/main/(java/.*\.java|resources/view/(assets/.*|.*\.js))")
_TEXT_FILES = {
    "config.ini": 20_000,
    "stub.txt": stub.MAX_BYTES,
    **{statement.file_name(language): statement.MAX_BYTES for language in statement.LANGUAGES},
}


class Upload:
    """An edition in `root`, with config/ made clean: UTF-8, LF, and cases in one form of JSON.

    The check and the export both use these bytes, so what is shipped is what was checked.
    """

    def __init__(self, root: Path, game: AnyEdition) -> None:
        self.root, self.game, self.folder = root, game, game.folder(root)
        self.files: dict[str, bytes] = {}
        self.texts: dict[str, str] = {}  # of config/, with the marks around a statement's figures
        self.cases: dict[int, tuple[Path, CaseFile, AnyCase]] = {}
        self.findings: list[Finding] = []
        self._read_sources()
        self._read_texts()
        self._read_cases()
        for path in sorted((self.folder / "config").glob("[!.]*")):
            if path.name not in _TEXT_FILES and not FILE_NAME.fullmatch(path.name):
                self.findings.append(remark(f"{path}: not a file of this game, so it is left out"))

    @property
    def holds_secrets(self) -> bool:
        return any(path.parent.name == SECRET for path, _, _ in self.cases.values())

    def fault(self, name: str, cause: str) -> Finding:
        """A fault of the file with this name in the upload."""
        return Finding(f"{in_checkout(name, self.game)}: {cause}")

    def remark(self, name: str, cause: str) -> Finding:
        return remark(self.fault(name, cause).text)

    def _read_sources(self) -> None:
        paths = upload_sources(self.root, self.game)
        sizes = {name: path.stat().st_size for name, path in paths.items()}
        if (total := sum(sizes.values())) >= MAX_SOURCE_BYTES:
            largest = max(sizes, key=sizes.__getitem__)
            cause = f"its {sizes[largest]:,} bytes bring the sources and assets to {total:,}"
            self.findings.append(
                self.fault(largest, f"{cause}, and the budget is {MAX_SOURCE_BYTES:,}")
            )
            return
        for name, path in paths.items():
            self.files[name] = path.read_bytes()
            if not _EXPECTED.fullmatch(name):
                cause = "not Java, nor a script or asset of the viewer, but it goes in the zip"
                self.findings.append(self.remark(name, cause))

    def _read_texts(self) -> None:
        for name, limit in _TEXT_FILES.items():
            try:
                text = read_text(self.folder / "config" / name, limit)
            except InputError as error:
                self.findings.append(Finding(str(error)))
            else:
                self.texts[f"config/{name}"] = text
                lines = unmarked(text).strip().split("\n")
                self.files[f"config/{name}"] = "".join(f"{x.rstrip()}\n" for x in lines).encode()

    def _read_cases(self) -> None:
        try:
            paths = case_paths(self.folder)
        except InputError as error:
            self.findings.append(Finding(str(error)))
            return
        for number, path in paths.items():
            try:
                file = read_case(path, self.game)
            except InputError as error:
                self.findings.append(Finding(str(error)))
            else:
                self.cases[number] = path, file, as_case(path, file, self.game, str(number))
                self.files[f"config/test{number}.json"] = file.to_json().encode()

    @contextmanager
    def unpacked(self, prefix: str) -> Iterator[Path]:
        """A temporary folder with the files whose names begin so, for the toolkit to read."""
        with tempfile.TemporaryDirectory() as folder:
            for name, data in self.files.items():
                if name.startswith(prefix):
                    Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                    Path(folder, name).write_bytes(data)
            yield Path(folder)

    def zipped(self) -> bytes:
        """The same files give the same bytes: no clock, owner or listing order gets in."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, data in sorted(self.files.items()):
                entry = zipfile.ZipInfo(name)
                entry.create_system, entry.external_attr = 3, 0o100644 << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()
