"""Writing a file without ever leaving half of one, or losing one that matters."""

import contextlib
import os
import shutil
from pathlib import Path

from riflemen.errors import InputError
from riflemen.home import is_games_own
from riflemen.text import INPUT_FILES


def check_writable(path: Path) -> None:
    """Refuse a slip in an output's name, before the long work that would fill it."""
    if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112 (it never raises)
        raise InputError(f"cannot write {path}: name a file in a folder that exists")
    if not os.path.isfile(path):  # noqa: PTH113
        return
    for known in INPUT_FILES:
        with contextlib.suppress(OSError):
            if path.samefile(known):
                raise InputError(f"{path} would be lost: this command reads it. Name another file.")
    if is_games_own(path):
        raise InputError(f"{path} would be lost: it is one of the game's files. Name another.")


def write_whole(path: Path, data: bytes) -> None:
    """Write an output that the user named."""
    check_writable(path)
    replace_file(path, data)


def replace_file(path: Path, data: bytes) -> None:
    """The file keeps its permissions. After a failure, it is as it was."""
    try:
        if path.exists() and not path.is_file():  # /dev/stdout must not be renamed over
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".riflemen-{os.getpid()}.part")
        try:
            draft.touch(0o600 if target.exists() else 0o666)
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
