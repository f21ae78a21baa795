"""A stranger's bot from its files to its game: gathering, building, and `--sandbox`."""

import os
import pickle
import re
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from riflemen.errors import BotError, InputError, InputWarning, ToolError
from riflemen.judge import bots
from riflemen.judge.batch import Match
from riflemen.judge.bot import bot_from_command, bot_from_file
from riflemen.judge.caps import BUILD
from riflemen.judge.sandbox import Sandbox, builds
from riflemen.judge.sources import capped
from riflemen.judge.sources.strangers import OwnFiles, Strangers
from riflemen.kit.refereeing import Limits
from riflemen.text import INPUT_FILES
from riflemen.workbench import worker
from support import (
    CLASSIC,
    ENGINES,
    ROOT,
    Family,
    case,
    eventually,
    python_bot,
    riflemen,
    riflemen_json,
    transcript_of,
)

pytestmark = [pytest.mark.posix, pytest.mark.needs("bwrap")]
PATIENT = Limits(30_000, 30_000)
SANDBOX = Sandbox()


def saved(root, texts):
    """The first file's path."""
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
        (root / name).chmod(0o755 if text.startswith("#!") else 0o644)
    return root / next(iter(texts))


def built(path, sandbox=SANDBOX, **options):
    return bot_from_file(path.name, path, PATIENT, print, sandbox=sandbox, **options)


def first_line(bot):
    transcript = transcript_of(bot._replace(limits=PATIENT))
    return transcript.lines[0] if transcript.lines else transcript.stderr


READERS = {
    "bot.c": ("gcc", "#include <stdio.h>\nint main() { puts(\n#include <SECRET>\n); }"),
    "bot.rs": ("rustc", 'fn main() { println!("{}", include!(concat!("SECRET"))); }'),
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.needs(READERS[name][0])) for name in READERS]
)
def test_a_compiler_cannot_read_a_secret_nor_reuse_a_build_that_did(name, tmp_path):
    secret = saved(tmp_path, {"secret.txt": '"G3"'})
    main = saved(tmp_path, {name: READERS[name][1].replace("SECRET", str(secret))})
    assert first_line(built(main, None)) == "G3"
    with pytest.raises(BotError, match="No such file"):
        built(main)


SEVERAL_FILES = {
    "python3": {"main.py": "import part; print(part.N)", "part.py": "N = 42"},
    "gcc": {
        "main.c": '#include <stdio.h>\n#include "lib/n.h"\nint main() { printf("%d\\n", n()); }',
        "lib/n.h": "int n(void);",
        "lib/n.c": "int n(void) { return 42; }",
    },
    "cargo": {
        "main.rs": 'mod part; fn main() { println!("{}", part::N + libc::STDOUT_FILENO); }',
        "part.rs": "pub const N: i32 = 41;",
    },
}


@pytest.mark.parametrize(
    "tool", [pytest.param(t, marks=pytest.mark.needs(t)) for t in SEVERAL_FILES]
)
def test_a_bot_of_several_files_is_built_in_the_sandbox(tool, tmp_path):
    assert first_line(built(saved(tmp_path, SEVERAL_FILES[tool]))) == "42"


@pytest.mark.needs("gcc")
def test_the_cache_may_lie_behind_a_link(tmp_path, monkeypatch):
    (tmp_path / "disk").mkdir()
    (tmp_path / "home").symlink_to(tmp_path / "disk")
    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path / "home/cache"))
    assert first_line(built(saved(tmp_path, SEVERAL_FILES["gcc"]))) == "42"


def test_a_python_bot_gets_libraries_that_were_installed_for_the_user(tmp_path, monkeypatch):
    packages = "base/lib/python{}.{}/site-packages".format(*sys.version_info)
    saved(tmp_path, {f"{packages}/scipy.py": "N = 42", f"{packages}/riflemen/best.py": ""})
    monkeypatch.setenv("PYTHONUSERBASE", str(tmp_path / "base"))
    body = f"import scipy; print(scipy.N, os.listdir({str(tmp_path / packages / 'riflemen')!r}))"
    bot = built(python_bot(tmp_path, body), python=f"{sys.base_prefix}/bin/python3")
    assert first_line(bot) == "42 []"


def test_a_python_bot_gets_libraries_that_its_environment_borrows_from_another(tmp_path):
    packages = "lib/python{}.{}/site-packages".format(*sys.version_info)
    lent = tmp_path / "other" / packages
    venv.create(tmp_path / "own", symlinks=True)
    saved(lent, {"scipy.py": "N = 42", "riflemen/best.py": ""})
    saved(tmp_path / "own" / packages, {"other.pth": f"{lent}\n{tmp_path / 'project'}\n"})
    private = saved(tmp_path, {"project/marks.csv": ""})
    body = f"""import scipy
print(scipy.N, os.listdir({str(lent / "riflemen")!r}), os.path.exists({str(private)!r}))"""
    bot = built(python_bot(tmp_path, body), python=str(tmp_path / "own/bin/python"))
    assert first_line(bot) == "42 [] False"


@pytest.mark.long
@pytest.mark.needs("go")
def test_a_go_bot_may_use_packages_beyond_those_that_were_built_ahead(tmp_path):
    text = 'package main\nimport ("fmt"; "math/big")\nfunc main() { fmt.Println(big.NewInt(42)) }'
    assert first_line(built(saved(tmp_path, {"bot.go": text}))) == "42"


def test_a_bot_sees_no_other_bot_in_its_folder_or_the_cache(tmp_path):
    rival = built(saved(tmp_path, {"rival.py": "print(1)"}))
    places = [str(tmp_path / "rival.py"), rival.command[-1]]
    main = python_bot(tmp_path, f"print([os.path.exists(place) for place in {places}])")
    assert first_line(built(main, None)) == "[True, True]"
    assert first_line(built(main)) == "[False, False]"


@pytest.fixture
def compile_with(tmp_path):
    (folder := tmp_path / "draft").mkdir()
    return lambda script: builds.run(["sh", "-c", script], folder, SANDBOX)


def test_a_build_leaves_only_plain_files_and_only_in_its_own_folder(compile_with, tmp_path):
    other = saved(tmp_path, {"other/bot.exe": "theirs", "draft/source": "mine"})
    succeeded, _ = compile_with(
        f"echo changed > {other}; ln -s {other} link; mkfifo pipe; mkdir .inventory.json deep; "
        "touch .inventory.json/file; cp source deep/bot.exe; chmod 4777 deep/bot.exe"
    )
    draft = tmp_path / "draft"
    left = {str(path.relative_to(draft)) for path in draft.rglob("*")}
    assert (succeeded, other.read_text()) == (True, "theirs")
    assert left == {"source", "deep", "deep/bot.exe"}
    assert (draft / "deep/bot.exe").stat().st_mode & 0o7777 == 0o755


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("head -c 9000000 /dev/zero > big", "writing 8 MB of files"),
        ("truncate -s 9M holes", "writing 8 MB of files"),
        ("head -c 9000000 /dev/zero", "printing more than 8 MB"),
        ("for n in $(seq 300); do sleep 40 & done; wait", "having more than 256 processes"),
        ("perl -e '$x = q(x) x 60_000_000; sleep 40'", "using more than 50 MB"),
    ],
)
def test_a_build_is_stopped_at_a_cap(compile_with, monkeypatch, script, words):
    memory = 50 if "perl" in script else BUILD.memory_mb
    monkeypatch.setattr(builds, "BUILD", BUILD._replace(disk_mb=8, memory_mb=memory))
    succeeded, output = compile_with(script)
    assert not succeeded
    assert output.startswith(f"The compiler was stopped for {words}")


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    def install(texts):
        program = saved(tmp_path, texts)
        monkeypatch.setenv("PATH", f"{program.parent}:{os.environ['PATH']}")

    return install


def test_a_build_that_takes_too_long_is_the_bots_fault(on_path, tmp_path, monkeypatch):
    on_path({"kit/gcc": '#!/bin/sh\n[ "$1" = --version ] && echo 1.0 || sleep 40'})
    monkeypatch.setattr(builds, "BUILD_SECONDS", 1)
    with pytest.raises(BotError, match="compile:\nThe compiler was stopped for taking more than 1"):
        built(saved(tmp_path, {"bot.c": ""}))


@pytest.mark.parametrize(("tool", "name"), [("gcc", "bot.c"), ("ruby", "bot.rb")])
def test_a_tool_that_works_only_outside_is_the_machines_fault(on_path, tmp_path, tool, name):
    on_path({f"kit/{tool}": f"#!/bin/sh\ncat {tmp_path}/version", "version": "1.0"})
    with pytest.raises(ToolError, match=r"(?s)does not work in the sandbox: cat: .*--no-sandbox"):
        built(saved(tmp_path, {name: ""}))


def test_a_version_managers_shim_gives_way_to_the_real_program(on_path, tmp_path):
    real = tmp_path / ".kit/versions/3/bin/ruby"
    on_path(
        {
            ".kit/shims/ruby": f"#!/bin/sh\nexec {real}",
            ".kit/bin/kit": f"#!/bin/sh\necho {real}",
            ".kit/versions/3/bin/ruby": "#!/bin/sh\necho real",
        }
    )
    assert first_line(built(saved(tmp_path, {"bot.rb": ""}))) == "real"
    assert first_line(bot_from_command("ruby", PATIENT, sandbox=SANDBOX)) == "real"


def test_what_lies_around_a_strangers_executable_is_neither_run_nor_shown(tmp_path):
    mark = tmp_path / "ran"
    texts = {
        "ana/shims/bot": f"#!/bin/sh\necho $(ls {tmp_path}/ana)",
        "ana/bin/ana": f"#!/bin/sh\ntouch {mark}",
        "ana/pyvenv.cfg": "",
    }
    assert (first_line(built(saved(tmp_path, texts))), mark.exists()) == ("shims", False)


def test_a_command_may_read_the_files_that_it_names(tmp_path, monkeypatch):
    saved(tmp_path, {"bot.txt": "echo $(cat $1 other)", "named": "42", "other": "secret"})
    monkeypatch.chdir(tmp_path)
    assert first_line(bot_from_command("sh bot.txt named", PATIENT, sandbox=SANDBOX)) == "42"


def test_a_worker_keeps_the_sandbox_and_the_one_core(tmp_path):
    body = f"print(os.path.exists({str(ROOT / 'README.md')!r}), len(os.sched_getaffinity(0)))"
    bot = built(python_bot(tmp_path, body))._replace(one_core=True)
    match = worker.packed_match(Match(bot, case("E2")))
    [result] = pickle.loads(worker.serve(worker.packed_game(CLASSIC), match))
    assert result.transcript.lines[0] == "False 1"


CLASS = ["ana/main.c", "bob/main.c", "cy/src/main.c", "top.c", "twin.c"]
NOT_ITS_OWN = [
    ("ana/main.c", "../common.h", "lies outside"),
    ("ana/main.c", "link.h", "lies outside"),
    ("top.c", "twin.c", "belongs to another bot"),
    ("top.c", "bob/part.h", "belongs to another bot"),
    ("top.c", "common.h", "belongs to another bot. Give each bot a folder"),
    ("cy/src/main.c", "../notes.h", "lies outside"),
    ("top.c", "project/config/test1.json", "is one of the game's own files"),
    ("top.c", "case.json", "is one of the game's own files"),
    ("top.c", "editions/invasion/best/1.txt", "is one of the game's own files"),
    ("top.c", ".git/HEAD", "is hidden"),
    ("top.c", "cache/bots/1/bot.c", "is hidden"),
]


@pytest.fixture
def gathered(tmp_path, monkeypatch):
    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path / "cache"))
    others = [name for main, name, _ in NOT_ITS_OWN if main == "top.c"]
    mark = "editions/invasion/config/A.java"
    saved(tmp_path, dict.fromkeys([*CLASS, *others, mark, "cy/notes.h", "ana/lib/own.h"], ""))
    (tmp_path / "ana/link.h").symlink_to("../bob/part.h")

    def gathered(name, text=None):
        main = tmp_path / name if text is None else saved(tmp_path, {name: text})
        private = [tmp_path / "case.json", tmp_path / "project"]
        strangers = Strangers([tmp_path / each for each in CLASS], private)
        return list(bots.read_source(main, strangers.own_files(main)).files)

    return gathered


@pytest.mark.parametrize(("main", "include", "why"), NOT_ITS_OWN)
def test_a_bot_may_pull_in_only_its_own_files(gathered, main, include, why):
    with pytest.raises(InputError, match=f"{main} may use only its own files, and .* {why}"):
        gathered(main, f'#include "{include}"')


def test_a_bot_may_pull_in_what_lies_under_its_folder(gathered, tmp_path):
    assert gathered("ana/main.c", '#include "lib/own.h"') == ["main.c", "lib/own.h"]
    assert gathered("top.c", "#include <stdio.h>") == ["top.c"]
    saved(tmp_path, {"cy/include/own.h": ""})
    assert gathered("cy/src/main.c", '#include "../include/own.h"')[1:] == ["../include/own.h"]


def read_alone(main):
    return bots.read_source(main, OwnFiles.under(main.parent, main))


def test_a_big_bot_is_read_apart_as_it_would_be_here(tmp_path):
    main = saved(tmp_path, {"bot.py": "import big", "big.py": "import last\n" + "#" * 200_000})
    (tmp_path / "last.py").write_bytes(b"# caf\xe9")
    with pytest.warns(InputWarning, match="last.py is not Unicode"):
        source = read_alone(main)
    assert tmp_path / "last.py" in INPUT_FILES
    with pytest.warns(InputWarning):
        assert source == bots.read_source(main)
    (tmp_path / "last.py").unlink()
    (tmp_path / "last.py").symlink_to(__file__)
    with pytest.raises(InputError, match="lies outside"):
        read_alone(main)


def test_a_strangers_files_are_held_to_the_caps(tmp_path, monkeypatch):
    includes = "".join(f'const A{n}: &[u8] = include_bytes!("{n}");' for n in range(3))
    main = saved(tmp_path, {"bot.rs": includes, "0": "", "1": "", "2": ""})
    for number in range(3):
        os.truncate(tmp_path / str(number), 30 << 20)
    with pytest.raises(InputError, match="pass the limit of 64 MB"):
        read_alone(main)
    with monkeypatch.context() as dying:
        dying.setattr(capped.sys, "executable", "/bin/false")
        with pytest.raises(InputError, match="takes more than 768 MB to read"):
            read_alone(main)
    monkeypatch.setattr(capped, "READ_SECONDS", 0.001)
    with pytest.raises(InputError, match=r"takes more than 0\.001 s to read"):
        read_alone(main)


@pytest.mark.slow
def test_a_long_list_of_numbers_does_not_swell_the_judge(tmp_path):
    texts = {"bot.py": "import table", "table.py": f"import os\nT = [{'1,' * 5_000_000}]"}
    peak = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))"
    program = f"{peak}; import runpy; runpy.run_module('riflemen', run_name='__main__')"
    words = ["play", saved(tmp_path, texts), "--test", "1", "--sandbox"]
    printed = subprocess.run([sys.executable, "-c", program, *words], capture_output=True).stdout
    assert int(re.search(rb"VmHWM:\s*(\d+)", printed)[1]) < 200_000  # kB


@pytest.mark.slow
def test_a_games_file_is_hidden_even_inside_a_toolchain(tmp_path):
    game = "def play(player, seed):\n    return len(player.ask(__file__)[0])"
    script = '#!/bin/sh\nread -r game; echo "$(head -c 3 "$game")"'
    saved(tmp_path, {"kit/lib/game.py": game, "kit/bin/tool": script})
    words = ["play", "--command", "tool", "-e", tmp_path / "kit/lib/game.py", "--seeds", 1]
    env = {"PATH": f"{tmp_path}/kit/bin:{os.environ['PATH']}"}
    for flag, letters in (("--no-sandbox", 3), ("--sandbox", 0)):
        assert riflemen_json(*words, "--time-scale", 20, flag, env=env)["score"] == letters


@pytest.mark.parametrize("target", ["bob/main.c", "bob/program"])
def test_a_main_file_may_not_be_a_link_to_anothers(gathered, tmp_path, target):
    saved(tmp_path, {"bob/program": "#!/bin/sh"})
    (tmp_path / "ana" / f"copy{Path(target).suffix}").symlink_to(tmp_path / target)
    with pytest.raises(InputError, match="lies outside"):
        gathered(f"ana/copy{Path(target).suffix}")


@pytest.mark.parametrize("engine", ENGINES)
def test_play_takes_the_flag_on_both_engines(tmp_path, engine):
    answer = saved(tmp_path, {"answer": "G3\nH5"})
    bot = python_bot(tmp_path, f"print(open({str(answer)!r}).read())")
    words = ["play", bot, "--opening", "A4 B6 C8 D2 E7 F1", "--engine", engine, "--time-scale", 9]
    [game] = riflemen_json(*words, "--sandbox")["games"]
    assert (game["verdict"], "FileNotFoundError" in game["stderr"]) == ("crashed", True)
    assert f'File "{bot}", line 2' in game["stderr"]


@pytest.mark.parametrize(
    "words",
    [
        "submit bot.py -o joined.py",
        "compare bot.py bot.py --seeds 1",
        "tune bot.py N=1..2 --seeds 1 --trials 1",
    ],
)
def test_every_command_keeps_its_bot_in_the_sandbox(tmp_path, words):
    mark = tmp_path / "escaped"
    python_bot(tmp_path, f"open({str(mark)!r}, 'w'); sys.exit('N')")
    result = riflemen(*words.split(), "--sandbox", cwd=tmp_path)
    assert result.returncode in (0, 1), result.stderr
    assert not mark.exists()


def test_a_sandbox_dies_with_a_command_that_is_killed(tmp_path):
    bot = python_bot(tmp_path, "os.fork() or os.setsid(); time.sleep(40)")
    family = Family()
    [setting] = map("=".join, family.env.items())
    words = ["play", bot, "--test", 1, "--time-scale", 20, "--set", setting, "--sandbox"]
    with family.start(*words) as command:
        assert eventually(lambda: len(family.alive("/files/")) == 2)
        command.kill()
    assert family.has_ended()


def test_without_bubblewrap_the_advice_can_be_followed(tmp_path):
    words, env = ["play", "reference", "--test", 1, "--sandbox"], {"PATH": str(tmp_path)}
    assert "--no-sandbox" in riflemen(*words, env=env, status=3).stderr
    riflemen(*words, "--no-sandbox", env=env, status=0)
