"""The whole check of one of our editions, part by part."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from riflemen.bridge import maven
from riflemen.bridge.engine import open_toolkit
from riflemen.bridge.jvm import Jvm
from riflemen.bridge.viewer import assemble_view
from riflemen.errors import InputError
from riflemen.judge.bot import Bot
from riflemen.judge.bots import Announce
from riflemen.upload import check_config
from riflemen.upload.check_bots import check_bots
from riflemen.upload.check_rules import check_java_rules, check_python
from riflemen.upload.check_statements import check_statements
from riflemen.upload.check_view import ASSETS, check_view
from riflemen.upload.edition_upload import EditionUpload
from riflemen.upload.findings import PUT_OFF, Finding, Part, has_fault
from riflemen.upload.sources import java_build

_STATEMENTS = "statements' markup, figures and example (the check cannot judge their prose)"


def check_edition(upload: EditionUpload, announce: Announce, bot: Bot | None) -> Iterator[Part]:
    """It stops at a fault that later parts would trip over."""
    if bot:
        raise InputError("--bot is for a toolkit project; an edition is checked with its bots/")
    # Under other rules than the checkout's, even what was said of its cases may be wrong.
    found = list(check_python(upload.root)) or upload.findings
    yield "files", found
    if has_fault(found):
        yield PUT_OFF
        return
    paired = [*check_config.check_cases(upload), *check_config.check_secrecy(upload)]
    yield f"{len(upload.cases)} cases", paired
    try:
        build = java_build(upload.root, upload.game, announce)
    except maven.BrokenSources as error:
        yield "Java build", [Finding(str(error))]
        yield PUT_OFF
        return
    cases = [case for _, _, case in upload.cases.values()]
    # The bots play while the JVM starts and works, which by itself would leave a core idle.
    with ThreadPoolExecutor(1) as beside, ExitStack() as stack:
        cancel = threading.Event()
        stack.callback(cancel.set)
        matrix = check_bots(upload.root, upload.game, cases, announce, cancel)
        played = beside.submit(lambda: PUT_OFF[1] if has_fault(paired) else list(matrix))
        toolkit = stack.enter_context(open_toolkit(build, upload.game))
        yield "stub", list(check_config.check_stub(upload, build))
        yield "toolkit's export checks", list(check_config.check_with_toolkit(upload, toolkit.jvm))
        yield _STATEMENTS, list(check_statements(upload, toolkit.jvm))
        found = list(check_view(upload, build, toolkit.jvm))
        found += () if has_fault(found) else _listed(upload, toolkit.jvm)
        yield "viewer's files", found
        yield "Java rules against Python's", list(check_java_rules(toolkit, cases))
        yield "sample bots", played.result()


def _listed(upload: EditionUpload, jvm: Jvm) -> Iterator[Finding]:
    if b"logo.png" not in assemble_view(jvm).get("assets.js", b""):
        yield upload.fault(ASSETS, "the toolkit's Exporter could not list them")
