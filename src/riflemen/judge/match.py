"""One match: a game, given a player for one bot. Nothing else runs a bot."""

import threading
from collections.abc import Callable
from contextlib import ExitStack

from riflemen.judge.batch import Match
from riflemen.judge.player import BotPlayer
from riflemen.kit.game import Game
from riflemen.kit.player import Lost, NoAnswer
from riflemen.kit.refereeing import Verdict, quote
from riflemen.kit.results import AnyResult, Ending, Result
from riflemen.text import printable, shorten

MESSAGE_KEPT = 1000  # characters


def play(
    game: Game,
    match: Match,
    cancel: threading.Event | None = None,
    on_start: Callable[[BotPlayer], None] | None = None,
) -> AnyResult:
    """In this process. `on_start` is given the player before the game is."""
    with ExitStack() as stack:
        player = BotPlayer(match, game.max_line_bytes, stack, cancel)
        if on_start:
            on_start(player)
        try:
            ending = game.play(player, match.case.setup)
        except Lost as lost:
            ending = Ending(Verdict.LOST, printable(shorten(str(lost), MESSAGE_KEPT)) or "It lost.")
        except NoAnswer as silence:
            ending = Ending(silence.verdict, no_answer_text(silence, player.asked))
        if player.fault:
            raise player.fault
        won = ending.verdict is Verdict.ACCEPTED
        if match.needs_stderr or not won:
            player.wait_for_last_words(has_won=won)
        return Result(match.case, player.transcript(), ending)


def no_answer_text(stop: NoAnswer, turn: int) -> str:
    words = f"{stop}, in turn {turn:,}."
    if stop.lines:
        words += f" It had printed only {len(stop.lines):,} of the lines."
    if stop.silence.begun:
        words += f" {quote(stop.silence.begun)} was begun but has no line end."
    return words
