"""The caps on what a bot or its build may use, and the watchers that poll /proc for them.

The kernel's own limits do not serve. One on address space would stop the JVM, Node and Go, which
reserve far more than they use; RLIMIT_NPROC does nothing for root; and a process may widen its own
affinity. A watcher runs on the bots' own cores, so it must be cheap.
"""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from riflemen.kit.results import Cap

POLL_SECONDS = 0.1
CENSUS_SECONDS = 0.5  # to list every process of a machine costs as much as to inspect dozens
_RESIDENT_KB = re.compile(rb"^VmRSS:\s*(\d+)", re.M)
_CORES = re.compile(rb"^Cpus_allowed_list:\s*(\S+)", re.M)


class Caps(NamedTuple):
    """Memory is capped everywhere on Linux, and the rest in the sandbox."""

    memory_mb: int
    processes: int
    threads: int
    disk_mb: int
    files: int
    output_mb: int

    def excess(self, cap: Cap) -> str:
        """Completes "The bot ..." or "The compiler ..."."""
        deeds = {
            Cap.MEMORY: f"using more than {self.memory_mb:,} MB",
            Cap.PROCESSES: f"having more than {self.processes} processes "
            f"or {self.threads:,} threads",
            Cap.CORES: "leaving the one core that it was given",
            Cap.DISK: f"writing {self.disk_mb} MB of files, or more than {self.files:,} files",
            Cap.OUTPUT: f"printing more than {self.output_mb} MB",
        }
        return f"was stopped for {deeds[cap]}"


GAME = Caps(memory_mb=768, processes=64, threads=512, disk_mb=64, files=10_000, output_mb=32)
BUILD = Caps(memory_mb=2048, processes=256, threads=4096, disk_mb=512, files=50_000, output_mb=8)


class GroupWatcher:
    """Watches a bot that runs outside the sandbox, as a process group."""

    def __init__(self, leader: int, core: int | None) -> None:
        self._leader, self._core, self._members = leader, core, [leader]
        self._next_census = 0.0

    def passed_cap(self) -> Cap | None:
        threads = {}
        if sys.platform == "linux":
            if time.monotonic() > self._next_census:
                self._next_census = time.monotonic() + CENSUS_SECONDS
                # Children are younger than their leader.
                self._members = [pid for pid in _numbered("/proc") if pid >= self._leader]
            for pid in self._members:
                with suppress(OSError):
                    if os.getpgid(pid) == self._leader:
                        threads[pid] = _numbered(f"/proc/{pid}/task")
            self._members = list(threads)
        return _memory_or_cores("/proc", threads, GAME, self._core)


class SandboxWatcher:
    """Watches a sandbox through its own /proc, and through the folders that it can write in."""

    def __init__(self, proc: str, folders: list[int], caps: Caps, core: int | None) -> None:
        self._proc, self._folders, self._caps, self._core = proc, folders, caps, core

    def passed_cap(self) -> Cap | None:
        assert sys.platform == "linux"
        caps = self._caps
        for usage in map(os.fstatvfs, self._folders):
            if not usage.f_bfree or usage.f_files - usage.f_ffree > caps.files:
                return Cap.DISK
        pids = [pid for pid in _numbered(self._proc) if pid != 1]  # the first is init.pl
        if len(pids) > caps.processes:
            return Cap.PROCESSES
        threads = {pid: _numbered(f"{self._proc}/{pid}/task") for pid in pids}
        if sum(map(len, threads.values())) > caps.threads:
            return Cap.PROCESSES
        return _memory_or_cores(self._proc, threads, caps, self._core)


def _memory_or_cores(
    proc: str, threads: dict[int, list[int]], caps: Caps, core: int | None
) -> Cap | None:
    resident_kb = 0
    for pid, ids in threads.items():
        statuses = b"".join(_read_each(f"{proc}/{pid}/task/{id}/status" for id in ids))
        if core is not None and set(_CORES.findall(statuses)) - {b"%d" % core}:
            return Cap.CORES
        # Each thread reports the memory of its whole process, unless that thread has ended.
        resident_kb += max(map(int, _RESIDENT_KB.findall(statuses)), default=0)
    return Cap.MEMORY if resident_kb > caps.memory_mb << 10 else None


# A process may end at any moment, and its files in /proc with it. pathlib is too slow for these.


def _numbered(folder: str) -> list[int]:
    try:
        return [int(name) for name in os.listdir(folder) if name.isdigit()]  # noqa: PTH208
    except OSError:
        return []


def _read_each(paths: Iterable[str]) -> Iterator[bytes]:
    for path in paths:
        with suppress(OSError), open(path, "rb", buffering=0) as file:  # noqa: PTH123
            yield file.read()
