"""The part of the check that reads the statements: their markup, figures and example."""

from collections.abc import Iterator

from riflemen.bridge.jvm import Jvm
from riflemen.errors import InputError
from riflemen.kit.edition import AnyEdition
from riflemen.kit.refereeing import Verdict
from riflemen.text import shorten
from riflemen.upload import figures
from riflemen.upload.edition_upload import EditionUpload
from riflemen.upload.findings import Finding
from riflemen.upload.statement import LANGUAGES, Outline, file_name

_SECTIONS = ("goal", "rules", "victory-conditions", "lose-conditions", "protocol")


def check_statements(upload: EditionUpload, jvm: Jvm) -> Iterator[Finding]:
    for language in LANGUAGES:
        name = f"config/{file_name(language)}"
        try:
            drawn = upload.game.audit.figures(language)
        except InputError as error:
            yield Finding(str(error))
            return
        text, html = upload.texts[name], figures.unmarked(upload.texts[name])
        outline = Outline(html)
        for cause in (
            *(outline.unbalanced[:1] or _lost(outline, jvm.ask("sanitise", html))),
            *_missing(outline),
            *figures.differences(text, drawn),
            *_wrong_example(outline, upload.game),
        ):
            yield upload.fault(name, cause)
        if "<table" in figures.prose(text).lower():
            yield upload.remark(name, "it has a table that is not held to the rules")


def _lost(outline: Outline, sanitised: str) -> list[str]:
    kept = [part for part, _ in Outline(sanitised).parts]
    for (part, line), survivor in zip(outline.parts, [*kept, None], strict=False):
        if part != survivor:
            return [f"line {line}: the toolkit's sanitiser drops or changes {shorten(part)}"]
    return []


def _missing(outline: Outline) -> Iterator[str]:
    for section in _SECTIONS:
        if not (outline.text_of(f"statement-{section}") or "").strip():
            yield f"it has no text in the class statement-{section}"


def _wrong_example(outline: Outline, game: AnyEdition) -> Iterator[str]:
    sent, printed = (outline.text_of(f"question-statement-example-{end}") for end in ("in", "out"))
    if not (sent and printed):
        yield "it has no example in the classes question-statement-example-in and -out"
        return
    try:
        referee = game.referee(game.parse(sent.strip()))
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
