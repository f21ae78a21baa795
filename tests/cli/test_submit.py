import json
import re

import pytest

from riflemen.cli import submit as command
from riflemen.cli.main import main
from riflemen.judge.sandbox import bubblewrap
from riflemen.kit.case_files import shipped_cases
from riflemen.kit.edition import load_edition
from support import ROOT, needs_java, python_bot, riflemen, riflemen_json, saved

needs = pytest.mark.needs
INVASION = ("-e", "invasion", "--time-scale", 10)


@pytest.mark.parametrize(("bot", "edition"), [("top_left", "classic"), ("greedy", "invasion")])
@pytest.mark.slow
def test_it_counts_what_play_finds_on_the_validators(bot, edition):
    played = riflemen_json("play", bot, "-e", edition)["games"]
    assert [game["kind"] for game in played] == ["test", "validator"] * (len(played) // 2)
    report = riflemen_json("submit", bot, "-e", edition)
    passed = sum(game["verdict"] == "accepted" for game in played[1::2])
    assert [game["name"] for game in report["games"]] == [game["name"] for game in played[1::2]]
    assert (report["passed"], report["percent"]) == (passed, int(100 * passed / len(played[1::2])))
    assert report.get("score", 0) == sum(game.get("score", 0) for game in played[1::2])


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_it_hides_the_input_and_the_answer(tmp_path, flags):
    bot = python_bot(tmp_path, "sys.stderr.write('LEAK'); print('LEAK', input())")
    result = riflemen("submit", bot, *flags, status=1)
    assert "LEAK" not in result.stdout + result.stderr
    assert '"percent": 0' in result.stdout if flags else "\n0%: passed 0 of" in result.stdout


@pytest.fixture
def submit(tmp_path, monkeypatch, capsys):
    """The command in this process and in `tmp_path`, with one validator. Gives what it printed."""
    cases = list(shipped_cases(ROOT, load_edition("invasion")))[:2]
    monkeypatch.setattr(command, "chosen_cases", lambda *_: cases)
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        exit_status = main(["submit", *map(str, (*words, *INVASION))])
        said = capsys.readouterr()
        assert exit_status == status, said
        return json.loads(said.out) if "--json" in words else said.out + said.err

    return run


def test_a_file_of_its_own_is_written_as_it_was_saved(tmp_path, submit):
    data = "# é\r\nprint()\r\n".encode("utf-16")
    (tmp_path / "bot.py").write_bytes(data)
    said = submit("bot.py", "-o", "site.py")
    assert (tmp_path / "site.py").read_bytes() == data
    assert "Wrote site.py from 1 file: 12 of the site's 100,000 characters." in said


def test_without_an_output_it_says_how_to_get_the_file_that_it_judged(tmp_path, submit):
    main = ROOT / "tests/several/python/main.py"
    said = submit(main)
    assert list(tmp_path.iterdir()) == []
    assert "The site needs that file. Add -o site.py to write it." in said
    file = submit(main, "-o", "site.py", "--json")["file"]
    size = len((tmp_path / "site.py").read_text("utf-8"))
    assert (file["characters"], file["path"]) == (size, "site.py")
    assert f"5 files were judged joined into one: {size:,} of" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"bot.py": "print(open('word.txt').read())", "word.txt": ""}, "FileNotFoundError"),
        ({"bot.py": "__import__('bra' + 'in')", "brain.py": "print()"}, "No module named 'brain'"),
        pytest.param(
            {"bot.sh": 'source "$PWD/lib.sh"', "lib.sh": "echo"}, "lib.sh", marks=pytest.mark.posix
        ),
        pytest.param(
            {"bot.js": "require(__dirname + '/lib')", "lib.js": "console.log()"},
            "Cannot find module",
            marks=needs("node"),
        ),
        pytest.param(
            {"bot.c": '#include <stdio.h>\nint main() { if (fopen("w", "r")) puts(""); }', "w": ""},
            "It names w.",
            marks=needs("gcc"),
        ),
    ],
    ids=["data", "import", "sh", "js", "c"],
)
@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]], ids=["usual", "no sandbox"])
def test_a_bot_that_needs_its_folder_is_told_why(
    tmp_path, monkeypatch, submit, texts, cause, flags
):
    saved(tmp_path, texts)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    report = submit(next(iter(texts)), "--json", *flags, status=1)
    [hint] = report["hints"]
    assert report["percent"] == 0
    assert "wins in its own folder, but loses alone" in hint
    assert cause in hint


@needs("bwrap")
@pytest.mark.parametrize(
    "reads", ["print(open({!r}).read())", "import os\nif os.path.exists({!r}): print()"]
)
def test_the_sandbox_finds_out_a_full_path_unasked(tmp_path, submit, reads):
    path = str(tmp_path / "word.txt")
    saved(tmp_path, {"bot.py": "import brain", "brain.py": reads.format(path), "word.txt": ""})
    assert f"It names {path}." in submit("bot.py", status=1)
    assert submit("bot.py", "--no-sandbox", "--json")["sandbox"] is False


@needs("bwrap", "gcc")
def test_the_files_are_joined_with_the_players_rights(tmp_path, submit):
    texts = {"bot/main.c": '#include "../.lib/a.h"\nint main() { puts(""); }'}
    saved(tmp_path, texts | {".lib/a.h": "int puts();"})
    assert submit("bot/main.c", "--json")["sandbox"] is True
    assert "may use only its own files" in submit("bot/main.c", "--sandbox", status=2)


@needs("bwrap", "gcc")
def test_a_file_that_compiles_only_on_this_machine(tmp_path, submit):
    saved(tmp_path, {"main.c": f"#include <{tmp_path}/a.h>\nint main() {{}}", "a.h": ""})
    said = submit("main.c", status=2)
    assert f"{tmp_path}/a.h: No such file" in said
    assert "compiles where it lies, but not as the one file" in said


def test_without_a_sandbox_it_says_in_a_line_what_it_could_not_check(tmp_path, monkeypatch, submit):
    def refuse():
        raise bubblewrap.Unavailable("bwrap was not found\nand much advice")

    monkeypatch.setattr(bubblewrap, "require", refuse)
    saved(tmp_path, {"bot.py": "print()"})
    [line] = [line for line in submit("bot.py").splitlines() if "sandbox" in line]
    assert re.match("Note: it was not checked .* full paths.* bwrap was not found.$", line)
    assert "sandbox" not in submit("bot.py", "--no-sandbox")
    assert "cannot run here" in submit("bot.py", "--sandbox", status=3)


def test_a_loss_that_the_join_causes_is_not_blamed_on_other_files(tmp_path, submit):
    saved(
        tmp_path,
        {
            "bot.py": "import brain",
            "brain.py": "import sys\nassert 'bot' in sys.orig_argv[1]\nprint()",
        },
    )
    said = submit("bot.py", status=1)
    assert "loses as one file, even in the same folder" in said
    assert "AssertionError" in said


@pytest.mark.posix
def test_a_loss_by_chance_is_not_blamed_on_other_files(tmp_path, submit):
    saved(tmp_path, {"bot.sh": f"mkdir '{tmp_path}/tried' 2>/dev/null && exit 1; echo"})
    assert "at a second try" in submit("bot.sh", "--no-sandbox", status=1)


@needs("bwrap")
@pytest.mark.slow
def test_a_loss_at_a_cap_is_not_blamed_on_other_files(tmp_path, submit):
    saved(
        tmp_path,
        {
            "bot.py": "import os, time\nif len(os.environ['HOME']) == 4:\n"
            "    big = b'x' * (900 << 20)\n    time.sleep(60)\nprint()"
        },
    )
    assert re.search("wins with no caps, but not in the sandbox: .*768", submit("bot.py", status=1))


@pytest.mark.posix
def test_a_language_that_is_not_joined_is_told_that_the_site_takes_one_file(tmp_path, submit):
    saved(tmp_path, {"bot.sh": "source gone/x.sh", "x.sh": ""})
    played = riflemen_json("play", "bot.sh", "--test", 1, *INVASION, cwd=tmp_path, status=1)
    for report in (played, submit("bot.sh", "--json", status=1)):
        [hint] = report["hints"]
        assert re.match(r"The site takes one file.* needs x\.sh", hint)


def test_a_syntax_error_in_a_helper_is_named(tmp_path, submit):
    saved(tmp_path, {"bot.py": "import brain", "brain.py": "\ndef f(:"})
    assert "brain.py:2: SyntaxError" in submit("bot.py", status=1)


@pytest.mark.parametrize("output", ["bot.py", "./brain.py", "word.txt"])
def test_the_output_never_replaces_a_file_of_the_bot(tmp_path, submit, output):
    texts = {"bot.py": "import brain", "brain.py": "open('word.txt')", "word.txt": "mine"}
    saved(tmp_path, texts)
    assert "would be lost" in submit("bot.py", "-o", output, "--force", status=2)
    assert {name: (tmp_path / name).read_text() for name in texts} == texts


@needs("gcc")
def test_an_output_named_like_a_header_does_not_become_part_of_the_bot(tmp_path, submit):
    saved(tmp_path, {"main.c": '#include "a.h"\nint main() { puts(""); }', "a.h": "int puts();"})
    for _ in range(2):
        assert submit("main.c", "-o", "a.c", "--json")["file"]["joined"] == ["main.c", "a.h"]


@needs("gcc")
def test_files_that_clash_play_and_are_recorded_but_are_not_written(tmp_path, monkeypatch, submit):
    own = "struct Own { int n; };\n"
    main = f'#include "a.h"\n{own}int main() {{ puts(""); }}'
    saved(tmp_path, {"main.c": main, "a.h": "int puts();", "a.c": own})
    said = submit("main.c", "-o", "site.c", status=2)
    assert re.search(r"cannot be joined:\na.c:1:.*Own.*\nmain.c:2:", said)
    assert not (tmp_path / "site.c").exists()

    monkeypatch.setenv("RIFLEMEN_HISTORY", str(tmp_path / "kept"))
    played = riflemen("play", "main.c", "--seeds", 1, *INVASION, cwd=tmp_path, status=0)
    assert "`submit` will refuse it" in played.stderr
    kept = riflemen("runs", "--source", 1, cwd=tmp_path, status=0).stdout
    assert kept.startswith("#error")
    assert kept.count(own) == 2


def test_a_joined_file_past_the_limit_is_refused_but_written(tmp_path, submit):
    saved(tmp_path, {"bot.py": "import brain", "brain.py": "#" * 99_000})
    said = submit("bot.py", "-o", "site.py", status=2)
    size = len((tmp_path / "site.py").read_text())
    assert f"site.py has {size:,} characters; the site's limit is 100,000" in said


@pytest.mark.posix
def test_a_command_has_no_file_to_write(tmp_path, submit):
    (tmp_path / "line").write_text("\n")
    submit("--command", "cat line")
    assert "it was not tried alone" in submit("--command", "cat line", "--no-sandbox")
    assert "not a source file" in submit("--command", "cat line", "-o", "site.sh", status=2)
    assert not (tmp_path / "site.sh").exists()


@pytest.mark.posix
@pytest.mark.parametrize("bot", [["bot.sh", "-o", "site.sh"], ["--command", "bash bot.sh"]])
def test_values_that_cannot_be_written_in_are_refused(tmp_path, submit, bot):
    saved(tmp_path, {"bot.sh": "echo"})
    said = submit(*bot, "--set", "N=1", status=2)
    assert re.search("Edit (bot.sh|the bot's source): make N=1 what it uses", said)
    assert not (tmp_path / "site.sh").exists()


def test_the_written_values_are_judged_and_no_variable_is_set(tmp_path, submit):
    unset = "assert b'WORD=' not in open('/proc/self/environ', 'rb').read()"
    saved(
        tmp_path,
        {
            "bot.py": f"import os, sys\nif sys.platform == 'linux': {unset}\n"
            "print(os.environ['WORD'][:0])"
        },
    )
    assert "A copy of this bot was judged, with WORD=a written in" in submit(
        "bot.py", "--set", "WORD=a"
    )
    assert submit("bot.py", "--set", "WORD=a", "--json")["file"]["values"] == {"WORD": "a"}


def test_an_edition_without_validators_plays_its_tests(checkout):
    paths = list(checkout.glob("config/test*.json"))
    for path in paths:
        text = re.sub(r'("isValidator": "?)true', r"\1false", path.read_text("utf-8"))
        path.write_text(re.sub(r'("isTest": "?)false', r"\1true", text), "utf-8")
    said = riflemen("submit", "reference", "--time-scale", 10, cwd=checkout, status=0).stdout
    assert f"100%: passed {len(paths)} of {len(paths)} cases." in said


GAME = """
LOWER_IS_BETTER = True

def play(player, seed):
    [answer] = player.ask(str(seed))
    return {}
"""


@pytest.mark.parametrize(
    ("score", "flags", "passed", "total", "words"),
    [
        ("int(answer) / 4", [], 20, 52.5, "Score 52.5 in all (lower is better)."),
        ("None", ["--no-sandbox"], 20, None, "100%: passed 20 of 20 cases.\n"),
        ("-1 // (seed % 10 > 0)", [], 18, -18, "The referee failed in 2 games"),
    ],
)
@pytest.mark.slow
def test_a_game_in_one_file_plays_its_usual_cases(tmp_path, score, flags, passed, total, words):
    saved(tmp_path, {"game.py": GAME.format(score), "bot.py": "print(input())"})
    line = ["submit", "bot.py", "-e", "game.py", "--time-scale", 10, *flags]
    report = riflemen_json(*line, cwd=tmp_path, status=int(passed < 20))
    assert (report["passed"], report["percent"], report["score"]) == (passed, 5 * passed, total)
    said = riflemen(*line, cwd=tmp_path).stdout
    assert words in said
    assert ("Score" in said) == (total is not None)


@pytest.mark.slow
@needs_java
def test_a_toolkit_project_plays_its_validators_with_the_values_written_in():
    project = ROOT / "tests/projects/countdown"
    line = [project.with_suffix(".py"), "-e", project, "--time-scale", 10, "--set", "STEP=2"]
    played = [g for g in riflemen_json("play", *line)["games"] if g["kind"] == "validator"]
    report = riflemen_json("submit", *line)
    assert report["games"] == [{key: game[key] for key in report["games"][0]} for game in played]
    assert report["score"] != riflemen_json("submit", *line[:-2])["score"]
