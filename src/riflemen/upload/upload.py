"""An upload: the files that CodinGame is given, and their zip."""

import io
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from riflemen.errors import InputError
from riflemen.judge.bot import Bot
from riflemen.judge.bots import Announce
from riflemen.kit.case_files import CaseFile, HasCaseFiles, as_case, case_paths, read_case
from riflemen.kit.results import AnyCase
from riflemen.upload.findings import Finding, Part, remark

MAX_SOURCE_BYTES = 2_000_000  # the moderators' budget for assets, here for all but config/
Check = Callable[[Announce, Bot | None], Iterator[Part]]  # the bot plays whole games


class Upload:
    """The check and the export both use these bytes, so what is shipped is what was checked."""

    def __init__(self, root: Path, folder: Path, origin: str) -> None:
        """Files are named from `root`. `folder` holds config/. `origin` says which copy it is."""
        self.root, self.folder, self.origin = root, folder, origin
        self.notices: list[str] = []  # on where its validators come from
        self.files: dict[str, bytes] = {}
        self.cases: dict[int, tuple[Path, CaseFile, AnyCase]] = {}
        self.findings: list[Finding] = []  # from reading the files

    @property
    def holds_secrets(self) -> bool:
        return False

    def hide_validators(self, secret: str | None) -> None:
        """Make them all from `secret`, or else the public ones from a secret that is kept."""
        if secret is not None:
            raise InputError("--secret is for Invasion; no other game's upload makes validators")

    def place(self, name: str) -> str:
        """Where the author keeps the file that has this name in the upload."""
        return str(self.folder / name)

    def fault(self, name: str, cause: str) -> Finding:
        return Finding(f"{self.place(name)}: {cause}")

    def remark(self, name: str, cause: str) -> Finding:
        return remark(self.fault(name, cause).text)

    def _over_budget(self, sizes: dict[str, int]) -> list[Finding]:
        if (total := sum(sizes.values())) < MAX_SOURCE_BYTES:
            return []
        largest = max(sizes, key=sizes.__getitem__)
        cause = f"its {sizes[largest]:,} bytes bring the sources and assets to {total:,}"
        return [self.fault(largest, f"{cause}, and the budget is {MAX_SOURCE_BYTES:,}")]

    def _read_cases(self, game: HasCaseFiles, *, with_secret: bool) -> None:
        try:
            paths = case_paths(self.folder, with_secret=with_secret)
        except InputError as error:
            self.findings.append(Finding(str(error)))
            return
        for number, path in paths.items():
            try:
                file = read_case(path, game)
            except InputError as error:
                self.findings.append(Finding(str(error)))
            else:
                self._add_case(number, path, file, game)

    def _add_case(self, number: int, path: Path, file: CaseFile, game: HasCaseFiles) -> None:
        """However its file was written, the site gets the case that was played here."""
        self.cases[number] = path, file, as_case(path, file, game, str(number))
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
