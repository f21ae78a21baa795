"""Whatever a bot does, it gets a verdict in bounded time, and leaves no process behind."""

import sys
import time

import psutil
import pytest

from riflemen.host import system
from riflemen.judge import match
from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot
from riflemen.judge.sandbox import Sandbox
from riflemen.kit.refereeing import Limits
from support import (
    CLASSIC,
    ENGINES,
    Family,
    case,
    needs_java,
    python_bot,
    riflemen_json,
)

OPENING = "A4 B6 C8 D2 E7 F1"
ANSWER = r"os.write(1, b'G3\nH5\n')"
STAY = "time.sleep(60)"
SLEEPER = f"subprocess.Popen([sys.executable, '-c', 'import time; {STAY}', __file__])"
LIMITS = Limits(1000, 200)

BEHAVIOURS = {
    "stdout flood": (r"while True: os.write(1, b'spam\n' * 9999)", "malformed", '"spam"'),
    "flood after the answer": (f"{ANSWER}\nwhile True: os.write(1, b'x' * 9999)", "accepted", ""),
    "stderr flood": (
        "while True: os.write(2, b'x' * 65536)",
        "timeout",
        "got 0",
    ),
    "5 MB of stderr": (f"sys.stderr.write('x' * 5_000_000)\n{ANSWER}", "accepted", ""),
    "endless line": ("while True: os.write(1, b'A' * 999)", "malformed", "10000 bytes"),
    "longest line": (r"os.write(1, b'G3'.ljust(9999) + b'\nH5\n')", "accepted", ""),
    "one byte longer": (r"os.write(1, b'G3'.ljust(10000) + b'\nH5\n')", "malformed", "no end"),
    "invalid UTF-8": (r"os.write(2, b'\xff'); os.write(1, b'G\xff3\n')", "malformed", '"G?3"'),
    "NUL": (r"os.write(1, b'G3\0\n')", "malformed", '"G3?"'),
    "escapes": (r"os.write(1, b'\x1b[2JG3\n')", "malformed", '"?[2JG3"'),
    "Unicode line ends": (r"os.write(1, 'G3\u2028\x85\n'.encode())", "malformed", '"G3??"'),
    "CR": (rf"os.write(1, b'G3\rH5\r'); {STAY}", "accepted", ""),
    "split CRLF": (
        r"os.write(1, b'G3\r'); time.sleep(0.02); os.write(1, b'\nH5\r\n')",
        "accepted",
        "",
    ),
    "blank line": (r"os.write(1, b'G3\r\n\nH5\n')", "malformed", "an empty line"),
    "closed stdin": (f"os.close(0); {ANSWER}", "accepted", ""),
    "closed stderr": (f"os.close(2); {ANSWER}", "accepted", ""),
    "closed stdout": (f"os.close(1); {STAY}", "timeout", "got 0"),
    "no last newline, exits": (r"os.write(1, b'G3\nH5')", "crashed", '"H5" was begun'),
    "no last newline, stays": (rf"os.write(1, b'G3\nH5'); {STAY}", "timeout", '"H5" was begun'),
    "slow second line": (
        r"os.write(1, b'G3\n'); time.sleep(0.7); os.write(1, b'H5\n')",
        "timeout",
        "200 ms: expected 2 lines, got 1",
    ),
    "exit code": ("sys.exit(7)", "crashed", "exit code 7: expected 2 lines, got 0"),
    "signal": ("os.kill(os.getpid(), signal.SIGKILL)", "crashed", "signal 9 (SIGKILL)"),
    "fails after the answer": (f"{ANSWER}; sys.exit(1)", "accepted", ""),
    "grandchildren": (f"{SLEEPER}; {ANSWER}; {STAY}", "accepted", ""),
    "dies, children hold the pipe": (f"{SLEEPER}; sys.exit(4)", "crashed", "exit code 4"),
    "ignores SIGTERM": (
        f"signal.signal(signal.SIGTERM, signal.SIG_IGN); {STAY}",
        "timeout",
        "got 0",
    ),
    "stops itself": ("os.kill(os.getpid(), signal.SIGSTOP)", "timeout", "got 0"),
}


SANDBOXED = pytest.param("sandboxed", marks=[pytest.mark.posix, pytest.mark.needs("bwrap")])


@pytest.fixture(params=[*ENGINES, "python, as on Windows", SANDBOXED])
def play(request, monkeypatch):
    if request.param == "python, as on Windows":
        monkeypatch.setattr(system, "Pipes", system.ThreadedPipes)

    def play(script, limits):
        bot = Bot("bot", [sys.executable, str(script)], limits)
        if request.param == "sandboxed":
            bot = bot._replace(sandbox=Sandbox().using(sys.executable).reading(script))
        if toolkit:
            return toolkit.play(Match(bot, case(OPENING)))[0]
        return match.play(CLASSIC, Match(bot, case(OPENING)))

    toolkit = request.getfixturevalue("toolkit") if request.param == "toolkit" else None
    return play


def behaviour(name):
    return pytest.param(name, marks=[pytest.mark.posix] * ("os.kill" in BEHAVIOURS[name][0]))


@pytest.mark.slow
@pytest.mark.parametrize("name", [*map(behaviour, BEHAVIOURS)])
def test_misbehaviour(play, name, tmp_path, monkeypatch, request):
    body, verdict, words = BEHAVIOURS[name]
    limits = LIMITS._replace(first_ms=400) if words == "got 0" else LIMITS
    if name == "stderr flood" and request.node.callspec.params["play"] == "sandboxed":
        verdict, words, limits = "crashed", "printing more than 32 MB", Limits(15_000, 200)
    family = Family()
    monkeypatch.setenv(*next(iter(family.env.items())))
    began = time.monotonic()
    game = play(python_bot(tmp_path, body), limits)
    assert time.monotonic() - began < 20, "far below the 60 s that the bot would take"
    assert (game.ending.verdict, words in game.ending.message) == (verdict, True), game.ending
    assert len(game.transcript.stderr) < 10_000
    assert family.has_ended(str(tmp_path))


@pytest.mark.slow
@pytest.mark.posix
@pytest.mark.parametrize(("megabytes", "verdict"), [(400, "accepted"), (1000, "crashed")])
def test_the_memory_limit(play, tmp_path, megabytes, verdict):
    bot = python_bot(tmp_path, f"hoard = b'x' * ({megabytes} << 20); time.sleep(0.2); {ANSWER}")
    game = play(bot, Limits(20_000, 2000))
    assert game.ending.verdict == verdict
    assert ("768 MB" in game.ending.message) == (verdict == "crashed")


@pytest.mark.posix
@pytest.mark.parametrize("engine", ENGINES)
def test_a_daemon_at_an_awkward_path_dies_with_the_command(tmp_path, engine):
    daemon = f"[{sys.executable!r}, '-c', 'import time; {STAY}', __file__]"
    body = f"subprocess.Popen({daemon}, start_new_session=True, env={{}}); {ANSWER}"
    bot = python_bot(tmp_path, body, "mon bôt $(été) 'x'.py")
    family = Family()
    report = riflemen_json("play", bot, "--opening", OPENING, "--engine", engine, env=family.env)
    assert report["passed"] == 1
    assert family.has_ended()
    assert not [
        p for p in psutil.process_iter(["cmdline"]) if str(bot) in (p.info["cmdline"] or ())
    ]


@needs_java
def test_time_scale_relaxes_the_limits_on_the_toolkit(tmp_path):
    bot = python_bot(tmp_path, BEHAVIOURS["slow second line"][0])
    arguments = ("--opening", OPENING, "--engine", "toolkit", "--time-scale", "12")
    assert riflemen_json("play", bot, *arguments)["passed"] == 1


@pytest.mark.alone
def test_more_jobs_than_cores_change_no_verdict(tmp_path):
    # The second line takes 70 ms of work: on time with a core to itself, late with a quarter.
    body = r"""
        os.write(1, b'G3\n')
        began = time.process_time()
        while time.process_time() < began + 0.07:
            sum(range(100_000))  # under Wine, reading this clock is mostly waiting
        os.write(1, b'H5\n')
    """
    jobs = min(4 * system.cores(), 64)
    openings = ["--opening", OPENING] * 2 * jobs
    games = riflemen_json("play", python_bot(tmp_path, body), *openings, "-j", jobs)["games"]
    assert [game["message"] for game in games if game["verdict"] != "accepted"] == []
