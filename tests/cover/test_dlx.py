import re

import pytest

from bench import problems
from riflemen.cover import Coloured, dlx
from riflemen.cover.dlx import as_dlx, load_dlx, parse_dlx, shipped_names
from riflemen.errors import InputError, InputWarning
from support import ROOT

SAVED = ROOT / "tests/saved/cover-1.dlx"


def test_a_saved_file_opens_whole():
    problem = load_dlx(SAVED)
    assert problem.primary == {"early": (1, 1), "late": (1, 1), "meal": (2, 2), "sweep": (1, 2)}
    assert problem.secondary == ["van", "kitchen"]
    assert problem.options[1] == ("early", "meal", "van", Coloured("kitchen", "soup"))
    assert problem.about == "A small rota, with every part of the format."
    assert sorted(map(sorted, problem.cover().solutions())) == [[1, 3, 7], [2, 3, 6], [2, 4, 5]]
    assert parse_dlx(as_dlx(problem)) == problem


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("meal ", "meal\t").replace(" | ", "\t|\t").encode(),
        lambda text: ("\n \n" + text.replace("\n", " \n\t\n  ")).encode(),
        lambda text: text.replace("early ", "early\N{NO-BREAK SPACE}").rstrip().encode(),
        lambda text: text.replace("| van", "|van").encode(),
    ],
    ids=["BOM", "UTF-16 and CRLF", "CR", "tabs", "blank lines", "pasted", "no space after the bar"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, tmp_path):
    (tmp_path / "saved.dlx").write_bytes(saved(SAVED.read_text()))
    assert load_dlx(tmp_path / "saved.dlx") == load_dlx(SAVED)


def test_names_and_colours_may_be_long_and_differ_by_case():
    problem = parse_dlx("a A 0:1|a_long_name 2:2|é | X\nA X:light:blue\n")
    assert problem.primary == {"a": (1, 1), "A": (1, 1), "a_long_name": (0, 1), "é": (2, 2)}
    assert problem.options == {1: ("A", Coloured("X", "light:blue"))}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "it lists no items"),
        ("| A B\n", "it lists no items"),
        ("A B\n\n| comment\nA C", "line 4: unknown item 'C'"),
        ("A | X\nA Y:red", "line 2: unknown item 'Y'"),
        ("A | X\nA :red", "line 2: unknown item ':red'"),
        ("A B\nA | why", "line 2: a | is not an item; give a comment a line of its own"),
        ("| comment\nA B | A", "line 2: the item 'A' is repeated"),
        ("A 2|A", "line 1: the item 'A' is repeated"),
        ("A B\nA\nB A B", "line 3: the item 'B' is repeated"),
        ("A | X\nA X:red X:blue", "line 2: the item 'X' is repeated"),
        ("A | X\nA X X:red", "line 2: the item 'X' is repeated"),
        ("A | X\nA:red", "line 2: 'A' is primary, so it takes no colour"),
        ("A | X\nA X:", "line 2: 'X:' has no colour"),
        ("A | X | Y", "line 1: there is a second lone |"),
        ("A | 2|X", "line 1: the secondary item '2|X' has : or |"),
        ("A | X:red", "line 1: the secondary item 'X:red' has : or |"),
        ("A B|X", "line 1: cannot read the item 'B|X'"),
        ("2:3 A", "line 1: cannot read the item '2:3'"),
        ("2| A", "line 1: cannot read the item '2|'"),
        ("9" * 5000 + "|A", f"line 1: cannot read the item '{'9' * 40}...'"),
        ("a b\na |3", "line 2: costs, such as |3, are not supported"),
        ("a b\na |2.5", "line 2: costs, such as |3, are not supported"),
        ("a b\na|3 b", "line 2: costs, such as |3, are not supported"),
        ("a b\na | 12 ", "line 2: costs, such as |3, are not supported"),
        ("2:|A", "line 1: cannot read the item '2:|A'"),
        ("3:2|A", "line 1: in '3:2|A', the smaller count must come first"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_the_line_and_the_word(text, reason):
    with pytest.raises(InputError) as refusal:
        parse_dlx(text)
    assert str(refusal.value).startswith(reason)


def test_a_missing_lower_count_is_0():
    assert parse_dlx(":2|A :1|B").primary == {"A": (0, 2), "B": (0, 1)}


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("# Knuth's example\nA B\nA\nB", "Line 1 has a #, but a comment"),
        ("#Problem: a rota\nA B\nA\nB", "Line 1 has a #, but a comment"),
        ("A B\n# the options\nA\nB", "Line 2 has a #, but a comment"),
        ("A B\nA\nB // the last", "Line 3 has a //, but a comment"),
        ("; a rota\nA B\nA B", "Line 1 was read as the list of items; a comment is"),
        ("A,B,C\nA,B\nC", "Put spaces between items, not commas"),
        ("A, 2|B, C\nA, B\nB, C", "Put spaces between items, not commas"),
        ("A B | X\nA,X:red\nB", "Put spaces between items, not commas"),
        ("A;B\nA\nB", "Put spaces between items, not semicolons"),
    ],
)
def test_another_formats_habits_are_named_and_the_advice_works(text, advice):
    with pytest.raises(InputError, match=advice):
        parse_dlx(text)
    mended = re.sub("[,;]", " ", re.sub("#|//|^;", "\n|", text))
    assert parse_dlx(mended).cover().count() == 1


@pytest.mark.parametrize("text", ["1 0 1\n0 1 0", "A B\n1 0\n0 1", "A,B\n1,0\n0,1"])
def test_a_matrix_of_0_and_1_is_named(text):
    with pytest.raises(InputError, match="by name, not as a row of 0 and 1"):
        parse_dlx(text)


@pytest.mark.parametrize("items", ["1,1 1,2 2,1", "#1 #2"])
def test_names_may_have_commas_and_hashes(items):
    assert parse_dlx(f"{items}\n{items}").cover().count() == 1
    with pytest.raises(InputError, match=r"unknown item '2,2'$"):
        parse_dlx(f"{items}\n2,2")


@pytest.mark.parametrize(
    ("limit", "most", "reason"),
    [
        ("MAX_BYTES", SAVED.stat().st_size, "larger than the limit"),
        ("MAX_ITEMS", 6, "line 3: there are more than 5 items"),
        ("MAX_OPTIONS", 7, "line 11: there are more than 6 options"),
        ("MAX_ENTRIES", 20, "line 11: the options have more than 19 words"),
        ("MAX_COLOURED", 2, "line 7: there are more than 1 different pairs"),
    ],
)
def test_a_file_may_reach_a_limit_but_not_pass_it(limit, most, reason, monkeypatch):
    monkeypatch.setattr(dlx, limit, most)
    assert len(load_dlx(SAVED).options) == 7
    monkeypatch.setattr(dlx, limit, most - 1)
    with pytest.raises(InputError, match=reason):
        load_dlx(SAVED)


def test_an_option_with_no_primary_item_is_left_out_with_a_warning():
    with pytest.warns(InputWarning, match="2 options with no primary item, starting at line 3"):
        assert parse_dlx("A | X\nA\nX\nX:red\nA X").options == {1: ("A",), 4: ("A", "X")}


def test_the_shipped_examples_are_what_their_comments_say():
    counts = {name: load_dlx(name).cover().count() for name in shipped_names()}
    assert counts == {"knuth": 1, "soma": 11_520, "sudoku": 1, "word-square": 2}
    sudoku = load_dlx("sudoku")
    assert sudoku.options == parse_dlx(problems.sudoku(sudoku.about.split("\n")[-9:])).options
    assert load_dlx("SOMA.dlx").options == parse_dlx(problems.soma()).options
