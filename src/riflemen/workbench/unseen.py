"""The cases on which `tune` checks its winner, which its search never plays."""

from itertools import count, islice

from riflemen.errors import InputError
from riflemen.kit.game import CaseList, Game
from riflemen.number_lists import parse_numbers

FIRST_UNSEEN = 1_000_001


def unseen_seeds(game: Game, cases: CaseList, named: str | None, family: str | None) -> CaseList:
    """Those that are named, or else as many as the search plays."""

    def is_of_the_family(seed: int) -> bool:
        return family in (None, game.family(seed))

    seen = set(cases.seeds)
    if named is None:
        others = (s for s in count(FIRST_UNSEEN) if s not in seen and is_of_the_family(s))
        return CaseList(game, list(islice(others, len(cases))))
    unseen = list(filter(is_of_the_family, parse_numbers(named, "seed", game.highest_seed)))
    if not unseen:
        raise InputError(f"none of --check-seeds is of the family {family}")
    game.seed_case(unseen[0])  # a game that has none says so
    if both := seen.intersection(unseen):
        raise InputError(f"--check-seeds must be unseen, but the search plays seed {min(both)}")
    return CaseList(game, unseen)


def held_back(game: Game, named: CaseList | None) -> tuple[CaseList, CaseList]:
    """For a game with no seeds: the cases to search on, and the rest of its own to check on.

    If none is named, the search takes every other one, since neighbours tend to be alike.
    """
    usual = reversed(list(CaseList(game, game.usual_cases())))
    own = list({game.identity(case.setup): case for case in usual}.values())[::-1]
    cases = named or CaseList(game, own[::2])
    seen = {game.identity(case.setup) for case in cases}
    if not (unseen := [case for case in own if game.identity(case.setup) not in seen]):
        raise InputError(
            f"the search would play every case of {game.name}, which leaves none to check its "
            "winner on. Name fewer with --test, or give --test a case file of your own."
        )
    return cases, CaseList(game, unseen)
