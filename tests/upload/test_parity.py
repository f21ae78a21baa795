"""The rules exist in two languages. These hold them to the same verdicts and words."""

from collections import Counter

from riflemen.bridge.engine import open_toolkit
from riflemen.game import Verdict, valid_openings
from riflemen.upload.parity import disagreements, on_platform
from support import CLASSIC, case, needs_java

pytestmark = needs_java
FRENCH = "-Duser.language=fr -Duser.country=FR"


def test_java_agrees_on_every_opening(toolkit):
    assert list(disagreements(toolkit.jvm, CLASSIC, valid_openings()))[:5] == []


def test_a_french_machine_writes_the_same_numbers(java_build, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", FRENCH)
    with open_toolkit(java_build, CLASSIC) as toolkit:
        assert list(disagreements(toolkit.jvm, CLASSIC, CLASSIC.twin.sample()))[:5] == []
        drawn = toolkit.play_upload(case("A3 B6 C4 E8 F5 G7"), ["D1", "H2"]).replay["views"]
    assert "43.726" in drawn[-1]
    assert "43,726" not in drawn[-1]


def test_the_compared_answers_reach_every_verdict_that_the_platform_has():
    verdicts = Counter(
        on_platform(CLASSIC, opening, lines)["verdict"]
        for index, opening in enumerate(valid_openings()[:100])
        for lines in CLASSIC.twin.probes(opening, index)
    )
    assert set(verdicts) == set(Verdict) - {Verdict.CRASHED, Verdict.LOST, Verdict.ERROR}


def test_the_java_referee_explains_a_timeout(toolkit):
    game = toolkit.play_upload(case("A4 B6 C8"), ["D2"])
    assert not game.won
    assert "expected 5 lines, got 1. The bot may have ended early or not flushed." in game.summary
    assert game.limits_ms == [2000, 200]
