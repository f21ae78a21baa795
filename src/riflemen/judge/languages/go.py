"""Go bots. In the sandbox, each would spend most of its build on the standard library."""

from pathlib import Path

from riflemen.judge.languages import installed
from riflemen.judge.languages.recipe import Recipe

_USUAL_PACKAGES = ("bufio", "fmt", "math/rand", "os", "sort", "strings", "time")


class Go(Recipe):
    def run_compiler(self, command: list[str]) -> tuple[bool, str]:
        if self.request.sandbox:
            from riflemen.host.cache import cached

            version = installed.version(self.language)
            packages = cached("go", [self.tool.encode(), version.encode()], self._build_packages)
            self.sandbox = self.sandbox.reading(packages)
            command = [*_with_cache(packages), *command]
        return super().run_compiler(command)

    def _build_packages(self, folder: Path) -> None:
        """Once, and from no bot's text. If this fails, each build makes what it needs itself."""
        from riflemen.judge.sandbox import builds

        self.request.announce("Building Go's usual packages for the sandbox (once)")
        command = [*_with_cache(folder), self.tool, "build", "-trimpath", *_USUAL_PACKAGES]
        builds.run(command, folder, self.sandbox)
        for number in range(256):  # go wants all of these, and empty folders are not copied back
            (folder / f"{number:02x}").mkdir(exist_ok=True)


def _with_cache(folder: Path) -> list[str]:
    """go can use a cache that is read-only, unless it tries to keep an index there."""
    return ["env", f"GOCACHE={folder}", "GODEBUG=goindex=0"]
