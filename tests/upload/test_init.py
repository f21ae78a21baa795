import pytest

from riflemen.cli import init
from riflemen.errors import InputError


def test_a_file_that_appears_while_the_starter_is_generated_is_kept(tmp_path, monkeypatch):
    path = tmp_path / "bot.rb"

    def generate_slowly(*_):
        path.write_text("mine")
        return b"code", "a starter"

    monkeypatch.setattr(init, "starter", generate_slowly)
    with pytest.raises(InputError, match=r"cannot write .*bot\.rb"):
        init.run(path=path, game=None)
    assert path.read_text() == "mine"
