"""The best answers known, their ceilings, and the tools that keep both."""

import itertools
import json
import shutil

import pytest

import invasion_best
from invasion_ceiling import ceiling, proved_bound, relaxation, write_ceilings
from invasion_table import CEILINGS, DOC, shipped_tests, table
from riflemen.errors import InputError
from riflemen.invasion import Order, judge, parse_field
from riflemen.invasion.best import answer_paths, best_known, fingerprint
from riflemen.invasion.twin import small_field
from support import INVASION, ROOT, python_bot

FOLDER = INVASION.folder(ROOT)
TESTS = {number: test.field for number, test in shipped_tests(ROOT).items()}
SMALL = [
    field._replace(posts=min(field.posts, 2))
    for field in map(small_field, range(150))
    if 6 <= len(field.squares(".")) <= 11
]


def optimum(field):
    """By trying every answer on the referee."""
    free = field.squares(".")

    def best(line, squares):
        outcome = judge(field, line)
        if outcome.verdict != "accepted":
            return 0
        more = (best(f"{line};R {x} {y}", squares[i + 1 :]) for i, (x, y) in enumerate(squares))
        return max([outcome.score, *more])

    return max(
        best(";".join(str(Order("P", *post)) for post in posts), free)
        for count in range(field.posts + 1)
        for posts in itertools.combinations(free, count)
    )


@pytest.mark.slow
def test_no_answer_beats_the_ceiling_and_most_small_fields_reach_it():
    pairs = [(optimum(field), ceiling(field)) for field in SMALL]
    assert len(pairs) >= 15
    assert any(field.squares("R") and field.posts for field in SMALL)
    assert all(best <= most <= 1.15 * best for best, most in pairs), pairs
    assert sum(best == most for best, most in pairs) > len(pairs) / 2


def test_a_poor_solution_gives_a_poor_ceiling_but_no_false_one():
    programme = relaxation(TESTS[1])
    for weight in (-5, 0, 0.3, 40, 1000):
        assert proved_bound(programme, [weight] * len(programme.inequalities)) >= 1292


def test_a_field_with_no_free_square_has_a_ceiling():
    assert ceiling(parse_field("2 1 3\nU#")) == 0


def test_the_first_tests_best_answer_is_the_optimum():
    assert best_known(FOLDER, TESTS[1]) == optimum(TESTS[1]) == ceiling(TESTS[1])


def test_the_docs_give_the_stored_answers_and_ceilings():
    assert table(ROOT) in (ROOT / DOC).read_text("utf-8"), "python tools/invasion_best.py"
    paths = [path for field in TESTS.values() for path in answer_paths(FOLDER, field)]
    assert sorted(paths) == sorted((FOLDER / "best").iterdir())
    ceilings = json.loads((ROOT / CEILINGS).read_bytes())
    assert all(best_known(FOLDER, f) <= ceilings[fingerprint(f)] for f in TESTS.values())
    assert ceilings[fingerprint(TESTS[3])] == ceiling(TESTS[3])


def test_a_best_answer_belongs_to_its_field_and_only_a_better_one_replaces_it(tmp_path):
    shutil.copytree(FOLDER / "best", tmp_path / "best")
    field, keep = TESTS[1], invasion_best.keep
    known = best_known(tmp_path, parse_field(field.text.lower()))
    assert not keep(tmp_path, 1, field, judge(field, "R 4 0"))
    assert best_known(tmp_path, field) == known > 0
    edited = field._replace(posts=2)
    assert best_known(tmp_path, edited) is None
    assert keep(tmp_path, 1, edited, judge(edited, "R 4 0"))
    assert (best_known(tmp_path, edited), best_known(tmp_path, field)) == (300, None)
    assert keep(tmp_path, 1, edited, judge(edited, "R 4 0;R 0 3"))
    assert best_known(tmp_path, edited) > 300
    assert best_known(tmp_path / "nowhere", field) is None


@pytest.fixture
def bare(tmp_path):
    """A checkout with the first pair of cases, and no answer or ceiling yet."""
    config = INVASION.folder(tmp_path) / "config"
    config.mkdir(parents=True)
    for path in FOLDER.glob("config/test[12].json"):
        shutil.copy(path, config)
    (tmp_path / "docs").mkdir()
    (tmp_path / DOC).write_text(f"Before.\n\n{table(ROOT)}\nAfter.\n")
    (tmp_path / CEILINGS).write_text("{}")
    return tmp_path


def figures(root):
    """Of the doc's one test, the best known and the ceiling."""
    before, _, _, _, row, _, _, after = (root / DOC).read_text().splitlines()
    assert (before, after) == ("Before.", "After.")
    return row.replace("|", "").split()[-2:]


def test_the_tools_take_any_bot_or_saved_answers_and_rewrite_the_table(bare, capsys):
    bot = python_bot(bare, "print(os.environ['ANSWER'])")
    invasion_best.main(bare, [str(bot), "--set", "ANSWER=R"])
    assert ("malformed" in capsys.readouterr().out, figures(bare)) == (True, ["unknown"] * 2)
    invasion_best.main(bare, [str(bot), "--set", "ANSWER=R;4;0", "--time-scale", "10"])
    assert figures(bare) == ["300", "unknown"]
    (bare / "test1.txt").write_text("R 9 9")
    (bare / "test1-b.txt").write_text(answer_paths(FOLDER, TESTS[1])[0].read_text(), "utf-16")
    invasion_best.main(bare, ["--answers", str(bare)])
    assert ("illegal" in capsys.readouterr().out, figures(bare)) == (True, ["1,292", "unknown"])
    write_ceilings(bare)
    assert figures(bare) == ["1,292", "1,292"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--answers", "nowhere"], "nowhere is not a folder with answers"),
        (["greedy", "--test", "2"], "the tests are 1;"),
        (["nope.py"], "no answer was kept"),
        ([], "has no table"),
    ],
)
def test_what_the_tool_refuses(bare, arguments, cause):
    (bare / DOC).write_text("No table.")
    with pytest.raises(InputError, match=cause):
        invasion_best.main(bare, arguments)
