"""The check of anybody's toolkit project: all that needs no knowledge of its rules.

What would break on the site is a fault. What only its moderators advise against is a remark.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from riflemen.bridge import maven
from riflemen.bridge.jvm import Jvm, start_jvm
from riflemen.home import find_home
from riflemen.host import system
from riflemen.judge.batch import Match, in_turns, play_batch
from riflemen.judge.bot import Bot
from riflemen.judge.bots import Announce
from riflemen.judge.cores import on_cores
from riflemen.kit.edition import load_edition
from riflemen.kit.player import KnownAnswer
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase, AnyResult, Ending
from riflemen.text import counted, shorten
from riflemen.upload import check_view
from riflemen.upload.check_config import stub_faults, toolkit_faults
from riflemen.upload.check_view import VIEW
from riflemen.upload.findings import PUT_OFF, Finding, Part, and_more, as_remarks, has_fault, remark
from riflemen.upload.project_upload import ProjectUpload
from riflemen.upload.sources import java_build
from riflemen.upload.statement import Outline

_STUB = re.compile(r"config/(\w+/)?stub\.txt")
_STATEMENT = re.compile(r"config/(\w+/)?statement_\w+\.html?")
_NONSENSE = ["nonsense"] * 100
_TRACE_LINES = 6
_DROPS_SHOWN = 6


def check_project(upload: ProjectUpload, announce: Announce, bot: Bot | None) -> Iterator[Part]:
    yield "files", upload.findings
    if has_fault(upload.findings):
        yield PUT_OFF
        return
    yield counted(len(upload.cases), "case"), (found := list(_check_cases(upload)))
    if has_fault(found):  # the toolkit would say it again, without the file's name
        yield PUT_OFF
        return
    try:
        build = upload.game.build()
    except maven.BrokenSources as error:
        yield "Java build", [Finding(str(error))]
        yield PUT_OFF
        return
    # The site checks with today's toolkit, and the game's own may be years older.
    building = "Building the site's checks with Maven (once)"
    site = java_build(find_home().root, load_edition("classic"), lambda _: announce(building))
    stubs = filter(_STUB.fullmatch, upload.files)
    yield "stub", [one for name in stubs for one in stub_faults(upload, name, site.runner_jar)]
    with start_jvm(site) as jvm:
        yield "toolkit's export checks", list(toolkit_faults(upload, "config", jvm))
        yield "statements' markup", list(_check_statements(upload, jvm))
        yield "viewer's files", list(_check_view(upload, build, jvm))
    yield "referee, against a bot that is silent or prints nonsense", list(_check_referee(upload))
    if bot:
        yield f"whole games and their quotas, with {bot.name}", list(_check_games(upload, bot))
    else:
        advice = "not measured; `riflemen check --bot BOT` plays every case with your bot"
        yield "whole games and their quotas", [remark(advice)]


def _check_cases(upload: ProjectUpload) -> Iterator[Finding]:
    files = {path: file for path, file, _ in upload.cases.values()}
    tests = {file.test_in for file in files.values() if file.is_test}
    validators = {path: file.test_in for path, file in files.items() if file.is_validator}
    for role, cases in (("isTest", tests), ("isValidator", validators)):
        if not cases:
            yield upload.fault("config", f'no case has "{role}": true')
    untitled = [path for path, file in files.items() if not file.english]
    yield from _once(untitled, 'it has no English title, as in "title": {"2": "Simple"}')
    empty = [path for path, file in files.items() if not file.test_in]
    yield from _once(empty, 'its "testIn" is empty, which the toolkit does not export')
    unused = [path for path, file in files.items() if not (file.is_test or file.is_validator)]
    yield from as_remarks(_once(unused, "it is neither a test nor a validator, so nobody plays it"))
    shown = [path for path, test_in in validators.items() if test_in in tests]
    yield from as_remarks(_once(shown, "a test has this validator's input, so players can read it"))


def _once(paths: list[Path], cause: str) -> Iterator[Finding]:
    if paths:
        yield Finding(f"{paths[0]}{and_more(paths)}: {cause}")


def _check_statements(upload: ProjectUpload, jvm: Jvm) -> Iterator[Finding]:
    for name in filter(_STATEMENT.fullmatch, upload.files):
        html = upload.files[name].decode()
        outline = Outline(html)
        yield from (upload.remark(name, cause) for cause in outline.unbalanced[:1])
        kept = {part for part, _ in Outline(jvm.ask("sanitise", html)).parts}
        dropped: dict[str, str] = {}
        for part, line in outline.parts:
            if part not in kept:
                dropped.setdefault(part, f"{shorten(part)} (line {line})")
        if shown := ", ".join(list(dropped.values())[:_DROPS_SHOWN]):
            more = " and more" if len(dropped) > _DROPS_SHOWN else ""
            yield upload.remark(name, f"the site drops or changes {shown}{more}")


def _check_view(upload: ProjectUpload, build: maven.Build, jvm: Jvm) -> Iterator[Finding]:
    yield from check_view.missing(upload, {VIEW + "config.js"})
    if not check_view.has_intro(upload):
        yield upload.remark(check_view.INTRO, "the game has no intro replay")
    assets = (name for name in upload.files if name.startswith(check_view.ASSETS))
    known = [name for name in assets if re.search(r"\.(png|jpe?g|gif|json)$", name, re.IGNORECASE)]
    yield from check_view.damaged(upload, known, jvm)
    yield from check_view.check_scripts(upload, build)


class _Troubles:
    """What went wrong in games. Each kind is told once, with the first case that showed it."""

    def __init__(self) -> None:
        self._by_kind: dict[str, list[tuple[AnyCase, Finding]]] = {}

    def add(self, kind: str, case: AnyCase, finding: Finding) -> None:
        self._by_kind.setdefault(kind, []).append((case, finding))

    def hear(self, case: AnyCase, ending: Ending) -> None:
        if ending.verdict is Verdict.ERROR:
            self.add("error", case, Finding(_failure(ending)))
        elif causes := list(check_view.quota_faults([frame.view for frame in ending.details])):
            self.add("quota", case, remark(causes[-1]))

    def findings(self, when: str = "") -> Iterator[Finding]:
        for alike in self._by_kind.values():
            case, finding = alike[0]
            yield finding._replace(text=f"{case.name}{and_more(alike)}{when}: {finding.text}")


def _check_referee(upload: ProjectUpload) -> Iterator[Finding]:
    cases = [case for _, _, case in upload.cases.values()]
    silent = _Troubles()
    for case in cases:
        silent.hear(case, upload.game.play(KnownAnswer([]), case.setup))
    yield from (found := list(silent.findings(", with no answer")))
    if not has_fault(found):
        ending = upload.game.play(KnownAnswer(_NONSENSE), cases[0].setup)
        if ending.verdict is Verdict.ERROR:
            yield remark(f'{cases[0].name}, with the answer "{_NONSENSE[0]}": {_failure(ending)}')


def _failure(ending: Ending) -> str:
    return "\n".join([ending.message, *ending.traceback.splitlines()[:_TRACE_LINES]])


def _check_games(upload: ProjectUpload, bot: Bot) -> Iterator[Finding]:
    game, troubles = upload.game, _Troubles()

    def hear(_: Match, result: AnyResult) -> None:
        troubles.hear(result.case, ending := result.ending)
        if result.won and game.is_scored and result.score is None:
            criteria = game.project.settings["criteria"]
            cause = f"the referee sent no {criteria}, which is the criteria of config.ini"
            troubles.add("score", result.case, Finding(cause))
        elif not result.won and ending.verdict is not Verdict.ERROR:
            cause = f"{bot.name} does not win, so this game may be short: {ending.message}"
            troubles.add("loss", result.case, remark(cause))

    cases = [case for _, _, case in upload.cases.values()]
    play_batch(on_cores(game, system.cores()), in_turns([bot], cases, needs_stderr=False), hear)
    return troubles.findings()
