"""`play --seeds` records each game, and `runs` tells of them. Windows runs these too."""

import json
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from riflemen.host import system
from riflemen.invasion.generator import family_of, generate
from riflemen.invasion.referee import judge
from riflemen.judge.metrics import MOST_NAMES, MetricMeans, metrics_in
from riflemen.judge.turn_log import STDERR_KEPT
from riflemen.workbench import database
from support import ROOT, Family, eventually, riflemen, riflemen_json

SAVED = ROOT / "tests/saved/history-1.sqlite"


@pytest.fixture
def saved(history):
    history.parent.mkdir()
    shutil.copy(SAVED, history)
    return history


def test_a_run_is_recorded_and_measured_against_the_best(make_bot, ask):
    bot, remark = make_bot(), "'); DROP TABLE runs; -- \x1b[2J"
    strong = riflemen_json("play", bot, "--seeds", "1-2", "--set", "MEN=4", status=0)
    weak = riflemen_json("play", bot, "--seeds", "3,1", "--seeds", "2", "--note", remark, status=0)
    scores = {game["seed"]: game["score"] for game in weak["games"]}
    shares = {3: 1} | {g["seed"]: scores[g["seed"]] / g["score"] for g in strong["games"]}
    assert (list(scores), weak["run"], weak["score"]) == ([3, 1, 2], 2, sum(scores.values()))
    assert weak["share"] == pytest.approx(sum(shares.values()) / 3) != 1
    assert {n: f["share"] for n, f in weak["families"].items()} == {
        family_of(seed): share for seed, share in shares.items()
    }
    assert weak["worst_seeds"] == sorted(shares, key=shares.get)
    assert weak["slowest"]["time_ms"] == max(game["time_ms"] for game in weak["games"])
    answers = ask("SELECT seed, line FROM answers JOIN fields ON id = field WHERE run = 2")
    assert {seed: judge(generate(seed), line).score for seed, line in answers} == scores

    first, second = riflemen_json("runs")["runs"]
    assert (first["settings"], first["share"]) == ({"MEN": "4"}, 1)
    assert second["share"] == pytest.approx(weak["share"])
    assert "DROP TABLE runs; -- \\x1b[2J" in riflemen("runs", "--last", "1").stdout


def test_an_unusual_run_is_measured_against_the_records_and_runs_like_it(make_bot, here):
    def play(men, *flags):
        return here("play", make_bot(), "--seeds", "1", "--set", f"MEN={men}", *flags, "--json")

    slow, crowded = ["--time-scale", "5"], ["-j", system.cores() + 1]
    runs = [play(5, *slow), play(1, *slow), play(3), play(2, "--time-scale", "6")]
    runs += [play(4, *crowded), play(2, *crowded)]
    five, one, three, two, four, _ = (run["score"] for run in runs)
    assert one < two < three < four < five
    shares = pytest.approx([1, one / five, 1, two / three, 1, two / four])
    assert [run["share"] for run in runs] == shares
    assert [run["share"] for run in here("runs", "--json")["runs"]] == shares
    assert [here("runs", n, "--json")["share"] for n in range(1, 7)] == shares
    assert [bool(run["rivalled"]) for run in runs] == [False, True, False, True, True, True]
    assert "--time-scale 5, this run sets no record" in here("runs", "2").out


def test_a_run_is_never_said_to_be_all_of_itself(make_bot, here):
    bot = make_bot()
    first = here("play", bot, "--seeds", "1-2", "--set", "MEN=4").out
    for said in (first, here("runs").out, here("runs", "1").out):
        assert ("no rival" in said, "%" in said) == (True, False)
    assert "There is no share yet" in first

    second = here("play", bot, "--seeds", "2-4").out
    best, own = (here("runs", n, "--json")["results"][at]["score"] for n, at in ((1, 1), (2, 0)))
    share = f"{1000 * own // best / 10}%"
    for said in (second, here("runs", "2").out):
        assert f"best recorded: {share}, on the 1 seed that another run scored on." in said
        assert "100.0%" not in said
    rows = here("runs").out.splitlines()
    assert (rows[1].endswith("100.0% on 1"), rows[2].endswith(f"{share} on 1")) == (True, True)


def test_a_share_of_the_best_known_has_both_figures_from_the_same_games(make_bot, here):
    words = "play", make_bot(), "--test", "3", "--seeds", "1"
    test, seed = here(*words, "--json")["games"]
    share = f"{1000 * test['score'] // test['best_known'] / 10}%"
    assert (
        f"Score {test['score'] + seed['score']:,} in all. On the 1 test with a best known answer "
        f"it scores {test['score']:,}, which is {share} of the best known."
    ) in here(*words).out


def test_a_lost_game_is_recorded_with_its_reason_and_its_stderr(make_bot, here, ask):
    bot = make_bot("print('\\x1b[2Jwide', width, file=sys.stderr); assert width % 2")
    here("play", bot, "--seeds", "1-4", status=1)
    widths = {seed: generate(seed).width for seed in range(1, 5)}
    lost = [seed for seed in widths if widths[seed] % 2 == 0]
    kept = ask("SELECT seed FROM answers JOIN fields ON id = field WHERE stderr != '' ORDER BY 1")
    assert [seed for (seed,) in kept] == lost != list(widths)
    said, results = here("runs", "1").out, here("runs", "1", "--json")["results"]
    for seed in lost:
        assert f"seed {seed}: crashed. {results[seed - 1]['message']}" in said
        assert f"\\x1b[2Jwide {widths[seed]}" in said
        assert "AssertionError" in results[seed - 1]["stderr"]


def test_a_flood_of_losses_is_cut_short_unless_all_are_asked_for(script, here):
    script(lambda *_: None)
    here("compare", "greedy", "greedy", "--seeds", "1-23")
    assert "seed 20: timeout. As scripted.\n  and 3 more, which -v shows" in here("runs", "1").out
    assert here("runs", "1", "-v").out.count("As scripted.") == 23


@pytest.mark.slow
def test_a_bots_own_figures_are_kept_and_averaged(make_bot, here):
    lines = "print('[DATA] area =', width * height * men, file=sys.stderr)\n"
    bot = make_bot(lines + "if width % 2: print('[DATA] odd=0.5', file=sys.stderr)")
    fields = [generate(seed) for seed in range(1, 5)]
    areas = [2 * field.width * field.height for field in fields]
    odd, means = sum(field.width % 2 for field in fields), {"area": sum(areas) / 4, "odd": 0.5}
    played = here("play", bot, "--seeds", "1-4", "--json")
    recorded = here("runs", "1", "--json")
    for report, games in ((played, played["games"]), (recorded, recorded["results"])):
        assert (report["metrics"], [game["metrics"]["area"] for game in games]) == (means, areas)
    for said in (here("play", bot, "--seeds", "1-4").out, here("runs", "1").out):
        assert f"Mean area: {means['area']:,.0f}.\nMean odd: 0.5, in the {odd} game" in said
    assert "Mean area: " in here("play", bot, "-e", "invasion", "--test", "1").out
    assert "area" not in json.dumps(here("submit", bot, "-e", "invasion", "--json"))

    said = here("compare", "1", bot, "--set-b", "MEN=3").out
    row = ["area", f"{means['area']:,.0f}", f"{1.5 * means['area']:,.0f}", "+50.0%"]
    assert row in [line.split() for line in said.splitlines()]
    assert here("compare", "1", "3", "--json")["b"]["metrics"]["area"] == 1.5 * means["area"]


def test_a_figure_that_is_cut_off_with_a_long_stderr_is_not_read(make_bot, here):
    text = "\n[DATA] cut = 123".rjust(STDERR_KEPT, "x") + "456\n" + "x" * 9999 + "\n[DATA] n = 1"
    bot = make_bot(f"sys.stderr.buffer.write({text.encode()!r})")
    assert here("play", bot, "--seeds", "1", "--json")["metrics"] == {"n": 1}


def test_which_lines_are_figures():
    good = "[DATA] a = 1\r\n[DATA] a = -2\n [DATA]b.c=1.5e+06 \n[DATA] d = .25"
    assert metrics_in(good) == {"a": -2, "b.c": 1_500_000, "d": 0.25}
    for value in ("nan", "inf", "1e999", "9" * 5000, "fast", "1 2", "", "\u0663"):
        assert metrics_in(f"[DATA] x = {value}\n7") == {}
    figures = MetricMeans()
    figures.add({f"n{n}": n for n in range(1000)})
    assert len(figures.means) == MOST_NAMES


def test_the_history_is_under_the_current_folder(make_bot, tmp_path, monkeypatch):
    monkeypatch.delenv("RIFLEMEN_HISTORY")
    assert "No run is recorded" in riflemen("runs", cwd=tmp_path, status=0).stdout
    assert not (tmp_path / ".riflemen").exists()
    riflemen("play", make_bot(), "--seeds", "1", cwd=tmp_path, status=0)
    assert os.listdir(tmp_path / ".riflemen") == ["history.sqlite"]  # noqa: PTH208


def test_a_source_comes_back_as_it_was(make_bot, tmp_path):
    bot, back = make_bot("# réfléchi"), tmp_path / "back.py"
    data = b"\xef\xbb\xbf" + bot.read_text("utf-8").replace("\n", "\r\n").encode()
    bot.write_bytes(data)
    riflemen("play", bot, "--seeds", "1", status=0)
    bot.unlink()
    riflemen("runs", "--source", "1", "-o", back, status=0)
    assert back.read_bytes() == data
    assert "no run 2" in riflemen("runs", "--source", "2", status=2).stderr


def test_a_source_replaces_only_an_earlier_source(make_bot, here):
    bot = make_bot()
    first = bot.read_bytes()
    here("play", bot, "--seeds", "1")
    later = make_bot("# later work").read_bytes()
    assert "--force" in here("runs", "--source", "1", "-o", bot, status=2).err
    assert bot.read_bytes() == later
    here("play", bot, "--seeds", "1")
    here("runs", "--source", "1", "-o", bot, "--force")
    assert bot.read_bytes() == first
    here("runs", "--source", "2", "-o", bot)
    assert bot.read_bytes() == later


def test_what_runs_refuses(make_bot, here):
    command = system.join_command([sys.executable, str(make_bot())])
    here("play", "--command", command, "--seeds", "1")
    for words, cause in [
        ("--source 1", "has no source"),
        ("-o x.py", "add --source RUN"),
        ("1 --source 1", "no --json or second run"),
    ]:
        assert cause in here("runs", *words.split(), status=2).err


@pytest.fixture
def full_disk(history, make_bot, here, monkeypatch):
    """SQLite's own "disk is full", as soon as the history needs one more page."""
    here("play", make_bot(), "--seeds", "1")
    connect = database._connect

    def cramped(path):
        connection = connect(path)
        connection.execute("PRAGMA max_page_count = 1")  # which is raised to the present size
        return connection

    monkeypatch.setattr(database, "_connect", cramped)


def test_with_a_full_disk_nothing_is_said_to_be_recorded(full_disk, make_bot, here, ask, tmp_path):
    bot, page = make_bot(), tmp_path / "page.html"
    long_answers = make_bot().read_text().replace('print(";"', 'print(" " * 5000 + ";"')
    bot.write_text(long_answers)
    said = here("play", bot, "--seeds", "1-2")
    assert ("Won 2 of 2" in said.out, "Recorded" in said.out) == (True, False)
    assert ("disk is full" in said.err, "keeps 0 of 2 games" in said.err) == (True, True)
    assert here("play", bot, "--seeds", "1", "--json")["run"] is None
    result = here("compare", bot, bot, "--seeds", "1", "--set-b", "MEN=3", "-o", page, "--json")
    assert (result["a"]["run"], result["b"]["run"], result["better"]) == (None, None, 1)
    assert "<small>not recorded" in page.read_text("utf-8")
    assert "For more" not in here("tune", bot, "MEN=1..2", "--seeds", "1").out
    assert ask("SELECT run FROM games") == [(1,)]

    said = here("play", bot, "--seeds", "1", "--note", "long" * 5000, status=3)
    assert (said.out, "cannot use the history" in said.err) == ("", True)


@pytest.mark.parametrize("command", ["runs --source 1", "compare 1 2", "tune greedy N=1..2"])
def test_no_output_replaces_the_history(saved, command, here):
    assert "would be lost" in here(*command.split(), "-o", saved, status=2).err
    assert saved.read_bytes() == SAVED.read_bytes()


def pragma(text):
    def change(path):
        with closing(sqlite3.connect(path)) as database:
            database.execute(f"PRAGMA {text}")

    return change


def scribble(path):
    """On the tables alone, so that the file still opens."""
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size"
        pages = database.execute(query).fetchall()
    with path.open("r+b") as file:
        for page, size in pages:
            file.seek((page - 1) * size)
            file.write(b"x" * size)


HARMS = {
    "text": (lambda path: path.write_text("my notes\n" * 50), "is damaged"),
    "cut": (lambda path: path.write_bytes(path.read_bytes()[:3000]), "is damaged"),
    "scribbled": (scribble, "is damaged"),
    "newer": (pragma("user_version = 4"), "needs a newer riflemen"),
    "foreign": (pragma("application_id = 7"), "another program's"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(saved, harm, here):
    change, cause = HARMS[harm]
    change(saved)
    before = saved.read_bytes()
    for command in ("runs", "play greedy --seeds 1"):
        said = here(*command.split(), status=2).err
        assert (cause in said, str(saved) in said) == (True, True)
    assert saved.read_bytes() == before


def test_a_folder_that_cannot_be_written_still_plays(history, make_bot):
    history.parent.write_text("a file, where the folder should be")
    result = riflemen("play", make_bot(), "--seeds", "1", status=0)
    assert "not recorded" in result.stderr
    assert ("Won 1 of 1" in result.stdout, "Recorded" in result.stdout) == (True, False)


def test_two_commands_at_once_both_record(make_bot, ask):
    bot, family = make_bot(), Family()
    for command in [family.start("play", bot, "--seeds", "1-6") for _ in range(2)]:
        _, said = command.communicate()
        assert command.returncode == 0, said
    assert ask("SELECT run, count(*) FROM games GROUP BY run") == [(1, 6), (2, 6)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "ending",
    ["kill", *(pytest.param(name, marks=pytest.mark.posix) for name in ("SIGINT", "SIGTERM"))],
)
def test_a_command_that_is_ended_keeps_every_finished_game(stalling, ask, ending):
    (bot, _, starts), family = stalling(4), Family()
    with family.start("play", bot, "--seeds", "1-9", "-j", "1", "--time-scale", "50") as command:
        shown = [command.stdout.readline().split() for _ in range(4)]
        assert eventually(lambda: starts() == 5)
        command.kill() if ending == "kill" else command.send_signal(getattr(signal, ending))
        command.communicate()
    kept = ask("SELECT seed, score FROM games JOIN fields ON id = field ORDER BY seed")
    assert kept == [(int(words[2]), int(words[-1].replace(",", ""))) for words in shown]
    assert "4 of 9" in riflemen("runs", status=0).stdout
    assert family.has_ended()


def test_an_edit_in_mid_run_does_not_reach_the_run(stalling, ask):
    bot, gate, starts = stalling(1)
    with Family().start("play", bot, "--seeds", "1-3", "-j", "1", "--time-scale", "50") as command:
        assert eventually(lambda: starts() == 2)
        bot.write_text("print('half an edit')")
        gate.unlink()
        assert "Won 3 of 3" in command.communicate()[0]
    assert b"MEN" in ask("SELECT data FROM sources")[0][0]


def test_a_bot_finds_the_files_beside_it(make_bot, tmp_path):
    (tmp_path / "beside.py").touch()
    riflemen("play", make_bot("import beside"), "--seeds", "1", status=0)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--test 1 --note x", "give --seeds"),
        ("--seeds 1 --set T0", "NAME=VALUE"),
        ("--seeds 1 --set PATH=x", "belongs to the system"),
        ("--seeds 1 --set A=1 --set A=2", "set twice"),
    ],
)
def test_bad_flags_record_nothing(history, words, cause, here):
    assert cause in here("play", "greedy", *words.split(), status=2).err
    assert not history.exists()
