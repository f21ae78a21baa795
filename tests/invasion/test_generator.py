"""Seeds, the public cases and secret validators."""

from hashlib import sha256

import pytest

from riflemen.errors import InputError, InputWarning
from riflemen.invasion import generate, parse_field
from riflemen.invasion.generator import family_of
from riflemen.invasion.pairs import (
    KINDS,
    TESTS,
    case_files,
    public_fields,
    secret_fields,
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
    made = {f"test{n}.json": file.to_json().encode() for n, file in case_files(fields).items()}
    assert {path.name: path.read_bytes() for path in CONFIG.glob("test*")} == made
    assert len(set(fields.values())) == 30
    assert fields[1].width * fields[1].height <= 20
    assert sum(min(fields[number][:2]) >= 40 for number in TESTS) >= 10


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
