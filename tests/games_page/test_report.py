"""What the page is told of a game, and which games of a long run it keeps."""

import base64
import gzip
import json
import random
import re

import pytest

from riflemen.invasion import parse_field
from riflemen.kit.drawing import Answer
from riflemen.kit.results import Case
from riflemen.pages.games.report import Report
from riflemen.pages.games.saved import SavedGames
from support import CLASSIC, INVASION, case
from watching import bot_of, nothing_recorded, played

ROW = parse_field("64 1 0\nU" + "." * 63)  # a rifleman at x scores 100 x
RECORD = Answer("Best recorded", ["R 40 0"])


def saved(edition, results, recorded=nothing_recorded):
    """The page's listing, and its notice."""
    games = SavedGames(edition, recorded)
    for result in results:
        games.hear(None, result)
    html = games.html(bot_of(edition), [], [])
    packed = re.search('id="saved"[^>]*>([^<]*)', html)[1]
    notice = re.search('id="notice">([^<]*)', html)
    return json.loads(gzip.decompress(base64.b64decode(packed)))["listing"], notice and notice[1]


def test_a_flood_is_said_to_be_cut_and_not_to_lack_a_line_end():
    flood = "more\r\n" * 682 + "more"
    result = played(CLASSIC, case("A3 B5 E1 F7 H6"), "C8", "D4", "G2", unread=flood)
    lines = Report.of(CLASSIC, result, nothing_recorded).in_full(bot_of(CLASSIC))["stdout"]
    assert [line["is_read"] for line in lines] == [True] * 3 + [False] * 683
    assert lines[-2:] == [
        {"parts": ["more"], "remark": remark, "is_read": False}
        for remark in ("", "no more was kept")
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("R 13 0", "score 1,300, 32.5% of the best recorded"),
        ("R 40 0", "score 4,000, 100.0% of the best recorded"),
        ("R 63 0", "score 6,300, beats the best recorded by 2,300"),
        ("R 0 0", "illegal"),
    ],
)
def test_a_game_is_measured_against_the_best(line, words):
    report = Report.of(INVASION, played(INVASION, Case("", ROW), line), lambda _: RECORD)
    assert report.entry()["words"] == words


def test_a_win_carries_the_editions_advice():
    result = played(INVASION, Case("", ROW), "R 1 0", unread="R 5 0\n")
    [message] = Report.of(INVASION, result, nothing_recorded).in_full(bot_of(INVASION))["message"]
    assert "Only the first line" in message


def test_of_a_long_run_it_keeps_the_losses_and_the_lowest_shares_in_the_order_played():
    chance = random.Random(1)
    games = [(chance.randrange(64), chance.randrange(1, 64)) for _ in range(200)]
    results = (played(INVASION, Case(str(n), ROW), f"R {x} 0") for n, (x, _) in enumerate(games))
    listing, notice = saved(
        INVASION, results, lambda one: Answer("Best", [f"R {games[int(one.name)][1]} 0"])
    )
    weakest = sorted(range(200), key=lambda n: (games[n][0] / games[n][1], games[n][0]))[:50]
    assert [int(game["name"]) for game in listing["games"]] == sorted(weakest)
    assert listing["games"][listing["start"]]["name"] == str(weakest[0])
    lost = sum(x == 0 for x, _ in games)
    assert (listing["played"], listing["won"], lost > 0) == (200, 200 - lost, True)
    assert notice.startswith(
        f"Of 200 games, this page keeps every loss and the {50 - lost} weakest"
    )


@pytest.mark.parametrize(
    ("count", "lines", "notice"),
    [
        (50, ["x"], None),
        (60, ["x"], "Of 60 games, this page keeps the first 50 of the 60 losses."),
        (60, ["C8", "D4", "G2"], "Of 60 games, this page keeps the first 50 wins."),
    ],
)
def test_it_says_what_it_left_out(count, lines, notice):
    cases = (case("A3 B5 E1 F7 H6")._replace(name=str(n)) for n in range(count))
    listing, said = saved(CLASSIC, (played(CLASSIC, one, *lines) for one in cases))
    assert [game["name"] for game in listing["games"]] == [*map(str, range(50))]
    assert said == notice
