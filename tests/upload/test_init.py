from argparse import Namespace

import pytest

from riflemen.cli import init
from riflemen.errors import InputError


def test_a_file_that_appears_while_the_starter_is_generated_is_kept(tmp_path, monkeypatch):
    path = tmp_path / "bot.rb"

    def generate_slowly(*_):
        path.write_text("mine")
        return b"a starter"

    monkeypatch.setattr(init, "_generated", generate_slowly)
    with pytest.raises(InputError, match=r"cannot write .*bot\.rb"):
        init.run(Namespace(file=path, game=None, cases=None))
    assert path.read_text() == "mine"
