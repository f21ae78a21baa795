"""Things built once for each user, and found again by their content."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from riflemen.errors import ToolError


def cache_root() -> Path:
    if chosen := os.environ.get("RIFLEMEN_CACHE"):
        return Path(chosen).absolute()
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or Path.home() / ".cache").absolute() / "eight-riflemen"


def scratch_folder(kind: str) -> Path:
    folder = cache_root() / kind
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None
    return folder


def _unwritable(folder: Path, error: OSError) -> ToolError:
    return ToolError(f"cannot write in {folder}: {error.strerror}; RIFLEMEN_CACHE moves the cache")


def cached(
    kind: str,
    content: Iterable[bytes],
    build: Callable[[Path], None],
    usable: Callable[[Path], bool] = Path.is_dir,
) -> Path:
    """The folder that `build` fills for this content. A folder with its final name is whole."""
    digest = hashlib.sha256()
    for part in content:
        digest.update(b"%d:%b" % (len(part), part))
    folder = cache_root() / kind / digest.hexdigest()[:20]
    if folder.is_dir() and usable(folder):
        return folder

    from filelock import FileLock  # slow to import, and only a miss needs it

    try:
        # One lock for a kind, because two Mavens must not fill one repository at once.
        with FileLock(scratch_folder(kind) / "lock"):
            if not (folder.is_dir() and usable(folder)):
                draft = folder.with_name("draft")
                for leftover in (draft, folder):
                    shutil.rmtree(leftover, ignore_errors=True)
                draft.mkdir()
                build(draft)
                draft.rename(folder)
    except OSError as error:
        raise _unwritable(folder.parent, error) from None
    return folder
