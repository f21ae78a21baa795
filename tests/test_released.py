"""What programs and saved files rely on, as of each release."""

import riflemen.cover
import riflemen.game


def test_the_public_names_stay():
    game = "InvalidOpening NotASquare Outcome Referee Square Verdict best_total completions"
    assert {*game.split(), "parse_opening", "total", "valid_openings"} <= {*riflemen.game.__all__}
    assert {"ExactCover", "Step", "queens"} <= {*riflemen.cover.__all__}
