"""When Maven, the JVM or the Java game fails. Stand-ins play their parts, so no Java is needed."""

import json
import sys
import threading
from unittest.mock import Mock

import pytest

from riflemen.bridge import engine, jvm, maven
from riflemen.errors import ToolError
from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot
from support import CLASSIC, case

WON = {"scores": {"0": 1}}


def program(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.mark.posix
@pytest.mark.parametrize(
    ("output", "kind", "words"),
    [
        ("invalid target release: 17", maven.MissingJava, "no JDK that is new enough.*JDK 17"),
        ("COMPILATION ERROR in A.java", maven.BrokenSources, "could not build.*\n.*A.java"),
        ("Could not transfer artifact", ToolError, "needs the network.*\n.*transfer"),
    ],
)
def test_a_failed_build_says_whose_fault_it_is(tmp_path, monkeypatch, output, kind, words):
    for name in ("java", "javac", "mvn"):
        program(tmp_path / name, f"echo '{output}'; exit 1")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(ToolError, match=words) as raised:
        maven.build_edition({"pom.xml": b"<project/>"}, lambda _: None)
    assert raised.type is kind


@pytest.mark.posix
@pytest.mark.parametrize(
    ("ending", "seconds", "words"),
    [("exit 4", 60, "the JVM .*code 4:\nlast words"), ("exec sleep 60", 0, "no answer in 0 s")],
)
def test_a_jvm_that_dies_or_hangs_is_reported(tmp_path, monkeypatch, ending, seconds, words):
    java = program(tmp_path / "java", f"echo last words >&2; {ending}")
    monkeypatch.setattr(maven.Build, "classpath", "")
    with jvm.start_jvm(maven.Build(str(java), tmp_path)) as started:  # noqa: SIM117
        with pytest.raises(ToolError, match=words):
            started.ask("play", seconds=seconds)


def test_a_jvm_that_answers_and_ends_just_after_a_read_is_heard():
    reads = [[], [(1, b'riflemen:{"result": 7}\n')]]
    child = Mock(poll=lambda: None if len(reads) == 2 else 0)
    assert jvm.Jvm(child, Mock(read=lambda _: reads.pop(0)), 1).ask("referee") == 7


def play_with(java):
    """`java` gets what py4j would call, and returns the replay."""
    entry_point = engine._EntryPoint()

    class Jvm:
        def ask(self, *_):
            return java(entry_point)

    toolkit = engine.Toolkit(CLASSIC, Jvm(), entry_point, threading.Event())
    toolkit.play(Match(Bot("bot", [sys.executable, "-c", ""], CLASSIC.limits), case("A5")))


def test_a_java_game_that_disagrees_with_the_referee_gives_no_verdict():
    def wins_a_lost_game(python):
        python.relay.lines = ("oops",)
        assert json.loads(python.rule())["verdict"] == "malformed"
        return WON

    for java, words in (
        (lambda _: WON, "ended the game before the referee did"),
        (wins_a_lost_game, "contradicts the referee's verdict"),
        (lambda _: {"failCause": "NullPointerException"}, "referee failed:\nNullPointer"),
    ):
        with pytest.raises(ToolError, match=words):
            play_with(java)


def test_a_fault_in_python_is_raised_even_if_java_goes_on():
    def swallows_it(python):
        with pytest.raises(TypeError):
            python.start("one too many")
        assert not hasattr(python, "anything_else"), "Java reaches only the four calls"
        return WON

    with pytest.raises(TypeError):
        play_with(swallows_it)
