"""Invasion through `riflemen play`."""

import json
import shutil

import pytest

from riflemen.errors import InputError
from riflemen.number_lists import parse_numbers
from support import python_bot, riflemen, riflemen_json

FIELD = "5 3 1\nU....\n..#..\n.#...\n"
ANSWER = "R 4 0;P 4 1;R 4 2;R 0 2"


@pytest.fixture
def play(tmp_path):
    def run(printed, *flags, field=FIELD, **options):
        (tmp_path / "field.txt").write_bytes(field.encode())
        bot = python_bot(tmp_path, f"print({printed!r})")
        asked = ("play", bot, "-e", "invasion", "--test", "field.txt", *flags)
        return riflemen(*asked, cwd=tmp_path, **options)

    return run


@pytest.mark.parametrize(
    "field", [FIELD, "\ufeff" + FIELD.lower().replace("\n", " \t\r\n") + "\r\n"]
)
def test_the_json_of_a_bare_field_however_it_was_saved(play, field):
    report = json.loads(play(ANSWER, "--json", field=field, status=0).stdout)
    assert (report["edition"], report["score"], report["failed"]) == ("invasion", 1047, 0)
    assert {"score": 1047, "best_known": None}.items() <= report["games"][0].items()


def test_a_bad_field_is_refused_with_its_place(play):
    said = play(ANSWER, field="\n" + FIELD.replace("..#", "..x"), status=2).stderr
    assert "field.txt: line 4, column 3" in said


def test_a_loss_shows_the_two_riflemen_and_their_string(play):
    shown = play("R 0 2;R 4 0;R 1 0", status=1).stdout
    assert " 0 U X * * X\n     1 . . # . .\n     2 O # . . .\n" in shown


def test_a_loss_points_at_the_bad_order(play):
    shown = play("R 4 0;R 2 1;R 0 2", status=1).stdout
    assert "    R 4 0;R 2 1;R 0 2\n          ^^^^^\n" in shown
    assert " 1 . . X . .\n" in shown


def test_only_the_part_that_matters_is_drawn(play):
    field = "64 64 0\n" + "U" + "." * 63 + ("\n" + "." * 64) * 63
    shown = play("R 40 40;R 42 42", field=field, status=1).stdout
    rows = [line.split() for line in shown.splitlines() if line.endswith(". .")]
    assert [(row[0], len(row) - 1) for row in rows] == [(str(y), 9) for y in range(37, 46)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("printed", "field", "hint"),
    [
        ("R 0 4;R 2 0", FIELD, "swaps x and y"),
        ("R 5 1;R 1 3", FIELD, "counts from 1"),
        ("R 4 2", "5 3 1\nU...R\n..#..\n.#...", "forgets the early"),
        ("R (4, 0)", FIELD, "more than letters and whole numbers"),
        ("thinking\nR 4 0", FIELD, "debug text"),
        ("R 4 0;R 4 1", FIELD, None),
    ],
)
def test_a_slip_gets_a_true_hint_or_none(play, printed, field, hint):
    hints = json.loads(play(printed, "--json", field=field, status=1).stdout)["hints"]
    assert [hint in text for text in hints] == ([True] if hint else []), hints


def test_orders_on_later_lines_are_pointed_out(play):
    assert "Only the first line counts" in play("R 4 0\nR 0 2", status=0).stdout
    assert "Only the first line counts" not in play(ANSWER, status=0).stdout


def test_scores_are_shown_against_the_best_known(checkout):
    asked = ("play", "greedy", "-e", "invasion", "--test", "3", "--test", "4")
    test, validator = riflemen_json(*asked)["games"]
    assert (test["score"] < test["best_known"], validator["best_known"]) == (True, None)
    shown = riflemen(*asked).stdout
    assert shown.count(f"{int(1000 * test['score'] / test['best_known']) / 10}% of the best") == 2
    assert f"Score {test['score'] + validator['score']:,} in all" in shown
    [answer] = checkout.glob("editions/invasion/best/test3-*.txt")
    answer.write_text("\n")
    assert "beats the best known answer on 1 test" in riflemen(*asked, cwd=checkout).stdout


def test_secret_validators_are_preferred_and_announced(checkout):
    folder = checkout / "editions/invasion"
    (folder / "secret").mkdir()
    shutil.copy(folder / "config/test4.json", folder / "secret/test2.json")
    result = riflemen(
        "play", "greedy", "-e", "invasion", "--test", 2, "--test", 4, "--json", cwd=checkout
    )
    assert "1 secret validator" in result.stderr
    assert len({game["score"] for game in json.loads(result.stdout)["games"]}) == 1


def test_more_games_than_cores_are_pointed_out(play):
    assert "lowers scores" in play(ANSWER, "-j", "128").stderr
    assert play(ANSWER).stderr == ""


@pytest.mark.parametrize(
    ("usual", "flags", "edition"),
    [
        ("Invasion", ["--test", "1"], "invasion"),
        ("invasion", ["--test", "1", "-e", "classic"], "classic"),
        ("invasion", ["--opening", "A5"], "classic"),
        ("classic", ["--seeds", "1"], "invasion"),
    ],
)
def test_which_edition_is_played(usual, flags, edition, tmp_path):
    report = riflemen_json(
        "play", python_bot(tmp_path, ""), *flags, env={"RIFLEMEN_EDITION": usual}
    )
    assert report["edition"] == edition


def test_flags_of_two_editions_are_refused():
    said = riflemen("play", "reference", "--seeds", "1", "-e", "classic", status=2).stderr
    assert "the game classic has no seeds" in said
    env = {"RIFLEMEN_EDITION": "chess"}
    assert "RIFLEMEN_EDITION" in riflemen("play", "reference", env=env, status=2).stderr


def test_lists_of_seeds():
    assert list(parse_numbers("9, 1-3,2", "seed")) == [9, 1, 2, 3]
    for text in ("", "5-1", "1,,2", "-1", "1-99999999999", "\u0663", "9" * 19):
        with pytest.raises(InputError):
            parse_numbers(text, "seed")
