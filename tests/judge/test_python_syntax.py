"""Syntax that is newer than the site's is caught, whichever Python runs the judge."""

import json
import os
import subprocess
import sys

import pytest

from support import ROOT, riflemen, saved

NEWER = [
    'f"{d["a"]}"',
    "f'{f'{1}'}'",
    'f"""{"""a"""}"""',
    "f\"{'\\n'.join(a)}\"",
    "f\"{f'\\n'}\"",
    'f"{\'"\'}"',
    'f"{1 +\n1}"',
    'f"""{1 + \\\n1}"""',
    'f"""{1 # one\n}"""',
    'f"{1!r }"',
    'f"{1!r :5}"',
    'f"{1:{2:{3}}}"',
    'f"{*a}"',
    'x = "é" f"é{d["é"]}"',
    "type Point = int",
    "def f[T](x: T): pass",
    "class A[T = int]: pass",
]
OLDER = [
    "f\"{d['a']}\\n\"",
    'f"""{d["a"]} {f\'{1}\'}\n{1 +\n1}"""',
    'x = "é" f"é{é}\\N{DEGREE SIGN}\\"" rf"\\{1}" f"a\\\nb{1}"',
    "f\"{'#'} {1:#x} {a != b} {1!r:>{w}.{p}} { {1: {2: {3: 4}}}[1] } {{}} {x = } {(lambda: 1)()}\"",
    'f"{1:\\t>3}"',
    'f"{1:{2:3}}" f"{a[1:2]:{b[3:4]}}" f"{*a,}"',
    'f"""\né {x} é""" f"{{{x}}}"',
    "match x:\n    case [*_]: pass\ntry: pass\nexcept* A: pass\ntype = a[*b]",
]
CHECK = """
import json, sys
from riflemen.judge.sources.python_syntax import fault_in
print(json.dumps([fault and fault.line for fault in map(fault_in, json.load(sys.stdin))]))
"""
VERSIONS = [
    pytest.param(v, marks=pytest.mark.needs(f"python{v}")) for v in ("3.11", "3.12", "3.13")
]


def run(version, *words, **options):
    libraries = os.pathsep.join([str(ROOT / "src"), *filter(lambda p: "-packages" in p, sys.path)])
    environment = os.environ | {"PYENV_VERSION": version, "PYTHONPATH": libraries}
    command = [f"python{version}", *words]
    return subprocess.run(command, env=environment, capture_output=True, text=True, **options)


@pytest.mark.parametrize("version", VERSIONS)
def test_it_agrees_with_the_parser_of_3_11(version):
    texts = [f"pass\n{text}\n" for text in NEWER + OLDER]
    lines = json.loads(run(version, "-c", CHECK, input=json.dumps(texts), check=True).stdout)
    faults = {text: line for text, line in zip(NEWER + OLDER, lines, strict=True) if line}
    assert list(faults) == NEWER
    assert set(faults.values()) <= {2, 3}


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_submit_refuses_it_and_writes_nothing(tmp_path, version):
    saved(tmp_path, {"bot.py": "import brain", "brain.py": 'd = {"a": ""}\nprint(f"{d["a"]}")'})
    words = ["-m", "riflemen", "submit", "bot.py", "-o", "site.py"]
    result = run(version, *words, cwd=tmp_path)
    assert result.returncode == 2, result.stderr
    assert "Python 3.11 cannot run bot.py:\nbrain.py:2: SyntaxError" in result.stderr
    assert not (tmp_path / "site.py").exists()


def test_submit_refuses_it_for_a_bot_that_has_a_python_of_its_own(tmp_path):
    saved(tmp_path, {"bot.py": 'd = {"a": ""}\nprint(f"{d["a"]}")'})
    said = riflemen("submit", "bot.py", "--python", sys.executable, cwd=tmp_path, status=2).stderr
    assert "Python 3.11 cannot run bot.py:\nbot.py:2: SyntaxError" in said
