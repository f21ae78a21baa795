"""What many tests share."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import textwrap
import time
import uuid
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

import fork_server
from riflemen.game import parse_opening
from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot, bot_from_file
from riflemen.judge.player import BotPlayer, crash_text
from riflemen.kit.edition import load_edition
from riflemen.kit.player import KnownAnswer, Lost, NoAnswer
from riflemen.kit.refereeing import MAX_LINE_BYTES
from riflemen.kit.results import Case, Result, Transcript, Turn

ROOT = Path(__file__).parent.parent
CLASSIC = load_edition("classic")
INVASION = load_edition("invasion")
COMMAND = [sys.executable, "-m", "riflemen"]
needs_java = pytest.mark.needs("java", "javac", "mvn")
CI_LANGUAGES = "Bash C C# C++ Go Java JavaScript Lua Perl PHP Python Ruby Rust TypeScript"
ENDING_SECONDS = 20  # less than the tests' bots sleep, or one that was not killed would end too
ENGINES = ["python", pytest.param("toolkit", marks=needs_java)]


def riflemen(*arguments, cwd=ROOT, env=None, status=None):
    """Run the command as a user would."""
    words, variables = [*map(str, arguments)], {**os.environ, **(env or {})}
    changes_python = any(name.startswith(("PYTHON", "LC_", "LANG")) for name in env or ())
    if hasattr(os, "fork") and not changes_python:
        result = fork_server.run(words, cwd, variables)
    else:
        result = subprocess.run(
            [*COMMAND, *words],
            cwd=cwd,
            env=variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=1200,
        )
    assert "Traceback" not in result.stderr
    assert "riflemen: unexpected" not in result.stderr
    assert status is None or result.returncode == status, result.stdout + result.stderr
    return result


def riflemen_json(*arguments, **options):
    return json.loads(riflemen(*arguments, "--json", **options).stdout)


def command_for(path, announce=print, **options):
    """What starts the bot in `path`, once it is built."""
    return bot_from_file(path.name, path, CLASSIC.limits, announce, **options).command


def needing(language):
    """A language's row as a parameter. Those that CI does not install are for `make certify`."""
    choices = [word.split("|") for word in language.programs.split()]
    marks = [pytest.mark.needs(*(next(filter(shutil.which, c), c[0]) for c in choices))]
    marks += [] if language.name in CI_LANGUAGES.split() else [pytest.mark.long]
    return pytest.param(language, id=language.name, marks=marks)


def run_to_url(command, cwd):
    """Start `watch`, fetch the page that it names, and stop it with Ctrl-C."""
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, text=True) as server:
        try:
            with build_opener(ProxyHandler({})).open(server.stdout.readline().strip()) as page:
                return page.read().decode()
        finally:
            server.send_signal(signal.SIGINT)


def case(text):
    return Case(text, parse_opening(text))


def result_of(game, case, lines, silence=None, stderr="", unread="", ms=1):
    """Of a bot that printed these lines, and then fell silent."""

    class Scripted(KnownAnswer):
        def ask(self, *text, **more):
            try:
                return super().ask(*text, **more)
            except NoAnswer:
                raise NoAnswer(silence, (), crash_text(silence)) from None

    ending = game.play((Scripted if silence else KnownAnswer)(lines), case.setup)
    turn = Turn(1, game.input_text(case.setup), tuple(lines), ms, stderr)
    return Result(case, Transcript((turn,), 1, ms, silence, stderr, unread), ending)


@contextlib.contextmanager
def player_for(bot, cancel=None, probe=None):
    with contextlib.ExitStack() as stack:
        yield BotPlayer(Match(bot, Case("", None), probe=probe), MAX_LINE_BYTES, stack, cancel)


def transcript_of(bot, text="", count=1, probe=None):
    """Send `text` to the bot, and read up to `count` lines, each in a turn of its own."""
    with player_for(bot, probe=probe) as player:
        with contextlib.suppress(NoAnswer, Lost):
            for turn in range(count):
                player.ask(text.removesuffix("\n") if text and not turn else None)
        return player.transcript()


def record(command, text, count, limits, probe=None, **how):
    return transcript_of(Bot("bot", command, limits, **how), text, count, probe)


def bare_trace(trace):
    """Only the fields that another program must write."""
    snapshots = [{key: s[key] for key in ("choices", "entries")} for s in trace["snapshots"]]
    return {"options": trace["options"], "items": trace["items"], "snapshots": snapshots}


def python_bot(folder, body, name="bot.py"):
    path = folder / name
    path.write_text("import os, signal, subprocess, sys, time\n" + textwrap.dedent(body), "utf-8")
    return path


def eventually(condition, seconds=240):
    """It waits far longer than a busy machine needs, so that speed never decides a test."""
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


class Family:
    """The processes that descend from one command, known by a variable that they inherit."""

    def __init__(self):
        self.env = {"ASDF_FAMILY_VERSION": uuid.uuid4().hex}  # a bot gets a version manager's

    def start(self, *arguments, cwd=ROOT):
        return subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, **self.env},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def alive(self, word=""):
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                ours = self.env.items() <= process.environ().items()
                if ours and process.pid != os.getpid() and word in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def has_ended(self, word=""):
        return eventually(lambda: not self.alive(word), ENDING_SECONDS)


def saved(folder, texts):
    """Saves the files of a bot. Gives the main one, which is the first."""
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / next(iter(texts))
