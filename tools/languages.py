"""Build and play every edition's starters in each language that is installed, and print a table.

Where an edition has its own starter, the site's generated code is played too, because moderators
require the stub to work in every language. Names as arguments pick languages, and --sandbox
builds and plays them in the sandbox, on one core as `rank` does.
"""

import sys
import tempfile
from pathlib import Path

from riflemen.errors import InputError, ToolError
from riflemen.host.terminal import note
from riflemen.judge.batch import Match
from riflemen.judge.bot import bot_from_file
from riflemen.judge.languages import LANGUAGES, Language, installed
from riflemen.judge.match import play
from riflemen.judge.sandbox import Sandbox
from riflemen.kit.edition import EDITIONS, AnyEdition, load_edition
from riflemen.kit.results import AnyResult
from riflemen.upload.stub import code_in, stubs_of

ROOT = Path(__file__).parent.parent
# The stub always answers A1, which completes this opening. The field is as wide as any,
# and some of its rows begin with a rock.
CASES = {"classic": "B5 C8 D6 E3 F7 G2 H4", "invasion": "38"}


def starters(edition: AnyEdition, language: Language, stubs: dict[str, str]) -> dict[str, str]:
    own = edition.starters / f"starter{language.extension}"
    written = {"starter": own.read_text("utf-8")} if own.exists() else {}
    return {**written, "stub": code_in(language, stubs)}


def attempt(edition: AnyEdition, path: Path, sandbox: Sandbox | None) -> AnyResult | str:
    """The won game, or what went wrong."""
    try:
        bot = bot_from_file(path.name, path, edition.limits, lambda _: None, sandbox=sandbox)
    except (InputError, ToolError) as error:
        return str(error)
    text = CASES[edition.name]
    case = edition.seed_case(int(text)) if edition.has_seeds else edition.opening_case(text)
    result = play(edition, Match(bot._replace(one_core=sandbox is not None), case))
    return result if result.won else f"{result.ending.message}\n{result.transcript.stderr}"


def main(words: list[str]) -> int:
    sandbox = Sandbox() if "--sandbox" in words else None
    names = [word for word in words if word != "--sandbox"]
    if unknown := set(names) - {language.name for language in LANGUAGES}:
        sys.exit(f"no such language: {', '.join(sorted(unknown))}")
    editions = [load_edition(name) for name in EDITIONS]
    stubs = {edition.name: stubs_of(edition) for edition in editions}
    failures = 0
    print(row("Language", "Here", *EDITIONS, "Slowest answer"))
    for language in (each for each in LANGUAGES if not names or each.name in names):
        try:
            version = installed.version(language)
        except installed.Missing:
            print(row(language.name, "not installed"))
            continue
        cells, slowest = [], 0.0
        for edition in editions:
            outcomes = []
            for kind, code in starters(edition, language, stubs[edition.name]).items():
                with tempfile.TemporaryDirectory() as folder:
                    path = Path(folder, kind + language.extension)
                    path.write_text(code, "utf-8")
                    result = attempt(edition, path, sandbox)
                if isinstance(result, str):
                    note(f"{language.name}, {edition.name} {kind}: {result}")
                    failures += 1
                else:
                    slowest = max(slowest, result.time_ms)
                outcomes.append(f"{kind} {'FAILED' if isinstance(result, str) else 'ok'}")
            cells.append(", ".join(outcomes))
        wait = f"{slowest:,.0f} ms" if slowest else ""
        print(row(language.name, version, *cells, wait), flush=True)
    return 1 if failures else 0


def row(name: str, version: str, *cells: str) -> str:
    return f"{name:<12} {version:<16} {' '.join(cell.ljust(23) for cell in cells)}".rstrip()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
