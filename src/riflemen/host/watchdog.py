"""A program that kills a command's children once the command is gone, even by `kill -9`.

Its stdin is a pipe from the command, with "+PID" when a process group starts and "-PID" when it
ends. Its argument is a variable that every child inherits, which finds those that left their group.
It starts with every command that runs a bot, so it imports next to nothing.
"""

import os
import sys
import time

KILL = 9
SWEEP_SECONDS = 2.0


def marked(mark: bytes) -> dict[int, int]:
    """The session of each process with `mark` in its environment (Linux only)."""
    sessions = {}
    for name in os.listdir("/proc") if sys.platform == "linux" else []:  # noqa: PTH208
        try:
            with open(f"/proc/{int(name)}/environ", "rb") as environment:  # noqa: PTH123
                if mark in environment.read():
                    sessions[int(name)] = os.getsid(int(name))
        except (OSError, ValueError):
            continue
    return sessions


def kill(targets: list[int]) -> None:
    for target in targets:
        try:
            os.kill(target, KILL)
        except OSError:
            continue


def watch(mark: bytes) -> None:
    groups: set[int] = set()
    strays: set[int] = set()
    unread, swept = b"", time.monotonic()
    while data := os.read(0, 65_536):
        *lines, unread = (unread + data).split(b"\n")
        for number in map(int, lines):
            (groups.add if number > 0 else groups.discard)(abs(number))
        # A long run must not pile up daemons. One look could catch a bot not yet announced.
        if time.monotonic() > swept + SWEEP_SECONDS:
            seen = {pid for pid, session in marked(mark).items() if session not in groups}
            kill(list(seen & strays))
            strays, swept = seen, time.monotonic()
        time.sleep(0.005)  # news is read in batches, to leave the cores to the bots
    kill([-group if os.name == "posix" else group for group in groups])
    for _ in range(100):  # a survivor may fork between the look and the kill
        if not (survivors := marked(mark)):
            break
        kill(list(survivors))


if __name__ == "__main__":
    watch(sys.argv[1].encode())
