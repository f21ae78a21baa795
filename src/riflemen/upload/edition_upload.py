"""The upload of one of our editions, put together from the checkout."""

import re
from pathlib import Path

from riflemen.errors import InputError
from riflemen.kit.case_files import FILE_NAME, SECRET, secret_notice
from riflemen.kit.edition import MAX_STATEMENT_BYTES, MAX_STUB_BYTES, AnyEdition
from riflemen.text import counted, read_bytes, read_text
from riflemen.upload import statement
from riflemen.upload.figures import unmarked
from riflemen.upload.findings import Finding, remark
from riflemen.upload.sources import in_checkout, upload_sources
from riflemen.upload.upload import MAX_SOURCE_BYTES, Upload
from riflemen.upload.validators import kept_secret

_EXPECTED = re.compile(r"pom\.xml|src/main/(java/.*\.java|resources/view/(assets/.*|.*\.js))")
_TEXT_FILES = {
    "config.ini": 20_000,
    "stub.txt": MAX_STUB_BYTES,
    **{statement.file_name(language): MAX_STATEMENT_BYTES for language in statement.LANGUAGES},
}


class EditionUpload(Upload):
    """Its config/ is made clean: UTF-8, LF, and cases in one form of JSON."""

    def __init__(
        self, root: Path, game: AnyEdition, origin: str = "", *, public: bool = False
    ) -> None:
        """Unless it is `public`, a case in the edition's secret/ replaces that in config/."""
        super().__init__(root, game.folder(root), origin)
        self.game = game
        self.texts: dict[str, str] = {}  # of config/, with the marks around a statement's figures
        self._read_sources()
        self._read_texts()
        self._read_cases(game, with_secret=not public)
        if self.secret_numbers:
            self.notices.append(secret_notice(self.folder))
        for path in sorted((self.folder / "config").glob("[!.]*")):
            if path.name not in _TEXT_FILES and not FILE_NAME.fullmatch(path.name):
                self.findings.append(remark(f"{path}: not a file of this game, so it is left out"))

    @property
    def secret_numbers(self) -> set[int]:
        return {number for number, (path, _, _) in self.cases.items() if path.parent.name == SECRET}

    @property
    def public_validators(self) -> set[int]:
        validators = {number for number, (_, file, _) in self.cases.items() if file.is_validator}
        return validators - self.secret_numbers

    @property
    def holds_secrets(self) -> bool:
        return bool(self.secret_numbers)

    def place(self, name: str) -> str:
        return in_checkout(name, self.game)

    def hide_validators(self, secret: str | None) -> None:
        if not self.game.audit.secrecy:
            super().hide_validators(secret)
        elif secret is not None:
            self.notices.clear()
            self._make_validators(secret, set(self.cases), "--secret, which is not stored")
        elif public := self.public_validators:
            secret, path = kept_secret(self.game)
            self._make_validators(secret, public, f"the secret that is kept in {path}")

    def _make_validators(self, secret: str, numbers: set[int], source: str) -> None:
        """They are written to no file but the zip."""
        made = {n: f for n, f in self.game.audit.secret_validators(secret).items() if n in numbers}
        for number, file in made.items():
            self._add_case(number, Path(SECRET, f"test{number}.json"), file, self.game)
        self.notices.append(f"Using {counted(len(made), 'secret validator')} made from {source}")

    def _read_sources(self) -> None:
        paths = upload_sources(self.root, self.game)
        if over := self._over_budget({name: path.stat().st_size for name, path in paths.items()}):
            self.findings += over
            return
        for name, path in paths.items():
            self.files[name] = read_bytes(path, MAX_SOURCE_BYTES)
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
