import hashlib
import json
from pathlib import Path

import pytest

from explain.conftest import run_explain
from riflemen.errors import InputError
from riflemen.explain import trace as recording
from riflemen.explain.formations import riflemen_problem
from riflemen.explain.snapshots import is_exhausted, snapshots
from riflemen.explain.trace import record
from riflemen.explain.trace_file import parse_trace, read_trace, to_json
from riflemen.game import best_total, parse_opening
from support import ROOT, bare_trace, riflemen

NAIVE = to_json(record(riflemen_problem(8)))
EMPTY = {"snapshots": [{"choices": "", "entries": {}}]}


def test_the_naive_trace():
    trace = NAIVE
    snapshots = trace["snapshots"]
    assert (len(snapshots), sum(bool(s["starved"]) for s in snapshots)) == (65, 20)
    choices = "\n".join(s["choices"] for s in snapshots)
    # The digest of the choices of a published animation, one snapshot a line.
    assert hashlib.sha256(choices.encode()).hexdigest()[:16] == "5895c8c8ab94c7e2"
    assert snapshots[-1]["choices"] == "a1 b5 c8 d6 g2 e3 f7 h4"
    assert snapshots[3]["choices"] == "a1 b3 c5"
    assert [snapshots[3]["entries"][item] for item in ("AE", "AH", "AI")] == [
        "d2",
        "e4 g2",
        "f4 h2",
    ]
    assert (len(trace["options"].split()), len(trace["items"].split())) == (64, 46)


def test_the_centre_order_never_goes_back(trace_of):
    trace = trace_of("--order", "centre")
    assert trace["items"].startswith("R5 CE R4 CD R6 CF R3 CC R7 CG R2 CB R8 CH R1 CA AA")
    assert len(trace["snapshots"]) == 9


def test_best_finds_what_solve_finds(trace_of):
    trace = trace_of("--best")
    assert (trace["formations"], f"{trace['snapshots'][-1]['best']:.6f}") == (92, "45.139323")
    trace = trace_of("E2,a5", "--best")
    assert trace["snapshots"][0]["choices"] == "e2 a5"
    assert trace["best"] == best_total(parse_opening("A5 E2"))


@pytest.mark.parametrize("size", [4, 5, 13])
def test_a_saved_trace_opens_whole_even_with_only_the_needed_fields(size, tmp_path):
    trace = record(riflemen_problem(size, centre_first=size == 5), whole=size < 13)
    assert parse_trace(json.dumps(to_json(trace))) == trace
    assert parse_trace(json.dumps(to_json(trace) | {"version": 1.0})) == trace
    shouted = json.dumps(bare_trace(to_json(trace)), indent="\t").upper().replace("\n", " \r\n")
    (tmp_path / "t.json").write_text(shouted, "utf-16")
    assert read_trace(tmp_path / "t.json") == trace


def test_a_trace_is_cut_only_past_the_limit(monkeypatch):
    for limit, cut in ((65, False), (64, True)):
        monkeypatch.setattr(recording, "MAX_STEPS", limit)
        trace = record(riflemen_problem(8))
        assert (len(trace.steps), parse_trace(json.dumps(to_json(trace))).cut) == (limit, cut)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 2}, "version 1 only"),
        ({"options": None}, '"options" must be names'),
        ({"items": "CA CA"}, "each name once"),
        ({"options": " ".join(map(str, range(10_001)))} | EMPTY, "at most 10,000"),
        ({"items": ""} | EMPTY, "one or more names"),
        ({"snapshots": [{"choices": "a1 A1", "entries": {}}]}, "a1 is there twice"),
        ({"snapshots": []}, "one or more"),
        ({"snapshots": [{"choices": ""}]}, 'snapshot 1 needs "entries"'),
        ({"snapshots": [{"choices": "z9", "entries": {}}]}, "snapshot 1.*'z9' is not listed"),
        ({"snapshots": [{"choices": "", "entries": {"ZZ": ""}}]}, "'ZZ' is not listed"),
        ({"snapshots": [{"choices": "a1 b2", "entries": {}}]}, "a1 and b2 are on one line"),
    ],
)
def test_a_bad_trace_names_the_cause(change, reason):
    with pytest.raises(InputError, match=reason):
        parse_trace(json.dumps(NAIVE | change))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("a1 h8", "a1 and h8 are on one line, BH"),
        ("a1 A1", "a1 is there twice"),
        ("e1 --size 4", "not a square from a1 to d4"),
        ("a2 b4 c1 d3 --size 4", "at most 3"),
        ("z9", "not a square from a1 to h8"),
        ("--from t.json a1", "finished trace"),
        ("knuth --size 5", "--size does not go with a problem in Knuth's format"),
        ("calendar --order centre", "--order does not go with a tiling puzzle"),
        ("a1 --today", "--today does not go with a search for riflemen"),
        ("knuth a1", "'knuth' is not a square, so give it alone"),
        ("knuht", "'knuht' is not a square, a file, or one of calendar, .*knuth"),
        ("nope.toml", "'nope.toml' is not a square, a file, or one of"),
        ("nope.dlx", "nope.dlx"),
        ("nope.json", "cannot read nope.json"),
        ("calendar", "--today"),
        ("-e invasion", "only for the classic edition"),
    ],
)
def test_bad_usage(arguments, reason):
    with pytest.raises(InputError, match=reason):
        run_explain(*arguments.split())


def test_a_finished_trace_cannot_be_searched_further():
    with pytest.raises(InputError, match="--best does not go with a finished trace"):
        run_explain("--from", ROOT / "tests/saved/trace-1.json", "--best")


def test_a_size_has_limits():
    assert "from 4 to 13" in riflemen("explain", "--size", "14", status=2).stderr


def test_a_trace_that_version_1_saved_opens_whole():
    path = ROOT / "tests/saved/trace-1.json"
    saved, opened = json.loads(path.read_text()), to_json(read_trace(path))
    assert bare_trace(opened) == bare_trace(saved)
    assert (opened["best"], opened["cut"]) == (saved["best"], saved["cut"])


@pytest.mark.parametrize("length", [20, 13, 14, -1])
def test_a_cut_off_trace_gets_a_whole_sentence(length):
    with pytest.raises(InputError, match=r"line 1, column \d+: .*; the file may be cut off$"):
        parse_trace(json.dumps(NAIVE)[:length])


@pytest.mark.parametrize(
    ("arguments", "digest"),
    [
        ("", "bea5d14f8e30c809"),
        ("--order centre", "2cac5b5bfcad4a8b"),
        ("A5 E2 --best", "37798d618d6f443a"),
    ],
)
def test_the_json_is_what_version_1_printed_with_two_more_fields(trace_of, arguments, digest):
    trace = trace_of(*arguments.split())
    for snapshot in trace["snapshots"]:
        del snapshot["branches"], snapshot["solved"]
    printed = json.dumps(trace) + "\n"
    assert hashlib.sha256(printed.encode()).hexdigest()[:16] == digest


def test_an_opening_with_no_completion_has_a_trace(trace_of):
    trace = trace_of("A1", "B3")
    assert (trace["formations"], trace["best"], len(trace["snapshots"])) == (0, None, 17)


@pytest.mark.parametrize("more", [(), ("--json",)])
def test_the_output_never_replaces_the_trace_that_was_read(tmp_path, more):
    path, saved = tmp_path / "t.json", (ROOT / "tests/saved/trace-1.json").read_bytes()
    path.write_bytes(saved)
    with pytest.raises(InputError, match="would be lost"):
        run_explain("--from", path, "-o", path, *more)
    assert path.read_bytes() == saved


def test_only_an_unknown_field_gets_a_warning(recwarn):
    assert not parse_trace(json.dumps(NAIVE | {"cutt": True})).cut
    assert [str(warning.message).split(";")[0] for warning in recwarn] == [
        "the key 'cutt' is ignored"
    ]


def test_json_goes_into_a_file_that_is_named_so(tmp_path, capsys):
    for name in ("t.JSON", "t.html"):
        run_explain("--size", "4", "--json", "-o", tmp_path / name)
        printed = capsys.readouterr().out
    assert (tmp_path / "t.JSON").read_text() == printed
    assert (tmp_path / "t.html").read_text("utf-8").startswith("<!doctype html>")
    run_explain("--size", "4", "-o", path := tmp_path / "quiet.json")
    assert (capsys.readouterr().out, path.read_text()) == (f"{path}\n", printed)


def test_a_later_run_leaves_an_earlier_page_alone(capsys):
    def write(size):
        run_explain("--size", size, "--no-browser")
        return Path(capsys.readouterr().out.strip())

    first = write(4)
    page = first.read_bytes()
    assert write(5).read_bytes() != page == first.read_bytes()


def test_a_trace_that_skips_an_option_does_not_prove_that_there_is_no_formation():
    whole = record(riflemen_problem(8), ["a1", "b3"])
    skipping = whole._replace(steps=[choices for choices in whole.steps if "c6" not in choices])
    assert [is_exhausted(t, snapshots(t)) for t in (whole, skipping)] == [True, False]
