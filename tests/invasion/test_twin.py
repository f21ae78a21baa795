"""Invasion's rules exist in two languages. These hold them to the same rulings."""

import json
import re
from collections import Counter

import pytest

from riflemen.bridge.engine import metadata, open_toolkit
from riflemen.errors import ToolError
from riflemen.invasion import generate, parse_field
from riflemen.invasion.twin import small_field
from riflemen.kit.edition import load_edition
from riflemen.kit.results import Case
from riflemen.upload.parity import disagreements, on_platform
from riflemen.upload.sources import java_build
from support import ROOT, needs_java

pytestmark = needs_java
INVASION = load_edition("invasion")
EXAMPLE = parse_field(INVASION.example)
# Two corners apart: the largest distance that a field has.
WIDEST = parse_field("64 64 0\nU" + "." * 63 + ("\n" + "." * 64) * 63)


@pytest.fixture(scope="module")
def toolkit():
    with open_toolkit(java_build(ROOT, INVASION, print), INVASION) as engine:
        yield engine


def test_java_agrees_on_twenty_thousand_answers(toolkit):
    fields = [*map(small_field, range(1330)), *map(generate, range(14)), WIDEST]
    assert len(fields) * len(INVASION.twin.probes(EXAMPLE, 0)) >= 20_000
    assert list(disagreements(toolkit.jvm, INVASION, fields))[:5] == []


def test_the_checks_sample_meets_every_kind_of_ruling():
    games = [
        (field, lines)
        for index, field in enumerate(INVASION.twin.sample())
        for lines in INVASION.twin.probes(field, index)
    ]
    kinds = (
        *("Score", "bytes with no end", "No line within", "should be", "the field goes"),
        *("holds a rock", "holds a UFO", "holds an early", "already used", "one too many"),
        "line of fire",
    )
    messages = (on_platform(INVASION, *game)["message"] for game in games)
    met = Counter(re.search("|".join(kinds), message)[0] for message in messages)
    assert min(met[kind] for kind in kinds) >= 5, met
    text = "\n".join(line for _, lines in games for line in lines)
    assert ("9" * 3000 in text, "\u0664" in text) == (True, True)


@pytest.mark.parametrize("field", [EXAMPLE, WIDEST, generate(3)], ids=["example", "widest", "seed"])
def test_java_sets_up_the_game_as_python_does(toolkit, field):
    game = toolkit.play_upload(Case("", field), [""])
    sent = json.loads(game.replay["views"][0].partition("\n")[2])["global"]["field"]
    assert sent == INVASION.twin.setup(INVASION.referee(field), INVASION.limits)
    assert (game.won, game.sent, game.limits_ms) == (True, field.text, [2000])


def test_the_score_goes_out_as_metadata(toolkit):
    won = toolkit.play_upload(Case("", EXAMPLE), ["R 4 0;P 4 1;R 4 2;R 0 2"])
    lost = toolkit.play_upload(Case("", EXAMPLE), ["R 4 0;R 4 2"])
    assert [metadata(game.replay) for game in (won, lost)] == [{"Score": 1047}, {"Score": 0}]


@pytest.mark.parametrize(
    "text", ["2 1 0\n..", "2 2 0\nU.", "2 1 0\nU?", "4 1 0\nUR.R", "3 1 0\nU."]
)
def test_java_refuses_a_field_that_python_refuses(toolkit, text):
    with pytest.raises(ToolError, match="Invalid field"):
        toolkit.jvm.ask("judge", json.dumps([{"testCase": text, "lines": [""]}]))
