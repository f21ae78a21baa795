"""Refusals that no ordinary use of a command reaches."""

import shutil
from pathlib import Path

import pytest

from riflemen import home
from riflemen.cli import main
from riflemen.errors import InputError, ToolError
from riflemen.host.files import replace_file
from support import riflemen


def test_a_fault_of_the_program_says_how_to_see_where(monkeypatch, capsys):
    fault = ZeroDivisionError("oops")
    assert main._report(fault) == 3
    assert "unexpected ZeroDivisionError: oops\nRIFLEMEN_DEBUG=1" in capsys.readouterr().err
    monkeypatch.setenv("RIFLEMEN_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        main._report(fault)


def test_two_files_for_one_case_or_none_at_all(checkout):
    shutil.copy(checkout / "config/test1.json", checkout / "config/test1.yaml")
    assert "is case 1 too" in riflemen("play", "reference", cwd=checkout, status=2).stderr
    for path in checkout.glob("config/test*"):
        path.unlink()
    assert "there is no case" in riflemen("play", "reference", cwd=checkout, status=2).stderr


def test_an_installation_without_the_games_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(home, "_PACKAGE", tmp_path / "lib/riflemen")
    with pytest.raises(ToolError, match="install it again"):
        home.find_home()


@pytest.mark.posix
def test_a_full_disk_under_an_output():
    with pytest.raises(InputError, match="cannot write /dev/full: No space"):
        replace_file(Path("/dev/full"), b"a page")
