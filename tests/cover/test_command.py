import json
import subprocess

import pytest

from bench import problems
from riflemen.cli import cover
from riflemen.cli.main import main
from riflemen.cover import ExactCover
from riflemen.cover.fast import batches
from riflemen.host.terminal import Progress
from support import COMMAND, riflemen, riflemen_json


@pytest.fixture
def solve(tmp_path, capsys, monkeypatch):
    """Runs the command on a text, in this process: its status, stdout and stderr."""
    monkeypatch.setattr("riflemen.cli.main.guard_streams", lambda: None)
    monkeypatch.setattr(batches, "MAX_LISTED", 5)

    def run(text, *flags):
        (tmp_path / "p.dlx").write_text(text, "utf-8")
        return main(["cover", str(tmp_path / "p.dlx"), *flags]), *capsys.readouterr()

    return run


def test_knuths_example():
    solutions = [[["A", "D"], ["B", "G"], ["C", "E", "F"]]]
    expected = {"count": 1, "complete": True, "solutions": solutions}
    assert riflemen_json("cover", "knuth", status=0) == expected


def test_the_example_in_the_help(solve):
    text = cover.__doc__.split("\n\n")[2]
    assert solve(text) == (0, "Solution 1\n  A C X:red\n  B C X:red Y\n\nFound 1 solution\n", "")


@pytest.mark.parametrize(("limit", "count"), [(1, 1), (12, 12), (92, 92), (93, 92)])
def test_a_limit_holds_in_every_form(solve, limit, count):
    def run(*flags):
        status, out, err = solve(problems.queens(8), "--limit", str(limit), *flags)
        assert (status, "there may be more" in err) == (0, limit <= 92)
        return out

    summary = {"count": count, "complete": limit > 92}
    assert run("--count") == f"{count}\n"
    assert json.loads(run("--count", "--json")) == summary
    report = json.loads(run("--json"))
    solutions = report.pop("solutions")
    assert (report, len(set(map(str, solutions)))) == (summary, count)
    *blocks, last = run().split("\n\n")
    assert [[line.split() for line in block.splitlines()] for block in blocks] == [
        [["Solution", str(number)], *solution] for number, solution in enumerate(solutions, 1)
    ]
    assert last.startswith(f"Found {count} solution")


def test_no_solution_is_status_1_and_an_item_in_no_option_is_named(solve):
    assert solve(problems.queens(3)) == (1, "Found 0 solutions\n", "")
    status, out, err = solve("A 0:1|B C\nA", "--json")
    assert (status, json.loads(out)) == (1, {"count": 0, "complete": True, "solutions": []})
    assert err == "No option covers the primary item 'C'.\n"


def test_a_comment_that_was_read_as_items_is_named(solve):
    assert "a comment is a line of its own" in solve("A B # the items\nA\nB")[2]


def test_a_count_may_have_any_number_of_digits(solve, monkeypatch):
    monkeypatch.setattr(ExactCover, "subtotals", lambda *_, **__: iter([10**5000]))
    assert solve("A\nA", "--count")[1] == "1" + "0" * 5000 + "\n"


def test_a_name_stays_text(solve):
    assert "  \\x1b[2J {0}\n" in solve("\x1b[2J {0}\n" * 2)[1]
    assert json.loads(solve('"]\\\n' * 2, "--json")[1])["solutions"] == [[['"]\\']]]


@pytest.mark.parametrize("flags", [["--json"], ["--count"]])
def test_ctrl_c_says_how_far_it_came(solve, flags, monkeypatch):
    def interrupt(_, share, count, noun):
        if count:
            raise KeyboardInterrupt

    monkeypatch.setattr("riflemen.cover.fast.subproblem.MAX_BATCH", 64)
    monkeypatch.setattr(Progress, "update", interrupt)
    status, out, err = solve(problems.queens(9), *flags)
    assert (status, err[:19]) == (130, "Interrupted. Found ")
    if flags == ["--json"]:
        report = json.loads(out)
        assert (report["complete"], report["count"]) == (False, len(report["solutions"]))
    else:
        assert out == ""


def test_a_dash_reads_stdin_as_a_file_is_read():
    def piped(text):
        command = [*COMMAND, "cover", "-", "--count"]
        return subprocess.run(command, input=text.encode("utf-16"), capture_output=True)

    assert piped(problems.queens(6).replace("\n", "\r\n")).stdout.strip() == b"4"
    refused = piped("A\nB")
    assert refused.returncode == 2
    assert refused.stderr.strip() == b"riflemen: stdin: line 2: unknown item 'B'"


def test_a_puzzle_is_sent_to_tile():
    assert "`riflemen tile --dlx`" in riflemen("cover", "mine.toml", status=2).stderr


def test_an_unknown_name_lists_the_examples():
    assert "knuth, soma, sudoku, word-square" in riflemen("cover", "knut", status=2).stderr
