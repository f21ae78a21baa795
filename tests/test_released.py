"""What programs and saved files rely on. A release wrote or read each file of tests/saved."""

import inspect
import json
import shlex
import shutil

import pytest

from riflemen import cover, game, invasion, tiling
from riflemen.cli.main import build_parser
from support import ROOT, riflemen, riflemen_json

SAVED = ROOT / "tests/saved"
OUTPUTS, LATER_OUTPUTS, OUTPUTS_WITH_HISTORY = (
    [json.loads(line) for line in (SAVED / f"outputs-{release}.jsonl").read_text().splitlines()]
    for release in (1, 2, 3)
)
TRACES = {
    "trace-3-riflemen.json": "A3 B5 E1 F7 --best",
    "trace-3-tiling.json": "puzzle-3.toml --open d --all",
    "trace-3-dlx.json": "cover-1.dlx --all",
}
EDITION, OUTPUT, JOBS = "-e --edition", "-o --output", "-j --jobs --json"
RUN = "--python --set --time-scale --sandbox --no-sandbox"
CASES = f"{EDITION} --test --opening --seeds"
WORKBENCH = f"{EDITION} {OUTPUT} {RUN} {JOBS} --seeds --test --family --cluster"
PUZZLE = "--placed --today --date --open --fix"
SEARCH = "--size --order --best --all"
FLAGS = {
    "play": f"--command {WORKBENCH} --opening --note --engine -v --verbose --on-save",
    "watch": f"--command {RUN} {CASES} --engine --port --no-browser",
    "debug": f"--command --python --set {CASES}",
    "submit": f"--command {RUN} {EDITION} {OUTPUT} {JOBS}",
    "certify": f"--command {RUN} {EDITION} {JOBS} --quick --keep-going",
    "languages": "--json",
    "init": EDITION,
    "statement": f"{EDITION} {OUTPUT} --lang --no-browser",
    "solve": f"{EDITION} --all --json",
    "generate": f"{EDITION} --validators",
    "runs": f"{EDITION} {OUTPUT} --last --source --json -v --verbose",
    "compare": f"{WORKBENCH} --note --set-a --set-b",
    "tune": f"{WORKBENCH} --note --trials --check-seeds --choose --start --fresh",
    "rank": f"{WORKBENCH} --opening --secret",
    "explain": f"{EDITION} {OUTPUT} {PUZZLE} {SEARCH} --from --no-browser --json",
    "tile": f"{OUTPUT} {PUZZLE} --hint --count --distinct --limit --method --dlx --json",
    "cover": "--count --limit --json",
    "check": EDITION,
    "export": f"{EDITION} {OUTPUT}",
}
# Each name's first parameters, then its attributes.
NAMES = {
    game: {
        "InvalidOpening": ("", ""),
        "NotASquare": ("", ""),
        "Outcome": ("verdict message rival", "_fields"),
        "Referee": ("opening", "input_text expected_lines judge time_out crash"),
        "Square": ("file rank", "parse safe_value"),
        "Verdict": ("", "ACCEPTED SUBOPTIMAL ILLEGAL MALFORMED TIMEOUT CRASHED"),
        "best_total": ("opening", ""),
        "completions": ("opening", ""),
        "parse_opening": ("text", ""),
        "total": ("squares", ""),
        "valid_openings": ("choice_matters", ""),
    },
    cover: {
        "Coloured": ("item colour", "item colour"),
        "ExactCover": (
            "options primary secondary counts",
            "solutions count rounds subtotals steps",
        ),
        "Step": ("choices live item", ""),
        "queens": ("size centre_first", ""),
    },
    invasion: {
        "Field": ("width height posts rows", "text squares safe_values"),
        "InvalidField": ("line column reason", ""),
        "Order": ("kind x y", "square"),
        "Outcome": ("verdict message score orders at_fault bad_order", ""),
        "Square": ("x y", ""),
        "Verdict": ("", "ACCEPTED ILLEGAL MALFORMED TIMEOUT CRASHED"),
        "generate": ("seed", ""),
        "judge": ("field line", ""),
        "parse_field": ("text", ""),
    },
    tiling: {
        "Puzzle": ("title flips board pieces counts placed labels open", ""),
        "Solution": ("", ""),
        "count": ("puzzle open fix distinct", ""),
        "load_puzzle": ("name", ""),
        "parse_puzzle": ("text default_title", ""),
        "solutions": ("puzzle open fix distinct", ""),
    },
}


@pytest.mark.parametrize("module", NAMES)
def test_the_public_names_stay(module):
    assert NAMES[module].keys() <= {*module.__all__}
    for name, (parameters, attributes) in NAMES[module].items():
        thing = getattr(module, name)
        assert {*attributes.split()} <= {*dir(thing)}
        if wanted := parameters.split():
            assert [*inspect.signature(thing).parameters][: len(wanted)] == wanted


@pytest.mark.parametrize("fast", [True, False])
def test_a_search_can_be_taken_in_parts(fast):
    red = cover.Coloured("X", "red")
    problem = cover.ExactCover([["A", red], ["B", red], ["B", "X"], ["B"]], secondary=["X"])
    rounds = problem.rounds(chosen=[0], fast=fast, progress=None)
    assert sorted(solution for part in rounds for solution in part) == [(0, 1), (0, 3)]
    assert sum(cover.queens(8).subtotals(chosen=["a5"], fast=fast, progress=None)) == 18
    assert [*next(problem.steps(chosen=[0], live=False)).choices] == [0]


def test_an_outcome_unpacks_as_three():
    assert len(game.Referee(()).crash("ended")) == 3


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags_stay(command):
    taken = build_parser(command)._option_string_actions.keys()
    assert {"--help", *FLAGS[command].split()} <= taken


def assert_within(old, new, key="output"):
    """Fields may be added, and times differ."""
    assert type(new) is type(old), key
    if key == "hints":  # the first release gave every hint that fitted, false ones too
        assert {*new} <= {*old}
        assert bool(new) == bool(old)
    elif isinstance(old, dict):
        for name, value in old.items():
            assert_within(value, new[name], name)
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_within(*pair, key)
    elif key != "time_ms":
        assert new == pytest.approx(old), key


@pytest.mark.slow
@pytest.mark.parametrize("saved", OUTPUTS, ids=lambda saved: saved["command"])
def test_saved_files_open_and_the_json_stays(saved):
    report = riflemen_json(*shlex.split(saved["command"]), cwd=SAVED, status=saved["status"])
    assert_within(saved["output"], report)


def needing_its_tools(saved):
    marks = [pytest.mark.needs("bwrap")] if "--sandbox" in saved["command"] else []
    return pytest.param(saved, id=saved["command"], marks=marks)


@pytest.mark.slow
@pytest.mark.parametrize("saved", [*map(needing_its_tools, OUTPUTS_WITH_HISTORY)])
def test_a_saved_history_and_its_tuning_open_and_the_json_stays(saved, tmp_path):
    shutil.copy(SAVED / "history-2-tuning.sqlite", tmp_path / "history.sqlite")
    words, env = shlex.split(saved["command"]), {"RIFLEMEN_HISTORY": str(tmp_path)}
    assert_within(
        saved["output"], riflemen_json(*words, cwd=SAVED, env=env, status=saved["status"])
    )


def assert_has_types(types, value, key="output"):
    """A saved list holds the type of its first element, and null stands for any type."""
    if isinstance(types, dict):
        for name, kind in types.items():
            assert_has_types(kind, value[name], name)
    elif isinstance(types, list):
        assert isinstance(value, list), key
        for kind in types if key != "hints" else ():  # a false hint may have gone
            assert_has_types(kind, value[0], key)
    elif types:
        assert types == ("number" if type(value) in (int, float) else type(value).__name__), key


@pytest.mark.slow
@pytest.mark.posix
@pytest.mark.parametrize("saved", LATER_OUTPUTS, ids=lambda saved: saved["command"])
def test_the_exit_statuses_and_the_types_of_the_json_stay(saved, tmp_path):
    shutil.copy(SAVED / "history-1.sqlite", tmp_path / "history.sqlite")
    env = {"RIFLEMEN_HISTORY": str(tmp_path)}
    if not saved["has_tools"]:
        env |= {"PATH": "", "JAVA_HOME": "", "RIFLEMEN_CACHE": str(tmp_path / "cache")}
    words = shlex.split(saved["command"])
    shown = riflemen(*words, cwd=tmp_path, env=env, status=saved["status"]).stdout
    if "types" in saved:
        assert_has_types(saved["types"], json.loads(shown))


def test_every_released_command_has_a_saved_exit_status():
    commands = [saved["command"] for saved in LATER_OUTPUTS + OUTPUTS_WITH_HISTORY]
    assert {command.split()[0] for command in commands} == FLAGS.keys()


def test_the_fields_of_certify_stay():
    report = riflemen_json("certify", "--command", "echo", "--quick", status=1)
    fields = "passed failed played planned complete stopped by_verdict by_n slowest hints games"
    assert {*fields.split()} <= report.keys()
    played = next(saved["output"] for saved in OUTPUTS if "games" in saved["output"])
    assert played["games"][0].keys() <= report["games"][0].keys() & report["slowest"].keys()


@pytest.mark.parametrize("name", ["trace-1.json", *TRACES])
def test_a_saved_trace_opens_whole(name):
    trace = json.loads((SAVED / name).read_text())
    assert_within(trace, riflemen_json("explain", "--from", SAVED / name))


@pytest.mark.parametrize("name", TRACES)
def test_each_kind_of_problem_gives_its_saved_trace(name):
    trace = json.loads((SAVED / name).read_text())
    assert_within(trace, riflemen_json("explain", *TRACES[name].split(), cwd=SAVED))
