import pytest

from riflemen.game import Referee, Square, parse_opening


def outcome(opening, *lines):
    referee = Referee(parse_opening(opening))
    for line in lines:
        referee.judge(line)
    return referee.outcome


@pytest.mark.parametrize("answer", ["A4 B6 C8 D2 E7 F1 G3 H5", "h3 g5 f2 e8 d1 c7 b4 a6"])
def test_both_best_formations_win_in_any_order_and_case(answer):
    lines = (f" {square}\t" for square in answer.split())
    assert outcome("", *lines)[:2] == ("accepted", "Total 45.139323 is the best possible.")


def test_a_lower_total_is_told_beside_the_best():
    result = outcome("A3 B6 C4 E8 F5 G7", "D1", "H2")
    assert result[:2] == ("suboptimal", "Total 43.726302, but the best is 43.817512.")


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("A5", "A5 is already taken."),
        ("A8", "A8 and A5 share file A."),
        ("H5", "H5 and A5 share rank 5."),
        ("C7", "C7 and A5 share a diagonal."),
        ("C3", "C3 and A5 share a diagonal."),
    ],
)
def test_an_illegal_move_names_the_squares_and_the_line(move, message):
    assert outcome("A5", move) == ("illegal", message, Square.parse("A5"))


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("A10", '"A10"'),
        ("I3", '"I3"'),
        (" ", "an empty line"),
        ("A4 B6", '"A4 B6"'),
        ("B3\xa0", '"B3?"'),
        ("{{1+1}}$1\\\x1b", '"??1+1???1??"'),
        ("x" * 500, f'"{"x" * 24}..."'),
    ],
)
def test_a_malformed_line_is_quoted_safely(line, found):
    message = f"Expected one square from A1 to H8, got {found}."
    assert outcome("A5", line)[:2] == ("malformed", message)


def test_a_square_in_a_line_too_long_for_the_toolkit_loses():
    assert outcome("A5", "B3".ljust(9_999)) is None
    assert outcome("A5", "B3".ljust(10_000)).verdict == "malformed"


def test_a_missing_line_is_counted():
    referee = Referee(parse_opening("A4 B6 C8"))
    referee.judge("D2")
    assert referee.time_out(200, "E7").message == (
        'No line within 200 ms: expected 5 lines, got 1. "E7" was begun but has no line end.'
    )


def test_an_outcome_is_final():
    referee = Referee(parse_opening("A5"))
    first = referee.judge("A5")
    assert referee.judge("B3") == referee.time_out(200) == referee.crash("ended") == first
