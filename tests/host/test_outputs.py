"""The rule for every output. tests/cli/test_output.py has each command obey it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from riflemen.errors import InputError, ToolError
from riflemen.host.outputs import claim
from riflemen.host.user_data import update_private
from support import COMMAND, ROOT

PAGE = Path("page.html")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_an_empty_file_and_then_the_commands_own_output_are_replaced():
    PAGE.touch()
    Path("bot.py").write_text("first")
    claim(PAGE, ["play", "bot.py"]).write(b"one")
    Path("bot.py").write_text("second")
    claim(PAGE.absolute(), ["play", Path("bot.py").absolute()]).write(b"two")
    assert PAGE.read_bytes() == b"two"
    assert sorted(os.listdir()) == ["bot.py", "page.html"]  # noqa: PTH208


@pytest.mark.parametrize(
    ("made_from", "edit", "why"),
    [
        (["play", "a"], b"ONE", "changed after this command wrote it"),
        (["play", "b"], None, "the output of `play a`"),
        (["tune", "a"], None, "the output of `play a`"),
    ],
)
def test_any_other_file_needs_force(made_from, edit, why):
    claim(PAGE, ["play", "a"]).write(b"one")
    if edit:
        PAGE.write_bytes(edit)
    with pytest.raises(InputError, match=f"{why}.*--force"):
        claim(PAGE, made_from)
    assert PAGE.read_bytes() == (edit or b"one")
    claim(PAGE, made_from, force=True).write(b"two")
    claim(PAGE, made_from).write(b"three")
    assert PAGE.read_bytes() == b"three"


def test_a_copy_that_the_user_kept_is_theirs():
    claim(PAGE, ["play"]).write(b"one")
    with pytest.raises(InputError, match="not an earlier output"):
        claim(Path(shutil.copy(PAGE, "best.html")), ["play"])


def test_a_bot_of_the_same_name_in_another_folder_is_another_bot(tmp_path, monkeypatch):
    Path("other").mkdir()
    for name in ("bot.py", "other/bot.py"):
        Path(name).touch()
    claim(PAGE, ["submit", "bot.py"]).write(b"one")
    monkeypatch.chdir("other")
    with pytest.raises(InputError, match="--force"):
        claim(tmp_path / PAGE, ["submit", "bot.py"])


@pytest.mark.parametrize("has_cache", [True, False])
def test_a_file_saved_between_two_writes_is_kept(monkeypatch, has_cache):
    if not has_cache:
        Path("file").touch()
        monkeypatch.setenv("RIFLEMEN_CACHE", "file/cache")
    output = claim(PAGE, ["play"])
    output.write(b"one")
    output.write(b"two")
    PAGE.write_bytes(b"mine")
    with pytest.raises(InputError, match="was changed"):
        output.write(b"three")
    assert PAGE.read_bytes() == b"mine"


def test_force_never_replaces_an_input_a_history_or_a_secret():
    Path("bot.py").touch()
    shutil.copy(ROOT / "tests/saved/history-1.sqlite", "renamed")
    secret = update_private("a-secret", lambda _: b"text")
    for path, why in [
        ("bot.py", "this command reads it"),
        ("renamed", "history"),
        ("not-made-yet.sqlite", "history"),
        ("history.sqlite-journal", "history"),
        (secret, "secrets"),
    ]:
        with pytest.raises(InputError, match=rf"{why}.*Name another file\.$"):
            claim(Path(path), ["play", "bot.py"], force=True)


@pytest.mark.posix
@pytest.mark.parametrize("name", [".", "nowhere/page.html", "loop", "/proc/page.html", "x" * 300])
def test_what_cannot_be_written_is_refused_at_once(name):
    Path("loop").symlink_to("loop")
    with pytest.raises(InputError, match="cannot write"):
        claim(Path(name), ["play"], force=True)


def test_a_read_only_file_is_refused(monkeypatch):
    PAGE.touch(0o444)
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to any file
    with pytest.raises(InputError, match="read-only"):
        claim(PAGE, ["play"], force=True)


@pytest.mark.posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_rewritten_file_keeps_its_mode_and_the_links_to_it(mode):
    PAGE.touch()
    PAGE.chmod(mode)
    Path("link").symlink_to(PAGE)
    claim(Path("link"), ["play"]).write(b"new")
    assert (PAGE.read_bytes(), PAGE.stat().st_mode & 0o777) == (b"new", mode)


@pytest.mark.posix
def test_stdout_is_added_to_wherever_it_leads():
    command = [*COMMAND, "tile", "draughtboard-4x4", "--dlx"]
    problem = subprocess.check_output(command)
    assert subprocess.check_output([*command, "-o", "/dev/stdout"]) == problem
    PAGE.write_bytes(b"my log\n")
    with PAGE.open("ab") as log:
        subprocess.run([*command, "-o", "/dev/stdout"], stdout=log, check=True)
    assert PAGE.read_bytes() == b"my log\n" + problem
    claim(Path(os.devnull), ["play"]).write(b"nothing")
    assert Path(os.devnull).is_char_device()


@pytest.mark.posix
def test_a_private_file_is_the_users_alone(monkeypatch):
    monkeypatch.setenv("RIFLEMEN_DATA", "data")
    for _ in range(2):
        path = update_private("secrets", lambda old: old + b"one\n")
    assert path.read_bytes() == b"one\none\n"
    assert [place.stat().st_mode & 0o777 for place in (path, path.parent)] == [0o600, 0o700]
    monkeypatch.setenv("RIFLEMEN_DATA", "data/secrets/deeper")
    with pytest.raises(ToolError, match="RIFLEMEN_DATA"):
        update_private("secrets", bytes)
