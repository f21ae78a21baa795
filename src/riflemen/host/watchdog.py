"""A program that kills a command's children once the command is gone, even by `kill -9`.

Its stdin is a pipe from the command, with a line for each process group that starts. Children that
left their group are known by a mark: a huge value of a resource limit that Linux no longer uses.
A child inherits it, whatever becomes of its session and its environment.
It starts with every command that runs a bot, so it imports next to nothing.
"""

import os
import resource
import select
import sys
import time

KILL = 9
MARKED_LIMIT = 10  # RLIMIT_LOCKS
SWEEP_SECONDS = 2.0
LOOK_SECONDS = 0.1  # an ended group is forgotten long before its number can be given to another


def marked(mark: int, command: int) -> dict[int, int]:
    """The session of each process with `mark`, but for the command and this one (Linux only)."""
    sessions, spared = {}, (command, os.getpid())
    for name in os.listdir("/proc") if sys.platform == "linux" else []:  # noqa: PTH208
        try:
            if int(name) not in spared and resource.prlimit(int(name), MARKED_LIMIT)[0] == mark:
                sessions[int(name)] = os.getsid(int(name))
        except (OSError, ValueError):
            continue
    return sessions


def kill(targets: set[int]) -> None:
    for target in targets:
        try:
            os.kill(target, KILL)
        except OSError:
            continue


def exists(group: int) -> bool:
    try:
        os.killpg(group, 0)
    except OSError:
        return False
    return True


def watch(mark: int, command: int) -> None:
    groups: set[int] = set()
    strays: set[int] = set()
    unread, swept = b"", time.monotonic()
    while True:
        if select.select([0], [], [], LOOK_SECONDS if groups else None)[0]:
            if not (data := os.read(0, 65_536)):
                break
            *lines, unread = (unread + data).split(b"\n")
            groups.update(map(int, lines))
        groups = set(filter(exists, groups))
        # A long run must not pile up daemons. One look could catch a bot not yet announced.
        if time.monotonic() > swept + SWEEP_SECONDS:
            seen = {pid for pid, session in marked(mark, command).items() if session not in groups}
            kill(seen & strays)
            strays, swept = seen, time.monotonic()
        time.sleep(0.005)  # news is read in batches, to leave the cores to the bots
    kill({-group for group in groups})
    killed: set[int] = set()
    while survivors := marked(mark, command).keys() - killed:  # one may fork before it is killed
        kill(survivors)
        killed |= survivors


if __name__ == "__main__":
    watch(int(sys.argv[1]), int(sys.argv[2]))
