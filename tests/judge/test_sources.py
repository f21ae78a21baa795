"""A bot of several files does the same as it lies, joined into one file, and on another machine."""

import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from riflemen.errors import InputError
from riflemen.judge.bot import bot_from_source
from riflemen.judge.sources import files, gather, paths_to_watch
from riflemen.judge.sources.neighbours import one_file_advice
from support import CLASSIC, ROOT, command_for, saved

needs = pytest.mark.needs
C, CPP, RUST = needs("gcc"), needs("g++"), needs("rustc")
PUTS = "int puts(const char *);\n"


def run(source):
    command = bot_from_source("bot", source, CLASSIC.limits, print).command
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)


def joined(source, folder):
    return gather(saved(folder, {source.path.name: source.joined}))


PROGRAMS = {
    "python packages": {
        "main.py": "import a.b.c, space.x\nfrom a import *\nprint(a.b.c.N + space.x.N + star.N)",
        "a/__init__.py": "__all__ = ['star']",
        "a/star.py": "N = 'k'",
        "a/b/__init__.py": "",
        "a/b/c.py": "from ..up import N",
        "a/up.py": "N = 'o'",
        "space/x.py": "N = ''",
    },
    "python ring, and main imported again": {
        "main.py": "N = 'ok'\nif __name__ == '__main__':\n    import a\n    print(a.f())",
        "a.py": "import b\ndef f():\n    return b.N",
        "b.py": "import a\nfrom main import N",
    },
    "python quotes, futures and classes": {
        "main.py": "from __future__ import annotations\nimport pickle, a\n"
        "class Own: x: Later\n"
        "assert pickle.loads(pickle.dumps((Own, a.Kept(a.N))))[1].n == \"''''\\\\é\"\nprint('ok')",
        "a.py": "import dataclasses\n@dataclasses.dataclass\nclass Kept:\n    n: str\n"
        "N = \"''''\\\\é\"  # \\",
    },
    "python by name, and in place of the library's": {
        "main.py": "import importlib, heapq, json\nprint(importlib.import_module('a').N + heapq.N)",
        "a.py": "N = 'o'",
        "heapq.py": "N = 'k'",
        "json/notes.txt": "",
    },
    "python by a relative name": {
        "main.py": "import pack\nprint(pack.a.N + pack.a.b.N + pack.a.c.N)",
        "pack/__init__.py": "from importlib import import_module\n"
        "a = import_module('.a', __name__)",
        "pack/a.py": "import importlib\nN = 'o'\nb = importlib.import_module('..b', __name__)\n"
        "c = importlib.import_module('.deep.c', package=__package__)",
        "pack/b.py": "N = 'k'",
        "pack/deep/c.py": "N = ''",
    },
    "c included first in a branch that is not taken": {
        "main.c": '#ifdef LOCAL\n#include "a.h"\n#endif\n#include "a.h"\n#include "./a.h"\n'
        "int main() { puts(N); }",
        "a.h": '#pragma once\n#include "b.h"\nconst char *N = B;',
        "b.h": f'#if !defined(B)\n#define B "ok"\nstruct S {{ int x; }};\n{PUTS}#endif // B\n',
    },
    "c included first in a branch that is taken": {
        "main.c": '#if 1\n#include "a.h"\n#else\n#endif\n#include "a.h"\nint main() { puts(N); }',
        "a.h": f'#pragma once\n{PUTS}const char *N = "ok";',
    },
    "c included twice on purpose, and a guarded ring": {
        "main.c": '#include "stdio.h"\n#include "a.h"\nint main() {\n#define X "o"\nprintf(\n'
        '#include "x.def"\n#undef X\n#define X "k\\n"\n#include "x.def"\n); }',
        "x.def": "X",
        "a.h": '#ifndef A\n#define A\n#include "b.h"\n#endif',
        "b.h": '#include "a.h"',
    },
    "c ring that an #if ends": {
        "main.c": f'{PUTS}#include "a.h"\nint main() {{ puts(N); }}',
        "a.h": '#define N "ok"\n#ifndef N\n#include "a.h"\n#endif',
    },
    "c sources that are needed only if their headers are": {
        "main.c": '#ifdef LOCAL\n#include "draw.h"\n#else\n#include "a.h"\n#endif\n'
        "int main() { say(); }",
        "draw.h": "",
        "draw.c": "#include <no/such/library.h>",
        "a.h": "void say(void);",
        "a.c": '#include "b.h"\nvoid say(void) { puts(word()); }',
        "b.h": f"{PUTS}const char *word(void);",
        "b.c": 'const char *word(void) { return "ok"; }',
    },
    "c++ headers in include, and their sources in src": {
        "src/main.cpp": '#include "a.h"\n#include <bot/b.hpp>\n#include "../include/c.h"\n'
        "int main() { putchar(a()); putchar(b()); putchar(c()); }",
        "include/a.h": "#include <cstdio>\nchar a();",
        "src/a.cpp": '#include "a.h"\nchar a() { return 111; }',
        "include/bot/b.hpp": "char b();",
        "src/b.cpp": "char b() { return 107; }",
        "include/c.h": "char c();",
        "src/c.cc": "char c() { return 10; }",
    },
    "c main beside include and src": {
        "main.c": '#include "a.h"\nint main() { say(); }',
        "include/a.h": f"{PUTS}void say(void);",
        "src/a.c": '#include "a.h"\nvoid say(void) { puts("ok"); }',
    },
    "c lines after branches that hold includes": {
        "main.c": f'{PUTS}#if 0\n#include "a.h"\n#elif 1 /* two\nlines */\n#if 0\n#include "a.h"\n'
        '#else\nenum { A = __LINE__ };\n#endif\n#else\n#include "a.h"\n#endif\n'
        'int main() { puts(A == 9 && __LINE__ == 14 ? "ok" : ""); }',
        "a.h": "\n\n\nint unused;",
    },
    "c++ sources that are included, or are programs": {
        "src/main.cpp": '#include "../a.hpp"\n#include "../b.hpp"\nint main() { puts(a()); }',
        "a.hpp": '#include <cstdio>\n#include "a.cpp"',
        "a.cpp": 'const char *a() { return "ok"; }',
        "b.hpp": "int n = 1'000; /* '\n#include \"main.cpp\" */",
        "b.cpp": "int main() {}",
    },
    "rust folders, inline modules and macros": {
        "main.rs": "#[cfg(test)] mod absent;\nconst Q: char = '\"';\nmod a;\nmod outer {\n"
        '  pub(crate) mod r#type;\n  #[path = "odd.rs"] #[allow(unused)] pub mod even;\n}\n'
        'include!("items.rs");\nfn main() {\n'
        '  assert_eq!(include_bytes!("data.bin"), b"\\0\\"\\xff");\n'
        '  assert_eq!(a::b::N + outer::r#type::N + outer::even::c::N + N, include!("sum.rs"));\n'
        '  print!("{}", include_str!("word.txt"));\n}',
        "a/mod.rs": "#![allow(unused)]\npub mod b; // no line end",
        "a/b.rs": "pub const N: u8 = 1;",
        "outer/type.rs": "pub const N: u8 = 2;",
        "outer/odd.rs": "pub mod c;",
        "outer/c.rs": "pub const N: u8 = 4;",
        "items.rs": "const N: u8 = 8;",
        "sum.rs": "10 + 5",
        "data.bin": b'\0"\xff',
        "word.txt": "ok\n",
    },
    "rust package with a library": {
        "src/main.rs": "#![allow(unused)]\nuse my_bot::*;\nuse my_bot::say;\nmod own;\n"
        "const N: u8 = 1;\nfn main() -> Result<(), ()> {\n"
        "  assert_eq!((N, own::f(), ::my_bot::N, ai::twice(), my_bot::main()), (1, 3, 2, 4, 5));\n"
        "  say!(); drop(0); Ok(())\n}",
        "src/own.rs": "use my_bot::{self as bot};\npub fn f() -> u8 { crate::N + bot::N }",
        "Cargo.toml": '[package]\nname = "my-bot"\nedition = "2021"',
        "src/lib.rs": "//! The bot.\n#![allow(unused)]\npub mod ai;\npub const N: u8 = 2;\n"
        "pub(crate) fn drop(_: u8) { panic!() }\n"
        'pub fn main() -> u8 { 5 }\npub fn word() -> &\'static str { "ok" } // crate::',
        "src/ai.rs": "use crate::{N, say};\npub fn twice() -> u8 { N + crate::N }\n"
        '#[macro_export]\nmacro_rules! say { () => { println!("{}", $crate::word()) } }',
    },
    "rust program in src/bin, and a library with a name and a path": {
        "src/bin/site.rs": "#[macro_use] extern crate brain;\nfn main() { say!(brain::WORD) }",
        "Cargo.toml": '[package]\nname = "bot"\n[lib]\nname = "brain"\npath = "src/brain.rs"',
        "src/brain.rs": 'pub const WORD: &str = "ok";\n'
        '#[macro_export] macro_rules! say { ($w:expr) => { println!("{}", $w) } }',
    },
}
MARKS = {"python": (), "c": C, "c++": CPP, "rust": RUST}


@pytest.mark.parametrize("name", [pytest.param(n, marks=MARKS[n.split()[0]]) for n in PROGRAMS])
def test_it_runs_as_it_lies_and_joined_once_its_files_are_gone(tmp_path, name):
    source = gather(saved(tmp_path / "bot", PROGRAMS[name]))
    shutil.rmtree(tmp_path / "bot")
    for form in (source, source.alone(), joined(source, tmp_path / "alone")):
        result = run(form)
        assert (result.stdout, result.stderr) == ("ok\n", "")
        assert form.digest == source.digest


@pytest.mark.parametrize("main", ["python/main.py", "c/main.c", "cpp/main.cpp", "rust/main.rs"])
def test_comments_and_strings_are_not_imports(tmp_path, main):
    main = tmp_path / main
    shutil.copytree(ROOT / "tests/several" / main.parent.name, main.parent)
    own = {
        path.relative_to(main.parent).as_posix()
        for path in main.parent.rglob("*.*")
        if path.suffix != ".pyc"
    }
    saved(main.parent, dict.fromkeys(("decoy.py", "decoy.h", "decoy.hpp", "decoy.rs"), ""))
    assert gather(main).files.keys() == own


def random_includes(random):
    """Four headers and a main file. Each ring passes through a header that is read once."""
    forms = ["{0}", "#pragma once\n{0}", "#ifndef G{1}\n#define G{1}\n{0}#endif"]
    chosen = random.choices(forms, k=4)

    def lines(own, depth):
        for _ in range(random.randint(1, 3)):
            other = random.randrange(4)
            if random.random() < 0.25 and depth < 2:
                yield from [f"#if {random.randrange(2)}", *lines(own, depth + 1), "#else"]
                yield from [*lines(own, depth + 1), "#endif"]
            elif other > own or chosen[other] != forms[0]:
                yield f'#include "{other}.h"'
            yield f"word{random.randrange(10**6)}"

    headers = {f"{n}.h": f.format("\n".join([*lines(n, 0), ""]), n) for n, f in enumerate(chosen)}
    return {"main.c": "\n".join(lines(-1, 0)), **headers}


@C
def test_the_preprocessor_makes_the_same_of_a_joined_file(tmp_path):
    def words(source):
        return subprocess.check_output(["gcc", "-E", "-P", source.path]).split()

    for seed in range(12):
        source = gather(saved(tmp_path, random_includes(Random(seed))))
        assert words(joined(source, tmp_path / "alone")) == words(source), seed


def test_a_bot_of_one_file_is_its_bytes(tmp_path):
    data = "import os\r\nprint('é')".encode("utf-16")
    source = gather(saved(tmp_path, {"bot.py": data}))
    assert (source.joined, source.digest) == (data, hashlib.sha256(data).hexdigest())


def test_the_digest_follows_every_file_and_not_the_folder(tmp_path):
    texts = {"main.py": "import a", "a.py": "N = 1"}
    first, moved = (gather(saved(tmp_path / folder, texts)).digest for folder in "xy")
    assert first == moved != gather(saved(tmp_path / "x", texts | {"a.py": "N = 2"})).digest


@pytest.mark.parametrize("reader", ["main.py", "lib/a.py"])
def test_a_python_copy_finds_the_data_beside_the_users_file_unless_it_is_alone(tmp_path, reader):
    text = "import pathlib; print(pathlib.Path(__file__).with_suffix('.txt').read_text())"
    texts = {"main.py": "import lib.a", reader: text, reader.replace(".py", ".txt"): "ok"}
    source = gather(saved(tmp_path, texts))
    source.path.write_text("print('edited')")
    assert run(source).stdout == "ok\n"
    assert "FileNotFoundError" in run(source.alone()).stderr


def test_a_traceback_is_pythons_own_even_after_an_edit(tmp_path):
    main = saved(tmp_path, {"main.py": "\nimport lib.a", "lib/a.py": "\n\nraise ValueError(1)"})
    source = gather(main)
    python = sys.executable
    expected = subprocess.run([python, main], capture_output=True, text=True).stderr
    (tmp_path / "lib/a.py").write_text("\n\nedited = True")
    assert run(source).stderr == expected
    on_the_site = run(joined(source, tmp_path / "alone")).stderr
    assert f'File "{Path("lib/a.py")}", line 3' in on_the_site


CRASHES = [
    pytest.param({"main.py": "import lib.a", "lib/a.py": "\n\ndef f(:"}, id="python syntax"),
    pytest.param(
        {
            "main.c": '#include "lib/a.h"\nint main() { f(); }',
            "lib/a.c": "#include <assert.h>\n\nvoid f(void) { assert(0); }",
            "lib/a.h": "void f(void);",
        },
        marks=C,
        id="c",
    ),
    pytest.param(
        {
            "src/main.rs": "fn main() { bot::lib::a::f() }",
            "src/lib/a.rs": "\n\npub fn f() { panic!() }",
        }
        | {"src/lib.rs": "pub mod lib { pub mod a; }", "Cargo.toml": 'package.name = "bot"'},
        marks=RUST,
        id="rust library",
    ),
    pytest.param(
        {"main.rs": "mod lib { pub mod a; }\nfn main() { lib::a::f() }"}
        | {"lib/a.rs": "\n\npub fn f() { panic!() }"},
        marks=RUST,
        id="rust",
    ),
]


@pytest.mark.parametrize("texts", CRASHES)
def test_a_crash_in_a_helper_names_its_file_and_line(tmp_path, texts):
    stderr = run(gather(saved(tmp_path, texts))).stderr
    assert re.search(r'lib[/\\]a\.\w+(:|", line )3\b', stderr), stderr


@needs("gdb")
@pytest.mark.parametrize("texts", CRASHES[1:])
def test_the_debugger_finds_a_helper(tmp_path, texts):
    command = command_for(saved(tmp_path, texts), print, debug=True)
    helper = tmp_path / list(texts)[1]
    ask = ["gdb", "-nx", "-batch", "-ex", f"list '{helper.name}':3", "-ex", "info source", *command]
    assert f"Located in {helper}\n" in subprocess.run(ask, capture_output=True, text=True).stdout


REFUSED = [
    (C, {"m.c": '#include "lib/a.h"', "lib/a.h": '\n#include "gone.h"'}, "lib/a.h:2:.*gone.h"),
    (CPP, {"m.cpp": '#include "a.h"', "a.h": "", "a.cpp": "\nint n = ;"}, "a.cpp:2:"),
    (RUST, {"m.rs": "mod a;\nfn main() {}", "a.rs": "\nmod gone;"}, "a.rs:2:1"),
    (
        (),
        {"m.c": '#include "a.h"', "a.h": '#include "x/b.h"', "x/b.h": '\n\n#include "../a.h"'},
        "x/b.h:3: .* a.h -> x/b.h -> a.h. Begin each with #pragma once",
    ),
    (
        (),
        {"m.rs": "mod a;", "a.rs": '\n#[path = "m.rs"] mod m;'},
        "a.rs:2: .* m.rs -> a.rs -> m.rs",
    ),
    (
        (),
        {
            "src/main.rs": "use bot::a;\nmod a;",
            "src/lib.rs": "mod a;",
            "src/a.rs": "\nuse crate::b;",
        }
        | {"Cargo.toml": '[package]\nname = "bot"'},
        "src/a.rs:2: this is a module of both the program and its library",
    ),
    ((), {"src/main.rs": "", "Cargo.toml": "lib = 1"}, "Cargo.toml is not a manifest"),
    (
        C,
        {"m.c": '#include "a.h"\nint main() { f(); }', "a.h": "void f(void);"},
        "m.c does not compile(?s:.*)only if the bot includes a header of the same name",
    ),
    ((), {"m.py": "import a", "a.py": b"\0"}, "a.py is not text"),
]


@pytest.mark.parametrize(
    ("texts", "message"), [pytest.param(t, m, marks=marks, id=m[:9]) for marks, t, m in REFUSED]
)
def test_a_refusal_names_the_file_and_line(tmp_path, monkeypatch, texts, message):
    monkeypatch.chdir(tmp_path)
    main = saved(Path("my bot"), texts)
    with pytest.raises(InputError) as refusal:
        command_for(main, print)
    assert re.search(f"my bot/{message}", str(refusal.value).replace("\\", "/"))
    assert not re.search("cache|-of-", str(refusal.value))
    assert {Path("my bot", name).resolve() for name in texts} <= {
        path.resolve() for path in paths_to_watch(main)
    }


def test_a_file_that_is_yet_to_be_written_is_watched(tmp_path):
    assert tmp_path / "a.py" in paths_to_watch(saved(tmp_path, {"main.py": "import a"}))


@pytest.mark.parametrize(
    ("suffix", "twice"),
    [(".c", '#include "{0}.c"\n' * 2), (".rs", '#[path = "{0}.rs"] mod a;' * 2)],
)
def test_files_that_double_at_each_step_are_refused(tmp_path, suffix, twice):
    texts = {f"{n}{suffix}": twice.format(n + 1) for n in range(60)}
    with pytest.raises(InputError, match=r"too (often|large)"):
        _ = gather(saved(tmp_path, texts | {f"60{suffix}": "// end"})).joined


def test_too_many_files_are_refused(tmp_path):
    texts = {f"m{n}.py": f"import m{n + 1}" for n in range(files.MAX_FILES + 1)}
    with pytest.raises(InputError, match="more than the limit of 200 files"):
        gather(saved(tmp_path, texts))


def test_a_check_may_refuse_a_file_before_it_is_read(tmp_path):
    def check(path):
        if path.name == "b.h":
            raise InputError("not that one")

    main = saved(tmp_path, {"main.c": '#include "a.h"', "a.h": '#include "b.h"', "b.h": b"\0"})
    with pytest.raises(InputError, match="not that one"):
        gather(main, check)


@pytest.mark.posix
@C
def test_an_include_is_found_through_a_link_or_by_its_full_path(tmp_path):
    main = f'#include "{tmp_path}/bot/lib/a.h"\n#include "lib/a.h"\nint main() {{ puts(N); }}'
    texts = {"bot/main.c": main, "shared/lib/a.h": '#include "../b.h"', "bot/b.h": "#error"}
    saved(tmp_path, texts | {"shared/b.h": f'#pragma once\n{PUTS}char N[] = "ok";'})
    (tmp_path / "bot/lib").symlink_to(tmp_path / "shared/lib")
    source = gather(tmp_path / "bot/main.c")
    shutil.rmtree(tmp_path / "shared")
    assert run(source).stdout == run(joined(source, tmp_path / "alone")).stdout == "ok\n"


@needs("javac")
def test_another_language_is_told_that_the_site_takes_one_file(tmp_path):
    texts = {"bot.java": "class Player { Brain brain; }", "ai/Parts.java": "class Brain {}"}
    with pytest.raises(InputError, match=r"The site takes one file.* needs .*Parts\.java"):
        command_for(saved(tmp_path, texts), print)


@pytest.mark.parametrize(
    ("name", "text", "is_told"),
    [
        pytest.param("bot.js", 'require("./my-ai")', True, marks=needs("node")),
        pytest.param("bot.js", "function main() { null.x }\nmain()", False, marks=needs("node")),
        pytest.param("bot.rb", 'require_relative "my-ai"', True, marks=needs("ruby")),
        pytest.param("bot.sh", "source my-ai.inc", True, marks=pytest.mark.posix),
    ],
)
def test_only_a_crash_that_names_a_neighbour_gets_that_advice(tmp_path, name, text, is_told):
    other = "my-ai" + (".inc" if ".inc" in text else Path(name).suffix)
    source = gather(saved(tmp_path, {name: text, other: "function main() {}"}))
    stderr = run(source.alone()).stderr
    assert stderr
    assert [other in line for line in one_file_advice(source, stderr)] == [True] * is_told


@CPP
def test_the_main_files_pragma_holds_for_the_others_as_it_will_on_the_site(tmp_path):
    texts = {
        "main.cpp": '#pragma GCC optimize("O2")\n#include "a.h"\n'
        "int main() { return optimised(); }",
        "a.h": "int optimised();",
        "a.cpp": "int optimised() { int n = 1; return __builtin_constant_p(n); }",
    }
    source = gather(saved(tmp_path / "bot", texts))
    assert run(source).returncode == run(joined(source, tmp_path / "alone")).returncode == 1
