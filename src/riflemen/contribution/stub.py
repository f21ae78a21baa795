"""The toolkit's stub generator, run under Node."""

import json
import tempfile
import zipfile
from pathlib import Path

from riflemen.errors import InputError, ToolError
from riflemen.host import children
from riflemen.toolkit.maven import Build

MAX_BYTES = 20_000


def generate_stubs(stub: str, build: Build) -> dict[str, str]:
    """The starting code that the site would show, for each of its languages."""
    node = children.require("node", "install Node.js")
    with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(build.runner_jar) as jar:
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
