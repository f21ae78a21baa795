"""What the check has to say."""

from collections.abc import Iterable, Sized
from typing import NamedTuple


class Finding(NamedTuple):
    """`text` begins with the file's name. A fault fails the check; a remark does not."""

    text: str
    is_fault: bool = True


Part = tuple[str, list[Finding]]  # of the check: its name, and what it found


def remark(text: str) -> Finding:
    return Finding(text, is_fault=False)


def as_remarks(findings: Iterable[Finding]) -> list[Finding]:
    return [remark(finding.text) for finding in findings]


def and_more(alike: Sized) -> str:
    """To follow the first of them."""
    return f" (and {len(alike) - 1} more)" if len(alike) > 1 else ""


def has_fault(findings: Iterable[Finding]) -> bool:
    return any(finding.is_fault for finding in findings)


PUT_OFF: Part = "the rest", [remark("not checked until the faults above are mended")]
