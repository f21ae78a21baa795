import re
from datetime import date

import pytest

from riflemen.errors import InputError, InputWarning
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
CALENDAR = load_puzzle("calendar")
LATER = ["placed", "labels", "shape", "count"]
TABLE = 'board = "##\\n##"\n[pieces.A]\nshape = "##"\n'


def card(placed, dominoes='"any"'):
    pieces = f'L = "###/#.."\nD = {{shape = "##", count = {dominoes}}}'
    return f'board = "####/####"\nplaced = "{placed}"\n[pieces]\n{pieces}'.replace("/", "\\n")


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
        ('flips=yes\nboard = "#"', "write flips = true or flips = false$"),
        ('```toml\nboard = "#"\n```', "leave out the lines of ```"),
        ('title = Mine\nboard = "#"', "title in quotes"),
        ('board = "#"\n[pieces]\nÉ = "#"', 'goes in quotes, as in "É"'),
        ('board = "#"\n[pieces.É]\nshape = "#"', 'goes in quotes, as in "É"'),
        ('board = "#"\n[pieces]\nA = #\n', 'a picture begins and ends with """'),
        (TABLE + "count = any", 'count = "any"'),
        (TABLE + "count = [2, 1]", "piece A: count must be"),
        (TABLE + "count = 1.5", "piece A: count must be"),
        (TABLE + "count = true", "piece A: count must be"),
        (TABLE + "count = [3, 4]", r"pieces have 6 to 8 \(A 2 x 3 to 4\)"),
        (TABLE + "copies = 2", "unknown key 'copies'"),
        (TABLE + 'placed = "AA"', "placed must come before"),
        ('board = "#"\n[pieces.A]\ncount = 1', "piece A has no shape"),
        ('labels = "a b\\nc a"\n' + TABLE, "two squares have the label a"),
        ('labels = "a b c"\n' + TABLE, "labels, line 1 .* 'c' is off the board"),
        (card("LLL./.L.."), "that is not piece L: its squares make another shape"),
        (card("LLL./...."), "that is not piece L: it is drawn with 3 squares, and has 4"),
        (card("LLL./..L."), "that is not piece L: it is drawn flipped"),
        (card("QQ../...."), "there is no piece 'Q'"),
        (card("DD../DD.."), "where each copy of piece D ends"),
        (card("DDDD/DD..", 2), "placed: .* piece D"),
        (card("DDDD/....", 1), "piece D is drawn 2 times, but its count is 1"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_puzzle_names_the_cause(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_puzzle(text, "")


@pytest.mark.parametrize("saving", SAVINGS)
def test_labels_read_the_same_however_they_were_saved(saving):
    puzzle = parse_puzzle(SAVINGS[saving]((SHIPPED / "calendar.toml").read_text()))
    assert puzzle.opened(["dec", "25"]).empty() == CALENDAR.opened(["Dec", "25"]).empty()


@pytest.mark.parametrize("placed", ["..DD/..dd", "##DD/##dd", ". . D D/. . d d"])
def test_copies_that_touch_are_told_apart_by_letter_case(placed):
    rows = [
        [(name, s.row, s.column) for s in shape]
        for name, shape in parse_puzzle(card(placed)).placed
    ]
    assert rows == [[("D", row, 2), ("D", row, 3)] for row in (0, 1)]


def test_a_piece_may_be_named_like_a_later_key():
    puzzle = parse_puzzle('board = "####"\n[pieces]\n' + "".join(f'{n} = "#"\n' for n in LATER))
    assert list(puzzle.pieces) == LATER


def test_a_blank_line_in_a_picture_is_skipped_with_a_warning():
    with pytest.warns(InputWarning, match=r"the board has a blank line.*3-D"):
        assert len(parse_puzzle('board = "##\\n\\n##"\n[pieces]\nA = "##\\n##"').board) == 4


def test_the_labels_of_a_date():
    assert CALENDAR.labels_of(date(2026, 3, 7)) == ["Mar", "7"]
    weekly = CALENDAR._replace(labels=dict.fromkeys(["MARCH", "07", "sat"], (0, 0)))
    assert weekly.labels_of(date(2026, 3, 7)) == ["sat", "MARCH", "07"]


def test_a_square_under_a_placed_piece_cannot_be_open():
    with pytest.raises(InputError, match="x cannot be open: piece D"):
        parse_puzzle('labels = "x"\n' + card("DD../....")).opened("X")
