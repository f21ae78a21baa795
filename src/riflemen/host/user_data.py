"""The folder for what a user must not lose, such as secrets. The cache may be deleted at will."""

import os
from collections.abc import Callable
from pathlib import Path

from riflemen.errors import ToolError
from riflemen.host.files import replace_file


def data_folder() -> Path:
    if chosen := os.environ.get("RIFLEMEN_DATA"):
        return Path(chosen).absolute()
    from platformdirs import user_data_path  # slow to import

    return user_data_path("eight-riflemen", appauthor=False, roaming=True)


def update_private(name: str, change: Callable[[bytes], bytes]) -> Path:
    """Rewrite a file that only this user can read. Commands that run at once take turns.

    `change` is given the file's content, which is empty if there is no file, and returns the new.
    """
    from filelock import FileLock

    path = data_folder() / name
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(path.with_name(".lock")):
            path.touch(0o600)
            replace_file(path, change(path.read_bytes()))
    except OSError as error:
        raise ToolError(
            f"cannot keep {path}: {error.strerror}; RIFLEMEN_DATA names another folder"
        ) from None
    return path
