"""A history of any released format opens whole, and goes on."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from riflemen.invasion.digest import rules_digest
from riflemen.workbench import database
from support import ROOT

SAVED = ROOT / "tests/saved"
TUNE = "tune", SAVED / "tuned_bot.py", "MEN=1..9", "--seeds", "1-4", "--time-scale", "50"
# It dies without a chance to clean up, as the migration is about to commit.
KILLED = """
import os, pathlib, sys
from riflemen.invasion.digest import rules_digest
from riflemen.workbench import database
connection = database._connect(sys.argv[1])
connection.set_trace_callback(lambda statement: statement == "COMMIT" and os._exit(9))
database._prepared(connection, pathlib.Path(sys.argv[1]))
"""


@pytest.fixture
def restore(history):
    history.parent.mkdir()
    return lambda name: shutil.copy(SAVED / name, history)


def test_format_1_is_read_without_a_change_and_then_added_to(restore, history, make_bot, here):
    restore("history-1.sqlite")
    runs = here("runs", "--json")["runs"]
    assert [(r["bot"], r["games"], r["failed"], r["score"], r["note"]) for r in runs] == [
        ("greedy", 3, 0, 666_021, "first try"),
        ("prints_a_tuple", 2, 2, 0, ""),
    ]
    assert "print(" in here("runs", "--source", "1").out
    assert "seed 2: malformed. Order 1" in here("runs", "2").out
    assert history.read_bytes() == (SAVED / "history-1.sqlite").read_bytes()
    later = here("play", make_bot(), "--seeds", "1", "--json")
    assert (later["run"], later["games"][0]["best_recorded"]) == (3, 183_149)


def test_the_migration_keeps_every_value_and_gives_the_present_schema(restore, history, ask):
    restore("history-1.sqlite")
    tables = "sources", "runs", "games", "answers"
    before = {table: ask(f"SELECT * FROM {table}") for table in tables}
    fields = ask("SELECT * FROM fields")
    migrated, _ = database.open_for_writing(history)
    new, _ = database.open_for_writing(history.with_name("new.sqlite"))
    with closing(migrated), closing(new):
        for about in ("pragma_table_info(m.name)", "pragma_foreign_key_list(m.name)"):
            query = f"SELECT m.name, x.* FROM sqlite_master m LEFT JOIN {about} x ORDER BY 1, 2"
            assert migrated.execute(query).fetchall() == new.execute(query).fetchall()
    for table, rows in before.items():
        assert [row[: len(rows[0])] for row in ask(f"SELECT * FROM {table}")] == rows
    query = "SELECT id, seed, digest, family, squares, points FROM fields JOIN bests ON id = field"
    assert ask(query) == fields


def test_a_half_done_tuning_of_format_1_goes_on(restore, here):
    restore("history-1-tuning.sqlite")
    words = *TUNE, "--trials", "3", "--check-seeds", "9"
    assert "Resuming after 1 trial of 3" in here(*words).err
    done, resumed, new = here(*words, "--json")["trials"]
    assert (done["scores"], done["verdicts"]) == ([17127, 8528, 7548, 682], ["accepted"] * 4)
    assert (resumed["scores"][:2], resumed["state"]) == ([23259, 10451], "complete")
    assert new["settings"]["MEN"] not in ("5", "7")


def test_a_zero_of_format_1_counts_as_a_loss(restore, history, here):
    restore("history-1-tuning.sqlite")
    with closing(sqlite3.connect(history)) as old, old:
        old.execute("UPDATE trials SET scores = '[999999, 0, 1, 1]' WHERE id = 1")
    result = here(*TUNE, "--trials", "2", "--check-seeds", "9", "--json")
    assert ([trial["failed"] for trial in result["trials"]], result["best"]) == (
        [1, 0],
        {"MEN": "7"},
    )


def test_a_kill_during_the_migration_loses_nothing(restore, history, here, ask):
    restore("history-1.sqlite")
    with closing(sqlite3.connect(history)) as old, old:  # more than SQLite holds back in memory
        old.execute("""WITH RECURSIVE n(i) AS (SELECT 10 UNION SELECT i + 1 FROM n LIMIT 20000)
            INSERT INTO fields SELECT NULL, i, 'digest', 'plain', 1, 0 FROM n""")
    before, runs = history.read_bytes(), here("runs", "--json")
    assert subprocess.run([sys.executable, "-c", KILLED, history]).returncode == 9
    assert history.read_bytes() != before
    assert here("runs", "--json") == runs
    assert ask("SELECT *, (SELECT count(*) FROM fields) FROM pragma_user_version") == [(1, 20003)]


def test_format_2_opens_whole_and_goes_on(restore, here):
    restore("history-2.sqlite")
    first, second = (here("runs", number, "--json") for number in (1, 2))
    assert [game["seed"] for game in first["results"]] == [1, 2, None]
    assert (first["metrics"], first["failed"], second["failed"]) == ({"men": 2}, 0, 3)
    assert "ValueError" in second["results"][0]["stderr"]
    assert here("compare", "1", SAVED / "tuned_bot.py", "--set", "MEN=2", "--json")["equal"] == 3
    assert "Resuming after 2 trials of 3" in here(*TUNE, "--trials", "3", "--check-seeds", "9").err


def test_earlier_runs_count_as_played_under_todays_rules(restore, here):
    restore("history-2.sqlite")
    assert {run["rules"] for run in here("runs", "--json")["runs"]} == {rules_digest()}


def test_invasions_digest_follows_what_its_rules_do(monkeypatch):
    def manhattan(rows, squares):
        ufos = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "U"]
        return [100 * min(abs(x - u) + abs(y - v) for u, v in ufos) for x, y in squares]

    digests = {rules_digest()}
    for name, rule in (("safe_values", manhattan), ("first_clash", lambda _: None)):
        monkeypatch.setattr(f"riflemen.invasion.referee.{name}", rule)
        digests.add(rules_digest())
    assert len(digests) == 3
