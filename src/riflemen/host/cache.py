"""Things built once for each user, and found again by their content."""

import json
import os
import shutil
import threading
import zlib
from collections.abc import Callable, Iterable
from importlib.util import source_hash
from pathlib import Path

from riflemen.errors import ToolError

_INVENTORY = ".inventory.json"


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
    """The folder that `build` fills for this content; filled again if a file in it was harmed.

    `usable` looks at what the folder needs from outside itself.
    """
    from hashlib import sha256  # slow to import, and a bot that is not compiled does without

    digest = sha256()
    for part in content:
        digest.update(b"%d:%b" % (len(part), part))
    folder = cache_root() / kind / digest.hexdigest()[:20]
    if _is_whole(folder) and usable(folder):
        return folder

    from filelock import FileLock  # slow to import, and only a miss needs it

    try:
        # One lock for a kind, because two Mavens must not fill one repository at once.
        with FileLock(scratch_folder(kind) / "lock"):
            if not (_is_whole(folder) and usable(folder)):
                draft = folder.with_name("draft")
                for leftover in (draft, folder):
                    shutil.rmtree(leftover, ignore_errors=True)
                    leftover.unlink(missing_ok=True)
                draft.mkdir()
                build(draft)
                _take_inventory(draft)
                draft.rename(folder)
    except OSError as error:
        raise _unwritable(folder.parent, error) from None
    return folder


def cached_file(name: str, data: bytes) -> Path:
    """A file that holds `data`, in a folder of its own. It waits for no lock, as `cached` may."""
    path = scratch_folder(f"files/{source_hash(os.fsencode(name) + b'/' + data).hex()}") / name
    try:
        if not (path.is_file() and path.read_bytes() == data):
            draft = path.with_name(f".draft-{os.getpid()}-{threading.get_ident()}")
            draft.write_bytes(data)
            draft.replace(path)
    except OSError as error:
        raise _unwritable(path.parent, error) from None
    return path


def _take_inventory(folder: Path) -> None:
    files = (path for path in folder.rglob("*") if path.is_file())
    inventory = {str(path.relative_to(folder)): _fingerprint(path) for path in files}
    (folder / _INVENTORY).write_text(json.dumps(inventory))


def _is_whole(folder: Path) -> bool:
    try:
        inventory = json.loads((folder / _INVENTORY).read_bytes())
        return all(_fingerprint(folder / name) == known for name, known in inventory.items())
    except (OSError, ValueError, AttributeError):
        return False


def _fingerprint(path: Path) -> str:
    """Of the content, because a power cut can leave zeros under the right size and date."""
    data = path.read_bytes()
    return f"{len(data)} {zlib.crc32(data):x} {os.access(path, os.X_OK)}"
