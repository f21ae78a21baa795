"""A game as the replay page is told it."""

import sys

from riflemen.arena.match import finish
from riflemen.results import Transcript
from riflemen.toolkit.account import account
from support import CLASSIC, case


def told(transcript, summaries=("", "")):
    game = case("A3 B5 E1 F7 H6")
    result = finish(game, CLASSIC.referee(game.setup), transcript)
    return account(CLASSIC, result, {"summaries": summaries, "views": summaries})


def test_the_picture_has_no_colours_of_the_terminal(monkeypatch):
    worse = Transcript(("C2", "D8", "G4"))
    plain = told(worse)["picture"]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "best: " in plain
    assert told(worse)["picture"] == plain


def test_a_line_that_was_not_understood_has_no_picture():
    assert told(Transcript(("oops",)))["picture"] == ""


def test_a_flood_is_said_to_be_cut_and_not_to_lack_a_line_end():
    lines = told(Transcript(("C8", "D4", "G2"), unread="more\r\n" * 682 + "more"))["stdout"]
    assert [line["is_read"] for line in lines] == [True] * 3 + [False] * 683
    assert lines[-2:] == [
        {"text": "more", "remark": remark, "is_read": False} for remark in ("", "no more was kept")
    ]


def test_every_frame_is_a_turn_even_one_that_only_animates():
    summaries = ("", "Drop.\n", "", "¤RED¤Lost.§RED§\n")
    assert told(Transcript(("x",)), summaries)["turns"] == ["The opening", "Drop.", "", "Lost."]
