import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import riflemen.invasion
from riflemen.invasion import Field, InvalidField, parse_field

CLEAN = "5 3 1\nU...R\n..#..\n.#...\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.lower(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n  "),
        "\n" + CLEAN.replace(" ", "\t "),
    ],
)
def test_a_field_as_people_save_it(text):
    field = parse_field(text)
    assert field == Field(5, 3, 1, ("U...R", "..#..", ".#..."))
    assert field.text == CLEAN


@pytest.mark.parametrize(
    ("text", "line", "column", "reason"),
    [
        ("", 1, 1, "expected the three numbers 'W H K', got nothing"),
        ("U..\n", 1, 1, "expected the three numbers 'W H K', got 'U..'"),
        ("1 1 0 7\nU", 1, 7, "expected the three numbers"),
        ("65 1 0\nU", 1, 1, "the width must be from 1 to 64, not '65'"),
        ("1  0 0\n", 1, 4, "the height must be from 1 to 64, not '0'"),
        ("1 1 101\nU", 1, 5, "the number of posts must be from 0 to 100"),
        ("1 \u0661 0\nU", 1, 3, r"not '\u0661'"),
        (f"1 1 {'9' * 5000}\nU", 1, 5, "9...'"),
        ("3 2 0\nU..\n..", 3, 3, "expected a row of 3 squares, got 2"),
        ("3 2 0\nU...\n...", 2, 4, "expected a row of 3 squares, got 4"),
        ("3 2 0\nU..\n", 3, 1, "expected 2 rows, got 1"),
        ("3 1 0\nU..\n\n...", 4, 1, "expected 1 row, got 2"),
        ("3 1 0\r\n\r\n  UP.", 3, 4, "'P' is not a square"),
        ("3 1 0\nU\x1b.", 2, 2, r"'\x1b' is not a square"),
        ("3 1 0\n.#.", 2, 1, "no UFO"),
        ("3 3 0\nR.U\n...\n..r", 4, 3, "the early riflemen at (0, 0) and (2, 2) are in each other"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_refusal_names_line_and_column(text, line, column, reason):
    with pytest.raises(InvalidField) as caught:
        parse_field(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error).startswith(f"line {line}, column {column}: ")
    assert reason in error.reason


@given(st.integers(0, len(CLEAN)), st.integers(0, 2), st.text(max_size=2) | st.text(".#UR\n 1"))
@pytest.mark.slow
def test_any_edit_is_read_or_refused(at, cut, new):
    try:
        field = parse_field(CLEAN[:at] + new + CLEAN[at + cut :])
    except InvalidField as error:
        assert str(error).isascii()
    else:
        assert parse_field(field.text) == field


def test_the_public_names():
    names = "Field InvalidField Order Outcome Square Verdict generate judge parse_field"
    assert riflemen.invasion.__all__ == names.split()


def test_the_rules_load_no_library():
    code = (
        "import sys; old = {*sys.modules}; import riflemen.invasion; print(*{*sys.modules} - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"riflemen"}
