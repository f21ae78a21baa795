import codecs
import json
import warnings
from functools import cache
from types import SimpleNamespace

import pytest

import choose_cases
from riflemen.errors import InputError
from riflemen.game import parse_opening
from riflemen.game.referee import input_text
from riflemen.kit.case_files import CaseFile, parse_case, read_case
from support import CLASSIC, riflemen

CLEAN = CaseFile("2\nE2\nA5\n", "Two", "Éclaireurs", True, False)
YAML = """title:
\t2: Two
\t1: Éclaireurs
testIn: |
  2
  e2
  a5
isTest: TRUE
isValidator: "false"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(("name", "text"), [("t.json", CLEAN.to_json()), ("T.YAML", YAML)])
def test_a_case_reads_the_same_however_it_was_saved(tmp_path, encoding, name, text):
    (tmp_path / name).write_bytes(("\n" + text).replace("\n", "  \r\n").encode(encoding))
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        assert read_case(tmp_path / name, CLASSIC) == CLEAN
    assert len(said) == (encoding == "cp1252")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "data", "warning"),
    [
        ("t.json", b'{"testIn": "B7", "testIn": "A5"}', "t.json: the key 'testIn' is repeated"),
        ("t.json", b'{"TESTIN": "B7", "testIn": "A5"}', "t.json: the key 'testin' is repeated"),
        ("t.yaml", b"testIn: B7\ntestIn: A5", "t.yaml: the key 'testIn' is repeated"),
        ("t.json", b'{"testIn": "A5", "isTets": true}', "t.json: the key 'isTets' is ignored"),
        ("t.yaml", b"testIn: A5\ntitle:\n  en: Two", "t.yaml: the key 'en' is ignored"),
        ("t.yaml", "testIn: A5\ntitle: \u0414\u0432".encode("cp1251"), "read as Windows-1252"),
    ],
)
def test_a_doubtful_case_plays_with_one_line_of_warning(tmp_path, name, data, warning):
    (tmp_path / name).write_bytes(data)
    result = riflemen("play", "reference", "--test", name, "--json", cwd=tmp_path, status=0)
    assert json.loads(result.stdout)["games"][0]["opening"] == ["A5"]
    [line] = result.stderr.splitlines()
    assert warning in line


@pytest.mark.parametrize("indent", ["  ", "\t"])
def test_a_tab_inside_a_yaml_value_is_kept(indent):
    verbatim = SimpleNamespace(parse=str, input_text=str)
    text = f"isTest:{indent}true{indent}\ntestIn: |\n{indent}1\t2\n"
    assert parse_case(text, verbatim, is_yaml=True) == CaseFile("1\t2\n", is_test=True)


def test_an_empty_opening_in_yaml_is_written_in_quotes():
    assert parse_case('testIn: ""', CLASSIC, is_yaml=True).test_in == "0\n"


@pytest.mark.parametrize(
    ("test_in", "opening"),
    [("2\nE2\nA5", "E2 A5"), ("E2\r\nA5\r\n", "E2 A5"), ("", ""), ("0", ""), (0, "")],
)
def test_forms_of_test_in(test_in, opening):
    text = json.dumps({"testIn": test_in, "isTest": True})
    assert parse_case(text, CLASSIC, is_yaml=False) == CaseFile(
        input_text(parse_opening(opening)), is_test=True
    )


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("t.json", b"", "empty"),
        ("t.json", b'{\n"testIn": }', "not valid JSON, at line 2"),
        ("t.json", b'{\n// two\n"testIn": "A5"}', "line 2, column 1: JSON allows no comments"),
        ("t.json", b'/* two */ {"testIn": "A5"}', "allows no comments"),
        ("t.json", b'{"testIn": "A5"} # two', "allows no comments"),
        ("t.json", b'{"testIn": "A5",\n}', "allows no trailing comma"),
        ("t.json", b'{"testIn": "A5", "title": ["a",]}', "allows no trailing comma"),
        ("t.json", b'{"testIn": "//" "a": 1}', "Expecting ',' delimiter$"),
        ("t.json", b'{"testIn": "A5",', "may be cut off"),
        ("t.json", b"{'testIn': 'A5'}", "only straight double quotes"),
        ("t.json", '{"testIn": \u201cA5\u201d}'.encode(), "only straight double quotes"),
        ("t.json", b'{"testIn": "A5", "isTest": True}', "in lower case"),
        ("t.json", '{"testIn":\xa0"A5"}'.encode(), "column 11: this is a no-break space"),
        ("t.json", b'```json\n{"testIn": "A5"}\n```', "Markdown's"),
        ("t.yaml", b"\n", "empty"),
        ("t.yaml", "title:\xa0Two\ntestIn: A5".encode(), "Line 1 has a no-break space"),
        ("t.yaml", b"a: b\nc: [", "not valid YAML"),
        ("t.yaml", b"title:\n  2: Two\n\t1: Deux\ntestIn: A5", "Line 3 has a tab"),
        ("t.yaml", b"title: Two\n\ttestIn: A5", "Line 2 has a tab"),
        ("t.json", b'{"testIn": null}', '"testIn" has no value'),
        ("t.yaml", b"title: Two\ntestIn:\n", '"testIn" has no value'),
        ("t.yaml", b"testIn: &a [*a]", "nested too deeply"),
        ("t.json", b"[]", 'no "testIn"'),
        ("t.json", b'{"testIn": ["A5"]}', '"testIn" must be text'),
        ("t.json", b'{"testIn": "3\\nA5"}', "announces 3 riflemen, but has 1"),
        ("t.json", b'{"testIn": "A1 B3"}', "no formation"),
        ("t.json", b'{"testIn": "", "isTest": "maybe"}', '"isTest" must be true or false'),
        ("t.json", b"[" * 50_000, "nested too deeply"),
        ("t.json", b" " * 70_000, "larger than the limit"),
        ("t.json", codecs.BOM_UTF16_LE + b"{\0}", "save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_case_names_its_file_and_the_cause(tmp_path, name, data, reason):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}.*{reason}"):
        read_case(tmp_path / name, CLASSIC)


@pytest.mark.slow
def test_the_chooser_covers_what_it_promises_and_writes_only_when_asked(tmp_path, monkeypatch):
    monkeypatch.setattr(choose_cases, "CONFIG", tmp_path)
    monkeypatch.setattr(choose_cases, "choose", cache(choose_cases.choose))
    monkeypatch.setattr("sys.argv", ["choose_cases"])
    choose_cases.main()
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr("sys.argv", ["choose_cases", "--write"])
    choose_cases.main()
    openings = [CLASSIC.parse(read_case(path, CLASSIC).test_in) for path in tmp_path.iterdir()]
    assert len(openings) >= 20
    assert set(map(len, openings)) == set(range(8))
    assert any(list(opening) != sorted(opening) for opening in openings)
    assert {parse_opening(name) for name in ("D5", "E4")} <= set(openings)
    assert {0, 0.0114} <= {round(choose_cases.margin(opening), 4) for opening in openings}
