"""Reading a stranger's bot within the caps.

To parse a file takes up to 200 times its size, so a big bot is read by a process that has limits.
"""

import pickle
import subprocess
import sys
import warnings
from pathlib import Path

from riflemen.errors import InputError
from riflemen.host import children
from riflemen.judge.caps import GAME
from riflemen.judge.sources import Source, gather
from riflemen.judge.sources.strangers import OwnFiles
from riflemen.text import INPUT_FILES

SMALL_BYTES = 128 << 10  # a bot of this size is not worth the start of a process
READ_SECONDS = 60


class _TooBig(Exception):
    pass


def gather_capped(own: OwnFiles) -> Source:
    try:
        return _gather(own, SMALL_BYTES)
    except _TooBig:
        return _gather_apart(own)


def _gather(own: OwnFiles, room: int) -> Source:
    def check(path: Path) -> None:
        nonlocal room
        own.check(path)
        room -= path.stat().st_size
        if room < 0:
            raise _TooBig

    return gather(own.main, check)


def _gather_apart(own: OwnFiles) -> Source:
    command = [sys.executable, "-P", "-c", f"import {__name__} as it; it.serve()"]
    pipe = subprocess.PIPE
    with children.start(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as reader:
        try:
            reply, _ = reader.communicate(pickle.dumps(own), READ_SECONDS)
        except subprocess.TimeoutExpired:
            raise InputError(f"{own.main} takes more than {READ_SECONDS} s to read") from None
        finally:
            children.stop(reader)
    if reader.returncode:
        raise InputError(f"{own.main} takes more than {GAME.memory_mb} MB to read")
    source, paths, doubts = pickle.loads(reply)
    INPUT_FILES.update(paths)
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=1)
    if isinstance(source, InputError):
        raise source
    assert isinstance(source, Source)
    return source


def serve() -> None:
    """The other process's whole life."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (GAME.memory_mb << 20,) * 2)
    own = pickle.load(sys.stdin.buffer)
    source: Source | InputError
    with warnings.catch_warnings(record=True) as doubts:
        try:
            source = _gather(own, GAME.disk_mb << 20)
            _ = source.joined  # the judge joins it too, so that must fit
        except _TooBig:
            source = InputError(f"the files of {own.main} pass the limit of {GAME.disk_mb} MB")
        except InputError as error:
            source = error
    pickle.dump((source, INPUT_FILES, [doubt.message for doubt in doubts]), sys.stdout.buffer)
