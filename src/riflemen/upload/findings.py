"""What the check has to say."""

from typing import NamedTuple


class Finding(NamedTuple):
    """`text` begins with the file's name. A fault fails the check; a remark does not."""

    text: str
    is_fault: bool = True


def remark(text: str) -> Finding:
    return Finding(text, is_fault=False)
