import sys
import threading
from contextlib import ExitStack, suppress
from unittest.mock import Mock

import pytest

from riflemen.errors import InputError
from riflemen.host import system
from riflemen.judge import match
from riflemen.judge.batch import Match, Probe
from riflemen.judge.bot import Bot
from riflemen.judge.process import Cancelled
from riflemen.judge.sandbox import Sandbox
from riflemen.kit import NoAnswer
from riflemen.kit.refereeing import Limits, Verdict
from riflemen.kit.results import Cap, Case, Ending
from support import eventually, player_for, python_bot, record

LONG_INPUT = "x" * 999_999 + "\n"
PATIENT = Limits(20_000, 20_000)


def run(tmp_path, body, limits=PATIENT, **probe):
    return record([sys.executable, str(python_bot(tmp_path, body))], LONG_INPUT, 1, limits, **probe)


@pytest.mark.parametrize(
    ("read", "probe"), [("readline", {}), ("read", {"probe": Probe.END_OF_INPUT})]
)
def test_an_input_longer_than_a_pipe_arrives_whole(tmp_path, read, probe):
    assert run(tmp_path, f"print(len(sys.stdin.{read}()))", **probe).lines == ("1000000",)


def test_a_bot_that_never_reads_a_long_input_is_judged_by_its_deadline(tmp_path):
    assert run(tmp_path, "time.sleep(60)", Limits(300, 300)).silence.limit_ms == 300
    assert run(tmp_path, "print('done')").lines == ("done",)


def test_a_program_that_cannot_start_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"cannot start .*absent"):
        record([str(tmp_path / "absent")], "", 1, PATIENT)


@pytest.fixture(params=["outside", pytest.param("sandboxed", marks=pytest.mark.needs("bwrap"))])
def on_one_core(request, tmp_path, monkeypatch):
    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path / "cache"))  # where cores are claimed

    def start(body, cancel=None):
        command = [sys.executable, "-c", f"import os, threading, time\n{body}"]
        sandbox = Sandbox().using(sys.executable) if request.param == "sandboxed" else None
        return player_for(Bot("bot", command, PATIENT, sandbox=sandbox, one_core=True), cancel)

    return start


@pytest.mark.posix
def test_each_game_gets_a_core_of_its_own_or_waits(on_one_core):
    body, cores = "print(*os.sched_getaffinity(0))", system.cores()
    cancel = threading.Event()
    with ExitStack() as stack:
        bots = [stack.enter_context(on_one_core(body)) for _ in range(cores)]
        assert len({int(bot.ask()[0]) for bot in bots}) == cores
        cancel.set()
        with pytest.raises(Cancelled), on_one_core(body, cancel) as bot:
            bot.ask(lines=0)
    with on_one_core(body, cancel) as bot:
        assert bot.ask(lines=0) == []
    assert system.cores() == cores, "the judge keeps all of its own"


@pytest.mark.posix
def test_a_thread_that_leaves_its_core_loses_the_game(on_one_core):
    assert system.cores() > 1
    leave = "lambda: (os.sched_setaffinity(0, range(os.cpu_count())), time.sleep(40))"
    with (
        on_one_core(f"threading.Thread(target={leave}).start()") as bot,
        pytest.raises(NoAnswer) as stop,
    ):
        bot.ask()
    silence = stop.value.silence
    assert (silence.cap, silence.exit_status) == (Cap.CORES, None)


def test_a_cancelled_game_ends_before_its_deadline():
    cancel = threading.Event()
    cancel.set()
    command = [sys.executable, "-c", "import time; time.sleep(40)"]
    with player_for(Bot("bot", command, PATIENT), cancel) as bot, pytest.raises(Cancelled):
        bot.ask()


def test_a_line_read_only_after_the_bot_has_left_is_late_and_no_crash(monkeypatch):
    """As on a busy Windows, where a thread passes the lines on."""
    read = system.Pipes.read
    monkeypatch.setattr(system.Pipes, "read", lambda pipes, wait: read(pipes, wait) if wait else [])
    with player_for(Bot("bot", [sys.executable, "-c", "print('H5')"], Limits(0, 0))) as bot:
        bot.ask(lines=0)
        assert eventually(lambda: bot._process.poll() == 0)
        with pytest.raises(NoAnswer) as stop:
            bot.ask()
    silence = stop.value.silence
    assert (silence.exit_status, silence.begun) == (None, "")


def test_a_bad_ask_is_refused_and_a_silence_is_raised_again():
    with player_for(Bot("bot", [sys.executable, "-c", ""], PATIENT)) as player:
        with pytest.raises(ValueError, match="ask takes lines >= 0 and ms > 0"):
            player.ask(ms=0)
        for _ in range(2):
            with pytest.raises(NoAnswer, match="exit code 0"):
                player.ask()
        assert player.asked == 1


def test_a_game_cannot_swallow_the_judges_own_fault():
    def play(player, _):
        with suppress(InputError):
            player.ask()
        return Ending(Verdict.ACCEPTED, "Passed.")

    game, bot = Mock(play=play, max_line_bytes=99), Bot("bot", ["no-such-program"], PATIENT)
    with pytest.raises(InputError, match="cannot start no-such-program"):
        match.play(game, Match(bot, Case("", None)))
