"""The whole check of a contribution, part by part."""

import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from riflemen.bridge import maven
from riflemen.bridge.engine import open_toolkit
from riflemen.bridge.jvm import Jvm
from riflemen.bridge.viewer import assemble_view
from riflemen.home import find_home
from riflemen.judge.bots import Announce
from riflemen.kit.edition import Edition
from riflemen.kit.game import Game
from riflemen.upload import check_config
from riflemen.upload.check_bots import check_bots
from riflemen.upload.check_rules import check_java_rules, check_python
from riflemen.upload.check_statements import check_statements
from riflemen.upload.check_view import ASSETS, check_view
from riflemen.upload.edition_upload import EditionUpload
from riflemen.upload.findings import Finding, Part, remark
from riflemen.upload.sources import java_build
from riflemen.upload.upload import Upload

_PUT_OFF = [remark("not checked until the faults above are mended")]
_STATEMENTS = "statements' markup, figures and example (the check cannot judge their prose)"


def open_upload(game: Game, *, public: bool = False) -> Upload:
    if isinstance(game, Edition):
        home = find_home()
        return EditionUpload(home.root, game, str(home), public=public)
    raise game.lacks("upload", "CodinGame takes only a project for its Java toolkit")


def check(upload: Upload, announce: Announce) -> Iterator[Part]:
    """It stops at a fault that later parts would trip over."""
    assert isinstance(upload, EditionUpload)
    return _check_edition(upload, announce)


def _check_edition(upload: EditionUpload, announce: Announce) -> Iterator[Part]:
    # Under other rules than the checkout's, even what was said of its cases may be wrong.
    found = list(check_python(upload.root)) or upload.findings
    yield "files", found
    if _failed(found):
        yield "the rest", _PUT_OFF
        return
    paired = [*check_config.check_cases(upload), *check_config.check_secrecy(upload)]
    yield f"{len(upload.cases)} cases", paired
    try:
        build = java_build(upload.root, upload.game, announce)
    except maven.BrokenSources as error:
        yield "Java build", [Finding(str(error))]
        yield "the rest", _PUT_OFF
        return
    cases = [case for _, _, case in upload.cases.values()]
    # The bots play while the JVM starts and works, which by itself would leave a core idle.
    with ThreadPoolExecutor(1) as beside, ExitStack() as stack:
        cancel = threading.Event()
        stack.callback(cancel.set)
        matrix = check_bots(upload.root, upload.game, cases, announce, cancel)
        played = beside.submit(lambda: _PUT_OFF if _failed(paired) else list(matrix))
        toolkit = stack.enter_context(open_toolkit(build, upload.game))
        yield "stub", list(check_config.check_stub(upload, build))
        yield "toolkit's export checks", list(check_config.check_with_toolkit(upload, toolkit.jvm))
        yield _STATEMENTS, list(check_statements(upload, toolkit.jvm))
        found = list(check_view(upload, build, toolkit.jvm))
        yield "viewer's files", found if _failed(found) else [*found, *_listed(upload, toolkit.jvm)]
        yield "Java rules against Python's", list(check_java_rules(toolkit, cases))
        yield "sample bots", played.result()


def _failed(findings: Iterable[Finding]) -> bool:
    return any(finding.is_fault for finding in findings)


def _listed(upload: EditionUpload, jvm: Jvm) -> Iterator[Finding]:
    if b"logo.png" not in assemble_view(jvm).get("assets.js", b""):
        yield upload.fault(ASSETS, "the toolkit's Exporter could not list them")
