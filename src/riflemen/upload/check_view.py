"""The part of the check that reads the viewer: its pictures, its scripts, and what it is sent."""

import json
import re
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from riflemen.bridge.jvm import Jvm
from riflemen.bridge.maven import Build
from riflemen.errors import InputError, ToolError
from riflemen.fields import load_json
from riflemen.host import children
from riflemen.upload.findings import Finding
from riflemen.upload.upload import Upload

VIEW = "src/main/resources/view/"
ASSETS = VIEW + "assets/"
INTRO = VIEW + "demo.js"
MAX_ENTITIES = 200
MAX_VIEW_BYTES = 512 * 1024  # where the toolkit starts to warn
MAX_FRAME_BYTES = (100_000, 30_000)  # what its runner reads in the first round, and in a later one
_PICTURE = re.compile(rb"""["'`]([\w/-]+\.(?:png|jpe?g|gif))["'`]""")


def check_view(upload: Upload, build: Build, jvm: Jvm) -> Iterator[Finding]:
    code = (data for name, data in upload.files.items() if name.endswith((".java", ".js")))
    named = {ASSETS + name.decode() for name in [b"logo.png", *_PICTURE.findall(b"\n".join(code))]}
    assets = [name for name in upload.files if name.startswith(ASSETS)]
    yield from missing(upload, {VIEW + "config.js", *named})
    if not has_intro(upload):
        yield upload.fault(INTRO, "the intro replay is missing; `make demo` writes it")
    yield from damaged(upload, assets, jvm)
    for name in assets:
        if name not in named and not name.endswith((".json", ".fnt")):
            yield upload.remark(name, "no code names it in full, so its loss would not be seen")
    yield from check_scripts(upload, build)


def missing(upload: Upload, needed: set[str]) -> Iterator[Finding]:
    for name in sorted(needed - upload.files.keys()):
        yield upload.fault(name, "the viewer needs it, and it is missing")


def has_intro(upload: Upload) -> bool:
    return INTRO in upload.files and not re.search(rb"\bdemo\s*=\s*null\b", upload.files[INTRO])


def damaged(upload: Upload, assets: Sequence[str], jvm: Jvm) -> Iterator[Finding]:
    with upload.unpacked(ASSETS) as folder:
        for name in assets:
            if cause := _asset_fault(folder / name, jvm):
                yield upload.fault(name, cause)


def check_scripts(upload: Upload, build: Build) -> Iterator[Finding]:
    try:
        faults = _script_faults(upload, build)
    except ToolError as error:
        yield upload.remark(VIEW, f"its scripts were not parsed, because {error}")
    else:
        yield from (upload.fault(VIEW + name, cause) for name, cause in faults.items())


def _asset_fault(path: Path, jvm: Jvm) -> str:
    """The toolkit loads every asset as a picture, but for sprite sheets and bitmap fonts."""
    if path.suffix == ".json":
        try:
            load_json(path.read_text("utf-8", "replace"))
        except InputError as error:
            return str(error)
    return "" if path.suffix in (".json", ".fnt") else str(jvm.ask("decode", str(path)))


def _script_faults(upload: Upload, build: Build) -> dict[str, str]:
    node = children.require("node", "install Node.js")
    own = {
        name.removeprefix(VIEW): data.decode(errors="replace")
        for name, data in upload.files.items()
        if name.startswith(VIEW) and name.endswith(".js")
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scripts = {"own": own, "toolkit": dict(_toolkit_scripts(build))}
        (folder / "scripts.json").write_text(json.dumps(scripts))
        command = [node, "--experimental-vm-modules", str(Path(__file__).with_name("scripts.cjs"))]
        _, output = children.run(command, folder, 120)
        if not (folder / "faults.json").exists():
            raise ToolError(f"Node failed:\n{output[-500:]}")
        return dict(json.loads((folder / "faults.json").read_bytes()))


def _toolkit_scripts(build: Build) -> Iterator[tuple[str, str]]:
    for path in build.jars:
        if "gameengine" in Path(path).parts:
            with zipfile.ZipFile(path) as jar:
                for name in jar.namelist():
                    if re.fullmatch(r"view/(?!lib/).*\.js", name):
                        yield name.removeprefix("view/"), jar.read(name).decode()


def quota_faults(views: Sequence[str]) -> Iterator[str]:
    """How one game's frames break the toolkit's quotas, or the moderators'."""
    sizes = [len(view.encode()) for view in views]
    for frame, size in enumerate(sizes):
        if size > (most := MAX_FRAME_BYTES[frame > 0]):
            yield f"frame {frame} of the view has {size:,} bytes, over {most:,}"
    if sum(sizes) > MAX_VIEW_BYTES:
        yield f"the view has {sum(sizes):,} bytes, over {MAX_VIEW_BYTES:,}"
    if (entities := count_entities(views)) > MAX_ENTITIES:
        yield f"the view has {entities} entities, over {MAX_ENTITIES}"


def count_entities(views: Sequence[str]) -> int:
    created = (re.search(r'"entitymodule":"(?:L.*?\\n)?C([A-Z;]+)', view) for view in views)
    return sum(len(found[1].split(";")) for found in created if found)
