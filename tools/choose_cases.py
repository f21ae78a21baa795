"""Choose the shipped cases, so that every known mistake loses a test and a validator.

It prints its choice. With --write it replaces the cases in config/.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from riflemen.errors import InputError
from riflemen.game import Square, total, valid_openings
from riflemen.game.mistakes import BLIND_PICKS, WRONG_SCORES, transposed
from riflemen.game.referee import input_text
from riflemen.game.rules import reaches
from riflemen.game.search import ranked
from riflemen.game.square import Squares, names
from riflemen.kit.case_files import FILE_NAME, CaseFile
from script import run_script

CONFIG = Path(__file__).parent.parent / "config"


class Kind(NamedTuple):
    english: str
    french: str
    riflemen: int
    wanted: Callable[[Squares], bool] = lambda _: True
    shuffled: bool = False


@cache
def margin(opening: Squares) -> float:
    """How far the second-best formation is from the best: 0 for a tie, 99 if it stands alone."""
    totals = [total(formation) for formation in ranked(opening)]
    return round(totals[0] - totals[1], 6) if len(totals) > 1 else 99


@cache
def catches(opening: Squares) -> frozenset[int]:
    """The mistakes that lose here, whichever of their equal scores they keep."""
    formations = ranked(opening)
    picks = [score.favourites(formations) for score in WRONG_SCORES]
    picks += [[pick(formations)] for pick in BLIND_PICKS]
    best = total(formations[0])
    return frozenset(i for i, p in enumerate(picks) if not any(reaches(total(f), best) for f in p))


def ties_when_rounded(opening: Squares) -> bool:
    """Two decimals never put a worse formation ahead, but here one draws level, and comes first."""
    rounded = next(score for score in WRONG_SCORES if "two decimals" in score.hint)
    return not reaches(total(min(rounded.favourites(ranked(opening)))), total(ranked(opening)[0]))


def kinds(openings: list[Squares]) -> list[Kind]:
    narrowest = min(filter(None, map(margin, openings)), default=None)
    a1 = Square(0, 0)
    catchers = Counter(mistake for opening in openings for mistake in catches(opening))
    if not catchers:
        raise InputError("under these rules, no mistake in game/mistakes.py loses any opening")
    rarest, _ = catchers.most_common()[-1]
    return [
        Kind("The last rifleman", "Le dernier tireur", 7),
        Kind("Two to place", "Deux tireurs à placer", 6),
        Kind("Three to place", "Trois tireurs à placer", 5),
        Kind("Half of the squad", "La moitié de l'escouade", 4),
        Kind("In no particular order", "Dans le désordre", 4, shuffled=True),
        Kind("Three early arrivals", "Trois tireurs en avance", 3, shuffled=True),
        Kind("Right above the UFO", "Juste au-dessus de l'ovni", 2, lambda o: a1 in o),
        Kind("Two scouts", "Deux éclaireurs", 2, lambda o: a1 not in o, shuffled=True),
        Kind("Two best answers", "Deux meilleures réponses", 1, lambda o: margin(o) == 0),
        Kind("In the middle", "Au milieu du champ", 1, lambda o: rarest in catches(o)),
        Kind("A narrow margin", "Un écart infime", 1, lambda o: margin(o) == narrowest),
        Kind("Every decimal counts", "Chaque décimale compte", 3, ties_when_rounded),
        Kind("An empty field", "Un champ vide", 0),
    ]


def choose() -> list[tuple[Squares, CaseFile]]:
    openings = valid_openings()
    caught: dict[bool, Counter[int]] = {True: Counter(), False: Counter()}
    cases: list[tuple[Squares, CaseFile]] = []
    for kind in kinds(openings):
        fitting = [o for o in openings if len(o) == kind.riflemen and kind.wanted(o)]
        unused = set(fitting) - {tuple(sorted(opening)) for opening, _ in cases}
        if len(unused) < (2 if kind.riflemen else 1):  # the empty opening is its own validator
            print(f'Left out "{kind.english}": under these rules, no two openings fit it.')
            continue
        for is_test in (True, False):
            used = [tuple(sorted(opening)) for opening, _ in cases]
            answers = {ranked(o)[0] for o in used[-2:]}
            answers |= {tuple(sorted(transposed(answer))) for answer in answers}
            scores = {
                # Prefer a real choice, a new answer, then mistakes that few cases catch so far.
                o: (
                    bool(catches(o)),
                    ranked(o)[0] not in answers,
                    sum(0.01 ** caught[is_test][mistake] for mistake in catches(o)),
                )
                for o in fitting
                if o not in used or not o
            }
            opening = max(scores, key=scores.__getitem__)
            caught[is_test].update(catches(opening))
            if kind.shuffled:
                opening = opening[1::2] + opening[::2]
            file = CaseFile(input_text(opening), kind.english, kind.french, is_test, not is_test)
            cases.append((opening, file))
    if any(set(counts) != set().union(*map(catches, openings)) for counts in caught.values()):
        raise InputError(
            "a known mistake would pass every test, or every validator. "
            "Add a kind of case that catches it to `kinds`, in tools/choose_cases.py"
        )
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="replace the cases in config/")
    write = parser.parse_args().write
    cases = choose()
    if write:
        for path in CONFIG.iterdir():
            if FILE_NAME.fullmatch(path.name):
                path.unlink()
    for number, (opening, case) in enumerate(cases, 1):
        count = len(catches(tuple(sorted(opening))))
        print(f"{number:3} {case.english:24} {names(opening):22} catches {count}")
        if write:
            (CONFIG / f"test{number}.json").write_bytes(case.to_json().encode())


if __name__ == "__main__":
    run_script(main)
