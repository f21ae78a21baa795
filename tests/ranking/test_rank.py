"""`rank`: the table, who gets a row, and what its files give away."""

import csv
import json
import shlex
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

import pytest

from riflemen.game.search import ranked
from riflemen.invasion.pairs import secret_fields
from riflemen.invasion.referee import judge
from riflemen.judge.batch import Match, in_turns
from riflemen.judge.bot import Bot
from riflemen.kit.case_files import shipped_cases
from riflemen.kit.results import Cap, Case, Silence
from riflemen.workbench.ranking.entrants import Entrant
from riflemen.workbench.ranking.leaderboard import Doubt, Leaderboard, Ranking
from riflemen.workbench.ranking.page import as_page
from riflemen.workbench.ranking.tables import as_lines
from support import (
    CLASSIC,
    INVASION,
    ROOT,
    needs_java,
    python_bot,
    result_of,
    riflemen,
    riflemen_json,
)

pytestmark = [pytest.mark.posix, pytest.mark.needs("bwrap")]
GREEDY, SEVERAL = ROOT / "editions/invasion/bots/greedy.py", ROOT / "tests/several"
FIREBREAK, COUNTDOWN = ROOT / "examples/firebreak/firebreak.py", ROOT / "tests/projects/countdown"
PATIENT = ("--time-scale", "20")
BROKEN = {
    "no_brace.cpp": "int main() {",
    "no_brace.c": "int main() {",
    "empty.py": "\n",
    "notes.txt": "I was ill.",
}


def make_class(folder, edition):
    """Thirty submissions, each in its own folder, and most of them called main."""
    shipped = [
        path
        for path in sorted(edition.folder(ROOT).glob("bots/**/*.*"))
        # Leave out those that wait, that score by the clock, or that are slow to build or play.
        if path.parent.name != "timeout" and path.suffix in (".py", ".js", ".cpp", ".java")
        if not (edition.is_scored and path.stem in ("annealing", "reference"))
        if path.stem != "permutations"
    ]
    paths = []
    for language in ("python", "c", "cpp", "rust"):
        paths += shutil.copytree(SEVERAL / language, folder / language).glob("main.*")
    small = {**BROKEN, "blank.sh": "echo", "blank.pl": 'print "\\n"'}
    for number in range(30 - len(paths)):
        (home := folder / f"student{number}").mkdir()
        if small:
            name, text = small.popitem()
            paths.append(home / f"main{Path(name).suffix}")
            paths[-1].write_text(text)
        else:
            sample = shipped[number % len(shipped)]
            paths.append(Path(shutil.copy(sample, home / f"main{sample.suffix}")))
    return [str(path.relative_to(folder)) for path in paths]


@pytest.mark.needs("gcc", "g++", "rustc", "node", "javac", "perl")
@pytest.mark.parametrize("edition", [CLASSIC, INVASION], ids=lambda edition: edition.name)
@pytest.mark.parametrize("tests", ["4,10", pytest.param(None, marks=pytest.mark.long)])
def test_a_class_is_ranked_as_play_scores_it(tmp_path, edition, tests):
    names, flags = make_class(tmp_path, edition), ["-e", edition.name, *PATIENT]
    validators = [c.arguments[-1] for c in shipped_cases(ROOT, edition) if c.kind == "validator"]
    count = len(tests.split(",") if tests else validators)
    asked = ["--test", tests] if tests else ["--public"]
    table = riflemen_json("rank", *names, *flags, *asked, cwd=tmp_path, status=0)

    expected, refused = {}, set()
    for name in names:
        cases = ["--test", tests or ",".join(validators)]
        played = riflemen("play", name, *flags, *cases, "--json", cwd=tmp_path)
        games = json.loads(played.stdout or "{}").get("games", [])
        wins = sum(game["verdict"] == "accepted" for game in games)
        expected[name] = wins, sum(game.get("score", 0) for game in games)
        refused |= {name} if played.returncode == 2 else set()
    rows = table["bots"]
    assert (table["edition"], table["cases"], len(rows)) == (edition.name, count, 30)
    for row in rows:
        mine = expected[row["bot"]]
        assert (row["passed"], row["score"], row["failed"]) == (*mine, count - mine[0])
        assert row["rank"] == 1 + sum(other > mine for other in expected.values())
        assert len(row["games"]) == (0 if row["error"] else count)
    assert [row["rank"] for row in rows] == sorted(row["rank"] for row in rows)
    assert 1 < len({row["rank"] for row in rows}) < 30
    errors = {row["bot"] for row in rows if row["error"]}
    assert (len(refused), len(errors), refused <= errors) == (3, len(BROKEN), True)


def test_those_who_cannot_play_get_a_row_with_the_cause(tmp_path):
    (tmp_path / "link.py").symlink_to("gone")
    (tmp_path / "garbage").write_bytes(b"\x7fELF")
    (tmp_path / "garbage").chmod(0o755)
    (tmp_path / "fine.cpp").write_text("int main() {}")
    names = ["link.py", "garbage", "fine.cpp", "reference"]
    words = ["rank", *names, "--test", "2", "--no-sandbox", *PATIENT]
    rows = riflemen_json(*words, cwd=tmp_path, env={"PATH": ""}, status=0)["bots"]
    assert [(row["rank"], row["machines_fault"]) for row in rows] == [
        (1, False),
        (2, False),
        (2, False),
        (2, True),
    ]
    causes = ["leads to no file", "cannot start", "this machine's fault"]
    assert all(cause in row["error"] for cause, row in zip(causes, rows[1:], strict=True))
    shown = riflemen(*words[:4], *words[5:], cwd=tmp_path, env={"PATH": ""}, status=0).stdout
    assert (shown.count("0 of 1"), "g++ was not found" in shown) == (3, True)


def test_without_bubblewrap_no_bot_starts(tmp_path):
    bot = python_bot(tmp_path, "open(__file__ + '.ran', 'w')")
    assert "--no-sandbox" in riflemen("rank", bot, env={"PATH": ""}, status=3).stderr
    assert list(tmp_path.iterdir()) == [bot]


def test_the_sandbox_is_on_unless_it_is_turned_off(tmp_path):
    (tmp_path / "marks.txt").write_text("H5")
    (tmp_path / "ana").mkdir()
    bot = python_bot(tmp_path / "ana", f"print(open({str(tmp_path / 'marks.txt')!r}).read())")
    for flags, output in (([], []), (["--no-sandbox"], ["H5"])):
        [row] = riflemen_json("rank", bot, "--opening", "A5", *PATIENT, *flags)["bots"]
        assert row["games"][0]["output"] == output


def test_a_scored_game_is_held_to_one_core(tmp_path):
    bot = python_bot(tmp_path, "print(len(os.sched_getaffinity(0)))")
    result = riflemen("rank", bot, "--seeds", "1-3", "-j", "99", *PATIENT, "--json", status=0)
    assert [game["output"] for game in json.loads(result.stdout)["bots"][0]["games"]] == [["1"]] * 3
    assert "lowers scores" not in result.stderr


def test_a_secret_gives_its_validators_and_writes_nothing(checkout):
    secret, before = "a text of some length, 7 Qx", sorted(checkout.rglob("*"))
    [row] = riflemen_json("rank", "greedy", "--secret", secret, *PATIENT, cwd=checkout)["bots"]
    pairs = zip(secret_fields(secret).values(), row["games"], strict=True)
    assert row["score"] == sum(judge(field, game["output"][0]).score for field, game in pairs) > 0
    assert sorted(checkout.rglob("*")) == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "bot"),
    [
        ("classic", "top_left"),
        ("invasion", "greedy"),
        (FIREBREAK, FIREBREAK.with_name("starter.py")),
    ],
    ids=["classic", "invasion", "file"],
)
def test_a_new_secret_is_drawn_kept_and_played_again(tmp_path, game, bot):
    env = {"RIFLEMEN_DATA": str(tmp_path / "data")}
    files = ["-o", "a.html", "-o", "a.csv", "--feedback", "pages"]
    words = ["rank", bot, "-e", game, *PATIENT, "--json"]
    first, second = (riflemen(*words, *f, cwd=tmp_path, env=env, status=0) for f in (files, []))
    table, other = json.loads(first.stdout), json.loads(second.stdout)
    secret = table["secret"]
    assert len(secret) == 32 and secret != other["secret"]

    [command] = [line.strip() for line in first.stderr.splitlines() if "riflemen play" in line]
    again = riflemen_json(*shlex.split(command)[1:], cwd=tmp_path)["games"]
    assert [(g["output"], g["message"]) for g in again] == [
        (g["output"], g["message"]) for g in table["bots"][0]["games"]
    ]
    assert [g["output"] for g in again] != [g["output"] for g in other["bots"][0]["games"]]
    kept = tmp_path / "data/rank-secrets.txt"
    assert str(kept) in first.stderr and kept.stat().st_mode & 0o077 == 0
    assert command in kept.read_text() and other["secret"] in kept.read_text()
    shared = [tmp_path / "a.html", tmp_path / "a.csv", *(tmp_path / "pages").iterdir()]
    assert [secret in path.read_text("utf-8") for path in shared] == [False] * 3
    assert "are public" not in shared[0].read_text("utf-8")
    assert first.stderr.count("can reveal the cases") == 1


def test_a_table_of_the_public_answers_comes_first_only_on_the_public_cases(tmp_path):
    answers = {
        frozenset(map(str, case.setup)): [
            str(s) for s in ranked(case.setup)[0] if s not in case.setup
        ]
        for case in shipped_cases(ROOT, CLASSIC)
    }
    body = f"print(*{answers!r}[frozenset(input() for _ in range(int(input())))], sep='\\n')"
    words = ["rank", python_bot(tmp_path, body), *PATIENT, "--no-sandbox"]
    public = riflemen_json(*words, "--public", "-o", tmp_path / "a.html")
    assert (public["secret"], public["bots"][0]["passed"]) == (None, 13)
    assert "These cases are public" in (tmp_path / "a.html").read_text("utf-8")
    assert riflemen_json(*words)["bots"][0]["passed"] < 13


@pytest.mark.parametrize(
    ("bot", "flags", "advice"),
    [
        (GREEDY, ["--test", "1"], "add -e invasion."),
        (ROOT / "bots/reference.py", ["--seeds", "1"], "add -e classic."),
        (GREEDY, ["-e", FIREBREAK, "--seeds", "1"], "name that one with -e."),
        (ROOT / "bots/suboptimal/minimises.py", ["--opening", ""], None),
    ],
)
def test_a_wrong_game_is_named(bot, flags, advice):
    result = riflemen("rank", bot, *flags, *PATIENT, "--no-sandbox", status=0)
    assert advice in result.stderr if advice else "Warning" not in result.stderr


SCORES_AS_TOLD = """
from riflemen.kit import Lost
LOWER_IS_BETTER = {}
def play(player, seed):
    [answer] = player.ask(str(seed))
    if answer == "lose":
        raise Lost("It gave up.")
    return None if answer == "none" else float(answer)  # REFEREES_CODE
"""


def rank_answers(tmp_path, answers, *flags, lower_is_better=False):
    """Each bot gives these answers to seeds 1 and 2."""
    (tmp_path / "game.py").write_text(SCORES_AS_TOLD.format(lower_is_better))
    (tmp_path / "class").mkdir()
    for name, both in answers.items():
        python_bot(tmp_path / "class", f"print({both.split()}[int(input()) - 1])", f"{name}.py")
    words = ["rank", "class", "-e", "game.py", "--seeds", "1-2", *PATIENT, "--no-sandbox"]
    return riflemen(*words, *flags, cwd=tmp_path, status=0)


@pytest.mark.parametrize(("lower_is_better", "order"), [(False, "abcde"), (True, "dbcae")])
def test_scores_of_any_sign_are_ordered_after_passes(tmp_path, lower_is_better, order):
    answers = {"a": "0.25 0.5", "b": "0 0", "c": "-1 1", "d": "-2.5 0", "e": "lose 99"}
    result = rank_answers(
        tmp_path, answers, "--json", "-o", "a.csv", lower_is_better=lower_is_better
    )
    sums = {"a": 0.75, "b": 0, "c": 0, "d": -2.5, "e": 99}
    rows = [(row["rank"], row["name"], row["score"]) for row in json.loads(result.stdout)["bots"]]
    assert rows == [(rank, n, sums[n]) for rank, n in zip([1, 2, 2, 4, 5], order, strict=True)]
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = {row["name"]: row for row in csv.DictReader(file)}
    assert (marks["d"]["score"], marks["d"]["seed 1"], marks["e"]["seed 1"]) == (
        "-2.5",
        "-2.5",
        "lost",
    )


def test_a_game_without_scores_is_ranked_by_passes(tmp_path):
    shown = rank_answers(tmp_path, {"a": "none lose", "b": "none none"}, "-o", "a.html").stdout
    assert [line.split() for line in shown.splitlines()] == [
        ["rank", "name", "passed", "remarks"],
        ["1", "b", "2", "of", "2"],
        ["2", "a", "1", "of", "2", "1", "lost"],
    ]
    assert "Score" not in (tmp_path / "a.html").read_text("utf-8")


def test_only_the_teacher_sees_how_the_referee_failed(tmp_path):
    files = ["-o", "a.html", "-o", "a.csv", "--feedback", "pages"]
    result = rank_answers(tmp_path, {"a": "1 nonsense", "b": "1 1"}, *files)
    assert "1 of 2      1  1 referee error" in result.stdout
    assert "the referee failed in 1 game" in result.stderr and "ValueError" in result.stderr
    for name in ("a.html", "a.csv", "pages/a.html"):
        text = (tmp_path / name).read_text("utf-8")
        assert ("referee error" in text, "REFEREES_CODE" in text, "ValueError" in text) == (1, 0, 0)


@pytest.mark.slow
@needs_java
def test_a_toolkit_projects_cases_are_said_to_be_public(tmp_path):
    words = ["rank", COUNTDOWN.with_suffix(".py"), "-e", COUNTDOWN, *PATIENT]
    result = riflemen(*words, "--json", "-o", tmp_path / "a.html", status=0)
    table = json.loads(result.stdout)
    assert (table["secret"], table["lower_is_better"], table["bots"][0]["passed"]) == (
        None,
        True,
        3,
    )
    assert {game["kind"] for game in table["bots"][0]["games"]} == {"validator"}
    assert "its public ones are played" in result.stderr
    assert "These cases are public" in (tmp_path / "a.html").read_text("utf-8")
    assert "no secret cases" in riflemen(*words, "--secret", "x", status=2).stderr


@pytest.mark.needs("gcc")
def test_a_students_page_has_their_own_errors_and_nothing_of_anothers(tmp_path):
    sent = {
        "Ana Pérez_11": ("bot.py", "print(anas_name, '<script>')", "anas_name"),
        "Bob Ray_12": ("bot.c", "int main() { return bobs_name; }", "bobs_name"),
        "Bob Ray_13": ("bot.py", "def others_name(:", "others_name"),
        "Cem Öz_14": ("cems_report.pdf", "", "cems_report"),
    }
    for student, (name, text, _) in sent.items():
        (folder := tmp_path / "class" / f"{student}_assignsubmission_file").mkdir(parents=True)
        (folder / name).write_text(text)
    words = ["rank", "class", "--test", "1-2", *PATIENT, "--feedback", "pages", "-o", "a.html"]
    shown = riflemen(*words, cwd=tmp_path, status=0).stdout
    assert "2 crashed (NameError)" in shown and "2 syntax errors" in shown
    pages = {path.stem: path.read_text("utf-8") for path in (tmp_path / "pages").iterdir()}
    assert set(pages) == {student.replace(" ", "_") for student in sent}
    for student, (_, _, word) in sent.items():
        assert [name for name in pages if word in pages[name]] == [student.replace(" ", "_")]
    assert [name for name in pages if "Pérez" in pages[name]] == ["Ana_Pérez_11"]
    assert "<script>" not in pages["Ana_Pérez_11"] and "&lt;script&gt;" in pages["Ana_Pérez_11"]
    assert "_name" not in (tmp_path / "a.html").read_text("utf-8")

    riflemen(*words, cwd=tmp_path, status=0)
    (tmp_path / "pages/Bob_Ray_12.html").write_text("Well tried, Bob.")
    assert "--force" in riflemen(*words, cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--secret x --seeds 1", "--secret makes the cases"),
        ("--public --seeds 1", "--public names the cases"),
        ("--public --secret x", "--public names the cases"),
        ("-o table.xlsx", "FILE.html or FILE.csv"),
    ],
)
def test_flags_that_do_not_fit(flags, cause):
    assert cause in riflemen("rank", "reference", *flags.split(), status=2).stderr


CTRL_C_AFTER_FIVE_GAMES = """
import itertools, signal, sys
from riflemen.cli import choices, main

def on_cores(*arguments, usual=choices.on_cores):
    def play(games):
        yield from usual(*arguments).play(itertools.islice(games, 5))
        signal.raise_signal(signal.SIGINT)
    return usual(*arguments)._replace(play=play)

choices.on_cores = on_cores
sys.exit(main.main(sys.argv[1:]))
"""


def test_ctrl_c_gives_the_cases_that_all_have_played(tmp_path):
    bot, page = python_bot(tmp_path, "print('nonsense')"), tmp_path / "table.html"
    words = ["rank", "reference", bot, "--test", "2-5", "--no-sandbox", *PATIENT, "--json"]
    python = [sys.executable, "-c", CTRL_C_AFTER_FIVE_GAMES]
    command = subprocess.run([*python, *words, "-o", page], capture_output=True, check=False)
    table = json.loads(command.stdout)
    assert (command.returncode, table["cases"], table["complete"]) == (130, 2, False)
    assert [(row["passed"], len(row["games"])) for row in table["bots"]] == [(2, 2), (0, 2)]
    assert "only 2 of its 4 cases count" in page.read_text("utf-8")


def test_no_name_is_a_formula_in_the_spreadsheet(tmp_path):
    names = ['=HYPERLINK("x"),é.py', "@a.py", "+b.py", " -c.py", "plain.py"]
    for name in names:
        shutil.copy(GREEDY, tmp_path / name)
    words = ["rank", *names, "--seeds", "1", *PATIENT, "-o", "Table.CSV", "--no-sandbox"]
    score = riflemen_json(*words, cwd=tmp_path, status=0)["bots"][0]["score"]
    with (tmp_path / "Table.CSV").open(encoding="utf-8-sig", newline="") as file:
        head, *rows = csv.reader(file)
    assert head == ["rank", "bot", "passed", "failed", "score", "error", "seed 1"]
    assert [row[1] for row in rows] == [*(f"'{name}" for name in names[:-1]), "plain.py"]
    assert {(row[0], row[4], row[6]) for row in rows} == {("1", str(score), str(score))}


def test_bots_take_turns_and_each_is_sometimes_first():
    games = list(in_turns("abc", range(3)))
    assert ["".join(game.bot for game in games if game.case == n) for n in range(3)] == [
        "abc",
        "bca",
        "cab",
    ]


def contest(answers, kind="validator"):
    """Each bot gives one transcript on each case: a row of 64 squares, with the UFO at one end."""
    field, bot = INVASION.parse("64 1 0\nU" + "." * 63), Bot("", [], INVASION.limits)
    board = Leaderboard(INVASION, [Entrant(name, None, name, bot) for name in answers])
    for transcripts in zip(*answers.values(), strict=True):
        case = Case(f"row {len(board.columns) + 1}", field, kind=kind)
        for entrant, transcript in enumerate(transcripts):
            board.hear(Match(bot, case, entrant), result_of(INVASION, case, *transcript))
    return Ranking(INVASION, board.rows(), board.columns, *[len(board.columns)] * 2)


def at(*columns):
    return [([f"R {x} 0"],) for x in columns]


def test_passes_rank_first_and_a_gap_within_the_noise_is_marked():
    columns = {
        "a": (40, 44, 39, 41, 40),
        "b": (41, 40, 40, 40, 40),
        "c": (20, 21, 20, 19, 20),
        "d": (63, 63, 63, 63, 0),
    }
    rows = contest({name: at(*xs) for name, xs in columns.items()}).rows
    assert [(row.entrant.name, row.score) for row in rows] == [
        (name, 100 * sum(xs)) for name, xs in columns.items()
    ]
    marked = []
    for above, below in ("ab", "bc"):
        gaps = [(b - a) / max(a, b) for a, b in zip(columns[above], columns[below], strict=True)]
        marked.append(abs(statistics.mean(gaps)) < 2.776445 * statistics.stdev(gaps) / 5**0.5)
    assert marked == [True, False]
    assert [row.doubt for row in rows] == [None, Doubt.WITHIN_NOISE, None, None]


def test_two_cases_are_too_few_to_speak_of_noise():
    ranking = contest({"a": at(63, 60), "b": at(4, 14)})
    for text in ("\n".join(as_lines(ranking)), as_page(ranking).decode()):
        assert ("too few cases to tell" in text, "within the noise" in text) == (True, False)


@pytest.mark.parametrize("kind", ["validator", "", "test"])
def test_the_page_tells_of_a_hidden_case_only_the_kind_of_loss(kind):
    leaks = [(["LEAK 17"], None, "WHISPER"), *at(77)]
    stopped = [([], Silence(1, cap=cap)) for cap in Cap]
    page = as_page(contest({"a": leaks + stopped}, kind)).decode()
    assert ("LEAK" in page, "77" in page.partition("<body>")[2]) == (kind == "test",) * 2
    assert "WHISPER" not in page
    assert kind == "test" or ("breaks a rule" in page and "too many processes" in page)


def test_the_page_draws_what_the_table_says(browser, tmp_path):
    from chromium import watch_for_trouble

    columns = {"<script>alert(1)</script>": (40, 44, 39), "b": (41, 40, 40), "c": (20, 0, 0)}
    path = tmp_path / "table.html"
    path.write_bytes(as_page(contest({n: at(*xs) for n, xs in columns.items()})))
    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        trouble = watch_for_trouble(page, path.as_uri())
        page.goto(path.as_uri())
        assert page.locator("#table tbody .name").all_inner_texts() == list(columns)
        assert page.locator("#table .rank").all_inner_texts() == ["1", "2 ?", "3"]
        assert page.locator("#table .score").all_inner_texts() == ["12,300", "12,100", "2,000"]
        scores = [f"{100 * x:,}" if x else "illegal" for xs in columns.values() for x in xs]
        assert page.locator("#grid tbody td").all_inner_texts() == scores
        assert page.locator("#grid .best").all_inner_texts() == ["4,400", "4,100", "4,000"]
        loss = "illegal Its answer breaks a rule. row 2, row 3"
        assert page.locator("#losses dd").inner_text() == loss
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert trouble == []
