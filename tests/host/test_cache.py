import errno
import shutil

import pytest

from riflemen.errors import ToolError
from riflemen.host.cache import cached, cached_file

HARMS = {
    "cut": lambda file: file.write_bytes(b"who"),
    "zeroed": lambda file: file.write_bytes(bytes(5)),
    "missing": lambda file: file.unlink(),
    "not executable": lambda file: file.chmod(0o644),
    "its folder missing": lambda file: shutil.rmtree(file.parent),
    "inventory cut": lambda file: (file.parents[1] / ".inventory.json").write_text('{"cl'),
    "inventory missing": lambda file: (file.parents[1] / ".inventory.json").unlink(),
    "a file for the entry": lambda file: (shutil.rmtree(file.parents[1]), file.parents[1].touch()),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_entry_is_built_again_and_a_whole_one_is_not(harm, tmp_path, monkeypatch):
    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path))
    builds = []

    def build(folder):
        builds.append(folder)
        (folder / "classes").mkdir()
        (folder / "classes/bot").write_bytes(b"whole")
        (folder / "classes/bot").chmod(0o755)

    file = cached("kind", [b"content"], build) / "classes/bot"
    file.with_name("left by a run").touch()
    cached("kind", [b"content"], build)
    assert len(builds) == 1

    HARMS[harm](file)
    assert (cached("kind", [b"content"], build) / "classes/bot").read_bytes() == b"whole"
    assert len(builds) == 2


def test_a_cache_that_cannot_be_made_is_refused(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path / "file"))
    with pytest.raises(ToolError, match=r"cannot write in .*file.*RIFLEMEN_CACHE moves"):
        cached("kind", [b"content"], print)


def test_a_full_disk_is_refused_and_leaves_no_entry(tmp_path, monkeypatch):
    def build(folder):
        (folder / "half").touch()
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path))
    with pytest.raises(ToolError, match=r"cannot write in .*: No space left"):
        cached("kind", [b"content"], build)
    assert not (cached("kind", [b"content"], print) / "half").exists()


def test_a_file_that_cannot_be_cached_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("RIFLEMEN_CACHE", str(tmp_path))
    path = cached_file("bot.py", b"print()")
    path.unlink()
    path.mkdir()
    with pytest.raises(ToolError, match="RIFLEMEN_CACHE"):
        cached_file("bot.py", b"print()")
