"""The parts of the check that read config/."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from riflemen.contribution import statement
from riflemen.contribution.findings import Finding, remark
from riflemen.contribution.stub import generate_stubs, reads_the_opening
from riflemen.contribution.upload import Upload
from riflemen.errors import InputError, ToolError
from riflemen.game import Referee, Verdict, parse_opening
from riflemen.game.referee import LIMITS
from riflemen.game.square import Squares
from riflemen.text import shorten
from riflemen.toolkit.jvm import Jvm
from riflemen.toolkit.maven import Build

_SECTIONS = ("goal", "rules", "victory-conditions", "lose-conditions", "protocol")


def check_cases(upload: Upload) -> Iterator[Finding]:
    seen: dict[Squares, Path] = {}
    for number, (path, case) in upload.cases.items():
        is_test = number % 2 == 1
        partner = number + 1 if is_test else number - 1
        if (case.is_test, case.is_validator) != (is_test, not is_test):
            role = "an odd case is a test" if is_test else "an even case is a validator"
            test, validator = ("true", "false") if is_test else ("false", "true")
            yield Finding(f'{path}: {role}, so "isTest" is {test} and "isValidator" {validator}')
        if partner not in upload.cases:
            yield Finding(f"{path}: its pair, case {partner}, is missing")
        elif is_test and len(case.opening) != len(upload.cases[partner][1].opening):
            yield remark(f"{path}: its validator has another N; a pair should be of one kind")
        if is_test and number > 1 and not upload.cases.keys() & {number - 1, number - 2}:
            yield remark(f"{path}: the numbers before it skip a pair")
        for language, title in (("English", case.english), ("French", case.french)):
            if not title:
                yield Finding(f"{path}: it has no {language} title")
        first = seen.setdefault(tuple(sorted(case.opening)), path)
        if case.opening and first != path:
            yield Finding(f"{path}: it repeats the opening of {first.name}")


def check_with_toolkit(upload: Upload, jvm: Jvm) -> Iterator[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        upload.write_config(Path(folder))
        # Cases, statements and the stub are known to be there, which leaves config.ini.
        for message in jvm.ask("check-config", folder):
            yield Finding(f"config/config.ini: the toolkit says: {message}")
    settings = upload.files["config/config.ini"].decode()
    for key, value in (("type", "solo"), ("min_players", "1"), ("max_players", "1")):
        if not re.search(rf"^\s*{key}\s*[=:]\s*(?i:{value})$", settings, re.MULTILINE):
            yield Finding(f"config/config.ini: it needs the line {key}={value}")


def check_statements(upload: Upload, jvm: Jvm) -> Iterator[Finding]:
    for language in statement.LANGUAGES:
        name = f"config/{statement.file_name(language)}"
        html = upload.files[name].decode()
        outline = statement.Outline(html)
        causes = outline.unbalanced[:1] or _lost(outline, jvm.ask("sanitise", html))
        for cause in (*causes, *_missing(outline), *_wrong_example(outline)):
            yield Finding(f"{name}: {cause}")


def _lost(outline: statement.Outline, sanitised: str) -> list[str]:
    kept = [part for part, _ in statement.Outline(sanitised).parts]
    for (part, line), survivor in zip(outline.parts, [*kept, None], strict=False):
        if part != survivor:
            return [f"line {line}: the toolkit's sanitiser drops or changes {shorten(part)}"]
    return []


def _missing(outline: statement.Outline) -> Iterator[str]:
    for section in _SECTIONS:
        if not (outline.text_of(f"statement-{section}") or "").strip():
            yield f"it has no text in the class statement-{section}"
    protocol = outline.text_of("statement-protocol")
    for limit in LIMITS if protocol else ():
        if not re.search(rf"\b{limit}\s*ms", protocol or ""):
            yield f"its protocol does not give the time limit of {limit} ms"


def _wrong_example(outline: statement.Outline) -> Iterator[str]:
    sent, printed = (outline.text_of(f"question-statement-example-{end}") for end in ("in", "out"))
    if not (sent and printed):
        yield "it has no example in the classes question-statement-example-in and -out"
        return
    try:
        referee = Referee(parse_opening(" ".join(sent.split()[1:])))
    except InputError as error:
        yield f"the example's input: {error}"
        return
    lines = printed.strip().split("\n")
    outcome = [referee.judge(line) for line in lines][-1]
    if sent.split() != referee.input_text.split():
        yield "the example's input is not what a bot is sent: N, then N squares"
    elif outcome and outcome.verdict is not Verdict.ACCEPTED:
        yield f"the example's output is {outcome.verdict}: {outcome.message}"
    elif len(lines) != referee.expected_lines:
        yield f"the example's output has {len(lines)} lines, not {referee.expected_lines}"
    elif f"{referee.best:.3f}" not in (outline.text_of("statement-body") or "").replace(",", "."):
        yield f"it does not give the example's total, {referee.best:.3f}"


def check_stub(upload: Upload, build: Build) -> Iterator[Finding]:
    text = upload.files["config/stub.txt"].decode()
    try:
        generate_stubs(text, build)
    except InputError as error:
        yield Finding(f"config/stub.txt: the toolkit's generator refuses it: {error}")
        return
    except ToolError as error:
        yield remark(f"config/stub.txt: could not be parsed, because {error}")
    if not reads_the_opening(text):
        yield Finding("config/stub.txt: it must read N, loop N times reading a word, then write")
