"""The JVMs of a project's referee: one for each match that runs at once, kept for the next."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from riflemen.bridge.jvm import Jvm, start_jvm
from riflemen.bridge.maven import Build

IDLE_SECONDS = 30  # a cluster's worker outlives the command, and is not told when that ends


class _KeptJvm:
    def __init__(self, build: Build) -> None:
        with ExitStack() as stack:
            self.build, self.jvm = build, stack.enter_context(start_jvm(build))
            self.jvm.ask("ready")  # so that its start is not on the referee's time
            self.close = stack.pop_all().close


_idle: dict[_KeptJvm, threading.Timer] = {}  # each with the timer that will end it
_lock = threading.Lock()


@contextmanager
def borrowed(build: Build) -> Iterator[Jvm]:
    with _lock:
        if waiting := next((kept for kept in _idle if kept.build == build), None):
            _idle.pop(waiting).cancel()
    kept = waiting or _KeptJvm(build)
    try:
        yield kept.jvm
    finally:
        if kept.jvm.is_reusable:
            with _lock:
                timer = _idle[kept] = threading.Timer(IDLE_SECONDS, _close_if_idle, [kept])
                timer.daemon = True
                timer.start()
        else:
            kept.close()


def _close_if_idle(kept: _KeptJvm) -> None:
    with _lock:
        if _idle.pop(kept, None):
            kept.close()


@atexit.register
def close_idle() -> None:
    for kept in list(_idle):
        _close_if_idle(kept)
