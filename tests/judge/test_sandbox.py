"""What a bot can do in the sandbox. Each tries only what its test made, and is bounded."""

import os
import pickle
import re
import shutil
import socket
import sys

import psutil
import pytest

from riflemen.errors import ToolError
from riflemen.judge.sandbox import Sandbox, bubblewrap
from riflemen.kit.refereeing import Limits
from riflemen.kit.results import Cap
from support import CLASSIC, ROOT, case, python_bot, record, result_of

pytestmark = [pytest.mark.posix, pytest.mark.needs("bwrap")]
PATIENT = Limits(30_000, 30_000)
PYTHON = Sandbox().using(sys.executable)
STAY = "time.sleep(40)"


@pytest.fixture
def run(tmp_path):
    def run(body, *, inside=True, sandbox=PYTHON, **options):
        bot = python_bot(tmp_path, body)
        chosen = sandbox.reading(bot) if inside else None
        return record([sys.executable, str(bot)], "7\n", 1, PATIENT, sandbox=chosen, **options)

    return run


def shell(script, sandbox):
    return record(["sh", "-c", f"echo $({script})"], "", 1, PATIENT, sandbox=sandbox).lines[0]


def honest_bot_is_unharmed(run):
    body = "open('/tmp/mine', 'x').write('x' * 10**7); print(int(input()) * 6)"
    return run(body, one_core=True).lines == ("42",)


def test_a_bot_cannot_read_a_file_beside_it(run, tmp_path):
    (tmp_path / "validator.txt").write_text("secret")
    body = f"print(open({str(tmp_path / 'validator.txt')!r}).read())"
    assert run(body, inside=False).lines == ("secret",)
    assert "FileNotFoundError" in run(body).stderr
    assert honest_bot_is_unharmed(run)


def test_a_bot_cannot_write_outside(run, tmp_path):
    note, shown = tmp_path / "note", tmp_path / "shown"
    shown.mkdir()
    body = f"""
        for name in {[str(note), str(shown / "note"), str(tmp_path / "bot.py")]}:
            try:
                open(name, 'a').write('# was here')
            except OSError:
                pass
        print('done')
    """

    def marked():
        return sum(f.is_file() and f.read_text().endswith("here") for f in tmp_path.rglob("*"))

    assert run(body, sandbox=PYTHON.reading(shown)).lines == ("done",)
    assert marked() == 0
    assert honest_bot_is_unharmed(run)
    run(body, inside=False)
    assert marked() == 3


def test_a_bot_cannot_reach_a_loopback_server(run):
    with socket.create_server(("127.0.0.1", 0)) as server:
        body = f"import socket; socket.create_connection({server.getsockname()}, 5); print('in')"
        assert "ConnectionRefusedError" in run(body).stderr
        assert run(body, inside=False).lines == ("in",)
    assert honest_bot_is_unharmed(run)


PAST_A_CAP = {
    "2,000 children": (
        f"for _ in range(2000): os.posix_spawn('/bin/sleep', ['sleep', '40'], {{}})\n{STAY}",
        Cap.PROCESSES,
        "more than 64 processes",
    ),
    "600 threads": (
        f"import _thread\nfor _ in range(600): _thread.start_new_thread(time.sleep, (40,))\n{STAY}",
        Cap.PROCESSES,
        "512 threads",
    ),
    "a full folder": (
        "with open('big', 'wb') as file:\n  for _ in range(100): file.write(bytes(1 << 20))",
        Cap.DISK,
        "64 MB of files",
    ),
    "full shared memory, then an answer": (
        "os.write(os.open('/dev/shm/big', os.O_CREAT | os.O_WRONLY), bytes(100 << 20)); print(42)",
        Cap.DISK,
        "64 MB of files",
    ),
    "empty files": (
        "for n in range(11_000): open(str(n), 'w').close()\nprint(42)",
        Cap.DISK,
        "10,000 files",
    ),
    "memory, in a child that left its group": (
        f"if not os.fork(): os.setsid(); hoard = b'x' * (800 << 20)\n{STAY}",
        Cap.MEMORY,
        "768 MB",
    ),
    "stderr": (
        f"for _ in range(40): sys.stderr.write('x' * (1 << 20))\n{STAY}",
        Cap.OUTPUT,
        "printing more than 32 MB",
    ),
}


@pytest.mark.parametrize("name", PAST_A_CAP)
def test_passing_a_cap_is_that_bots_loss(run, name):
    body, cap, words = PAST_A_CAP[name]
    transcript = run(body)
    assert (transcript.lines, transcript.silence.cap) == ((), cap)
    assert words in result_of(CLASSIC, case(""), [], transcript.silence).ending.message
    assert honest_bot_is_unharmed(run)


def test_a_bot_cannot_get_memory_that_no_cap_counts(run):
    body = """
        import ctypes
        libc = ctypes.CDLL(None)
        memory = libc.shmget(0, 4096, 0o600)
        print(libc.memfd_create(b'', 0) >= 0, memory >= 0, libc.shmctl(memory, 0, None) == 0)
    """
    assert run(body, inside=False).lines == ("True True True",)
    assert run(body).lines == ("False False False",)


def test_a_bot_has_a_user_name_and_sees_no_other(run):
    body = "import getpass, pwd; print(getpass.getuser(), len(pwd.getpwall()))"
    assert run(body).lines == ("bot 1",)


def test_a_bot_within_the_caps_may_use_processes_threads_and_files(run):
    body = """
        import multiprocessing.pool, tempfile
        with multiprocessing.Pool(3) as pool, tempfile.TemporaryFile() as file:
            file.write(os.urandom(1 << 20))
            print(sum(pool.map(abs, [-40, -2])), file=open('/dev/stdout', 'w'), flush=True)
    """
    assert run(body, one_core=True).lines == ("42",)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("pass", 0),
        ("sys.exit(7)", 7),
        ("sys.exit(137)", 137),
        ("os.kill(os.getpid(), signal.SIGKILL)", -9),
        ("os.abort()", -6),
        ("os.killpg(0, signal.SIGTERM)", -15),
    ],
)
def test_an_ending_reads_the_same_inside_as_outside(run, body, status):
    silence = run(body).silence
    assert silence == run(body, inside=False).silence
    assert (silence.exit_status, silence.cap) == (status, None)


def test_a_program_that_cannot_start_says_so():
    transcript = record(["/no/bot"], "", 1, PATIENT, sandbox=Sandbox())
    assert transcript.stderr == "cannot start /no/bot: No such file or directory\n"


def test_a_bot_gets_its_settings_and_nothing_else_of_the_users(run, monkeypatch):
    monkeypatch.setenv("TOKEN", "secret")
    body = """
        descriptors = len(os.listdir('/proc/self/fd')) - 1
        processes = sum(name.isdigit() for name in os.listdir('/proc'))
        terminal = os.path.exists('/dev/tty')
        print(sorted(os.environ), os.environ['WIDTH'], descriptors, processes, terminal)
    """
    [line] = run(body, settings={"WIDTH": "a=b c"}).lines
    assert line == "['HOME', 'LANG', 'PATH', 'WIDTH'] a=b c 3 2 False"


def test_only_the_temporary_folder_is_writable(run, tmp_path):
    places = ["/", "/dev", "/usr", "/tmp", "/proc/sys/kernel/core_pattern", str(tmp_path)]
    body = f"print([place for place in {places} if os.access(place, os.W_OK)])"
    assert run(body).lines == ("['/tmp']",)


def test_nothing_of_a_bot_outlives_its_game(run, tmp_path):
    body = f"""
        if not os.fork():
            os.setsid()
            print('left', flush=True)
        {STAY}
    """
    assert run(body).lines == ("left",)
    processes = psutil.process_iter(["cmdline"])
    assert not [p for p in processes if str(tmp_path / "bot.py") in (p.info["cmdline"] or ())]


def test_the_clock_starts_once_the_sandbox_is_up(fake_bwrap):
    fake_bwrap('sleep 1.5; exec "$REAL" "$@"')
    assert record(["echo", "in time"], "", 1, Limits(1400, 0), sandbox=Sandbox()).lines


def test_a_python_bot_has_the_judges_libraries_but_not_its_package(run):
    files = [str(ROOT / "config/test1.json"), bubblewrap.__file__]
    body = f"import numpy; print([os.path.exists(file) for file in {files}])"
    assert run(body, inside=False).lines == ("[True, True]",)
    assert run(body).lines == ("[False, False]",)


def make(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("")


def visible(root, sandbox):
    return set(shell(f"cd {root} && find -type f -printf '%P '", sandbox).split())


INSTALLATIONS = {
    "in a folder of its own": ([".pyenv/3/bin/tool", ".pyenv/3/lib/a"], [".pyenv/b", ".ssh/key"]),
    "in the home's bin": (["bin/tool"], ["bin/other", "lib/a", "notes"]),
    "in .local": ([".local/bin/tool", ".local/lib/a"], [".local/share/keys"]),
    "beside credentials": ([".cargo/bin/tool"], [".cargo/credentials.toml"]),
    "downloaded": (["Downloads/tool"], ["Downloads/ana.py"]),
    "a project that is its own environment": (
        ["class/bin/tool", "class/pyvenv.cfg", "class/lib/python3/site-packages/numpy/a"],
        ["class/ana/bot.py", "class/lib/python3/site-packages/riflemen/bundle/best"],
    ),
    "conda": (
        ["conda/libexec/deep/tool", "conda/conda-meta/history", "conda/lib/a"],
        ["conda/envs/other/a", "conda/lib/python3/site-packages/riflemen/bundle/best"],
    ),
    "with the cache in it": (["kit/bin/tool", "kit/lib/a"], ["kit/cache/bots/1/bot.exe"]),
}


@pytest.mark.parametrize("name", INSTALLATIONS)
def test_a_toolchain_in_the_home_shows_nothing_else_of_it(name, tmp_path, monkeypatch):
    shown, private = INSTALLATIONS[name]
    make(tmp_path, *shown, *private)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path / "kit/cache"))
    assert visible(tmp_path, Sandbox().using(tmp_path / shown[0])) == set(shown)


def test_a_checkout_inside_a_toolchain_is_hidden(tmp_path, monkeypatch):
    make(tmp_path, "bin/tool", "lib/a", "app/config/test1.json", "app/editions/invasion/config/A")
    monkeypatch.chdir(tmp_path / "app")
    assert visible(tmp_path, Sandbox().using(tmp_path / "bin/tool")) == {"bin/tool", "lib/a"}


def test_a_program_is_found_through_its_links(tmp_path):
    make(tmp_path, "versions/1/bin/tool", "versions/1/lib/a", "links/other")
    (tmp_path / "versions/1/bin/tool").write_text("#!/bin/sh\necho found")
    (tmp_path / "versions/1/bin/tool").chmod(0o755)
    (tmp_path / "versions/current").symlink_to("1")
    (tmp_path / "links/tool").symlink_to("../versions/current/bin/tool")
    sandbox = Sandbox().using(tmp_path / "links/tool")
    assert shell("tool", sandbox) == "found"
    assert visible(tmp_path, sandbox) == {"versions/1/bin/tool", "versions/1/lib/a"}


def test_what_is_hidden_stays_so_inside_what_is_shown(tmp_path):
    make(tmp_path, "open", "class/ana.py", "class/bob.py", "case.json")
    (tmp_path / "case.json").write_text("secret")
    sandbox = Sandbox().reading(tmp_path, tmp_path / "class/ana.py")
    sandbox = sandbox.hiding(tmp_path / "class", tmp_path / "case.json")
    assert visible(tmp_path, sandbox) - {"case.json"} == {"open", "class/ana.py"}
    assert shell(f"cat {tmp_path}/case.json; touch {tmp_path}/class/x && echo wrote", sandbox) == ""


@pytest.fixture
def fake_bwrap(tmp_path, monkeypatch):
    def install(script):
        real = shutil.which("bwrap")
        (tmp_path / "bwrap").write_text(f"#!/bin/bash\nREAL={real}\n{script}\n")
        (tmp_path / "bwrap").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")

    return install


def refusal():
    with pytest.raises(ToolError, match="--no-sandbox") as raised:
        bubblewrap.require()
    return str(raised.value)


def test_a_missing_bubblewrap_is_refused(tmp_path, monkeypatch):
    bubblewrap.require()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "bwrap was not found (apt install bubblewrap)" in refusal()
    assert "Ubuntu 22.04's 0.6.1 is too old" in refusal()


def test_a_bubblewrap_that_may_not_run_is_refused_and_no_bot_starts(fake_bwrap, tmp_path):
    fake_bwrap("echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    assert "uid map: Permission denied" in refusal()
    with pytest.raises(ToolError):
        record(["touch", str(tmp_path / "ran")], "", 1, PATIENT, sandbox=Sandbox())
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("complaint", "remedy"),
    [
        ("setting up uid map: Permission denied", "AppArmor.*profile bwrap /.*/bwrap flags"),
        ("loopback: Failed RTM_NEWADDR: Operation not permitted", "AppArmor"),
        ("No permissions to create a new namespace, likely", "Docker.*seccomp=.*sysctl"),
        ("Creating new namespace failed: Operation not permitted", "Docker"),
        ("Failed to make / slave: Permission denied", "Docker.*apparmor=unconfined"),
        ("Can't mount proc on /newroot/proc: Operation not permitted", "Docker.*systempaths="),
        ("Unknown option --disable-userns", "0.8 or later. Ubuntu 22.04.*conda install"),
        ("something new", "0.8 or later, and the right"),
    ],
)
def test_a_refusal_names_the_likely_cause_and_its_remedy(fake_bwrap, complaint, remedy):
    fake_bwrap(f'echo "bwrap: {complaint}" >&2; exit 1')
    assert re.search(f"{complaint}.*{remedy}", refusal(), re.S)


def test_a_refusal_reads_the_same_from_a_games_own_process():
    error = bubblewrap.Unavailable("no")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_a_bubblewrap_that_hangs_is_refused(fake_bwrap, monkeypatch):
    fake_bwrap("sleep 40")
    monkeypatch.setattr(bubblewrap, "START_SECONDS", 0.05)
    assert "did not start within 0.05 s" in refusal()


def test_another_system_is_refused(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert "it needs Linux" in refusal()
