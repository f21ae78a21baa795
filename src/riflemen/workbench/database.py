"""The history's file: found, checked and opened, and never replaced.

It keeps SQLite's rollback journal. Unlike a write-ahead log, that leaves one file between commands,
which can be read in a read-only folder and kept on a network drive.
"""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from riflemen.errors import InputError, ToolError
from riflemen.kit.game import Game

FORMAT = 3
APPLICATION = int.from_bytes(b"8Rfl")
WAIT_SECONDS = 60  # for another command's transaction


def history_path(game: Game) -> Path:
    """Two games may have one name, so the way from the history to the game tells them apart."""
    folder = Path(os.environ.get("RIFLEMEN_HISTORY") or ".riflemen").absolute()
    if game.path is None:
        return folder / "history.sqlite"
    way = os.path.realpath(game.path)
    with suppress(ValueError):  # on Windows, there is no way to another drive
        way = Path(os.path.relpath(way, os.path.realpath(folder))).as_posix()
    name = re.sub(r"[^A-Za-z0-9_]+", "-", game.name)[:40]
    return folder / f"history-{name}-{sha256(os.fsencode(way)).hexdigest()[:8]}.sqlite"


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """SQLite may come upon damage in any statement."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if _is_out_of_reach(error):
            raise ToolError(f"cannot use the history {path}: {error}") from None
        raise _refusal(path, f"is damaged ({error})") from None


def open_for_reading(path: Path) -> sqlite3.Connection:
    """The file is not changed. One that is missing reads as empty, and an older one as a copy."""
    if not os.path.exists(path):  # noqa: PTH110 (it never raises)
        return _prepared(_connect(""), path)
    with ExitStack() as stack:
        database = stack.enter_context(closing(_connect(path)))
        if _format(database, path) < FORMAT:
            return _prepared(_copy(database), path)
        stack.pop_all()
        return database


def open_for_writing(path: Path) -> tuple[sqlite3.Connection, str]:
    """If the file cannot be written, this gives a passing copy of it, and the reason."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return _prepared(_connect(path), path), ""
    except OSError as error:
        reason = str(error.strerror)
    except sqlite3.DatabaseError as error:
        if not _is_out_of_reach(error):
            raise
        reason = str(error)
    with closing(open_for_reading(path)) as original:
        return _copy(original), reason


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    with database:
        database.execute("BEGIN IMMEDIATE")
        yield


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, WAIT_SECONDS, isolation_level=None, check_same_thread=False)


def _copy(database: sqlite3.Connection) -> sqlite3.Connection:
    copy = _connect("")
    database.backup(copy)
    return copy


def _prepared(database: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """In the present format. That takes one transaction, so a kill leaves the file as it was."""
    try:
        database.execute("PRAGMA cache_size = 64")  # pages; a run only appends
        with transaction(database):  # two commands may both find the file empty, or old
            found = _format(database, path)
            database.execute(f"PRAGMA user_version = {FORMAT}")
            if found == FORMAT:
                database.rollback()  # that was only to prove that it can be written
            else:
                database.execute(f"PRAGMA application_id = {APPLICATION}")
                # Not `executescript`, which would commit first.
                steps = [f"from_format_{old}.sql" for old in range(found, FORMAT)]
                for name in steps if found else ["schema.sql"]:
                    for statement in Path(__file__).with_name(name).read_text().split(";"):
                        database.execute(statement)
    except BaseException:
        database.close()
        raise
    return database


def _format(database: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file."""
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    is_ours = application == APPLICATION and version > 0
    if is_ours and version > FORMAT:
        raise _refusal(path, f"has format {version}, so it needs a newer riflemen than this")
    if not is_ours and (application or version or tables):
        raise _refusal(path, "is another program's database")
    return version if tables else 0


def _is_out_of_reach(error: sqlite3.DatabaseError) -> bool:
    """Whether the fault lies around the file, and not in it."""
    causes = ("READONLY", "CANTOPEN", "PERM", "FULL", "IOERR", "BUSY", "LOCKED")
    return any(cause in getattr(error, "sqlite_errorname", "") for cause in causes)


def _refusal(path: Path, fault: str) -> InputError:
    return InputError(
        f"the history {path} {fault}.\n"
        "It was left as it is. Move it away, or set RIFLEMEN_HISTORY to another folder."
    )
