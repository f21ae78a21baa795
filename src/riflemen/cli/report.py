"""A game, told to a person."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from riflemen.edition import AnyEdition
from riflemen.host.terminal import BOLD, DIM, GREEN, RED, paint
from riflemen.results import AnyCase, AnyResult
from riflemen.text import printable, printable_lines, shorten

STDERR_HEAD, STDERR_TAIL = 6, 8  # Node and Java begin with the error, and Python ends with it


def one_line(result: AnyResult) -> str:
    return f"{label(result.case)}: {result.outcome.verdict}. {result.outcome.message}"


def label(case: AnyCase) -> str:
    """A test and its validator have one title, so the kind follows it."""
    return printable(case.name) + (f" ({case.kind})" if case.kind else "")


def headline(edition: AnyEdition, result: AnyResult, name_width: int) -> str:
    verdict = paint(f"{result.outcome.verdict:<10}", GREEN if result.won else RED)
    words = edition.achievement(result) if result.won else result.outcome.message
    return f"{verdict}  {label(result.case):<{name_width}}  {result.time_ms:5.0f} ms  {words}"


def details(edition: AnyEdition, result: AnyResult, replay: str, *, verbose: bool) -> str:
    transcript = result.transcript
    said = [printable(shorten(line, 60)) or "(empty line)" for line in transcript.lines]
    if transcript.silence and transcript.silence.begun:
        said.append(f"{printable(shorten(transcript.silence.begun, 60))} (no line end)")
    elif transcript.silence and verbose:
        said.append("(no line)")
    if verbose:
        waits = zip(said, transcript.waits_ms, strict=True)
        said = [f"{line}  {paint(f'after {wait:.1f} ms', DIM)}" for line, wait in waits]
    elif said:
        said = [" / ".join(said)]
    stderr = printable_lines(transcript.stderr) if transcript.stderr else []
    if len(stderr) > STDERR_HEAD + STDERR_TAIL + 1 and not verbose:
        stderr[STDERR_HEAD:-STDERR_TAIL] = ["... (-v shows more)"]
    sent = shorten(" / ".join(result.referee.input_text.splitlines()), 60)
    picture = edition.picture(result)
    lines = [
        *([*picture, ""] if picture else []),
        *_field("sent", [sent]),
        *_field("printed", said),
        *_field("stderr", stderr if verbose else [shorten(line, 200) for line in stderr]),
        *_field("replay", [printable(replay)]),
    ]
    return "\n" + textwrap.indent("\n".join(lines), "    ") + "\n"


def repeats(result: AnyResult, earlier: Iterable[AnyResult]) -> bool:
    """Whether the bot printed nothing, and failed just as before: a board would add nothing."""

    def failure(one: AnyResult) -> object:
        return one.transcript.lines, one.transcript.silence, one.transcript.stderr

    return not result.transcript.lines and any(failure(result) == failure(one) for one in earlier)


def as_before(replay: str) -> str:
    return f"    as before, with the same stderr; replay: {printable(replay)}"


def hints_text(hints: Sequence[str], played: int) -> str:
    games = {1: "the one game", 2: "both games"}.get(played, f"all {played:,} games")
    title = "Hint: this mistake fits" if len(hints) == 1 else "Hints: each of these mistakes fits"
    wrapped = (textwrap.fill(h, 78, initial_indent="  - ", subsequent_indent="    ") for h in hints)
    return "\n".join([paint(f"\n{title} {games} played.", BOLD), *wrapped])


def _field(name: str, lines: Sequence[str]) -> Iterator[str]:
    for index, line in enumerate(lines or [paint("(nothing)", DIM)]):
        yield paint(f"{'' if index else name:<9}", BOLD) + line
