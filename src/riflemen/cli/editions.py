"""Which edition a command is about. It stands apart so that `solve` loads no judge."""

import os
from argparse import Namespace

from riflemen.errors import InputError
from riflemen.kit.edition import DEFAULT_EDITION, EDITIONS, USUAL_EDITION, AnyGame, load_edition
from riflemen.kit.scored import AnyScoredEdition, ScoredEdition


def chosen_edition(options: Namespace) -> AnyGame:
    """That of -e, else one that has the flag for the cases, else the usual one."""
    flags = sorted({flag for flag, _ in options.cases or ()} & USUAL_EDITION.keys())
    if not (flags or options.game):
        if (name := _preferred()) not in EDITIONS:
            raise InputError(
                f"RIFLEMEN_EDITION is {name!r}; the editions are {', '.join(EDITIONS)}"
            )
        return load_edition(name)
    game = load_edition(options.game) if options.game else _usual_for(flags[0])
    for flag in flags:
        if flag != game.case_flag:
            chooser = "-e" if options.game else flags[0]
            raise InputError(f"{flag} means {USUAL_EDITION[flag]}, but {chooser} means {game.name}")
    return game


def scored_edition(options: Namespace) -> AnyScoredEdition:
    """For a command that needs seeds and scores."""
    flag = ScoredEdition.case_flag
    game = load_edition(options.game) if options.game else _usual_for(flag)
    if not isinstance(game, ScoredEdition):
        raise InputError(
            f"this command needs scores and seeds, which the {game.name} edition lacks. "
            f"It is for the {USUAL_EDITION[flag]} edition."
        )
    return game


def require_classic(options: Namespace) -> None:
    if options.game not in (None, DEFAULT_EDITION):
        raise InputError(
            f"this command is only for the {DEFAULT_EDITION} edition, not for {options.game}"
        )


def _preferred() -> str:
    return os.environ.get("RIFLEMEN_EDITION", "").strip().lower() or DEFAULT_EDITION


def _usual_for(case_flag: str) -> AnyGame:
    """RIFLEMEN_EDITION is only a default, so here it counts only if it fits."""
    name = _preferred()
    if name in EDITIONS and name not in USUAL_EDITION.values():
        game = load_edition(name)
        if game.case_flag == case_flag:
            return game
    return load_edition(USUAL_EDITION[case_flag])
