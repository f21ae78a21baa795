"""Giving a process one core, which none of this user's other commands gives away meanwhile."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def claimed(wait: Callable[[], None]) -> Iterator[int | None]:
    """A free core; `wait` is called for as long as there is none. None if this is not Linux.

    A claim is a locked file, because the workers of a cluster may share a machine.
    """
    if sys.platform == "linux":
        import fcntl

        from riflemen.host.cache import scratch_folder

        folder = scratch_folder("cores")
        while True:
            for core in sorted(os.sched_getaffinity(0)):
                # Machines that share a home folder do not share their cores.
                with (folder / f"{os.uname().nodename}-{core}").open("w") as claim:
                    try:
                        fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    except BlockingIOError:
                        continue
                    yield core
                    return
            wait()
    else:
        yield None


@contextmanager
def held_to(core: int) -> Iterator[None]:
    """What this thread starts meanwhile inherits that core as its only one."""
    if sys.platform == "linux":
        usual = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {core})
        try:
            yield
        finally:
            os.sched_setaffinity(0, usual)
    else:
        yield
