"""Imports point one way, as docs/architecture.md draws them."""

import re

import pytest

import riflemen.cover
import riflemen.game
from support import ROOT

SOURCE = ROOT / "src/riflemen"
MAY_IMPORT = {
    "game": set(),
    "cover": set(),
    "host": set(),
    "tiling": {"cover"},
    "explain": {"cover", "game"},
    "arena": {"game", "host"},
    "contribution": {"arena", "game", "host"},
    "cli": {"contribution", "arena", "explain", "tiling", "game", "host"},
}


@pytest.mark.parametrize("folder", [p.parent.name for p in sorted(SOURCE.glob("*/__init__.py"))])
def test_a_folder_imports_only_from_below(folder):
    text = "".join(path.read_text("utf-8") for path in (SOURCE / folder).glob("*.py"))
    imported = set(re.findall(r"(?:from|import) riflemen\.(\w+)", text)) & MAY_IMPORT.keys()
    assert imported - {folder} == MAY_IMPORT[folder]


def test_the_public_names_stay():
    game = "InvalidOpening NotASquare Outcome Referee Square Verdict best_total completions"
    assert {*game.split(), "parse_opening", "total", "valid_openings"} <= {*riflemen.game.__all__}
    assert {"ExactCover", "Step", "queens"} <= {*riflemen.cover.__all__}
