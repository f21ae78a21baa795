import re

import pytest

from riflemen.errors import InputError
from riflemen.tiling.puzzle import SHIPPED, load_puzzle, parse_puzzle

CLEAN = (SHIPPED / "draughtboard-4x4.toml").read_text()
SAVINGS = {
    "indented": lambda text: re.sub(r"(?m)^", "    ", text),
    "tabs": lambda text: re.sub(r"(?m)^", "\t", text),
    "upper case": str.upper,
    "CRLF and trailing blanks": lambda text: text.replace("\n", " \t\r\n"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "spaces for dots": lambda text: text.replace(".", " "),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_puzzle_reads_the_same_however_it_was_saved(tmp_path, saving, encoding):
    (tmp_path / "p.toml").write_bytes(SAVINGS[saving](CLEAN).encode(encoding))
    assert load_puzzle(str(tmp_path / "p.toml"))[1:] == load_puzzle("draughtboard-4x4")[1:]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            'board = "###"\n[pieces]\nA = "##"',
            r"board has 3 squares, and the pieces have 2 \(A 2\)",
        ),
        ('board = "bw"\n[pieces]\nA = "b"\nB = "b"', r"1 black square, .* have 2 \(A 1, B 1\)"),
        ('board = "#"\n[pieces]\nA = "#"\nB = ".."', "piece B is empty"),
        ('board = "##"\n[pieces]\nA = "#\\nx"', "piece A, line 2 .* unknown character 'x'"),
        ('board = "#\\n\\t#"\n[pieces]\nA = "##"', "the board, line 2 .* a tab"),
        ('flip = true\nboard = "#"', "unknown key 'flip'"),
        ('flips = 3\nboard = "#"', "flips must be true or false"),
        ('flips = true\nFLIPS = true\nboard = "#"', "flips is given twice"),
        ('board = "#"\n[pieces]\nA = "#"\nflips = true', r"flips must come before .*\[pieces\]"),
        ('board = "##"\n[pieces]\nA = "#"\nA = "#"\n', "used twice.*line 4"),
        ('board = "#"\n[pieces]\nA = 3', "piece A must be a picture"),
        ('board = "#"\n[pieces]\n"\\u001b[2J" = "#"', "a name has 1 to 12 characters"),
        ('board = "#"', "no pieces"),
        ("", "no board"),
        ("board = ", "not valid TOML"),
        ('board = "' + ("#" * 40 + "\\n") * 40 + '"', "1,600 squares; the limit is 1,000"),
        ('board = "#' + "." * 300 + '#"', "limit of 200 squares a side"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_puzzle_names_the_cause(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_puzzle(text, "")
