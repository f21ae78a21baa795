"""The whole check of a contribution, part by part."""

import re
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from riflemen.arena.bots import Announce
from riflemen.contribution import check_config, check_games
from riflemen.contribution.findings import Finding, remark
from riflemen.contribution.sources import java_build
from riflemen.contribution.upload import Upload
from riflemen.toolkit import maven
from riflemen.toolkit.engine import open_toolkit
from riflemen.toolkit.jvm import Jvm
from riflemen.toolkit.viewer import assemble_view

MAX_ASSET_BYTES = 2_000_000
VIEW = "src/main/resources/view/"
_PUT_OFF = [remark("not checked until the faults above are mended")]


def check(upload: Upload, announce: Announce) -> Iterator[tuple[str, list[Finding]]]:
    """Each part's name and findings. It stops at a fault that later parts would trip over."""
    yield "files", upload.findings
    if _failed(upload.findings):
        yield "the rest", _PUT_OFF
        return
    paired = list(check_config.check_cases(upload))
    yield f"{len(upload.cases)} cases", paired
    try:
        build = java_build(upload.root, upload.edition, announce)
    except maven.BrokenSources as error:
        yield "Java build", [Finding(str(error))]
        yield "the rest", _PUT_OFF
        return
    cases = [case for _, _, case in upload.cases.values()]
    # The bots play while the JVM starts and works, which by itself would leave a core idle.
    with ThreadPoolExecutor(1) as beside, ExitStack() as stack:
        cancel = threading.Event()
        stack.callback(cancel.set)
        matrix = check_games.check_bots(upload.root, upload.edition, cases, announce, cancel)
        played = beside.submit(lambda: _PUT_OFF if _failed(paired) else list(matrix))
        toolkit = stack.enter_context(open_toolkit(build, upload.edition))
        yield "stub", list(check_config.check_stub(upload, build))
        yield "toolkit's export checks", list(check_config.check_with_toolkit(upload, toolkit.jvm))
        yield "statements", list(check_config.check_statements(upload, toolkit.jvm))
        yield "viewer's files", list(_check_view(upload, toolkit.jvm))
        yield "Java rules against Python's", list(check_games.check_java_rules(toolkit, cases))
        yield "sample bots", played.result()


def _failed(findings: Iterable[Finding]) -> bool:
    return any(finding.is_fault for finding in findings)


def _check_view(upload: Upload, jvm: Jvm) -> Iterator[Finding]:
    files = upload.files
    size = sum(len(data) for name, data in files.items() if name.startswith(VIEW))
    if size >= MAX_ASSET_BYTES:
        yield Finding(f"{VIEW}assets: {size:,} bytes, and the budget is {MAX_ASSET_BYTES:,}")
    code = b"".join(data for name, data in files.items() if name.endswith(".java"))
    drawn = {name.decode() for name in re.findall(rb'"([\w-]+\.(?:png|jpg))"', code)}
    wanted = ["config.js", "demo.js", *(f"assets/{name}" for name in sorted({"logo.png", *drawn}))]
    missing = [name for name in wanted if not files.get(VIEW + name)]
    for name in missing:
        yield Finding(f"{VIEW}{name}: the viewer needs it, and it is missing or empty")
    if not missing and b"logo.png" not in assemble_view(jvm).get("assets.js", b""):
        yield Finding(f"{VIEW}assets: the toolkit's Exporter could not list them")
    if b"py4j" in files["pom.xml"]:
        yield Finding("pom.xml: it names py4j, which CodinGame's servers have no use for")
