"""The parts of the check that read config/."""

import re
import tempfile
from collections.abc import Hashable, Iterator
from pathlib import Path

from riflemen.contribution import statement
from riflemen.contribution.findings import Finding, remark
from riflemen.contribution.stub import generate_stubs
from riflemen.contribution.upload import Upload
from riflemen.edition import AnyEdition
from riflemen.errors import InputError, ToolError
from riflemen.refereeing import Verdict
from riflemen.text import shorten
from riflemen.toolkit.jvm import Jvm
from riflemen.toolkit.maven import Build

_SECTIONS = ("goal", "rules", "victory-conditions", "lose-conditions", "protocol")


def check_cases(upload: Upload) -> Iterator[Finding]:
    audit = upload.edition.audit
    seen: dict[Hashable, Path] = {}
    for number, (path, file, case) in upload.cases.items():
        is_test = number % 2 == 1
        partner = number + 1 if is_test else number - 1
        if (file.is_test, file.is_validator) != (is_test, not is_test):
            role = "an odd case is a test" if is_test else "an even case is a validator"
            test, validator = ("true", "false") if is_test else ("false", "true")
            yield Finding(f'{path}: {role}, so "isTest" is {test} and "isValidator" {validator}')
        if partner not in upload.cases:
            yield Finding(f"{path}: its pair, case {partner}, is missing")
        elif is_test and (other := audit.mismatch(case.setup, upload.cases[partner][2].setup)):
            yield remark(f"{path}: its validator has {other}; a pair should be of one kind")
        if is_test and number > 1 and not upload.cases.keys() & {number - 1, number - 2}:
            yield remark(f"{path}: the numbers before it skip a pair")
        for language, title in (("English", file.english), ("French", file.french)):
            if not title:
                yield Finding(f"{path}: it has no {language} title")
        identity = audit.identity(case.setup)
        first = seen.setdefault(identity, path)
        if identity is not None and first != path:
            yield Finding(f"{path}: it repeats the {upload.edition.setup_noun} of {first.name}")


def check_with_toolkit(upload: Upload, jvm: Jvm) -> Iterator[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        upload.write_config(Path(folder))
        # Cases, statements and the stub are known to be there, which leaves config.ini.
        for message in jvm.ask("check-config", folder):
            yield Finding(f"config/config.ini: the toolkit says: {message}")
    settings = upload.files["config/config.ini"].decode()
    for key, value in upload.edition.settings.items():
        if not re.search(rf"^\s*{key}\s*[=:]\s*(?i:{value})$", settings, re.MULTILINE):
            yield Finding(f"config/config.ini: it needs the line {key}={value}")


def check_statements(upload: Upload, jvm: Jvm) -> Iterator[Finding]:
    for language in statement.LANGUAGES:
        name = f"config/{statement.file_name(language)}"
        html = upload.files[name].decode()
        outline = statement.Outline(html)
        causes = outline.unbalanced[:1] or _lost(outline, jvm.ask("sanitise", html))
        for cause in (
            *causes,
            *_missing(outline, upload.edition),
            *_wrong_example(outline, upload.edition),
        ):
            yield Finding(f"{name}: {cause}")


def _lost(outline: statement.Outline, sanitised: str) -> list[str]:
    kept = [part for part, _ in statement.Outline(sanitised).parts]
    for (part, line), survivor in zip(outline.parts, [*kept, None], strict=False):
        if part != survivor:
            return [f"line {line}: the toolkit's sanitiser drops or changes {shorten(part)}"]
    return []


def _missing(outline: statement.Outline, edition: AnyEdition) -> Iterator[str]:
    for section in _SECTIONS:
        if not (outline.text_of(f"statement-{section}") or "").strip():
            yield f"it has no text in the class statement-{section}"
    protocol = outline.text_of("statement-protocol")
    for limit in dict.fromkeys(edition.limits) if protocol else ():
        if not re.search(rf"\b{limit}\s*ms", protocol or ""):
            yield f"its protocol does not give the time limit of {limit} ms"


def _wrong_example(outline: statement.Outline, edition: AnyEdition) -> Iterator[str]:
    sent, printed = (outline.text_of(f"question-statement-example-{end}") for end in ("in", "out"))
    if not (sent and printed):
        yield "it has no example in the classes question-statement-example-in and -out"
        return
    try:
        referee = edition.referee(edition.parse(sent.strip()))
    except InputError as error:
        yield f"the example's input: {error}"
        return
    lines = printed.strip().split("\n")
    outcome = [referee.judge(line) for line in lines][-1]
    if sent.split() != referee.input_text.split():
        yield "the example's input is not what a bot is sent"
    elif outcome and outcome.verdict is not Verdict.ACCEPTED:
        yield f"the example's output is {outcome.verdict}: {outcome.message}"
    elif len(lines) != referee.expected_lines:
        yield f"the example's output has {len(lines)} lines, not {referee.expected_lines}"
    elif (figure := edition.audit.example_figure(referee)) not in (
        outline.text_of("statement-body") or ""
    ).replace(",", "."):
        yield f"it does not give the example's total, {figure}"


def check_stub(upload: Upload, build: Build) -> Iterator[Finding]:
    text = upload.files["config/stub.txt"].decode()
    try:
        generate_stubs(text, build)
    except InputError as error:
        yield Finding(f"config/stub.txt: the toolkit's generator refuses it: {error}")
        return
    except ToolError as error:
        yield remark(f"config/stub.txt: could not be parsed, because {error}")
    if cause := upload.edition.audit.stub_fault(text):
        yield Finding(f"config/stub.txt: {cause}")
