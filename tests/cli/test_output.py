"""-o loses nothing."""

import shutil

import pytest

from riflemen.tiling.puzzle import SHIPPED
from support import ROOT, riflemen

NO_JAVA = {"PATH": "", "JAVA_HOME": ""}


@pytest.mark.parametrize("name", ["in.txt", "./in.txt", "symbolic", "hard"])
@pytest.mark.parametrize(
    ("command", "sample"),
    [
        (["tile"], SHIPPED / "draughtboard-4x4.toml"),
        (["explain", "--from"], ROOT / "tests/saved/trace-1.json"),
    ],
)
def test_an_input_is_not_written_over_under_any_name(tmp_path, command, sample, name):
    path = shutil.copy(sample, tmp_path / "in.txt")
    (tmp_path / "symbolic").symlink_to(path)
    (tmp_path / "hard").hardlink_to(path)
    result = riflemen(*command, "in.txt", "-o", name, cwd=tmp_path, status=2)
    assert "would be lost" in result.stderr
    assert path.read_bytes() == sample.read_bytes()


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("statement", "config/statement_en.html"),
        ("statement", "editions/invasion/config/test1.json"),
        ("explain", "bots/reference.py"),
        ("export", "pom.xml"),
        ("tile", "src/main/resources/view/config.js"),
    ],
)
def test_the_contributions_files_are_not_written_over(checkout, command, name):
    result = riflemen(command, "-o", checkout / name, env=NO_JAVA, status=2)
    assert "would be lost" in result.stderr
    assert (checkout / name).read_bytes() == (ROOT / name).read_bytes()
