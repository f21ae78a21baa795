"""A game in one Python file."""

import json
import os
import random
import signal
import subprocess
import sys

import pytest

from riflemen.errors import InputError
from riflemen.judge import game_process
from riflemen.judge.game_file import GameFile
from riflemen.kit.game import Game
from support import Family, eventually, python_bot


@pytest.fixture
def play(command, write_game, echo):
    def run(body, *words, top="", bot=echo, status=0, seeds="1"):
        game = write_game(body, top)
        said = command("play", bot, "-e", game, "--seeds", seeds, "--json", *words, status=status)
        return json.loads(said.stdout) | {"stderr": said.stderr}

    return run


def test_the_json_of_wins_and_losses(play):
    body = """
    assert [player.ask(turn) for turn in range(seed)] == [[str(n)] for n in range(seed)]
    if seed == 2:
        raise Lost("It walked off the field.")
    return seed / 4 - 0.5
    """
    report = play(body, top="LOWER_IS_BETTER = True", seeds="1-3", status=1)
    assert [report[key] for key in ("edition", "passed", "failed", "score", "lower_is_better")] == [
        *("race", 2, 1, 0, True)
    ]
    assert [(g["verdict"], g["score"], g["turns"], g["share"]) for g in report["games"]] == [
        ("accepted", -0.25, 1, None),
        ("lost", None, 2, None),
        ("accepted", 0.25, 3, 1),
    ]
    assert report["games"][1]["message"] == "It walked off the field."


def test_with_no_case_named_it_plays_twenty_seeds_and_may_have_no_score(command, write_game, echo):
    report = json.loads(command("play", echo, "--game", write_game("pass"), "--json").stdout)
    assert [game["seed"] for game in report["games"]] == [*range(1, 21)]
    assert {report["score"], *(game["score"] for game in report["games"])} == {None}


def test_each_game_has_a_fresh_module_its_own_dice_and_no_say_on_stdout(play):
    body = """
    SEEN.append(seed)
    print("\\x1b[2J", player.ask("x"))
    return len(SEEN) + random.random()
    """
    seeds = [0, 5, 2**63 - 1]
    report = play(body, "-j", "1", top="SEEN = []", seeds=",".join(map(str, seeds)))
    assert [g["score"] for g in report["games"]] == [1 + random.Random(s).random() for s in seeds]
    assert report["stderr"].count("\\x1b[2J ['x']\n") == 3


def test_numpys_dice_depend_on_the_seed_alone(play):
    def scores(seeds):
        top = "import numpy as np\nFIRST = np.random.rand()"
        report = play("return FIRST + np.random.rand()", "-j", "1", top=top, seeds=seeds)
        return {game["seed"]: game["score"] for game in report["games"]}

    first = scores(f"0,{2**32},{2**63 - 1}")
    assert first == scores(f"{2**63 - 1},{2**32},0")
    assert len(set(first.values())) == 3


@pytest.mark.parametrize("kind", ["decimal.Decimal", "fractions.Fraction", "numpy.float32"])
def test_a_score_is_any_kind_of_number(play, kind):
    report = play(f"return {kind}('1.5')", top=f"import {kind.partition('.')[0]}")
    assert (report["score"], report["stderr"].count("Warning")) == (1.5, 0)


def test_a_compilers_warning_is_given_once_with_its_place(play):
    said = play("return int(seed is 1)", "-j", "1", seeds="1-3")["stderr"]
    assert (said.count("Warning"), "race.py:5: SyntaxWarning" in said) == (1, True)


def test_a_long_chain_of_branches_has_rules_too(play):
    branches = "".join(f"elif seed == {n}: return {-n}\n" for n in range(1, 300))
    assert play(f"if not seed: return 0\n{branches}", seeds="299")["score"] == -299


def test_the_order_of_a_set_is_the_same_in_every_command(play):
    body = "return hash('a word') % 10**9"
    assert play(body)["score"] == play(body)["score"]


def test_several_lines_and_a_text_that_takes_no_turn(play):
    body = """
    assert player.ask("a", lines=0) == []
    assert player.ask("b\\nc", lines=2) == ["a", "b"]
    assert player.ask() == ["c"]
    """
    assert play(body)["games"][0]["turns"] == 2


@pytest.mark.parametrize(
    ("second", "limit"), [("player.ask('x')", "200 ms"), ("player.ask('x', ms=25)", "100 ms")]
)
def test_a_limit_is_scaled_and_names_its_turn(play, tmp_path, second, limit):
    bot = python_bot(tmp_path, "print(flush=True); time.sleep(60)")
    [game] = play(f"player.ask(ms=9999)\n{second}", "--time-scale", 4, bot=bot, status=1)["games"]
    assert (game["verdict"], game["message"]) == (
        "timeout",
        f"No answer within {limit}, in turn 2.",
    )


def test_a_game_may_score_what_was_done_before_a_crash(play, tmp_path):
    bot = python_bot(tmp_path, "print(7); sys.exit(4)")
    [game] = play("player.ask(lines=2)", bot=bot, status=1)["games"]
    assert game["message"] == (
        "The bot ended with exit code 4, in turn 1. It had printed only 1 of the lines."
    )
    caught = "try: player.ask(lines=2)\nexcept NoAnswer as stop: return int(stop.lines[0])"
    assert play(caught, bot=bot)["score"] == 7


def test_the_referees_time_is_not_the_bots(play):
    body = "player.ask(1)\n__import__('time').sleep(0.6)\nplayer.ask(2)\nreturn player.last_ms"
    assert play(body)["score"] < 600


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return float('nan')", "not a finite number"),
        ("return -10**400", "not a finite number"),
        ("return '12'", "returned '12', but a score is a number"),
        ("return True", "returned True, but a score is a number"),
        ("player.ask(lines=-1)", "ValueError: ask takes lines >= 0"),
        ("sys.exit(2)", "The game failed: SystemExit: 2"),
        ("os._exit(5)", "ended its own process, which ended with exit code 5"),
    ],
)
def test_a_referee_that_fails_costs_that_game_alone(play, body, words):
    report = play(f"if seed == 1: {body}\nreturn 3", "-j", "1", seeds="1-2", status=3)
    failed, passed = report["games"]
    assert (failed["verdict"], failed["score"], passed["score"]) == ("error", None, 3)
    assert words in failed["message"]


def test_an_error_shows_the_traceback_and_the_bots_last_line(command, write_game, echo):
    game = write_game("player.ask('4')\nreturn int(player.ask('nonsense')[0])")
    shown = command("play", echo, "-e", game.name, "--seeds", "1", status=3).stdout
    assert "printed  nonsense" in shown
    assert 'File "race.py", line 6, in play' in shown
    assert "game_file.py" not in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("loop", "words", "place"),
    [
        ("while True: pass", "as in a loop that never ends", True),
        ("10 ** 10 ** 10", "as in a loop that never ends", False),
        ("while True: player.ask('x')", "more than 2,000 answers", True),
    ],
)
def test_a_loop_that_never_ends_is_stopped(play, loop, words, place):
    top = "import riflemen.judge.game_process as it; it.MAX_TURNS, it.PATIENCE_SECONDS = 2000, 2"
    report = play(f"player.ask('x')\nif seed == 1:\n {loop}", top=top, seeds="1-2", status=3)
    stopped, passed = report["games"]
    assert (stopped["verdict"], passed["verdict"]) == ("error", "accepted")
    assert words in stopped["message"]
    assert place == ("in play" in stopped.get("traceback", ""))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("def play(player, seed)\n", "race.py:1: SyntaxError: expected ':'"),
        ("return 1", "race.py:1: SyntaxError: 'return' outside function"),
        ("x = 1", "it has no function play(player, seed)"),
        ("def play(player): pass", "it has no function play(player, seed)"),
        ("\nplay = 1 / 0", "race.py:2: ZeroDivisionError"),
        ("input()", "It reads stdin, as a bot does"),
        ("import echo", "copy what echo.py holds into it"),
        ("import os; os._exit(0)", "as it was loaded, it ended its own process"),
        ("def play(a, b): pass\nLOWER_IS_BETTER = 'no'", "True or False, not 'no'"),
        ("def play(a, b): pass\nlower_is_better = True", "write lower_is_better in capitals"),
        ("x = " + "-" * 100_000 + "1", "race.py"),
    ],
    ids=range(11),
)
def test_a_file_that_is_no_game_is_refused(tmp_path, echo, text, words, monkeypatch):
    if "play" in text:  # here, where `make coverage` sees it: a game's process is killed
        monkeypatch.setattr(game_process, "call", lambda function, game: function(game, None))
    (tmp_path / "race.py").write_text(text)
    with pytest.raises(InputError) as refusal:
        GameFile(tmp_path / "race.py")
    assert words in str(refusal.value)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play echo.py -e race.py --test 1", "has no case files: --seeds names its cases"),
        ("play echo.py -e race.py --opening A1", "has no openings"),
        ("play echo.py -e race.py --family rooms", "has no families"),
        ("play echo.py -e race.py --engine toolkit --time-scale 1", "is only for classic and"),
        (f"play echo.py -e race.py --seeds {2**63}", "a seed is at most"),
        ("play greedy -e race.py", "there is no file named greedy"),
        ("play echo.py -e absent.py", "a game is classic, invasion, a Python file"),
        ("play echo.py -e classic --seeds 1", "the game classic has no seeds"),
        ("play echo.py -e race.py --secret abc --seeds 1", "--secret makes the cases"),
        ("certify echo.py -e race.py", "only for the classic edition"),
        ("runs -e classic", "has no scores to record"),
        ("statement -e race.py", "begin race.py with a docstring"),
    ],
)
def test_a_command_that_cannot_apply_says_why(command, write_game, echo, words, cause):
    write_game("pass")
    assert cause in command(*words.split(), status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_only_a_change_of_code_is_a_change_of_rules(tmp_path, encoding):
    def rules(text, encoding="utf-8"):
        (tmp_path / "race.py").write_bytes(text.encode(encoding))
        return GameFile(tmp_path / "race.py").rules

    plain = rules("def play(player, seed):\n    return 0\n")
    tidied = '"""Go."""\r\n\r\ndef play(player,seed):  # now\r\n\t"""Once."""\r\n\treturn (0)'
    assert rules(tidied, encoding) == plain
    assert plain not in {rules(f"def play(player, seed): return {x}") for x in (1, None, 0.0)}
    nested = "def play(player, seed):\n if seed:\n  seed = 1\n  return seed"
    assert rules(nested) != rules(nested.replace("  return", " return"))


@pytest.mark.slow
def test_a_secrets_cases_hide_their_seeds_and_can_be_played_again(command, write_game, echo):
    def scores(secret):
        said = command("play", echo, "-e", write_game("return seed"), "--secret", secret, "--json")
        games = json.loads(said.stdout)["games"]
        assert [game["name"] for game in games] == [f"secret {n}" for n in range(1, 21)]
        return {game["score"] for game in games}

    first = scores("the first of two long secrets")
    assert (len(first), max(first) < 2**63) == (20, True)
    assert first == scores("the first of two long secrets")
    assert first.isdisjoint(scores("the second of two long secrets"))


def test_a_bot_that_never_reads_does_not_block_the_judge(play, tmp_path):
    bot = python_bot(tmp_path, "print('1\\n' * 500, flush=True); time.sleep(60)")
    report = play("return sum(int(player.ask('x' * 100_000)[0]) for _ in range(500))", bot=bot)
    assert report["score"] == 500


def test_a_line_with_no_end_is_a_loss(play, tmp_path):
    bot = python_bot(tmp_path, "print('x' * 2_000_000)")
    [game] = play("player.ask()", bot=bot, status=1)["games"]
    assert (game["verdict"], "1,000,000 bytes" in game["message"]) == ("lost", True)


def test_a_loss_shows_the_last_turns_and_what_was_drawn(command, write_game, echo):
    body = """
    for turn in range(1, 3001):
        player.ask(f"q{turn}")
        player.show(f"picture {turn}\\x1b[2J")
    raise Lost("Too slow.")
    """
    shown = command("play", echo, "-e", write_game(body), "--seeds", 1, status=1).stdout
    assert "picture 3000\\x1b[2J" in shown
    assert [n for n in range(1, 3001) if f"turn {n} sent     q{n}\n" in shown] == [2998, 2999, 3000]


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("while True: sys.stdout.write(sys.stdin.readline())", "It does not flush"),
        ("print(len(sys.stdin.read()))", "Read one turn's lines, then answer."),
        ("print(input(), end='')", "It does not end its last line"),
    ],
)
@pytest.mark.slow
@pytest.mark.posix
def test_the_usual_silences_get_their_hints(play, tmp_path, body, hint):
    bot = python_bot(tmp_path, body)
    assert hint in play("player.ask(1, ms=20)", bot=bot, status=1)["hints"][0]


@pytest.mark.posix
def test_debug_gives_the_input_of_the_game_that_was_played(command, write_game, tmp_path):
    bot = tmp_path / "bot.sh"
    bot.write_text("while read n; do echo $((n * 2)); done")
    game = write_game("for _ in range(3): [seed] = player.ask(int(seed) + 1)")
    line = command("debug", bot, "-e", game, "--seeds", 5).stdout
    assert subprocess.getoutput(line).split() == ["12", "26", "54"]


@pytest.mark.slow
@pytest.mark.posix
@pytest.mark.parametrize("number", ["SIGINT", "SIGKILL"])
def test_neither_game_nor_bot_outlives_the_command(write_game, tmp_path, number):
    bot, family = python_bot(tmp_path, "subprocess.run(['sleep', '64'])"), Family()
    game = write_game("player.ask(ms=60_000)")
    with family.start("play", bot, "-e", game, cwd=tmp_path) as judge:
        assert eventually(lambda: family.alive("sleep 64"))
        assert family.alive("game_process")
        os.kill(judge.pid, getattr(signal, number))
        judge.communicate()
    assert family.has_ended()


def test_a_game_needs_none_of_the_judge_to_import_the_kit():
    code = "import sys, riflemen.kit as kit; print(*kit.__all__, 'riflemen.judge' in sys.modules)"
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said.split() == ["Lost", "NoAnswer", "Player", "False"]


def test_a_game_that_offers_no_statement_says_so(write_game):
    with pytest.raises(InputError, match="the game race has no statement"):
        Game.statement(GameFile(write_game("pass")), "en")
