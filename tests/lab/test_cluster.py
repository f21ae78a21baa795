"""`--cluster`, with a real scheduler and real workers on loopback."""

import os
import socket
import subprocess
import sys

import distributed
import psutil
import pytest

from riflemen.errors import ToolError
from riflemen.lab import cluster
from support import Family, eventually, riflemen, riflemen_json

pytestmark = pytest.mark.posix
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *words, **env):
        file = ["--scheduler-file", str(self.folder / "scheduler.json")]
        with (self.folder / "log").open("a") as log:
            command = [sys.executable, "-m", "dask", *words, *LOOPBACK, *file]
            self.processes.append(
                subprocess.Popen(command, cwd=self.folder, env=os.environ | env, stderr=log)
            )
        return self.processes[-1]

    def hire(self, **env):
        wanted = len(self.client.nthreads()) + 1
        worker = self.start("worker", "--nthreads", "1", "--no-nanny", **env)
        assert eventually(lambda: len(self.client.nthreads()) == wanted, 180)
        return worker

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """With one worker, which has no compiler and a cache of its own."""
    ours = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        ours.start("scheduler", "--port", "0")
        file = str(ours.folder / "scheduler.json")
        with distributed.Client(scheduler_file=file, timeout=180) as ours.client:
            ours.hire(PATH="", RIFLEMEN_CACHE=str(ours.folder / "cache"))
            ours.flags = ["--cluster", ours.client.scheduler.address]
            yield ours
    finally:
        ours.stop()


def scores(report):
    return [(game["seed"], game["score"]) for game in report["games"]]


def test_a_killed_worker_costs_no_game_and_counts_none_twice(dask, stalling, ask):
    (bot, gate, starts), victim = stalling(3), dask.hire()
    words = ["play", bot, "--seeds", "1-12", "--time-scale", "90"]
    with Family().start(*words, *dask.flags) as command:
        assert eventually(lambda: starts() >= 5, 120)  # so each worker is in a game
        held = psutil.Process(victim.pid).children()
        assert any("bot.py" in child.cmdline()[-1] for child in held)
        victim.kill()
        assert eventually(lambda: len(dask.client.nthreads()) == 1)
        gate.unlink()
        assert "Won 12 of 12" in command.communicate()[0]
    assert starts() > 12
    assert not psutil.wait_procs(held, 20)[1]
    kept = ask("SELECT seed, score FROM games JOIN fields ON id = field ORDER BY seed")
    assert kept == scores(riflemen_json(*words))


def test_compare_and_tune_send_their_settings(dask, make_bot):
    bot, words = make_bot(), ["--seeds", "1-2", *dask.flags]
    assert riflemen_json("compare", bot, bot, "--set-b", "MEN=3", *words)["better"] == 2
    assert riflemen_json("tune", bot, "MEN=3..4", "--trials", "2", *words)["check"]["better"] == 2


def test_a_bots_crash_is_still_its_own(dask, make_bot):
    bot = make_bot("1 / 0")
    [game] = riflemen_json("play", bot, "--seeds", "1", *dask.flags, status=1)["games"]
    assert (game["verdict"], f'File "{bot}"' in game["stderr"]) == ("crashed", True)


@pytest.mark.needs("gcc")
def test_a_missing_compiler_is_the_workers_fault(dask, ask):
    said = riflemen("play", "tests/bench/empty_line.c", "--seeds", "1", *dask.flags, status=3)
    assert "cannot play: gcc was not found" in said.stderr
    assert ask("SELECT * FROM games") == []


def test_another_version_is_the_workers_fault(dask, ask):
    def set_version(version):
        import riflemen

        riflemen.__version__, before = version, riflemen.__version__
        return before

    [before] = dask.client.run(set_version, "0.1").values()
    said = riflemen("play", "greedy", "--seeds", "1", *dask.flags).stderr
    dask.client.run(set_version, before)
    assert f"cannot play: it has riflemen 0.1, and this is {before}" in said
    assert ask("SELECT * FROM games") == []


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with (
            pytest.raises(ToolError, match="no Dask scheduler"),
            cluster.open_cluster(address, print),
        ):
            pass


def test_what_cannot_be_sent_is_refused(dask):
    said = riflemen("play", "--command", "echo", "--seeds", "1", *dask.flags, status=2).stderr
    assert "takes no executable" in said
    no_scheme = dask.flags[1].replace("tcp", "pigeon")
    said = riflemen("play", "greedy", "--seeds", "1", "--cluster", no_scheme, status=2).stderr
    assert "tcp://HOST:PORT" in said
