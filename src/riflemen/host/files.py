"""Writing a file without ever leaving half of one."""

import os
from pathlib import Path

from riflemen.errors import InputError


def check_writable(path: Path) -> None:
    """Refuse a slip in a file's name before the long work that would fill it."""
    if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112 (it never raises)
        raise InputError(f"cannot write {path}: name a file in a folder that exists")


def write_whole(path: Path, data: bytes) -> None:
    """Replace `path` with `data`. After a failure, an earlier file is as it was."""
    try:
        if path.exists() and not path.is_file():  # /dev/stdout must not be renamed over
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".riflemen-{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
