"""The toolkit's stub generator, run under Node."""

import json
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from riflemen.errors import InputError, ToolError
from riflemen.host import children
from riflemen.judge.languages import Language
from riflemen.kit.game import Game
from riflemen.upload.sources import site_jar


def generate_stubs(stub: str, jar_path: Path) -> dict[str, str]:
    """The starting code that the site would show, for each of its languages."""
    node = children.require("node", "install Node.js")
    with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(jar_path) as jar:
        folder = Path(name)
        (folder / "generator.cjs").write_bytes(jar.read("view/lib/cginput.js"))
        (folder / "editor.html").write_bytes(jar.read("view/stub.html"))
        (folder / "stub.txt").write_bytes(stub.encode())
        succeeded, output = children.run(
            [node, str(Path(__file__).with_suffix(".cjs"))], folder, 60
        )
        if not succeeded:
            raise ToolError(f"the stub generator failed under Node:\n{output[-500:]}")
        result = json.loads((folder / "result.json").read_bytes())
    if "error" in result:
        raise InputError(result["error"])
    return dict(result["code"])


def stubs_of(game: Game) -> dict[str, str]:
    children.require("node", "install Node.js")  # before Maven takes its time
    jar = site_jar()
    try:
        return generate_stubs(game.stub() or "", jar)
    except InputError as error:
        raise InputError(f"config/stub.txt of {game.name}: {error}") from None


def code_in(language: Language, stubs: Mapping[str, str]) -> str:
    # The toolkit's generator is older than Dart's null safety, which the site's own has.
    code = stubs[language.stub or language.name]
    return code.replace("stdin.readLineSync()", "stdin.readLineSync()!").rstrip("\n") + "\n"
