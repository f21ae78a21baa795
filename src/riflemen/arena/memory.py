"""How much memory a bot holds. The judge asks on the bots' own cores, so it must be cheap.

A limit on address space would stop the JVM, Node and Go, which reserve far more than they use.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

CENSUS_SECONDS = 0.5  # to list every process costs as much as to weigh dozens


class Scales:
    """For one process group."""

    def __init__(self, leader: int) -> None:
        self._leader, self._members = leader, [leader]
        self._next_census = 0.0

    def resident_bytes(self) -> int:
        """0 where there is no /proc to ask."""
        pages = 0
        if sys.platform == "linux":
            if time.monotonic() > self._next_census:
                self._next_census = time.monotonic() + CENSUS_SECONDS
                with suppress(OSError):
                    names = filter(str.isdigit, os.listdir("/proc"))  # noqa: PTH208 (for speed)
                    # Children are younger than their leader.
                    self._members = [pid for pid in map(int, names) if pid >= self._leader]
            members, self._members = self._members, []
            for pid in members:
                with suppress(OSError, IndexError):
                    if os.getpgid(pid) == self._leader:
                        pages += int(Path(f"/proc/{pid}/statm").read_bytes().split()[1])
                        self._members.append(pid)
        return pages and pages * os.sysconf("SC_PAGE_SIZE")
