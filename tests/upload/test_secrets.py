"""Invasion's validators are secret by default, and the same at the next export."""

import json
import shutil
import subprocess
import warnings
import zipfile
from pathlib import Path

import pytest

import riflemen as package
from riflemen.cli import export as command
from riflemen.cli.outputs import OutputFlags
from riflemen.errors import InputError
from riflemen.home import Home
from riflemen.invasion import parse_field
from riflemen.invasion.pairs import VALIDATORS
from riflemen.kit.secret import EXAMPLE_SECRET, why_guessable
from riflemen.upload import validators
from support import INVASION, ROOT, needs_java, riflemen

CONFIG = ROOT / "editions/invasion/config"
NAMES = {f"test{number}.json" for number in VALIDATORS}
TEXT = "the quick brown fox, 1951"


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setenv("RIFLEMEN_DATA", str(tmp_path / "data"))
    return tmp_path / "data/invasion-secret.txt"


@pytest.fixture
def export(kept, tmp_path, monkeypatch, capsys):
    """The command without its slow check. Gives the zip's secret cases, and what was printed."""
    monkeypatch.setattr("riflemen.upload.check_edition.check_edition", lambda *_: ())
    monkeypatch.chdir(tmp_path)

    def run(path="game.zip", game="invasion", secret=None, public=False):
        assert command.run(game=game, to=OutputFlags(Path(path)), secret=secret, public=public) == 0
        return secret_cases(path), capsys.readouterr().out

    return run


def secret_cases(path):
    with zipfile.ZipFile(path) as archive:
        cases = {case.name: archive.read(f"config/{case.name}") for case in CONFIG.glob("test*")}
    return {name: data for name, data in cases.items() if data != (CONFIG / name).read_bytes()}


@pytest.mark.posix
def test_by_default_a_private_secret_makes_them_again_from_any_folder(
    export, kept, checkout, monkeypatch
):
    first, said = export()
    secret = kept.read_text().strip()
    assert (first.keys(), str(kept) in said, secret in said) == (NAMES, True, False)
    assert [path.stat().st_mode & 0o777 for path in (kept, Path("game.zip"))] == [0o600, 0o600]
    monkeypatch.chdir(checkout)
    kept.write_text(f"{secret}\r\n", "utf-16")  # as restored with Notepad
    assert export("../again.zip")[0] == first == export("../again.zip", secret=secret)[0]
    assert not (checkout / "editions/invasion/secret").exists()
    kept.unlink()
    assert not export("../again.zip")[0].items() & first.items()


def test_secret_and_public_leave_the_kept_secret_alone(export, kept):
    made, said = export(game=None, secret=TEXT)
    assert [parse_field(json.loads(made[f"test{n}.json"])["testIn"]) for n in VALIDATORS] == [
        case.setup for case in INVASION.secret_cases(TEXT)
    ]
    assert ("not stored" in said, TEXT in said) == (True, False)
    made, said = export(public=True)
    assert (made, "secret" in said, kept.exists()) == ({}, False, False)


def test_a_clones_own_stay_in_use_and_the_missing_ones_are_made(
    export, kept, checkout, monkeypatch
):
    riflemen("generate", "--validators", TEXT, cwd=checkout, status=0)
    folder = checkout / "editions/invasion/secret"
    own = {path.name: path.read_bytes() for path in folder.iterdir()}
    monkeypatch.chdir(checkout)
    assert (export("../a.zip")[0], kept.exists()) == (own, False)
    assert export("../a.zip", public=True)[0] == {}
    assert not export("../a.zip", secret=TEXT.upper())[0].items() & own.items()
    (folder / "test4.json").unlink()
    made, _ = export("../a.zip")
    assert (made.keys(), dict(made.items() - own.items()).keys()) == (NAMES, {"test4.json"})


def test_play_does_not_use_the_kept_secret(export):
    before = INVASION.usual_cases()
    export()
    assert INVASION.usual_cases() == before


def test_a_blank_secret_and_a_game_that_takes_none_are_refused(export, kept):
    export()
    kept.write_text("\n")
    for options, why in [
        ({}, "is blank"),
        ({"secret": ""}, "is empty"),
        ({"game": "classic", "secret": TEXT}, "is for Invasion"),
    ]:
        with pytest.raises(InputError, match=why):
            export("other.zip", **options)
    assert (kept.read_text(), Path("other.zip").exists()) == ("\n", False)


@pytest.mark.needs("git")
def test_a_secret_zip_that_git_would_track_is_warned_of(export, checkout, monkeypatch):
    def warnings_of(path, **options):
        with warnings.catch_warnings(record=True, action="always") as caught:
            _, said = export(path, **options)
        return "do not publish" in said, [str(warning.message)[:15] for warning in caught]

    subprocess.run(["git", "init", "-q", checkout], check=True)
    shutil.copy(ROOT / ".gitignore", checkout)
    assert warnings_of(checkout / "mine.zip", public=True) == (False, [])
    assert warnings_of(checkout / "mine.zip") == (True, ["git would track"])
    assert warnings_of(checkout / "eight-riflemen-invasion.zip") == (True, [])
    assert warnings_of("outside.zip") == (True, [])
    monkeypatch.setenv("PATH", "")
    assert warnings_of(checkout / "mine.zip") == (True, [])


@needs_java
@pytest.mark.slow
@pytest.mark.alone
def test_the_whole_export_passes_its_check_with_secret_validators(kept, tmp_path):
    said = riflemen("export", "-e", "invasion", cwd=tmp_path, status=0).stdout
    assert ("public" in said, "No fault found" in said) == (False, True)
    assert secret_cases(tmp_path / "eight-riflemen-invasion.zip").keys() == NAMES


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(CONFIG, tmp_path / "editions/invasion/config")
    return tmp_path


def test_secret_validators(clone):
    def make(secret):
        said = riflemen("generate", "--validators", secret, cwd=clone, status=0).stdout
        files = (clone / "editions/invasion/secret").iterdir()
        return said, {path.name: json.loads(path.read_bytes()) for path in files}

    said, first = make("public")  # even the word that the public cases are made from
    assert "replace" not in said
    assert first.keys() == {f"test{number}.json" for number in VALIDATORS}
    for name, case in first.items():
        public = json.loads((CONFIG / name).read_bytes())
        ours, theirs = parse_field(case["testIn"]), parse_field(public["testIn"])
        assert {**case, "testIn": ""} == {**public, "testIn": ""}
        assert ours[:3] == theirs[:3]
        assert ours.rows != theirs.rows
    said, second = make("open sesame")
    assert "They replace the 15 that were there." in said
    assert not [name for name in first if first[name] == second[name]]
    assert "sesame" not in said + json.dumps(second)


@pytest.mark.parametrize(
    ("secret", "reason"),
    [("abc", "fewer than 20"), ("ab" * 20, "different"), (EXAMPLE_SECRET.title(), "the example")],
)
def test_what_makes_a_secret_guessable(secret, reason):
    assert reason in why_guessable(secret)


def test_a_guessable_secret_is_warned_of_and_a_better_one_offered(clone):
    warning = riflemen("generate", "--validators", "abc", cwd=clone, status=0).stderr
    assert "can be guessed" in warning
    mended = riflemen("generate", "--validators", warning.split()[-1], cwd=clone, status=0)
    assert (mended.stderr, "They replace" in mended.stdout) == ("", True)


def test_an_empty_secret_and_a_blocked_folder_are_refused(clone):
    blocked = clone / "editions/invasion/secret"
    assert "is empty" in riflemen("generate", "--validators", " ", cwd=clone, status=2).stderr
    assert not blocked.exists()
    blocked.write_text("a file")
    assert "cannot use" in riflemen("generate", "--validators", "x", cwd=clone, status=2).stderr


def test_the_installed_package_keeps_no_secrets(monkeypatch):
    bundle = Path(package.__file__).resolve().with_name("bundle")
    monkeypatch.setattr(validators, "find_home", lambda: Home(bundle, "the installed copy"))
    with pytest.raises(InputError, match="needs no clone"):
        validators.write_validators(INVASION, "a secret", force=False)
    assert not (bundle / "editions/invasion/secret").exists()


def test_no_other_game_and_no_second_secret_replaces_a_validator_that_was_edited(clone):
    riflemen("generate", "--validators", TEXT, cwd=clone, status=0)
    folder = clone / "editions/invasion/secret"
    (folder / "test30.json").write_text("my own")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for game in ("classic", ROOT / "examples/firebreak/firebreak.py", "invasion"):
        words = "generate", "-e", game, "--validators", TEXT.upper()
        why = "--force" if game == "invasion" else "only for the invasion edition"
        assert why in riflemen(*words, cwd=clone, status=2).stderr
        assert {path: path.read_bytes() for path in folder.iterdir()} == before
    riflemen(*words, "--force", cwd=clone, status=0)
    assert not [path for path, data in before.items() if path.read_bytes() == data]
