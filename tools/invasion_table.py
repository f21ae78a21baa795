"""The table of Invasion's tests in docs/invasion.md, and the files that its figures come from."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.host.files import replace_file
from riflemen.invasion import Field, parse_field
from riflemen.invasion.best import best_known, fingerprint
from riflemen.kit.case_files import case_paths, read_case
from riflemen.kit.edition import load_edition
from riflemen.text import read_text

ROOT = Path(__file__).parent.parent
INVASION = load_edition("invasion")
DOC = "docs/invasion.md"
CEILINGS = "editions/invasion/ceilings.json"  # by fingerprint, so an edited field has none
_MAX_BYTES = 100_000
_HEAD = "| Test | Title | Size | Posts | Best known | Ceiling |"


class ShippedTest(NamedTuple):
    title: str
    field: Field


def shipped_tests(root: Path) -> dict[int, ShippedTest]:
    files = {n: read_case(path, INVASION) for n, path in case_paths(INVASION.folder(root)).items()}
    return {
        n: ShippedTest(f.english, parse_field(f.test_in)) for n, f in files.items() if f.is_test
    }


def table(root: Path) -> str:
    ceilings = json.loads(read_text(root / CEILINGS, _MAX_BYTES))
    lines, bests, tops = [_HEAD, "|---:|---|---|---:|---:|---:|"], [], []
    for number, (title, field) in shipped_tests(root).items():
        bests.append(best_known(INVASION.folder(root), field))
        tops.append(ceilings.get(fingerprint(field)))
        about = f"{number} | {title} | {field.width}x{field.height} | {field.posts}"
        lines.append(f"| {about} | {_sum(bests[-1:])} | {_sum(tops[-1:])} |")
    return "\n".join([*lines, f"| | All | | | {_sum(bests)} | {_sum(tops)} |", ""])


def _sum(scores: list[int | None]) -> str:
    return "unknown" if None in scores else f"{sum(filter(None, scores)):,}"


def rewrite_table(root: Path) -> None:
    old = read_text(root / DOC, _MAX_BYTES)
    found = re.search(rf"{re.escape(_HEAD)}\n(\|.*\n)*", old)
    if not found:
        raise InputError(f"{DOC} has no table to rewrite. Give it the line {_HEAD}")
    new = old.replace(found[0], table(root))
    if new != old:
        replace_file(root / DOC, new.encode())
        print(f"Rewrote the table in {DOC}. Check the figures in the text around it.")
