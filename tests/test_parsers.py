"""Whatever a parser is given, it answers or raises InputError. Nothing else may get out."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from riflemen.errors import InputError
from riflemen.explain import formations
from riflemen.explain.assemble import assemble
from riflemen.explain.trace import record
from riflemen.explain.trace_file import parse_trace, to_json
from riflemen.game import Referee, parse_opening
from riflemen.kit.case_files import CaseFile, parse_case
from riflemen.text import decode, read_text
from riflemen.tiling.page import page
from riflemen.tiling.puzzle import SHIPPED, parse_puzzle
from riflemen.tiling.solver import Solver
from riflemen.upload.statement import Outline
from support import CLASSIC, bare_trace

pytestmark = pytest.mark.filterwarnings("ignore::riflemen.errors.InputWarning")
thorough = settings(max_examples=300)
SCRAPS = ['"', "'''", "\n", "\t", "[", "]", "{", "}", ":", ",", "=", "#", "b", "w", ".", " ", "a1"]
SCRAPS += ["\\ud800", "\\u0000", "null", "true", "9" * 5000, "1e999", "&a", "*a", "!!", "<![", "</"]
scraps = st.one_of(st.sampled_from(SCRAPS), st.text(max_size=3))
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | scraps,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(scraps, inner, max_size=3),
    max_leaves=4,
)
CASE = CaseFile("2\nE2\nA5", "Two", "Deux", True, False).to_json()
TRACE = json.dumps(bare_trace(to_json(record(formations.riflemen_problem(4)))))


def unless_refused(parse, *arguments, **options):
    """Only the parser may refuse. What it accepts must work in all that comes after."""
    try:
        return parse(*arguments, **options)
    except InputError:
        return None


@st.composite
def damaged(draw, text):
    """Random text seldom gets past a parser's first line, so a good file is edited."""
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.randoms(use_true_random=True)).randint(0, len(text))
        text = text[:at] + draw(scraps) + text[at + draw(st.integers(0, 4)) :]
    return text


@st.composite
def with_a_wrong_field(draw, text):
    holder = data = json.loads(text)
    while True:
        key = draw(st.sampled_from(list(holder) if type(holder) is dict else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and draw(st.booleans())):
            holder[key] = draw(values | st.sampled_from(["", "a1", "b2 d1", "a2 b4 c1"]))
            return json.dumps(data)
        holder = holder[key]


@pytest.mark.slow
@thorough
@given(st.text() | damaged("A5, e2 H4"), st.sampled_from([4, 8]))
def test_openings(text, size):
    if opening := unless_refused(parse_opening, text):
        assert len(opening) < 8
    problem = formations.riflemen_problem(size, centre_first=True)
    if (chosen := unless_refused(formations.parse_opening, text, problem)) is not None:
        assert record(problem, chosen).steps


@thorough
@given(st.lists(st.text() | damaged("C4"), min_size=1, max_size=3))
def test_a_bots_lines(lines):
    referee = Referee(parse_opening("A5"))
    for line in lines:
        referee.judge(line)
    message = referee.time_out(200, lines[0]).message
    assert message.isascii() and message.isprintable() and not set(message) & set("${}\\")


@pytest.mark.slow
@thorough
@given(damaged(CASE) | with_a_wrong_field(CASE) | damaged("testIn: |\n  1\n  A5\n"), st.booleans())
def test_cases(text, is_yaml):
    if case := unless_refused(parse_case, text, CLASSIC, is_yaml=is_yaml):
        assert (
            parse_case(case.to_json().encode().decode(), CLASSIC, is_yaml=False).test_in
            == case.test_in
        )


@thorough
@given(damaged((SHIPPED / "draughtboard-4x4.toml").read_text().partition("\n")[2]))
@pytest.mark.slow
def test_puzzles(text):
    puzzle = unless_refused(parse_puzzle, text, "")
    if solver := puzzle and unless_refused(Solver, puzzle, distinct=False):  # a piece may not fit
        solver.run(listing=True)
        html = page(puzzle, "", [], map(solver.named, solver.tilings)).encode()
        assert html.count(b"<figure>") == solver.count


@thorough
@given(damaged(TRACE) | with_a_wrong_field(TRACE))
@pytest.mark.slow
def test_traces(text):
    if trace := unless_refused(parse_trace, text):
        assert assemble(trace).encode().count(b"</script>") == 3  # imports, code and data


@pytest.mark.slow
@thorough
@given(damaged('<div class="a" style="color: red"><p>x<br></p><!-- y --></div>'))
def test_statements(text):
    assert all(line >= 1 for _, line in Outline(text).parts)


@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]), st.binary())
def test_encodings(tmp_path, mark, data):
    (tmp_path / "file").write_bytes(mark + data)
    if text := unless_refused(read_text, tmp_path / "file", 10_000):
        assert not set(text) & set("\r\0")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ['x="°"', '<?xml encoding="koi8-r"?>é', "Ã©"])
def test_a_byte_order_mark_and_valid_utf_8_always_win(encoding, text):
    assert decode(text.encode(), Path("f")) == text
    assert decode(f"\ufeff{text}".encode(encoding), Path("f")) == text


@pytest.mark.parametrize("data", [b"\xef\xbb\xbf\xe9", b"\xff\xfea\x01b", b"\x81", b"\xe9\0"])
def test_damaged_text_is_refused_and_not_guessed_at(data, recwarn, caplog):
    with pytest.raises(InputError, match="save it as UTF-8"):
        decode(data, Path("f"))
    assert not (recwarn.list or caplog.records)
