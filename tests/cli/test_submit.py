import json
import re

import pytest

from riflemen.cli import submit as command
from riflemen.cli.main import build_parser
from riflemen.errors import InputError
from riflemen.kit.case_files import shipped_cases
from riflemen.kit.edition import load_edition
from support import ROOT, python_bot, riflemen, riflemen_json

needs = pytest.mark.needs
INVASION = ("-e", "invasion", "--time-scale", 10)


def save(folder, texts):
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")


@pytest.mark.parametrize(("bot", "edition"), [("top_left", "classic"), ("greedy", "invasion")])
def test_it_counts_what_play_finds_on_the_validators(bot, edition):
    played = riflemen_json("play", bot, "-e", edition)["games"]
    assert [game["kind"] for game in played] == ["test", "validator"] * (len(played) // 2)
    report = riflemen_json("submit", bot, "-e", edition)
    passed = sum(game["verdict"] == "accepted" for game in played[1::2])
    assert [game["name"] for game in report["games"]] == [game["name"] for game in played[1::2]]
    assert (report["passed"], report["percent"]) == (passed, int(100 * passed / len(played[1::2])))
    assert report.get("score", 0) == sum(game.get("score", 0) for game in played[1::2])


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
        options = build_parser("submit").parse_intermixed_args([*map(str, (*words, *INVASION))])
        assert command.run(options) == status
        said = capsys.readouterr()
        return json.loads(said.out) if "--json" in words else said.out + said.err

    return run


def test_a_file_of_its_own_is_written_as_it_was_saved_over_an_older_program(tmp_path, submit):
    data = "# é\r\nprint()\r\n".encode("utf-16")
    (tmp_path / "bot.py").write_bytes(data)
    (tmp_path / "site.py").write_text("older")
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
            "",
            marks=needs("gcc"),
        ),
    ],
    ids=["data", "import", "sh", "js", "c"],
)
def test_a_bot_that_needs_its_folder_is_told_why(tmp_path, monkeypatch, submit, texts, cause):
    save(tmp_path, texts)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    report = submit(next(iter(texts)), "--json", status=1)
    [hint] = report["hints"]
    assert report["percent"] == 0
    assert "wins in its own folder, but loses alone" in hint
    assert cause in hint


@needs("bwrap")
def test_only_the_sandbox_finds_out_a_full_path(tmp_path, submit):
    reads = f"print(open({str(tmp_path / 'word.txt')!r}).read())"
    save(tmp_path, {"bot.py": "import brain", "brain.py": reads, "word.txt": ""})
    submit("bot.py", status=0)
    submit("bot.py", "--sandbox", status=1)
    save(tmp_path, {"brain.py": "print()"})
    submit("bot.py", "--sandbox", status=0)


@pytest.mark.posix
def test_a_language_that_is_not_joined_is_told_that_the_site_takes_one_file(tmp_path, submit):
    save(tmp_path, {"bot.sh": "source gone/x.sh", "x.sh": ""})
    played = riflemen_json("play", "bot.sh", "--test", 1, *INVASION, cwd=tmp_path, status=1)
    for report in (played, submit("bot.sh", "--json", status=1)):
        [hint] = report["hints"]
        assert re.match(r"The site takes one file.* needs x\.sh", hint)


def test_a_syntax_error_in_a_helper_is_named(tmp_path, submit):
    save(tmp_path, {"bot.py": "import brain", "brain.py": "\ndef f(:"})
    assert "brain.py:2: SyntaxError" in submit("bot.py", status=1)


@pytest.mark.parametrize("output", ["bot.py", "./brain.py", "word.txt"])
def test_the_output_never_replaces_a_file_of_the_bot(tmp_path, submit, output):
    texts = {"bot.py": "import brain", "brain.py": "open('word.txt')", "word.txt": "mine"}
    save(tmp_path, texts)
    with pytest.raises(InputError, match="would be lost"):
        submit("bot.py", "-o", output, "--force")
    assert {name: (tmp_path / name).read_text() for name in texts} == texts


@needs("gcc")
def test_an_output_named_like_a_header_does_not_become_part_of_the_bot(tmp_path, submit):
    save(tmp_path, {"main.c": '#include "a.h"\nint main() { puts(""); }', "a.h": "int puts();"})
    for _ in range(2):
        assert submit("main.c", "-o", "a.c", "--json")["file"]["joined"] == ["main.c", "a.h"]


@needs("gcc")
def test_files_that_compile_only_apart(tmp_path, submit):
    own = "struct Own { int n; };\n"
    save(tmp_path, {"main.c": f'#include "a.h"\n{own}int main() {{}}', "a.h": "", "a.c": own})
    with pytest.raises(InputError, match="compile apart, but not as one") as refusal:
        submit("main.c", "-o", "site.c")
    line = 1 + (tmp_path / "site.c").read_text().rpartition(own)[0].count("\n")
    assert f"site.c:{line}:" in str(refusal.value)


def test_a_joined_file_past_the_limit_is_refused_but_written(tmp_path, submit):
    save(tmp_path, {"bot.py": "import brain", "brain.py": "#" * 99_000})
    with pytest.raises(InputError) as refusal:
        submit("bot.py", "-o", "site.py")
    size = len((tmp_path / "site.py").read_text())
    assert str(refusal.value) == f"site.py has {size:,} characters; the site's limit is 100,000"


@pytest.mark.posix
def test_a_command_is_judged_where_it_is_and_has_no_file_to_write(tmp_path, submit):
    (tmp_path / "line").write_text("\n")
    said = submit("--command", "cat line", "--set", "N=1")
    assert "it was not tried alone" in said
    assert "the site sets no variables" in said
    with pytest.raises(InputError, match="cat line is not a source file"):
        submit("--command", "cat line", "-o", "site.sh")
    assert not (tmp_path / "site.sh").exists()


def test_a_game_without_validators(checkout):
    for path in checkout.glob("config/test*.json"):
        text = re.sub(r'("isValidator": "?)true', r"\1false", path.read_text("utf-8"))
        path.write_text(re.sub(r'("isTest": "?)false', r"\1true", text), "utf-8")
    assert "nothing to play" in riflemen("submit", "reference", cwd=checkout, status=2).stderr
