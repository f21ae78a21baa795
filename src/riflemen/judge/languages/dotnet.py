"""C#, F# and VB.NET, by the SDK's compilers alone: no project, restore, server or telemetry."""

import re
import shutil
from pathlib import Path

from riflemen.judge.languages import installed
from riflemen.judge.languages.recipe import Recipe, Request

SITE_MAJOR = 8


class Dotnet(Recipe):
    def __init__(self, request: Request) -> None:
        super().__init__(request)
        beside = Path(self.tool).resolve().with_name
        self.sandbox = self.sandbox.reading(*map(beside, ("host", "packs", "sdk", "shared")))

    def compile(self, **places: object) -> str | None:
        major, self.sdk = self._choose_sdk()
        packs = self.sdk.parents[1].glob(f"packs/Microsoft.NETCore.App.Ref/{major}.*/ref/net*")
        if (pack := max(packs, default=None)) is None:
            raise installed.Missing(self.language, f"{self.sdk} has no reference assemblies")
        references = [f"-r:{library}" for library in sorted(pack.glob("*.dll"))]
        settings = (self.folder / "support/runtimeconfig.json").read_text()
        settings = settings.replace('"8.0.0"', f'"{major}.0.0"')
        (self.folder / "bot.runtimeconfig.json").write_text(settings)
        return super().compile(sdk=self.sdk, pack=pack, references=references)

    def _choose_sdk(self) -> tuple[int, Path]:
        """The site's major version, else the newest."""
        listing = installed.ask([self.tool, "--list-sdks"]) or ""
        found = re.findall(r"^((\d+)\.\S+) \[(.+)\]", listing, re.M)
        sdks = [(int(major), Path(folder, version)) for version, major, folder in found]
        if not sdks:
            raise installed.Missing(self.language, "dotnet has no SDK")
        return max(sdks, key=lambda sdk: (sdk[0] == SITE_MAJOR, sdk))


class FSharp(Dotnet):
    def compile(self, **places: object) -> str | None:
        errors = super().compile()
        shutil.copy(self.sdk / "FSharp/FSharp.Core.dll", self.folder)
        return errors
