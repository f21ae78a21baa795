"""The cases of the upload: for each kind, a test (odd number) and a validator (even number)."""

from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.invasion.field import Field, InvalidField, parse_field
from riflemen.invasion.generator import draw
from riflemen.invasion.ground import Dice
from riflemen.kit.case_files import CaseFile
from riflemen.kit.secret import secret_key


class Kind(NamedTuple):
    english: str
    french: str
    family: str
    width: int
    height: int
    posts: int


KINDS = (
    Kind("First contact", "Premier contact", "boulders", 5, 4, 1),
    Kind("A small outpost", "Un petit avant-poste", "garrison", 24, 16, 8),
    Kind("The open plain", "La rase campagne", "plain", 48, 48, 40),
    Kind("A hundred posts", "Cent poteaux", "plain", 64, 64, 100),
    Kind("Scattered rocks", "Rochers épars", "boulders", 56, 44, 50),
    Kind("The boulder field", "Le champ de rochers", "boulders", 64, 64, 70),
    Kind("No posts at all", "Pas un seul poteau", "scree", 64, 64, 0),
    Kind("Walls and rooms", "Murs et salles", "rooms", 60, 48, 60),
    Kind("The ruined city", "La cité en ruine", "rooms", 64, 64, 80),
    Kind("Craters", "Cratères", "craters", 48, 60, 80),
    Kind("After the bombardment", "Après le bombardement", "craters", 64, 64, 100),
    Kind("Squadrons", "Escadrilles", "fleet", 64, 40, 50),
    Kind("The whole fleet", "Toute la flotte", "fleet", 64, 64, 80),
    Kind("The garrison", "La garnison", "garrison", 52, 52, 60),
    Kind("The last stand", "Le dernier carré", "garrison", 64, 64, 90),
)


TESTS = range(1, 2 * len(KINDS) + 1, 2)
VALIDATORS = range(2, 2 * len(KINDS) + 1, 2)


def kind_of(number: int) -> Kind:
    return KINDS[(number - 1) // 2]


def public_fields() -> dict[int, Field]:
    """The fields of all the cases in config/, by number."""
    return {number: _field(number, b"public") for number in sorted([*TESTS, *VALIDATORS])}


def secret_fields(secret: str) -> dict[int, Field]:
    """Fields for the validators that only the holder of this text can make, by number."""
    key = secret_key(secret)
    return {number: _field(number, key) for number in VALIDATORS}


def case_files(fields: dict[int, Field]) -> dict[int, CaseFile]:
    return {
        n: CaseFile(field.text, kind_of(n).english, kind_of(n).french, n in TESTS, n in VALIDATORS)
        for n, field in fields.items()
    }


def _field(number: int, key: bytes) -> Field:
    kind, dice = kind_of(number), Dice(b"case %d %b" % (number, key))
    field = draw(kind.family, kind.width, kind.height, kind.posts, dice)
    try:
        return parse_field(field.text)
    except InvalidField as error:
        raise InputError(
            f"the rules forbid the field drawn for case {number}: {error.reason}. "
            "Make ground.py and families.py, in src/riflemen/invasion, follow the rules"
        ) from None
