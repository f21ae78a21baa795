"""Tilings and files in Knuth's format: their traces, saved and opened again."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from explain.conftest import run_explain
from riflemen.cover import dlx
from riflemen.errors import InputError, InputWarning
from riflemen.explain import trace_file
from riflemen.explain.assemble import assemble
from riflemen.explain.problem import from_dlx
from riflemen.explain.snapshots import entries, snapshots
from riflemen.explain.trace import record
from riflemen.explain.trace_file import parse_trace, read_trace, to_json
from riflemen.tiling import count, load_puzzle
from riflemen.tiling.puzzle import SHIPPED
from support import COMMAND, ROOT

PROBLEMS = Path(__file__).with_name("problems")
COLOURS, COUNTS = PROBLEMS / "colours.dlx", PROBLEMS / "counts.toml"


def test_knuths_example_goes_as_in_his_paper(trace_of):
    trace = trace_of("KNUTH")
    assert [(s["choices"], s["item"], s["starved"]) for s in trace["snapshots"]] == [
        ("", "A", []),
        ("#2", "B", []),
        ("#2 #3", None, ["E"]),
        ("#4", "E", []),
        ("#4 #1", "B", []),
        ("#4 #1 #5", None, []),
    ]
    assert trace["snapshots"][1]["entries"] == {"B": "#3", "C": "#1 #3", "E": "#1", "F": "#1 #3"}
    assert (trace["formations"], trace["best"], trace["size"]) == (1, None, None)


def random_dlx(rng):
    def option():
        shared = [item + rng.choice(["", ":a", ":a", ":b"]) for item in "XY" if rng.random() < 0.5]
        return " ".join(rng.sample("ABCD", rng.randint(1, 2)) + shared)

    items = [rng.choice(["", "", "", "2|", "0:1|", "1:3|"]) + item for item in "ABCD"]
    return dlx.parse_dlx("\n".join([" ".join([*items, "| X Y"]), *(option() for _ in range(9))]))


def test_a_trace_with_colours_and_counts_is_what_the_solver_did():
    rng, solved = random.Random(1), 0
    for source in (random_dlx(rng) for _ in range(60)):
        trace = record(from_dlx(source, "random"), whole=True)
        found = snapshots(trace)
        steps = trace.problem.cover().steps()
        for step, snapshot, lists in zip(steps, found, entries(trace), strict=True):
            assert lists == {item: list(live) for item, live in step.live.items() if live}
            assert step.item in (snapshot.starved or [snapshot.item])
        assert len(found) == len(list(source.cover().steps())), "the switches are the solver's"
        assert sum(snapshot.solved for snapshot in found) == source.cover().count(fast=False)
        assert parse_trace(json.dumps(to_json(trace))) == trace
        solved += any(snapshot.solved for snapshot in found)
    assert 10 < solved < 60


@pytest.mark.parametrize("fixed", [[], ["I"]])
def test_a_whole_search_meets_every_tiling(trace_of, fixed):
    trace = trace_of(COUNTS, "--all", "--open", "end", *(f"--fix={name}" for name in fixed))
    assert trace["formations"] == count(load_puzzle(COUNTS), open="end", fix=fixed) > 0
    assert trace["problem"]["primary"]["I/J"] == [2, 2]


def test_a_piece_may_be_named_like_a_square(trace_of, tmp_path):
    (tmp_path / "p.toml").write_text('board = "###"\n[pieces]\na1 = "##"\nb = "#"')
    trace = trace_of(tmp_path / "p.toml", "--all")
    assert (trace["items"], trace["formations"]) == ("a1 b1 c1 a1' b", 2)


@pytest.mark.parametrize("arguments", [("knuth",), (COLOURS, "--all"), (COUNTS, "--open", "end")])
def test_a_saved_trace_gives_the_same_page(written, tmp_path, arguments):
    run_explain(*arguments, "-o", tmp_path / "t.json")
    page = written(*arguments).read_text("utf-8")
    assert written(tmp_path / "t.json").read_text("utf-8") == page
    assert not re.search(r"\b(UFO|[Rr]iflem[ae]n|formation)\b", re.sub('base64,[^"]*', "", page))


def test_a_tilings_trace_from_an_earlier_release_opens_whole():
    path = ROOT / "tests/saved/trace-1-tiling.json"
    assert json.loads(json.dumps(to_json(read_trace(path)))) == json.loads(path.read_text())


def test_a_traces_whole_numbers_may_be_saved_with_a_point():
    text = (ROOT / "tests/saved/trace-1-tiling.json").read_text()
    fields = json.loads(text)
    fields["problem"] = json.loads(text, parse_int=float)["problem"]
    assert parse_trace(json.dumps(fields)) == parse_trace(text)


def test_another_programs_trace_is_drawn_as_a_matrix(trace_of):
    trace = trace_of("knuth")
    del trace["problem"]
    page = assemble(parse_trace(json.dumps(trace)))
    assert "rows of the matrix" in page
    assert not re.search(r"\b(UFO|[Rr]iflem[ae]n|formation)\b", re.sub('base64,[^"]*', "", page))


def test_entries_that_would_swell_a_trace_are_left_out(monkeypatch):
    trace = record(from_dlx(dlx.load_dlx("knuth"), "knuth"))
    monkeypatch.setattr(trace_file, "MAX_ENTRIES_BYTES", 60)
    with pytest.warns(InputWarning, match="leaves them out"):
        text = json.dumps(to_json(trace))
    assert "entries" not in text
    assert parse_trace(text) == trace


@pytest.mark.parametrize(
    ("sample", "name", "typed"),
    [(COLOURS, "p.txt", "p.txt"), (COLOURS, "p.dlx", "p"), (COUNTS, "p.TOML", "p.TOML")],
)
def test_a_file_is_found_as_tile_and_cover_find_it(trace_of, tmp_path, sample, name, typed):
    shutil.copy(sample, tmp_path / name)
    flags = ["--open", "end"] if sample == COUNTS else []
    assert trace_of(tmp_path / typed, *flags)["snapshots"] == trace_of(sample, *flags)["snapshots"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [*((n, n) for n in ("mine", "mine.txt", "p.toml.txt", "p.dlx", "p1")), ("p1.toml", "p1")],
)
def test_a_puzzle_is_read_by_any_name_that_tile_takes(trace_of, tmp_path, monkeypatch, name, typed):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SHIPPED / "draughtboard-4x4.toml", name)
    assert load_puzzle(typed) == load_puzzle("draughtboard-4x4")
    assert trace_of(typed) == trace_of("draughtboard-4x4")


def test_a_puzzles_limit_holds_by_any_name(tmp_path):
    (tmp_path / "p.txt").write_text('board = "#"\npieces.A = "#"' + "\n" * 100_000)
    with pytest.raises(InputError, match="at most 100,000 bytes"):
        run_explain(tmp_path / "p.txt")


def test_an_option_that_is_left_out_shifts_no_other(trace_of, tmp_path):
    (tmp_path / "p.dlx").write_text("A B | X\nA\nX\nB X")
    with pytest.warns(InputWarning, match="left out 1 option"):
        assert trace_of(tmp_path / "p.dlx")["problem"]["rows"] == {"#1": "A", "#3": "B X"}


def test_a_problem_may_come_on_stdin():
    command = [*COMMAND, "explain", "-", "--json"]
    printed = subprocess.run(command, input=b"A B\nA\nB\n", capture_output=True, check=True).stdout
    assert json.loads(printed)["snapshots"][-1]["choices"] == "#1 #2"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A 0|B\nA", "cannot draw 'B', whose count is 0"),
        (" ".join(map(str, range(2001))), "2,001 items; explain draws at most 2,000"),
        ("A" + "\nA" * 10_001, "10,001 options; explain draws at most 10,000"),
        ("A B C D E F\n" * 8335, "50,004 cells .* at most 50,000"),
    ],
    ids=["count", "items", "options", "cells"],
)
def test_what_cannot_be_drawn_is_refused_by_name(text, reason):
    with pytest.raises(InputError, match=reason):
        record(from_dlx(dlx.parse_dlx(text), ""))


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("problem", [], '"problem" needs "primary"'),
        ("problem/primary/A", [2, 1], "give 'A' its .fewest, most."),
        ("problem/primary/A", "1", "give 'A' its .fewest, most."),
        ("problem/rows/A#1", "a1 zz", "give 'A#1' names from"),
        ("problem/rows/A#1", "a1 a1", "give 'A#1' names from"),
        ("problem/rows/A#1", "a1:red A", "give 'A#1' names from"),
        ("problem/rows/A#1", "a1", "an option has a piece"),
        ("problem/tiling/pieces", [], "an item is a square or a piece"),
        ("problem/tiling/squares", [["a1", [[0, -1, "b"]]]], '"squares" in "tiling" must list'),
        ("problem/tiling/labels", [["x", [[0, 0]]]], '"labels" in "tiling" must list'),
        ("problem/tiling/labels", [["x", [[0, 0, "?"]]]], '"labels" in "tiling" must list'),
        ("problem/tiling/placed", [["x", []]], '"placed" in "tiling" must list'),
        ("snapshots", [{"choices": "A#1 A#2"}], "snapshot 1: A#1 and A#2 both cover"),
    ],
)
def test_a_damaged_problem_names_the_cause(trace_of, path, value, reason):
    trace = table = trace_of("draughtboard-4x4")
    *keys, last = path.split("/")
    for key in keys:
        table = table[key]
    table[last] = value
    with pytest.raises(InputError, match=reason):
        parse_trace(json.dumps(trace))
