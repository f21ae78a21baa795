"""The validator against a brute force that shares no code with it, in 50-digit decimals."""

from collections import Counter, defaultdict
from decimal import Context, Decimal
from itertools import combinations, pairwise, permutations

import pytest

from riflemen.game import (
    InvalidOpening,
    NotASquare,
    best_total,
    completions,
    parse_opening,
    total,
    valid_openings,
)
from riflemen.game.rules import reaches, rival
from riflemen.game.search import ranked
from riflemen.game.square import BOARD, names


@pytest.fixture(scope="module")
def exact():
    """Each formation's total."""
    return {
        tuple(enumerate(ranks)): round(
            sum(Decimal(f * f + r * r).sqrt(Context(prec=50)) for f, r in enumerate(ranks)), 20
        )
        for ranks in permutations(range(8))
        if len({r + f for f, r in enumerate(ranks)}) == 8
        and len({r - f for f, r in enumerate(ranks)}) == 8
    }


def by_size(openings):
    counts = Counter(map(len, openings))
    return [counts[n] for n in range(8)]


@pytest.mark.slow
def test_every_opening_agrees_with_brute_force(exact):
    containing = defaultdict(list)
    for formation in exact:
        for n in range(8):
            for opening in combinations(formation, n):
                containing[opening].append(formation)
    assert sorted(valid_openings()) == sorted(containing)
    for opening in valid_openings():
        formations = containing[opening]
        best = max(exact[f] for f in formations)
        assert list(completions(opening)) == formations
        assert best_total(reversed(opening)) == pytest.approx(float(best), abs=1e-12)
        winners = [f for f in completions(opening) if reaches(total(f), best_total(opening))]
        assert winners == [f for f in formations if exact[f] == best]


def test_totals(exact):
    totals = sorted(set(exact.values()))
    assert (len(exact), len(totals)) == (92, 46)
    assert f"{min(b - a for a, b in pairwise(totals)):.5f}" == "0.00109"
    assert f"{total(ranked(())[-1]):.9f} {best_total():.9f}" == "42.796361782 45.139322683"
    assert [names(f) for f in ranked(())[:2]] == [
        "A4 B6 C8 D2 E7 F1 G3 H5",
        "A6 B4 C7 D1 E8 F2 G5 H3",
    ]


def test_counts_of_openings():
    assert by_size(valid_openings()) == [1, 64, 1052, 4032, 6040, 5072, 2568, 736]
    assert by_size(valid_openings(choice_matters=True)) == [1, 64, 744, 968, 392, 80, 8, 0]


def test_nine_openings_have_two_best_answers():
    tied = [
        names(o)
        for o in valid_openings()
        if sum(reaches(total(f), best_total(o)) for f in completions(o)) > 1
    ]
    assert tied == ["", "A1", "B2", "C3", "D4", "E5", "F6", "G7", "H8"]


def test_236_peaceful_pairs_are_not_valid():
    peaceful = [(a, b) for a, b in combinations(BOARD, 2) if not rival(a, [b])]
    assert sum(best_total(pair) is None for pair in peaceful) == 236


def test_spellings_of_an_opening():
    assert parse_opening("e2,a5") == parse_opening(" E2 ,\tA5\n") == ((4, 1), (0, 4))


@pytest.mark.parametrize(
    ("text", "error", "reason"),
    [
        ("A5 a5", InvalidOpening, "A5 is already taken"),
        ("A1 C3", InvalidOpening, "C3 and A1 share a diagonal"),
        ("A1 B3", InvalidOpening, "no formation of 8 contains A1 B3"),
        ("A4 B6 C8 D2 E7 F1 G3 H5", InvalidOpening, "at most 7"),
        ("I3", NotASquare, "'I3' is not a square"),
        ("A10", NotASquare, "'A10' is not a square"),
    ],
)
def test_an_invalid_opening_is_refused_with_its_reason(text, error, reason):
    with pytest.raises(error, match=reason):
        parse_opening(text)
