"""What the check has to say."""

from typing import NamedTuple


class Finding(NamedTuple):
    """`text` begins with the file's name. A fault fails the check; a remark does not."""

    text: str
    is_fault: bool = True


Part = tuple[str, list[Finding]]  # of the check: its name, and what it found


def remark(text: str) -> Finding:
    return Finding(text, is_fault=False)
