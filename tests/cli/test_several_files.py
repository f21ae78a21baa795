"""A bot of several files is one bot, wherever it goes."""

import os
import pickle
import shutil
import subprocess
import sys

import distributed
import pytest

from riflemen.errors import BotError
from riflemen.judge.batch import Match, results_of
from riflemen.judge.bot import bot_from_command, bot_from_file
from riflemen.judge.match import play
from riflemen.workbench.cluster import open_cluster
from support import CLASSIC, INVASION, ROOT, case, riflemen, riflemen_json

needs = pytest.mark.needs
SEEDS = (1, 2, 3)
SLOWLY = ("-e", "invasion", "--time-scale", 10)
LAST = case("A4 B6 C8 D2 E7 F1 G3")
LIMITS = CLASSIC.limits.scaled(20)


@pytest.fixture(autouse=True)
def _own_history(tmp_path, monkeypatch):
    monkeypatch.setenv("RIFLEMEN_HISTORY", str(tmp_path / "kept"))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A worker in another process, with a cache of its own."""
    env = {"RIFLEMEN_CACHE": str(tmp_path_factory.mktemp("worker"))}
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, env=env, **local) as dask,
        open_cluster(dask.scheduler_address, INVASION, print) as executor,
    ):
        yield executor


def scores(path):
    games = riflemen_json("play", path, "--seeds", "1-3", *SLOWLY, status=0)["games"]
    return [game["score"] for game in games]


@pytest.mark.posix
@pytest.mark.parametrize(
    "main",
    [
        "python/main.py",
        pytest.param("c/main.c", marks=needs("gcc")),
        pytest.param("cpp/main.cpp", marks=needs("g++")),
        pytest.param("rust/main.rs", marks=needs("rustc")),
    ],
)
@pytest.mark.slow
def test_it_plays_is_recorded_travels_and_wins_as_one_file(tmp_path, cluster, main):
    main = tmp_path / main
    shutil.copytree(ROOT / "tests/several" / main.parent.name, main.parent)
    site, given_back = (folder / f"site{main.suffix}" for folder in (tmp_path, tmp_path / "kept"))
    expected = scores(main)
    assert all(expected)
    assert riflemen_json("submit", main, "-o", site, *SLOWLY, status=0)["percent"] == 100
    bot = bot_from_file(main.name, main, INVASION.limits.scaled(10), print)
    shutil.rmtree(main.parent)

    games = [Match(bot, INVASION.seed_case(seed)) for seed in SEEDS]
    assert [result.score for result in results_of(cluster, games)] == expected
    riflemen("runs", "--source", 1, "-o", given_back, status=0)
    assert given_back.read_bytes() == site.read_bytes()
    assert scores(given_back) == expected


def test_an_edit_to_a_helper_starts_a_new_tuning(tmp_path):
    (tmp_path / "main.py").write_text("import brain")
    helper = shutil.copy(ROOT / "tests/saved/tuned_bot.py", tmp_path / "brain.py")
    words = ["tune", tmp_path / "main.py", "MEN=1..9", "--seeds", 1, "--trials", 1, *SLOWLY]
    assert "does not mention" not in riflemen(*words, status=0).stderr
    helper.write_text(helper.read_text() + "# edited")
    assert "Resuming" not in riflemen(*words, status=0).stderr


def held(folder, texts):
    for name, text in texts.items():
        (folder / name).write_text(text)
    return bot_from_file("mine", folder / next(iter(texts)), LIMITS, print)


@pytest.mark.parametrize(
    "texts",
    [
        {"bot.py": "import brain", "brain.py": "print('H5')"},
        {"bot.py": "print(open(__file__ + '.txt').read())", "bot.py.txt": "H5"},
        {"bot.sh": "echo H5"},
    ],
    ids=["helper", "data", "sh"],
)
def test_an_edit_does_not_reach_a_run_in_progress(tmp_path, texts):
    bot = held(tmp_path, texts)
    for name in texts.keys() - {"bot.py.txt"}:
        (tmp_path / name).write_text("half an edit")
    assert play(CLASSIC, Match(pickle.loads(pickle.dumps(bot)), LAST)).won
    bot.check_unedited()


@pytest.mark.posix
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bot.sh", 'cat "${0%/*}/data"'),
        ("bot.sh", 'cat "$(dirname "${BASH_SOURCE[0]}")/data"'),
        pytest.param("bot.rb", 'puts File.read("#{__dir__}/data")', marks=needs("ruby")),
        pytest.param("bot.php", '<?php include "data";', marks=needs("php")),
        pytest.param(
            "bot.pl", 'use FindBin; open F, "$FindBin::Bin/data"; print <F>', marks=needs("perl")
        ),
        pytest.param(
            "bot.lua", 'print(io.open(arg[0]:match(".*/") .. "data"):read())', marks=needs("lua")
        ),
    ],
)
def test_a_script_that_asks_for_its_folder_gets_it_and_an_edit_stops_its_run(tmp_path, name, text):
    bot = held(tmp_path, {name: text, "data": "H5\n"})
    os.utime(tmp_path / name, (1, 1))
    assert play(CLASSIC, Match(bot, LAST)).won
    bot.check_unedited()
    (tmp_path / name).write_text("half an edit")
    with pytest.raises(BotError, match="changed in mid-run"):
        bot.check_unedited()


def test_a_python_copy_fails_in_pythons_own_words(tmp_path):
    bot = held(tmp_path, {"bot.py": '"""Doc."""\nwidth = __doc__\nprint(widht, sys)'})
    expected = subprocess.run([sys.executable, tmp_path / "bot.py"], capture_output=True, text=True)
    assert "NameError" in expected.stderr
    assert play(CLASSIC, Match(bot, LAST)).transcript.stderr == expected.stderr


def test_a_script_plays_where_there_can_be_no_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path / "bot.py"))
    assert play(CLASSIC, Match(held(tmp_path, {"bot.py": "print('H5')"}), LAST)).won


@pytest.mark.posix
def test_only_new_bytes_in_an_executable_stop_a_run(tmp_path):
    path = tmp_path / "bot"
    path.write_text("#!/bin/sh\necho H5")
    path.chmod(0o755)
    bot = bot_from_command(str(path), LIMITS)
    os.utime(path, (1, 1))
    bot.check_unedited()
    assert bot.identity() == bot_from_command(str(path), LIMITS).identity()
    path.write_text("#!/bin/sh\necho H4")
    with pytest.raises(BotError, match="changed in mid-run"):
        bot.check_unedited()


def test_a_tuning_that_the_second_release_began_goes_on(tmp_path):
    (tmp_path / "kept").mkdir()
    shutil.copy(ROOT / "tests/saved/history-1-tuning.sqlite", tmp_path / "kept/history.sqlite")
    words = "MEN=1..9 --seeds 1-4 --trials 2 --check-seeds 9 --time-scale 50"
    report = riflemen_json("tune", ROOT / "tests/saved/tuned_bot.py", *words.split(), status=0)
    assert [trial["settings"]["MEN"] for trial in report["trials"]] == ["5", "7"]
    assert report["trials"][0]["scores"] == [17127, 8528, 7548, 682]
