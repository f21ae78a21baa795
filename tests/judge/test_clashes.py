"""A joined C or C++ bot does what its files do apart, or is refused with the clash's name."""

import re
import shutil
import subprocess
from random import Random

import pytest

from riflemen.judge.bot import bot_from_file
from riflemen.judge.languages.recipe import Recipe
from support import CLASSIC, saved

pytestmark = pytest.mark.needs("g++")

SHOW = 'extern "C" int printf(const char *, ...);\n'
GET = "#pragma once\nint get();\n"


def program(main="", a="", header="", value="0", own="0", suffix="cpp"):
    """main prints what a's get() returns, which is `value`, and then its `own`."""
    show = SHOW if suffix == "cpp" else "int printf(const char *, ...);\n"
    return {
        f"main.{suffix}": f'{show}#include "a.h"\n{main}\n'
        f'int main() {{ int got = get(); printf("%d %d", got, (int) ({own})); }}\n',
        "a.h": f"{GET}{header}\n",
        f"a.{suffix}": f'#include "a.h"\n{a}\nint get() {{\n    return {value};\n}}\n',
    }


def printed(command):
    return subprocess.check_output(command, input="1 2", text=True)


def by_gcc(folder, names):
    """What the program prints when gcc alone builds it, or None if it cannot."""
    compiler = ["gcc"] if names[0].endswith(".c") else ["g++", "-std=gnu++20"]
    built = subprocess.run(
        [*compiler, "-w", *names, "-o", "run.exe"], cwd=folder, stderr=subprocess.DEVNULL
    )
    return None if built.returncode else printed([folder / "run.exe"])


def clash_of(folder, texts, apart=None):
    """Empty if the files are joined. Either way, the judge's build does what gcc's does."""
    main = saved(folder, texts)
    apart = apart or by_gcc(folder, [name for name in texts if ".c" in name])
    said = []
    bot = bot_from_file(main.name, main, CLASSIC.limits, said.append)
    source = bot.source
    assert printed(bot.command) == apart
    assert any("`submit` will refuse it," in line for line in said) == bool(source.clash)
    (folder / f"site{main.suffix}").write_bytes(source.joined)
    assert by_gcc(folder, [f"site{main.suffix}"]) == (None if source.clash else apart)
    return source.clash.replace(f"{folder}/", "")


STRING, VECTOR = "#include <string>\n", "#include <vector>\n"
SETTING = """#include <stdlib.h>
inline double setting(const char *name, double usual) {
    const char *text = getenv(name);
    return text ? atof(text) : usual;
}
"""
NO_CLASH = {
    "a header of settings": program(
        header=f"#include <algorithm>\n#include <sstream>\n{SETTING}"
        'const int T = setting("T", 2);\n'
        'static int K = setting("K", 3);\nstatic bool B = setting("B", 1);\n'
        'static double F = setting("F", 1.5);\n'
        'inline int parsed(int n) { std::istringstream("4") >> n; return n; }\n'
        'const int P = parsed(0) + std::stoi("5");\n'
        "static auto twice = [](int n) { return 2 * n; };",
        value="T * K + B * F + twice(P)",
        own="T + std::min(K, 5) + (B ? F : 2) + twice(P)",
    ),
    "virtual functions and explicit instances": program(
        "B::B() {}\nB::B(int) : B() {}",
        "B::~B() {}\nconst int B::K = 4;\nint D::f() const { return 2; }\n"
        "template <class T> T square(T x) { return x * x; }\ntemplate int square(int);",
        "struct B { B(); B(int); virtual ~B(); virtual int f() const = 0; static const int K; };\n"
        "struct D final : virtual B { int f() const override; };\ntemplate <class T> T square(T);",
        "dynamic_cast<D *>((B *) new D)->f()",
        "D().f() + square(B::K)",
    ),
    "c's inline function": program(
        a="extern inline int square(int);",
        header="inline int square(int n) { return n * n; }",
        value="square(2)",
        own="square(3)",
        suffix="c",
    ),
    "one name in two namespaces": program(
        "namespace beam { constexpr int N = 1; }",
        "namespace sa { constexpr int N = 2; }",
        value="sa::N",
        own="beam::N",
    ),
    "a member and a static": program(
        "static int best = 1;", "", "struct S { int best = 7; };", "S().best", "best"
    ),
    "a local and a static": program(
        "static int n = 1;", "int f(int n) { return n; }", "", "f(2)", "n"
    ),
    "overloads that are not mistaken": program(
        "static int f(int) { return 1; }",
        "static int f(char *) { return 2; }",
        "",
        "f(0 + (char *) 0)",
        "f(0)",
    ),
    "each file's own macro": program("#define N 1", "#define N 2", "", "N", "N"),
    "a macro and a variable": program("#define N 1", "int N = 2;", "", "N", "N"),
    "a default for a macro": program(
        "#ifndef N\n#define N 1\n#endif", "#ifndef N\n#define N 2\n#endif", "", "N", "N"
    ),
    "a header's macro that main changes": program(
        "#undef N\n#define N 1", "", "#define N 2", "N", "N"
    ),
    "a macro that the library has": program(
        "#include <limits.h>\n#ifndef INT_MAX\n#define INT_MAX 1\n#endif",
        "#include <limits.h>",
        value="INT_MAX",
    ),
    "the time of the build": program(a="constexpr char C = __TIME__[7];", value="C > 0"),
    "the line and the file": program(value="__LINE__ + sizeof __FILE__", own="__LINE__"),
    "a header's constants": program(
        header=f'{STRING}{VECTOR}const std::string S = "a long enough text to allocate";\n'
        "static const std::vector<int> V = {1, 2};\nconstexpr int T[] = {3, 4};",
        value="S.size() + V[1] + T[V[0]]",
        own="S.size() + V[0] + T[got % 2]",
    ),
    "a header's table that nothing writes": program(
        header='static int DX[] = {1, 2};\nstatic const char *WORDS[] = {"a", "b"};',
        a="int one = 1;",
        value="DX[one] + *WORDS[one]",
        own="DX[got % 2] + *WORDS[got % 2]",
    ),
    "a header's variable that one file uses": program(
        header="static int n;\nstatic int next() { return ++n; }", value="next()"
    ),
    "inline variables and templates": program(
        header="inline int n = 1;\ninline int next() { return ++n; }\ninline int m = next();\n"
        "template <class T> T twice(T x) { static T sum; return sum += 2 * x; }",
        value="next() + twice(m)",
        own="next() + twice(1)",
    ),
    "constants that one file defines": program(
        "const int W = 3, H = 4;\nconst double R = 0.5;",
        "const int CELLS = W * H;\nint f() {\n"
        "const int half = CELLS * R;\nif (W > 5) get();\nreturn half; }",
        "extern const int W, H;\nextern const double R;",
        "f() + W",
    ),
    "initialisers, lambdas and exceptions": program(
        f"{VECTOR}#include <functional>\nstd::vector<int> v(3, 1);\n"
        "static auto one = [] { return 1; };\nstatic std::function<int()> f = one;\n"
        "void fail() { throw 5; }\nvoid rest() {}\nthread_local std::vector<int> mine(2);",
        f"{VECTOR}#include <functional>\nstd::vector<int> w = {{4, 5}};\n"
        "static auto two = [] { return 2; };\nstatic std::function<int()> g = two;\n"
        "static struct { int n = w[0]; } unnamed;\nthread_local std::vector<int> ours(3);\n"
        "int h() { std::vector<int> x(1); try { rest(); fail(); } catch (int n) { return n; } }",
        "void fail(); void rest();",
        "g() + h() + unnamed.n + ours.size()",
        "f() + v[2] + mine.size()",
    ),
    "a pragma for all": program(
        '#pragma GCC optimize("O3,inline")\n#pragma GCC target("sse2","popcnt")',
        "int n = 7;",
        value="__builtin_popcount(n)",
    ),
    "c's variables of functions": program(
        "int f() { static int n = 1; return n++; }",
        "int g() { static int n = 5; return n++ + sizeof __func__; }",
        value="g()",
        own="f()",
        suffix="c",
    ),
    "an unguarded header of declarations": program() | {"a.h": "int get();"},
}


@pytest.mark.slow
@pytest.mark.parametrize("name", NO_CLASH)
def test_code_with_no_clash_is_joined(tmp_path, name):
    assert clash_of(tmp_path, NO_CLASH[name]) == ""


CLASHES = {
    "a static of each, and a member": (
        program(
            "static int best = 0;",
            "static int best = 1;\nint S::get() { return best; }",
            "struct S { int best = 7; int get(); };",
            "S().get()",
            "best",
        ),
        r"a.cpp:2:.*best.*\nmain.cpp:3:.*best",
    ),
    "a type of each": (
        program("struct P { int x; };", "struct P { int x; };", value="sizeof(P)"),
        r"a.cpp:2:.*\bP\b.*\nmain.cpp:3:",
    ),
    "a better overload": (
        program(
            "static int f(int) { return 1; }", "static int f(double) { return 2; }", "", "f(0)"
        ),
        r"a.cpp:4: `return f\(0\);`.*\n.*`f` of main.cpp",
    ),
    "a nearer constant": (
        program(
            "namespace n { enum { N = 1 }; }",
            "enum { N = 2 };\nnamespace n { int f() { return N; } }",
            value="n::f()",
        ),
        "a.cpp:3:.*\n.*`N` of main.cpp",
    ),
    "a nearer type": (
        program(
            "namespace n { typedef unsigned T; }",
            "typedef int T;\n"
            "namespace n { int f(T x) { return x / 2; } int g() { return f(-4); } }",
            value="n::g()",
        ),
        "`T` of main.cpp",
    ),
    "a nearer constant in a table": (
        program(
            "namespace n { const int N = 1; }",
            "const int N = 2;\nnamespace n { int table[] = {N}; }",
            value="n::table[0]",
        ),
        "a.cpp:3:.*\n.*`N` of main.cpp",
    ),
    "a nearer constant beside an extern one": (
        program(
            "const int W = 3;\nnamespace n { const int N = 1; }",
            "const int N = 2;\nnamespace n { int f() { return N + W; } }",
            "extern const int W;",
            "n::f()",
        ),
        "`N` of main.cpp",
    ),
    "a nearer constant in an initialiser": (
        program(
            "namespace n { const int N = 1; }",
            "const int N = 2;\nint f(int x) { return x; }\nnamespace n { int v = f(N); }",
            value="n::v",
        ),
        "a.cpp:4:.*\n.*`N` of main.cpp",
    ),
    "a using line": (
        program(
            "#include <cmath>\nusing namespace std;",
            'extern "C" int abs(int) noexcept;\ndouble x = -1.5;',
            value="2 * abs(x)",
        ),
        "a.cpp:5:.*\na.cpp clashes with main.cpp",
    ),
    "a macro that sets a header up": (
        program(header="inline int size() { return 0; }\nstatic int n() { return N; }", value="n()")
        | {"main.cpp": f'{SHOW}#define N 1\n#include "a.h"\nint main() {{ printf("%d", get()); }}'}
        | {"a.cpp": '#define N 2\n#include "a.h"\nint get() { return n(); }'},
        "a.h:4:.*\n.*main.cpp",
    ),
    "a macro of a header that only main includes": (
        program('#include "b.h"', "#ifdef FAST\n#define N 1\n#else\n#define N 2\n#endif", value="N")
        | {"b.h": "#define FAST"},
        "a.cpp:8:.*\nJoined, a.cpp also sees the `FAST` of b.h",
    ),
    "such a macro beside an extern constant": (
        program(
            '#include "b.h"\nconst int W = 3;',
            "#ifdef FAST\n#define N 1\n#else\n#define N 2\n#endif",
            "extern const int W;",
            "W + N",
        )
        | {"b.h": "#define FAST"},
        "a.cpp also sees the `FAST` of b.h",
    ),
    "packing": (
        program("#pragma pack(1)", "struct P { char c; int n; };", value="sizeof(P)"),
        "a.cpp clashes with main.cpp",
    ),
    "a specialisation": (
        program(
            "template <> struct T<char> { enum { N = 1 }; };",
            "",
            "template <class> struct T { enum { N = 2 }; };",
            "T<char>::N",
        ),
        "a.cpp:4:.*\n.*main.cpp",
    ),
    "a count": (program(value="__COUNTER__", own="__COUNTER__"), "a.cpp clashes with main.cpp"),
    "a header's variable": (
        program(header="static int n;", value="++n", own="++n"),
        "main.cpp and a.cpp each have their own `n`",
    ),
    "a variable of a header's function": (
        program(
            header="static inline int next() { static int n; return ++n; }",
            value="next()",
            own="next()",
        ),
        "main.cpp and a.cpp each have their own `n`",
    ),
    "a header's object": (
        program(
            header=f"{VECTOR}const int k = 1; static std::vector<int> v(k);",
            value="++v[0]",
            own="++v[0]",
        ),
        "main.cpp and a.cpp each have their own `v`",
    ),
    "a header's constant pointer": (
        program(header="int *const p = new int();", value="++*p", own="++*p"),
        "each have their own `p`",
    ),
    "a header's pointer": (
        program(header="static int *p = new int();", value="++*p", own="++*p"),
        "each have their own `p`",
    ),
    "a header's constant that holds a pointer": (
        program(
            header="struct H { int *p = new int(); };\nconst H h;", value="++*h.p", own="++*h.p"
        ),
        "each have their own `h`",
    ),
    "a header's variable that only a constant reaches": (
        program(
            header="static int n;\ninline int *at(int *p) { return p; }\nconst auto p = at(&n);",
            value="++*p",
            own="++*p",
        ),
        "each have their own `n`",
    ),
    "a setting that an initialiser changes": (
        program("int z = K = 4;", "", f'{SETTING}static int K = setting("K", 3);', "K", "K"),
        "each have their own `K`",
    ),
    "a setting that is read after setenv": (
        program(
            'int z = setenv("K", "5", 1);', "", f'{SETTING}const int K = setting("K", 3);', "K"
        ),
        "runs once for each of main.cpp and a.cpp",
    ),
    "a header's constant that is read from the input": (
        program(
            header="#include <stdio.h>\n"
            'inline int next(int n) { scanf("%d", &n); return n; }\nconst int N = next(0);',
            value="N",
        ),
        "runs once for each of main.cpp and a.cpp",
    ),
    "an overload that a template finds later": (
        program(
            "namespace n { struct S {}; }\nint pick(...) { return 1; }\n"
            "template <class T> int call(T t) { return pick(t); }",
            "namespace n { struct S; int pick(const S &) { return 2; } }",
            own="call(n::S())",
        ),
        "main.cpp:5:.*\nmain.cpp clashes with a.cpp",
    ),
    "a header's initialiser": (
        program("int n;", "", "extern int n;\nconst int ID = ++n;", "ID"),
        r"a.h:4: `const int ID = \+\+n;` runs once for each of main.cpp and a.cpp",
    ),
    "a constructor function": (
        program(
            "int n;\nint first = n = 1;",
            "extern int n;\n__attribute__((constructor)) static void set() { n = 2; }",
            value="n",
        ),
        "initialiser at main.cpp:4 would run after the one at a.cpp:3",
    ),
    "c's statics with no value": (
        program("static int n;", "static int n;", "", "++n", "++n", "c"),
        "main.c and a.c each have their own `n`",
    ),
    "c's static in place of the library's": (
        program("static int rand() { return 4; }", "int rand();", "", "rand()", "rand()", "c"),
        "`rand` of main.c",
    ),
    "an unguarded header": (
        program() | {"a.h": "int get();\nstruct P {};"},
        "^main.cpp and a.cpp each include a.h. Begin it with #pragma once.$",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASHES)
def test_a_clash_is_named_and_the_bot_still_plays(tmp_path, name):
    texts, words = CLASHES[name]
    clash = clash_of(tmp_path, texts)
    assert re.search(words, clash, re.S), clash
    # It is a true clash: without its first line, the joined file is not that program.
    site = next(tmp_path.glob("site.*"))
    site.write_text(site.read_text().partition("\n")[2])
    assert by_gcc(tmp_path, [site.name]) != by_gcc(tmp_path, [n for n in texts if ".c" in n])


def test_an_unchanged_bot_is_not_compiled_or_compared_again(tmp_path, monkeypatch):
    texts = CLASHES["a header's variable"][0]
    clash = clash_of(tmp_path, texts)
    monkeypatch.delattr(Recipe, "run_compiler")
    assert clash_of(tmp_path, texts) == clash


@pytest.mark.posix
def test_with_another_compiler_it_is_joined_and_told_what_was_not_checked(tmp_path, monkeypatch):
    saved(tmp_path, {"bin/gcc": f'#!/bin/sh\nexec {shutil.which("gcc")} -U__linux__ "$@"'})
    (tmp_path / "bin/gcc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    main, said = saved(tmp_path, program(value="7", suffix="c")), []
    bot = bot_from_file(main.name, main, CLASSIC.limits, said.append)
    assert (printed(bot.command), bot.source.clash) == ("7 0", "")
    assert "Only gcc for x86-64 Linux can check" in said[-1]


def random_program(random, may_collide):
    """Three source files and a header. Without `may_collide`, no name is in two of them."""

    def declarations(names, count, *, is_header=False):
        """Lines, and an expression for each, which uses it."""
        lines, uses = [], []
        for name in random.sample(names, count):
            n = random.randrange(1, 100)
            forms = [
                (f"static int {name} = {n};", f"++{name}"),
                (f"const int {name} = {n};", name),
                (f"enum {{ {name} = {n} }};", name),
                (f"static int {name}(int) {{ return {n}; }}", f"{name}(0)"),
                (f"static int {name}(double) {{ return {n}; }}", f"{name}(0)"),
                (f"static int {name}() {{ static int k = {n}; return ++k; }}", f"{name}()"),
                (f"namespace {{ int {name} = {n}; }}", f"++{name}"),
                (f"static int {name} = ++total;", name),
                (f"typedef char {name}[{n}];", f"sizeof({name})"),
                (f"\n#define {name} {n}\n", name),
                (
                    f"struct S{n} {{ int {name} = {n}; int f() {{ return {name}; }} }};",
                    f"S{n}().f()",
                ),
            ]
            line, use = random.choice(forms)
            if not may_collide:
                line, use = (re.sub(r"\bS\d+", f"S_{name}", text) for text in (line, use))
            if (space := random.choice(["", "", "beam", "sa"])) and "#" not in line:
                line = f"namespace {space} {{ {line} }}"
                if not is_header and random.random() < 0.3:
                    line += f"\nusing namespace {space};"
                else:
                    use = re.sub(r"(?<![.\w])(?!sizeof)(?=[A-Za-z])", f"{space}::", use, count=1)
            lines.append(line)
            uses.append(use)
        return lines, uses

    shared, shared_uses = declarations(
        ["x", "h"], may_collide * random.randrange(2), is_header=True
    )
    texts = {}
    for unit in ("main", "a", "b"):
        names = ["x", "y", "z"] if may_collide else [unit + letter for letter in "xyz"]
        lines, uses = declarations(names, random.randint(1, 2))
        body = "".join(f"    sum = sum * 3 + {use};\n" for use in uses + shared_uses)
        space = random.choice(["beam", "sa"])
        texts[f"{unit}.cpp"] = "\n".join(
            [
                '#include "a.h"\n#include "b.h"',
                *lines,
                f"namespace {space} {{ int in_{unit}() {{",
                f"    int sum = 0;\n{body}    return sum;\n}} }}",
                f"int from_{unit}() {{ return {space}::in_{unit}(); }}\n",
            ]
        )
    shows = "".join(f'printf("%d ", from_{unit}()); ' for unit in ("main", "a", "b", "main"))
    texts["main.cpp"] += f'int total;\nint main() {{ {shows}printf("%d", total); }}\n'
    header = "\n".join(["#pragma once", SHOW, "extern int total;\nint from_a();", *shared, ""])
    return texts | {"a.h": header, "b.h": "int from_b();\n"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "seeds", [range(24), pytest.param(range(24, 600), marks=pytest.mark.long)], ids=["few", "many"]
)
def test_a_join_of_random_files_agrees_with_them_or_is_refused(tmp_path, seeds):
    joined = refused = 0
    for seed in seeds:
        may_collide, folder = seed % 4 > 0, tmp_path / str(seed)
        texts = random_program(Random(seed), may_collide)
        saved(folder, texts)
        if apart := by_gcc(folder, ["main.cpp", "a.cpp", "b.cpp"]):
            clash = clash_of(folder, texts, apart)
            assert may_collide or not clash, (seed, clash)
            assert not clash or len(set(re.findall(r"\w+\.(?:cpp|h)", clash))) > 1, (seed, clash)
            joined, refused = joined + (may_collide and not clash), refused + bool(clash)
    print(f"{joined} programs that may collide were joined, and {refused} refused")
    assert min(joined, refused) >= len(seeds) // 8
