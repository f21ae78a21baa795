"""List the site's languages: its version of each, and the one here or how to install it."""

from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from json import dumps

from riflemen.cli import flags
from riflemen.host import system
from riflemen.judge.languages import LANGUAGES, Language, installed
from riflemen.text import printable

EXAMPLES = """
  riflemen languages
  riflemen languages --json"""


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, flags.JSON)


def run(*, json: bool) -> int:
    rows = []
    pool = ThreadPoolExecutor(system.cores())
    try:
        for language, (found, here) in zip(LANGUAGES, pool.map(_look, LANGUAGES), strict=True):
            facts = {key: getattr(language, key) for key in ("name", "extensions", "site")}
            rows.append({**facts, "found": found, "install": language.install})
            if not json:
                row = f"{language.name:<12}{language.extension:<8}site: {language.site:<13}"
                print(printable(f"{row}here: {here}"), flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    if json:
        print(dumps({"languages": rows}))
    else:
        print(f"{sum(bool(row['found']) for row in rows)} of {len(rows)} run on this machine.")
    return 0


def _look(language: Language) -> tuple[str | None, str]:
    """Its version here, if any, and what the list says of it."""
    try:
        found = installed.version(language)
    except installed.Missing as missing:
        return None, f"{missing.fault}: install {language.install}"
    return found, found
