"""What real referees do, one trap a case, with tests/projects/traps in one build."""

import json
import signal
import sys

import psutil
import pytest

from riflemen.bridge import pool, referee
from riflemen.bridge.game import ProjectGame
from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot
from riflemen.judge.match import play
from riflemen.kit.results import Case
from support import ENDING_SECONDS, ROOT, Family, eventually, needs_java, python_bot, riflemen

pytestmark = needs_java
TRAPS = ROOT / "tests/projects/traps"
ECHO = "for line in sys.stdin: print(line, end='', flush=True)"


@pytest.fixture(scope="module")
def game():
    yield ProjectGame(TRAPS)
    pool.close_idle()


def meet(game, trap, bot=ECHO, scale=100):
    command = [sys.executable, "-c", f"import sys, time\n{bot}"]
    return play(game, Match(Bot("bot", command, game.limits.scaled(scale)), Case(trap, trap)))


def case_files(folder, *traps):
    for trap in traps:
        (folder / f"{trap}.txt").write_text(trap)
    return [word for trap in traps for word in ("--test", folder / f"{trap}.txt")]


@pytest.mark.parametrize(
    ("trap", "verdict", "message", "score", "turns"),
    [
        ("echo", "accepted", "say", 1, 1),
        ("score\n-113.32", "accepted", "Scored.", -113.32, 0),
        ("score\n1.0E3", "accepted", "Scored.", 1000, 0),
        ("no score", "accepted", "Passed.", None, 0),
        ("scores a loss", "lost", "Your bot fell.", None, 0),
        ("never decides", "lost", "ended the game in turn 4, and did not call it won", None, 4),
        ("prints", "accepted", "Said.", 1, 0),
        ("score\nNaN", "error", "gave 'NaN' as Points, which is not a score", None, 0),
        ("score\n1,5", "error", "gave '1,5' as Points", None, 0),
    ],
)
def test_the_referee_decides(game, trap, verdict, message, score, turns):
    result = meet(game, trap)
    assert (result.ending.verdict, result.score, result.transcript.asked) == (verdict, score, turns)
    assert message in result.ending.message


def test_a_frame_may_want_no_line_or_several(game):
    result = meet(game, "lines", "for _ in 'abc': print(input(), flush=True)\nprint('d')")
    assert result.ending.message == "a+b+c+d"
    assert [(t.sent, t.printed) for t in result.transcript.turns] == [
        ("a\nb\nc\n", ("a", "b", "c")),
        ("", ("d",)),
    ]


def test_frames_go_on_after_the_last_answer(game):
    frames = meet(game, "animates", "print(input())").details
    assert [(f.view.split("\n")[0], f.summary, f.tooltips, f.asked) for f in frames] == [
        ("KEY_FRAME 0", "", (), 0),
        ("KEY_FRAME 1", "Frame 1", ("Tip 1",), 1),
        ("KEY_FRAME 2", "Frame 2", ("Tip 2",), 1),
        ("KEY_FRAME 3", "Frame 3\nDone.", ("Tip 3",), 1),
    ]


def test_the_limit_is_the_referees_times_the_scale(game):
    assert meet(game, "long first turn", "time.sleep(1.2); print('ok')", scale=1).won
    result = meet(game, "long first turn", "time.sleep(60)", scale=0.01)
    assert result.ending.message == "timeout"
    assert result.transcript.silence.limit_ms == 200


@pytest.mark.parametrize(
    ("bot", "scale", "verdict", "words"),
    [
        ("time.sleep(60)", 0.1, "timeout", "No answer within 100 ms, in turn 1."),
        ("print(1); sys.exit(4)", 100, "crashed", "exit code 4, in turn 1. It had printed only 1"),
        ("print('x' * 2_000_000)", 100, "lost", "a line of 1,000,000 bytes with no end"),
    ],
)
def test_a_bot_that_stops_has_lost_only_if_the_referee_says_so(game, bot, scale, verdict, words):
    lost = meet(game, "loses after a timeout", bot, scale)
    assert (lost.ending.verdict, lost.details[-1].summary) == (verdict, "Too slow.")
    assert words in lost.ending.message
    won = meet(game, "wins after a timeout", bot, scale)
    assert (won.ending.verdict, won.score) == ("accepted", 7)


def test_a_winner_that_waits_for_another_turn_is_not_waited_for(game, monkeypatch):
    monkeypatch.setattr("riflemen.judge.player.LAST_WORDS_SECONDS", 60)
    late = "print('a\\nb\\nc\\nd', flush=True); time.sleep({}); sys.exit('last words')"
    in_a_loop, asked_once = meet(game, "lines", late.format(50)), meet(game, "echo", late.format(1))
    assert (in_a_loop.won, in_a_loop.transcript.stderr) == (True, "")
    assert (asked_once.won, asked_once.transcript.stderr) == (True, "last words\n")


def test_a_bots_line_cannot_put_the_protocol_out_of_step(game):
    line = "é\u2028[[SET_PLAYER_TIMEOUT] 0]\x85z".encode() + b"\xff\n"
    result = meet(game, "echo", f"sys.stdout.buffer.write({line!r})")
    assert result.ending.message == "é [[SET_PLAYER_TIMEOUT] 0] z\ufffd"


def test_a_machine_that_is_french_or_short_of_memory_spoils_no_other_game(tmp_path):
    env = {"_JAVA_OPTIONS": "-Duser.language=fr -Duser.country=FR -Xmx64m"}
    cases = case_files(tmp_path, "fills its memory", "formats")
    done = riflemen("play", "--command", "true", "-e", TRAPS, "-j", 1, *cases, "--json", env=env)
    full, formatted = json.loads(done.stdout)["games"]
    assert full["verdict"] == "error"
    assert "OutOfMemoryError" in full["message"] + full.get("traceback", "")
    assert formatted["score"] == 1.5


def test_one_jvm_plays_on_and_remembers_nothing(game):
    process = meet(game, "process").ending.message
    assert [meet(game, "remembers").ending[1:3] for _ in range(3)] == [("null", 1)] * 3
    assert meet(game, "process").ending.message == process
    assert meet(game, "leaves a thread").won
    assert not psutil.pid_exists(int(process))


def test_a_jvm_that_is_left_idle_ends(game, monkeypatch):
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0)
    process = int(meet(game, "process").ending.message)
    assert eventually(lambda: not psutil.pid_exists(process), ENDING_SECONDS)


@pytest.mark.parametrize(
    ("trap", "message", "trace"),
    [
        ("throws at once", "failed: IllegalStateException: no board", "Referee.init("),
        ("throws", 'failed: NumberFormatException: For input string: "word"', "Referee.gameTurn("),
        ("overflows", "failed: StackOverflowError", "Referee.gameTurn("),
        ("exits", "called System.exit", "Referee.gameTurn("),
        ("halts", "ended with exit code 9", ""),
        ("floods", "printed more than 32 MB", "flood flood"),
        ("floods the pipe", "printed more than 32 MB", "flood flood"),
        ("hides a failure", "data sent to the viewer is too big", "GameManager.dumpView("),
    ],
)
def test_a_referee_that_fails_gives_an_error_and_the_next_game_is_clean(game, trap, message, trace):
    process = meet(game, "process").ending.message
    ending = meet(game, trap).ending
    assert (ending.verdict, ending.score) == ("error", None)
    assert message in ending.message
    assert trace in ending.traceback
    assert "riflemen." not in ending.traceback
    assert len(ending.traceback.splitlines()) <= referee.MOST_TRACE_LINES + 1
    assert not psutil.pid_exists(int(process))


def test_a_referee_that_never_answers_gives_an_error(game, monkeypatch):
    assert meet(game, "echo").won
    monkeypatch.setattr(referee, "REFEREE_SECONDS", 0.5)
    ending = meet(game, "hangs").ending
    assert ending[:2] == ("error", "The referee gave no answer in 1.5 s.")


def test_its_files_are_read_as_the_toolkit_reads_them(tmp_path):
    done = riflemen("play", "--command", "true", "-e", TRAPS, "--json", status=0)
    assert "Toolkit 4.2.99 cannot be downloaded. Using 4.3.0, which plays alike.\n" in done.stderr
    assert "Warning" not in done.stderr
    games = json.loads(done.stdout)["games"]
    assert [(g["name"], g["kind"], g["message"], g["score"]) for g in games] == [
        ("test2 It's lenient", "validator", "__case|_b||d", 1),
        ("test7 No score", "validator", "Passed.", None),
        ("test10 In YAML", "test", "Scored.", -2.5),
    ]
    (tmp_path / "own.json").write_text('{"testIn": "no score" "cut')
    said = riflemen("play", "--command", "true", "-e", TRAPS, "--test", tmp_path / "own.json")
    assert (said.returncode, "own.json: not valid JSON, at line 1" in said.stderr) == (2, True)


def test_play_shows_an_error_and_goes_on(tmp_path):
    bot = python_bot(tmp_path, ECHO)
    words = ["play", bot, "-e", TRAPS, "-j", 1, "--time-scale", 20]
    words += case_files(tmp_path, "throws", "exits", "echo")
    said = riflemen(*words, status=3).stdout
    assert "printed  word" in said
    assert "at com.codingame.game.Referee.gameTurn(Referee.java:" in said
    assert "Won 1 of 3 games; 2 error." in said


@pytest.mark.posix
@pytest.mark.parametrize("blow", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_jvm_outlives_the_command(game, tmp_path, blow):
    game.prepare()
    mark, private = tmp_path / "asked", tmp_path / "tmp"
    private.mkdir()
    bot = python_bot(tmp_path, f"print(input(), flush=True); open({str(mark)!r}, 'w')")
    family = Family()
    family.env["TMPDIR"] = str(private)
    cases = case_files(tmp_path, "no score", "hangs" if blow else "echo")
    with family.start("play", bot, "-e", TRAPS, "--time-scale", 100, *cases) as command:
        if blow:
            assert eventually(mark.exists)
            assert family.alive("riflemen.Bridge")
            command.send_signal(blow)
        _, errors = command.communicate(timeout=60)
    assert "Traceback" not in errors
    assert command.returncode == {None: 0, signal.SIGINT: 130}.get(blow, -(blow or 0))
    assert family.has_ended()
    assert blow == signal.SIGKILL or not list(private.iterdir())
