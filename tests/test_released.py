"""What programs and saved files rely on. The first release wrote or read all that is named -1."""

import inspect
import json
import re
import shlex

import pytest

from riflemen import cover, game
from support import ROOT, riflemen, riflemen_json

SAVED = ROOT / "tests/saved"
OUTPUTS = [json.loads(line) for line in (SAVED / "outputs-1.jsonl").read_text().splitlines()]
CASES = "--command --time-scale --test --opening"
FLAGS = {
    "play": f"{CASES} --engine -j --jobs --json -v --verbose",
    "watch": f"{CASES} --port --no-browser",
    "certify": "--command --time-scale --quick --keep-going -j --jobs --json",
    "init": "",
    "statement": "--lang -o --output --no-browser",
    "solve": "--all --json",
    "explain": "--size --order --best --from -o --output --no-browser --json",
    "tile": "--count --distinct --fix --limit --method -o --output --json",
    "check": "",
    "export": "-o --output",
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
        "ExactCover": ("options primary secondary", "solutions count steps"),
        "Step": ("choices live item", ""),
        "queens": ("size centre_first", ""),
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


def test_an_outcome_unpacks_as_three():
    assert len(game.Referee(()).crash("ended")) == 3


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags_stay(command):
    listed = re.findall(r"(?:^  |, )(--?[a-z-]+)", riflemen(command, "--help").stdout, re.M)
    assert {"--help", *FLAGS[command].split()} <= {*listed}


def assert_within(old, new, key="output"):
    """Fields may be added, and times differ."""
    assert type(new) is type(old), key
    if isinstance(old, dict):
        for name, value in old.items():
            assert_within(value, new[name], name)
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_within(*pair, key)
    elif key != "time_ms":
        assert new == pytest.approx(old), key


@pytest.mark.parametrize("saved", OUTPUTS, ids=lambda saved: saved["command"])
def test_saved_files_open_and_the_json_stays(saved):
    report = riflemen_json(*shlex.split(saved["command"]), cwd=SAVED, status=saved["status"])
    assert_within(saved["output"], report)


def test_the_fields_of_certify_stay():
    report = riflemen_json("certify", "--command", "echo", "--quick", status=1)
    fields = "passed failed played planned complete stopped by_verdict by_n slowest hints games"
    assert {*fields.split()} <= report.keys()
    played = next(saved["output"] for saved in OUTPUTS if "games" in saved["output"])
    assert played["games"][0].keys() <= report["games"][0].keys() & report["slowest"].keys()


def test_a_saved_trace_opens_whole():
    trace = json.loads((SAVED / "trace-1.json").read_text())
    assert_within(trace, riflemen_json("explain", "--from", SAVED / "trace-1.json"))
