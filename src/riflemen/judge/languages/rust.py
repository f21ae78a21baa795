"""Rust bots: the site's edition if they compile under it, and the site's crates if they ask."""

import re
from pathlib import Path

from riflemen.errors import ToolError
from riflemen.host import children
from riflemen.judge.languages import installed
from riflemen.judge.languages.recipe import COMPILE_SECONDS, Recipe
from riflemen.judge.sources import rust as modules

CRATES = {
    "chrono": '"=0.4.41"',
    "itertools": '"=0.14.0"',
    "libc": '"=0.2.175"',
    "rand": '{ version = "=0.9.2", features = ["small_rng"] }',
    "regex": '"=1.11.2"',
    "time": '"=0.3.43"',
}
_MANIFEST = """
[package]
name = "site"
version = "0.0.0"
edition = "2021"
[lib]
path = "lib.rs"
[workspace]
[dependencies]
"""
# rustc says which crates a bot names. A search of the text would take std::time for one.
_NOT_FOUND = r"E04(?:32|33|63)\].*?`"
_TOOLCHAINS_OWN = r"E0658\].*rustc_private(?:.*\n)+?.*\bextern crate "  # it has a private libc
_UNRESOLVED = re.compile(
    rf"^error\[(?:{_NOT_FOUND}|{_TOOLCHAINS_OWN})({'|'.join(CRATES)})[`:; ]", re.M
)
_TOO_OLD = re.compile(r"--edition` must be|edition 2024 is unstable")
_WARNING = "warning.txt"


class Rust(Recipe):
    def copy_of(self, name: str) -> bytes:
        file = self.source.files[name]
        if not file.text:
            return file.data
        paths = {other: str(self.folder / copy) for other, copy in self.copies.items()}
        return modules.copy(self.source.files, name, paths).encode()

    def copy_path(self, name: str) -> str:
        """In full, because a relative #[path] in an inline module starts in a folder of its own."""
        copy = self.copies[name]
        return copy if copy == self.copy else str(self.folder / copy)

    def compile(self, **places: object) -> str | None:
        crates: dict[str, list[str]] = {}
        if (errors := self._compile_as("2024", crates)) is None:
            return None
        older_errors = self._compile_as("2021", crates)
        if _TOO_OLD.search(errors):
            errors, why = older_errors, "this rustc is older than the site's edition 2024"
        else:
            first = next((line for line in errors.splitlines() if line.startswith("error")), "")
            why = f"the site is reported to use 2024, which gives {first}"
        if older_errors is not None:
            return errors
        (self.folder / _WARNING).write_text(f"was built as edition 2021; {why}", "utf-8")
        return None

    def start(self, **places: object) -> list[str]:
        if (self.folder / _WARNING).exists():
            self.warn((self.folder / _WARNING).read_text("utf-8"))
        return super().start(**places)

    def _compile_as(self, edition: str, crates: dict[str, list[str]]) -> str | None:
        while True:
            flags = [flag for flags in crates.values() for flag in flags]
            errors = super().compile(edition=edition, crates=flags)
            wanted = set(_UNRESOLVED.findall(errors or "")) - crates.keys()
            if not wanted:
                return errors
            crates |= {name: self._crate_flags(name) for name in sorted(wanted)}

    def _crate_flags(self, name: str) -> list[str]:
        from riflemen.host.cache import cached

        manifest = f"{_MANIFEST}{name} = {CRATES[name]}\n"

        def build(folder: Path) -> None:
            cargo = children.require("cargo", f"install it to use the crate {name}")
            self.request.announce(f"Building the crate {name} (once; cargo may download it)")
            (folder / "Cargo.toml").write_text(manifest)
            (folder / "lib.rs").touch()
            command = [cargo, "build", "--release", "--quiet", "--target-dir", "target"]
            # Of the crate's own dependencies, take the newest that this rustc can build.
            command += ["--config", "resolver.incompatible-rust-versions='fallback'"]
            succeeded, output = children.run(command, folder, COMPILE_SECONDS)
            if not succeeded:
                raise ToolError(f"cargo could not build the crate {name}:\n{output[-1500:]}")

        # A crate suits one compiler only, and rustup changes the compiler but not its file.
        content = [manifest.encode(), installed.version(self.language).encode()]
        built = cached("crates", content, build) / "target/release/deps"
        self.sandbox = self.sandbox.reading(built)
        library = next(built.glob(f"lib{name}-*.rlib"))
        return ["--extern", f"{name}={library}", "-L", f"dependency={built}"]
