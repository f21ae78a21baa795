"""The JVMs of a project's referee: one for each match that runs at once, kept for the next."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from riflemen.bridge.jvm import Jvm, start_jvm
from riflemen.bridge.maven import Build


class _KeptJvm:
    def __init__(self, build: Build) -> None:
        with ExitStack() as stack:
            self.build, self.jvm = build, stack.enter_context(start_jvm(build))
            self.jvm.ask("ready")  # so that its start is not on the referee's time
            self.close = stack.pop_all().close


_idle: list[_KeptJvm] = []
_lock = threading.RLock()


@contextmanager
def borrowed(build: Build) -> Iterator[Jvm]:
    with _lock:
        if any(kept.build != build for kept in _idle):  # a cluster's worker has a new game
            close_idle()
        waiting = _idle.pop() if _idle else None
    kept = waiting or _KeptJvm(build)
    try:
        yield kept.jvm
    finally:
        if kept.jvm.is_reusable:
            with _lock:
                _idle.append(kept)
        else:
            kept.close()


@atexit.register
def close_idle() -> None:
    with _lock:
        while _idle:
            _idle.pop().close()
