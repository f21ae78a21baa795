"""A signal ends a command at once, whatever the command is waiting for."""

import os
import signal
import sys

import psutil
import pytest

from support import Family, eventually, python_bot

pytestmark = pytest.mark.posix

SLEEP = "sleep 600"  # far longer than any test here waits
CASES = [["--test", "1"], ["--seeds", "1-4"]]


def errors_after(tmp_path, cases, send):
    """The exit status and stderr of a `play` that `send` signals in the middle of a game."""
    bot, family = python_bot(tmp_path, f"subprocess.run({SLEEP.split()})"), Family()
    with family.start("play", bot, *cases, "--time-scale", "100") as command:
        try:
            assert eventually(lambda: family.alive(SLEEP))
            send(command.pid)
            said = command.communicate(timeout=30)[1]
        finally:
            command.kill()
    assert family.has_ended()
    return command.returncode, said.splitlines()


@pytest.mark.parametrize("cases", CASES)
def test_a_signal_just_after_ctrl_c_ends_the_command_quietly(tmp_path, cases):
    def send(pid):
        os.kill(pid, signal.SIGINT)
        os.kill(pid, signal.SIGTERM)

    status, said = errors_after(tmp_path, cases, send)
    assert (status, said[-1]) == (-signal.SIGTERM, "Interrupted.")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux takes a thread's id for a pid")
@pytest.mark.parametrize("cases", CASES)
@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)]
)
def test_a_signal_that_a_game_s_thread_takes_ends_the_command(tmp_path, cases, number, status):
    def send(pid):
        os.kill(psutil.Process(pid).threads()[-1].id, number)

    assert errors_after(tmp_path, cases, send)[0] == status
