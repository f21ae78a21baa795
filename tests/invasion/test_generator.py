"""Seeds, the public cases and secret validators."""

import json
import shutil
from argparse import Namespace
from hashlib import sha256
from pathlib import Path

import pytest

import riflemen as package
from riflemen.cli import generate as command
from riflemen.errors import InputError, InputWarning
from riflemen.home import Home
from riflemen.invasion import generate, parse_field
from riflemen.invasion.generator import family_of
from riflemen.invasion.pairs import (
    EXAMPLE_SECRET,
    KINDS,
    TESTS,
    VALIDATORS,
    public_fields,
    secret_fields,
    why_guessable,
)
from support import ROOT, riflemen

CONFIG = ROOT / "editions/invasion/config"


@pytest.fixture(scope="module")
def fields():
    return {seed: generate(seed) for seed in (*range(700), 2**32, 10**18)}


def digest(fields):
    return sha256("".join(field.text for field in fields.values()).encode()).hexdigest()[:16]


def test_no_release_changes_a_seed_or_a_secret(fields):
    """Recorded runs and authors' validators rely on it. Never update these."""
    assert digest(fields) == "64b1c0fe183d5aa6"
    with pytest.warns(InputWarning, match="guessed"):
        assert digest(secret_fields("s\u00e9same")) == "b987ce78d876e7b1"


def test_fields_are_valid_large_and_varied(fields):
    assert all(parse_field(field.text) == field for field in fields.values())
    assert len(set(fields.values())) == len(fields)
    assert {side for field in fields.values() for side in field[:2]} == {*range(40, 65)}
    assert sum(field.width == field.height for field in fields.values()) < len(fields) / 10


def test_each_family_has_its_mark(fields):
    marks = {
        "plain": lambda field, text: text.count("#") < 20,
        "boulders": lambda field, text: 0.02 < text.count("#") / len(text) < 0.08,
        "rooms": lambda field, text: "#" * 5 in text,
        "craters": lambda field, text: field.posts >= 80 and "###" in text,
        "fleet": lambda field, text: text.count("U") >= 10,
        "garrison": lambda field, text: text.count("R") >= 12,
        "scree": lambda field, text: field.posts == 0 and text.count("#") > 100,
    }
    assert {*map(family_of, range(7))} == {kind.family for kind in KINDS} == marks.keys()
    assert not [s for s, f in fields.items() if not marks[family_of(s)](f, "".join(f.rows))]


@pytest.mark.parametrize("seed", [-1, 10**18 + 1, 1.5, "7"])
def test_what_is_not_a_seed(seed):
    with pytest.raises(InputError, match="from 0 to 10"):
        generate(seed)


def test_the_command_prints_the_bots_input():
    assert riflemen("generate", 10**18, status=0).stdout == generate(10**18).text
    assert riflemen("generate", 7, "-e", "invasion", status=0).stdout == generate(7).text
    assert "for the invasion" in riflemen("generate", 7, "-e", "classic", status=2).stderr
    for arguments in ((), ("seven",), (7, "--validators", "both")):
        assert "SEED" in riflemen("generate", *arguments, status=2).stderr


def test_the_public_cases_are_those_of_the_tool():
    fields = public_fields()
    assert {p.name: p.read_bytes() for p in CONFIG.glob("test*")} == command.case_files(fields)
    assert len(set(fields.values())) == 30
    assert fields[1].width * fields[1].height <= 20
    assert sum(min(fields[number][:2]) >= 40 for number in TESTS) >= 10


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


def test_a_changed_limit_changes_no_seed_and_makes_no_invalid_field(monkeypatch):
    usual = generate(3)
    monkeypatch.setattr("riflemen.invasion.generator.MAX_SIDE", 80)
    assert generate(3) == usual
    monkeypatch.setattr("riflemen.invasion.generator.MAX_SIDE", 32)
    with pytest.raises(InputError, match=r"48x48 with K = 40, but the rules allow sides of 32"):
        public_fields()


def test_no_case_is_made_that_a_changed_rule_forbids(monkeypatch):
    monkeypatch.setattr("riflemen.invasion.families.placed_in_turn", lambda _, spots: spots)
    with pytest.raises(InputError, match=r"case \d+: the early riflemen .* ground\.py"):
        public_fields()


def test_an_empty_secret_and_a_blocked_folder_are_refused(clone):
    blocked = clone / "editions/invasion/secret"
    assert "is empty" in riflemen("generate", "--validators", " ", cwd=clone, status=2).stderr
    assert not blocked.exists()
    blocked.write_text("a file")
    assert "cannot use" in riflemen("generate", "--validators", "x", cwd=clone, status=2).stderr


def test_the_installed_package_keeps_no_secrets(monkeypatch):
    bundle = Path(package.__file__).resolve().with_name("bundle")
    monkeypatch.setattr(command, "find_home", lambda: Home(bundle, "the installed copy"))
    with pytest.raises(InputError, match="inside a clone"):
        command.run(Namespace(game=None, seed=None, validators="a secret"))
    assert not (bundle / "editions/invasion/secret").exists()
