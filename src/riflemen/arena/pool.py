"""A parallel map that keeps order and stops at once.

The standard executors queue every task up front, and cannot interrupt one that has begun.
"""

import queue
import threading
import time
from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")
GATHER_SECONDS = 0.01  # waking for every single result would take the cores from quick bots


def in_parallel(
    work: Callable[[Task, threading.Event], Result], tasks: Sequence[Task], workers: int
) -> Generator[Result, None, None]:
    """`work(task, cancel)` for each task. `cancel` is set when the caller stops listening."""
    waiting = enumerate(tasks)
    lock = threading.Lock()
    cancel = threading.Event()
    done: queue.SimpleQueue[tuple[int, Result] | Exception] = queue.SimpleQueue()

    def serve() -> None:
        try:
            while not cancel.is_set():
                with lock:
                    job = next(waiting, None)
                if job is None:
                    return
                done.put((job[0], work(job[1], cancel)))
        except Exception as error:
            done.put(error)

    threads = [threading.Thread(target=serve, daemon=True) for _ in tasks[:workers]]
    early: dict[int, Result] = {}
    try:
        for thread in threads:
            thread.start()
        for index in range(len(tasks)):
            while index not in early:
                if done.empty():
                    time.sleep(GATHER_SECONDS)
                news = done.get()
                if isinstance(news, Exception):
                    raise news
                early[news[0]] = news[1]
            yield early.pop(index)
    finally:
        cancel.set()
        for thread in threads:
            if thread.is_alive():
                thread.join()
