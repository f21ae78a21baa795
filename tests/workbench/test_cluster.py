"""`--cluster`, with a real scheduler and real workers on loopback."""

import json
import logging
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import zipfile
from contextlib import suppress

import distributed
import psutil
import pytest

from riflemen import __version__
from riflemen.bridge.game import ProjectGame
from riflemen.errors import InputError, ToolError
from riflemen.invasion.referee import LIMITS
from riflemen.judge.batch import Match, results_of
from riflemen.judge.bot import bot_from_file
from riflemen.judge.sandbox import Sandbox
from riflemen.workbench import cluster
from support import ENDING_SECONDS, INVASION, ROOT, Family, eventually, needs_java, riflemen

pytestmark = [pytest.mark.posix, pytest.mark.slow]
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

    def hire(self, *flags, count=1, **env):
        """It waits until there are `count` workers."""
        worker = self.start("worker", "--nthreads", "1", *flags, **env)
        assert eventually(lambda: len(self.client.nthreads()) == count)
        return worker

    def stop(self):
        for process in self.processes:
            if process.poll() is None:
                for one in [process, *psutil.Process(process.pid).children()]:
                    with suppress(psutil.NoSuchProcess):
                        one.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """Dask's defaults. The one worker has a nanny, a cache of its own and no compiler."""
    ours = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        ours.start("scheduler", "--port", "0")
        file = str(ours.folder / "scheduler.json")
        with distributed.Client(scheduler_file=file, timeout=180) as ours.client:
            ours.hire(PATH="", OF_THE_WORKER="1", RIFLEMEN_CACHE=str(ours.folder / "cache"))
            ours.flags = ["--cluster", ours.client.scheduler.address]
            yield ours
    finally:
        ours.stop()
        logging.disable(logging.NOTSET)


@pytest.fixture
def counts_once(here, make_bot, ask):
    """Checks that run 1 holds each seed once, with the score that it has on this machine."""

    def check(seeds):
        query = "SELECT seed, score FROM games JOIN fields ON id = field WHERE run = 1 ORDER BY 1"
        games = here("play", make_bot(), "--seeds", seeds, "--json")["games"]
        assert ask(query) == [(game["seed"], game["score"]) for game in games]

    return check


def ending_its_worker(times, folder):
    """A bot's lines. On the field of seed 2, its worker is killed in mid-game so many times."""
    folder.mkdir()
    rows = INVASION.seed_case(2).setup.text.splitlines()[1:]
    return f"""
if rows == {rows} and len(os.listdir({str(folder)!r})) < {times}:
    open(os.path.join({str(folder)!r}, str(os.getpid())), "w").close()
    os.kill(os.getppid(), signal.SIGKILL)
    time.sleep(600)"""


@pytest.fixture
def allow_failures(dask):
    """Sets how many workers Dask lets a game lose. Its default is 3."""

    def allow(count):
        dask.client.run_on_scheduler(
            lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", count)
        )

    yield allow
    allow(3)


@pytest.mark.parametrize("kills", [1, pytest.param(4, marks=pytest.mark.long)])
def test_a_game_outlives_more_workers_than_dask_allows(
    dask, allow_failures, make_bot, here, counts_once, tmp_path, kills
):
    allow_failures(kills - 1)
    bot = make_bot(ending_its_worker(kills, tmp_path / "cut off"))
    said = here("play", bot, "--seeds", "1-6", "--time-scale", "90", *dask.flags)
    cut_off = [int(path.name) for path in (tmp_path / "cut off").iterdir()]
    assert ("Won 6 of 6" in said.out, len(cut_off)) == (True, kills)
    counts_once("1-6")

    def runs(pid):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE

    assert eventually(lambda: not any(map(runs, cut_off)), ENDING_SECONDS)


def test_a_game_that_ends_every_worker_is_given_up(
    dask, allow_failures, make_bot, here, tmp_path, monkeypatch
):
    monkeypatch.setattr(cluster, "MOST_SENDINGS", 1)
    allow_failures(0)
    bot = make_bot(ending_its_worker(1, tmp_path / "cut off"))
    said = here("play", bot, "--seeds", "2", *dask.flags, status=3).err
    assert "every worker that played seed 2 with" in said


@pytest.mark.parametrize("when", ["in a game", "with a result to fetch"])
def test_a_frozen_worker_is_dropped(dask, make_bot, here, counts_once, monkeypatch, when):
    monkeypatch.setattr(cluster, "SILENCE_SECONDS", 3)
    monkeypatch.setattr(cluster, "LOOK_SECONDS", 0.2)
    victim = dask.hire("--no-nanny", count=2)
    pid = victim.pid

    def freeze_when_asked(dask_worker):
        if os.getpid() == pid:
            dask_worker.handlers["get_data"] = lambda **_: os.kill(pid, signal.SIGSTOP)

    if when == "in a game":
        bot = make_bot(f"if os.getppid() == {pid}: os.kill({pid}, signal.SIGSTOP)")
    else:
        bot = make_bot()
        dask.client.run(freeze_when_asked)
    said = here("play", bot, "--seeds", "1-8", "--time-scale", "90", *dask.flags)
    assert psutil.Process(victim.pid).status() == psutil.STATUS_STOPPED
    victim.kill()
    assert ("Won 8 of 8" in said.out, "has been silent for 3 s" in said.err) == (True, True)
    counts_once("1-8")


def test_a_bot_gets_its_settings_and_nothing_of_any_shell(dask, make_bot, here, monkeypatch):
    monkeypatch.setenv("OF_THE_CLIENT", "1")
    bot = make_bot("import json; print(json.dumps([*os.environ]), file=sys.stderr)")
    [game] = here("play", bot, "--seeds", "1", "--set", "MEN=3", *dask.flags, "--json")["games"]
    names = set(json.loads(game["stderr"]))
    nannys = {"MALLOC_TRIM_THRESHOLD_", "PYTHONHASHSEED", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"}
    assert names.isdisjoint({"OF_THE_CLIENT", "OF_THE_WORKER", *nannys})
    assert "MEN" in names


def test_tune_sends_its_settings(dask, make_bot, here):
    words = ["MEN=3..4", "--trials", "2", "--seeds", "1", "--test", "3", *dask.flags]
    assert here("tune", make_bot(), *words, "--json")["check"]["better"] == 2


@pytest.mark.parametrize("cases", ["-e invasion --test 1-3", "-e classic --test 1-3"])
def test_rank_plays_several_bots_of_any_edition(dask, here, cases):
    bots = ["greedy", "prints_a_tuple"] if "invasion" in cases else ["backtracking", "top_left"]
    words = "rank", *bots, *cases.split(), "--no-sandbox", "--time-scale", "10", "--json"

    def table(report):
        return [(row["bot"], row["passed"], row["score"]) for row in report["bots"]]

    there = table(here(*words, *dask.flags))
    assert (there, there[0][1] > there[1][1]) == (table(here(*words)), True)


def test_rank_plays_a_download_whose_files_no_worker_has(dask, here, tmp_path):
    with zipfile.ZipFile(download := tmp_path / "class.zip", "w") as files:
        files.writestr("ana/main.py", "import helper")
        files.write(ROOT / "editions/invasion/bots/greedy.py", "ana/helper.py")
        files.writestr("bob/main.py", "import helper")
    words = "rank", download, "--seeds", "1", "--no-sandbox", "--time-scale", "20", "--json"
    ana, bob = here(*words, *dask.flags)["bots"]
    assert (ana["name"], ana["passed"], bob["passed"]) == ("ana", 1, 0)
    assert 'File "main.py", line 1' in bob["games"][0]["stderr"]


@pytest.mark.parametrize("package", ["python", "distributed"])
def test_a_scheduler_of_another_version_is_named(dask, here, monkeypatch, package):
    ours = cluster.get_versions()["packages"] | {package: "2.7.1"}
    monkeypatch.setattr(cluster, "get_versions", lambda: {"packages": ours})
    status, start = (3, "riflemen") if package == "python" else (0, "Warning")
    words = "play", "greedy", "--seeds", "1", "--time-scale", "20", *dask.flags
    said = here(*words, status=status).err
    python = "{}.{}".format(*sys.version_info)
    theirs = f"Python {python} and Dask {distributed.__version__}"
    assert f"{start}: the scheduler at {dask.flags[1]} has {theirs}, but" in said
    assert "2.7" in said


def play_one(dask, path, sandbox=None):
    bot = bot_from_file("my bot", path, LIMITS.scaled(10), print, sandbox=sandbox)
    game = Match(bot, INVASION.seed_case(1))
    with cluster.open_cluster(dask.flags[1], INVASION, print) as executor:
        [result] = results_of(executor, [game])
    return result


def test_a_bots_crash_is_still_its_own(dask, make_bot):
    result = play_one(dask, path := make_bot("1 / 0"))
    assert result.ending.verdict == "crashed"
    assert f'File "{path}"' in result.transcript.stderr


def test_a_missing_compiler_is_the_workers_fault(dask):
    with pytest.raises(ToolError, match=r"the worker tcp://\S+ cannot play: .*gcc was not found"):
        play_one(dask, ROOT / "tests/bench/empty_line.c")


@pytest.mark.needs("bwrap")
def test_a_worker_without_bubblewrap_plays_no_bot_outside_it(dask, make_bot):
    with pytest.raises(ToolError, match=r"(?s)cannot play: .*bwrap was not found.*--no-sandbox"):
        play_one(dask, make_bot("1 / 0"), Sandbox())


def test_another_version_is_the_workers_fault(dask, make_bot, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.1")
    with pytest.raises(ToolError, match=f"it has riflemen {__version__}, and this is 0.1"):
        play_one(dask, make_bot())


def test_a_missing_compiler_can_be_found_before_the_games(dask, make_bot):
    python, c = (
        bot_from_file("bot", path, LIMITS, print)
        for path in (make_bot(), ROOT / "tests/bench/empty_line.c")
    )
    with cluster.open_cluster(dask.flags[1], INVASION, print) as executor:
        executor.check(python)
        with pytest.raises(ToolError, match=r"worker tcp://\S+ cannot play: gcc was not found"):
            executor.check(c)


@pytest.fixture
def second_worker(dask):
    assert eventually(lambda: len(dask.client.nthreads()) == 1)  # a test may have killed it
    hired = []
    yield lambda *flags, **env: hired.append(dask.hire("--no-nanny", *flags, count=2, **env))
    hired[0].kill()
    assert eventually(lambda: len(dask.client.nthreads()) == 1)


@pytest.mark.parametrize("padding", [0, 2 * cluster.SMALL_BYTES], ids=["small", "sent once"])
def test_the_example_game_scores_on_two_workers_as_it_does_here(
    dask, second_worker, here, tmp_path, padding
):
    second_worker()
    example, game = ROOT / "examples/firebreak", tmp_path / "firebreak.py"
    game.write_text((example / game.name).read_text() + "#" * padding)
    bot = tmp_path / "bot.py"
    tell = "import os, sys; print(os.getppid(), file=sys.stderr)\n"
    bot.write_text(tell + (example / "good.py").read_text())
    words = "play", bot, "-e", game, "--seeds", "1-16", "--time-scale", 90, "--json"
    there, local = here(*words, *dask.flags)["games"], here(*words)["games"]

    def figures(games):
        return [(game["name"], game["verdict"], game["score"], game["turns"]) for game in games]

    assert figures(there) == figures(local)
    assert len({game["score"] for game in there}) > 1
    assert len({game["stderr"].split()[0] for game in there}) == 2  # each worker's referee


def test_a_worker_with_other_rules_is_refused_by_name(dask, second_worker, here, tmp_path):
    theirs = tmp_path / "riflemen"
    shutil.copytree(ROOT / "src/riflemen", theirs)
    for file in ("invasion/referee.py", "game/referee.py"):
        with (theirs / file).open("a") as code:
            code.write("LIMITS = LIMITS.scaled(2)")
    [first] = dask.client.nthreads()
    second_worker(PYTHONPATH=str(tmp_path))
    [other] = dask.client.nthreads().keys() - {first}
    for edition in ("classic", "invasion"):
        words = "play", "reference", "-e", edition, "--time-scale", 20, *dask.flags
        said = here(*words, status=3).err
        assert f"the worker {other} cannot play: it has other rules for {edition}" in said


def test_a_worker_without_riflemen_is_told_to_install_it(dask, second_worker, here, tmp_path):
    (tmp_path / "riflemen.py").write_text("raise ImportError('not here')")
    second_worker(PYTHONPATH=str(tmp_path))
    said = here("play", "greedy", "--seeds", "1-8", *dask.flags, status=3).err
    assert f"cannot play: it needs riflemen {__version__} installed (not here)" in said


def test_workers_that_share_a_machines_cores_are_noted(dask, second_worker, here):
    words = "play", "greedy", "--seeds", "1", "--time-scale", 20, *dask.flags
    assert "more threads than cores" not in here(*words).err
    second_worker("--nthreads", str(os.cpu_count()))
    assert "has more threads than cores, which lowers scores" in here(*words).err


def test_a_game_that_a_worker_cannot_load_is_no_bots_loss(dask, tmp_path):
    (tmp_path / "ours_alone.py").touch()
    game = tmp_path / "game.py"
    game.write_text("import ours_alone\ndef play(player, seed): pass")
    words = "play", ROOT / "bots/reference.py", "-e", game, *dask.flags
    said = riflemen(*words, env={"PYTHONPATH": str(tmp_path)}, status=3).stderr
    assert re.search(r"the worker \S+ cannot play: .*No module named 'ours_alone'", said)


@needs_java
def test_a_worker_builds_a_toolkit_project_for_itself(dask, here, tmp_path):
    project = shutil.copytree(ROOT / "tests/projects/countdown", tmp_path / "countdown")
    bot, game = ROOT / "tests/projects/countdown.py", ProjectGame(project)
    words = "play", bot, "-e", project, "--time-scale", 20
    assert re.search(r"the worker \S+ cannot play: ", here(*words, *dask.flags, status=3).err)
    expected = [game["score"] for game in here(*words, "--json")["games"]]
    player = bot_from_file(bot.name, bot, game.limits.scaled(20), print)
    matches = [Match(player, case) for case in game.usual_cases()]
    shutil.rmtree(project)
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, **local) as with_java,
        cluster.open_cluster(with_java.scheduler_address, game, print) as executor,
    ):
        assert [result.score for result in results_of(executor, matches)] == expected
    assert all(expected)


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with (
            pytest.raises(ToolError, match="no Dask scheduler"),
            cluster.open_cluster(address, INVASION, print),
        ):
            pass


def test_a_scheduler_with_no_worker(here, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 1)
    empty = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**empty, scheduler_kwargs={"dashboard": False}) as idle:
        said = here("play", "greedy", "--seeds", "1", "--cluster", idle.scheduler_address, status=3)
    assert "no worker joined" in said.err


def test_what_cannot_be_sent_is_refused(dask, here):
    said = here("play", "--command", "echo", "--seeds", "1", *dask.flags, status=2).err
    assert "takes no executable" in said
    other = dask.flags[1].replace("tcp", "pigeon")
    with (
        pytest.raises(InputError, match="tcp://HOST:PORT"),
        cluster.open_cluster(other, INVASION, print),
    ):
        pass


def test_a_lost_scheduler_ends_the_command_and_keeps_its_games(dask, stalling, ask):
    """The last test, since it ends the cluster."""
    bot, gate, starts = stalling(2)
    with Family().start("play", bot, "--seeds", "1-9", "--time-scale", "90", *dask.flags) as play:
        assert eventually(lambda: starts() == 3 and len(ask("SELECT * FROM games")) == 2)
        dask.processes[0].kill()
        dask.processes[0].wait()
        gate.unlink()
        said = play.communicate()[1]
    assert (play.returncode, "Traceback" in said) == (3, False), said
    assert f"the cluster at {dask.flags[1]} failed" in said
    assert ask("SELECT verdict FROM games") == [("accepted",)] * 2
