"""The site's languages, and how a source file in each becomes a command."""

from pathlib import Path

from riflemen.judge.languages.row import Language
from riflemen.judge.languages.table import LANGUAGES

__all__ = ["KNOWN_EXTENSIONS", "LANGUAGES", "Language", "language_of"]

KNOWN_EXTENSIONS = ", ".join(language.extension for language in LANGUAGES)


def language_of(path: Path) -> Language | None:
    return next((row for row in LANGUAGES if path.suffix.lower() in row.extensions), None)
