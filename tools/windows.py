"""Run the judge's, the history's and the tiler's tests under Wine, with a Windows Python.

It needs wine and micromamba. What it sets up stays in the cache. Arguments go to pytest.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from riflemen.host import children
from riflemen.host.cache import scratch_folder

ROOT = Path(__file__).parent.parent
VERSION = "3.11"  # later ones ask WMI for the system's name, which crashes Wine 8
TEST_TOOLS = ("pytest", "pytest-timeout", "colorama", "hypothesis", "optuna", "psutil")
TESTS = (
    "tests/game",
    "tests/judge/test_process.py",
    "tests/judge/test_misbehaviour.py",
    "tests/judge/test_sources.py",
    "tests/judge/test_values.py",
    "tests/cli/test_play.py",
    "tests/cli/test_submit.py",
    "tests/invasion/test_playing.py",
    "tests/workbench/test_formats.py",
    "tests/workbench/test_history.py",
    "tests/tiling/test_puzzle.py",
    "tests/tiling/test_solver.py",
)


def install(python: Path) -> None:
    if not (python / "python.exe").exists():
        micromamba = children.require("micromamba", "it fetches conda-forge's Windows Python")
        channel = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        create = [micromamba, "create", "--yes", "--quiet", "--prefix", str(python), *channel]
        subprocess.run([*create, f"python={VERSION}"], check=True)
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    wheels = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"]
    target = ["--upgrade", "--no-compile", "--target", str(python / "Lib/site-packages")]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, *wheels, *target, *needed, *TEST_TOOLS], check=True)


def main() -> int:
    wine = children.require("wine", "install Wine")
    prefix = scratch_folder("wine")
    settings = {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "PYTHONPATH": r"C:\project\src"}
    # No offer to install Mono or Gecko. Python's own C runtime, as Wine 8's is too old for NumPy.
    environment = {**os.environ, **settings, "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b"}
    drive = prefix / "drive_c"
    try:
        if not drive.exists():
            subprocess.run([wine, "winecfg", "-v", "win10"], env=environment, check=True)
        install(drive / "python")
        # A copy on drive C:, because Z: shows Linux's /proc, which Windows does not have.
        shutil.rmtree(drive / "project", ignore_errors=True)
        shutil.copytree(ROOT, drive / "project", ignore=shutil.ignore_patterns(".*", "__pycache__"))
        pytest = [
            wine,
            r"C:\python\python.exe",
            "-m",
            "pytest",
            "-m",
            "not (posix or needs or long)",
        ]
        # Through pipes, because Wine's Python cannot start on a redirected file.
        with subprocess.Popen(
            [*pytest, *(sys.argv[1:] or TESTS)],
            cwd=drive / "project",
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as tests:
            sys.stdout.writelines(tests.stdout or ())
        return tests.returncode
    finally:
        subprocess.run([wine, "wineboot", "--kill"], env=environment, check=False)


if __name__ == "__main__":
    raise SystemExit(main())
