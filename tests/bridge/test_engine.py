import contextlib
import os
import signal
import socket
import subprocess
import sys

import pytest

from riflemen.bridge import callbacks
from riflemen.errors import ToolError
from riflemen.game import referee
from riflemen.game.referee import LIMITS
from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot
from support import (
    COMMAND,
    ROOT,
    Family,
    case,
    eventually,
    needs_java,
    python_bot,
    riflemen,
    riflemen_json,
)

REFERENCE = Bot("reference", [sys.executable, str(ROOT / "bots/reference.py")], LIMITS)


@needs_java
def test_the_reference_bot_wins_every_case_and_no_jvm_remains():
    family = Family()
    report = riflemen_json("play", "bots/reference.py", "--engine", "toolkit", env=family.env)
    assert (report["failed"], report["passed"] > 0) == (0, True)
    assert not family.alive()


@needs_java
def test_it_is_the_python_referee_that_decides(toolkit, monkeypatch):
    monkeypatch.setattr(referee, "reaches", lambda score, best: False)
    game, replay = toolkit.play(Match(REFERENCE, case("A5")))
    assert game.ending.verdict == "suboptimal"
    assert replay["scores"] == {"0": 0}
    assert game.ending.message in replay["summaries"][-1]
    assert toolkit.play_upload(case("A5"), game.transcript.lines).won, "Java's rules are as before"


@needs_java
def test_a_fault_of_the_referee_is_not_a_verdict(toolkit, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(referee.Referee, "judge", lambda self, line: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            toolkit.play(Match(REFERENCE, case("A5")))
    with pytest.raises(ToolError, match="Unknown job"):
        toolkit.jvm.ask("nonsense")
    with monkeypatch.context() as patch:
        ask = toolkit.jvm.ask
        patch.setattr(toolkit.jvm, "ask", lambda *_: ask("nonsense"))
        with pytest.raises(ToolError, match="Unknown job"):
            toolkit.play(Match(REFERENCE, case("A5")))
    assert toolkit.play(Match(REFERENCE, case("A5")))[0].won


@needs_java
@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_command(java_build, tmp_path, blow):
    bot = python_bot(tmp_path, "subprocess.Popen(['sleep', '61']); time.sleep(60)")
    family = Family()
    family.env["TMPDIR"] = str(tmp_path)
    with family.start("play", bot, "--engine", "toolkit", "--time-scale", "12") as command:
        assert eventually(lambda: family.alive("sleep 61"))
        [java] = family.alive("riflemen.EditionJobs")
        assert all(c.status != "LISTEN" for c in java.net_connections()), "Java only dials"
        command.send_signal(blow)
        _, errors = command.communicate(timeout=15)
    assert "Traceback" not in errors
    assert command.returncode == (130 if blow == signal.SIGINT else -blow)
    assert blow == signal.SIGKILL or list(tmp_path.iterdir()) == [bot], "no temporary folder"
    assert family.has_ended()


@needs_java
def test_the_users_own_choice_of_collector_is_no_clash(java_build):
    env = {"JAVA_TOOL_OPTIONS": "-XX:+UseG1GC"}
    riflemen("play", "reference", "--engine", "toolkit", "--opening", "A5", env=env, status=0)


def test_the_bridge_refuses_a_caller_without_its_token():
    calls = []

    class EntryPoint:
        def start(self):
            calls.append("start")

    def call(port, greeting):
        with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
            connection.sendall(greeting + b"c\nt\nstart\ne\n")
            with contextlib.suppress(ConnectionResetError):
                connection.recv(100)  # the answer, or the refusal

    with callbacks.listen(EntryPoint()) as (port, token):
        for greeting in (b"", b"A\nguess\ne\n"):
            call(port, greeting)
        assert calls == []
        call(port, f"A\n{token}\ne\n".encode())
        assert eventually(lambda: calls == ["start"])


def test_without_java_it_says_what_to_install(tmp_path):
    env = {"PATH": str(tmp_path), "JAVA_HOME": ""}
    for command in ("play", "watch"):
        result = riflemen(command, "reference", "--engine", "toolkit", env=env, status=3)
        assert "needs JDK 17 or newer, and Maven" in result.stderr


@needs_java
def test_two_first_uses_at_once_build_once(tmp_path):
    command = [*COMMAND, "play", "reference", "--engine", "toolkit", "--opening", "A5"]
    env = {**os.environ, "RIFLEMEN_CACHE": str(tmp_path / "new cache é")}
    runs = [subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) for _ in "12"]
    said = "".join(run.communicate(timeout=280)[1] for run in runs)
    assert [run.returncode for run in runs] == [0, 0], said
    assert said.count("Building the Java side") == 1


@needs_java
@pytest.mark.posix
@pytest.mark.parametrize("is_playing", [False, True], ids=["idle", "playing"])
def test_sigterm_to_watch_leaves_no_temporary_folder_and_no_process(tmp_path, is_playing):
    bot, temporary = python_bot(tmp_path, "print('oops')"), tmp_path / "temporary"
    temporary.mkdir()
    family = Family()
    family.env["TMPDIR"] = str(temporary)
    with family.start(
        "watch", bot, "--opening", "A5", "--time-scale", 12, "--no-browser"
    ) as command:
        try:
            assert command.stdout.readline().startswith("http://")
            if is_playing:
                python_bot(tmp_path, "subprocess.run(['sleep', '61'])")
                assert eventually(lambda: family.alive("sleep 61"))
            assert any(temporary.glob("riflemen-*"))
        finally:
            command.terminate()
        assert "Traceback" not in command.communicate(timeout=90)[1]
    assert command.returncode == -signal.SIGTERM
    assert list(temporary.iterdir()) == []
    assert family.has_ended()
