"""Writing a file without ever leaving half of one."""

import os
import shutil
from pathlib import Path

from riflemen.errors import InputError


def replace_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """It keeps its permissions, or is `private` to this user. After a failure, it is as it was."""
    try:
        if path.exists() and not path.is_file():  # /dev/stdout must not be renamed over
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".riflemen-{os.getpid()}.part")
        try:
            draft.touch(0o600 if private or target.exists() else 0o666)
            draft.write_bytes(data)
            if target.exists() and not private:
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
