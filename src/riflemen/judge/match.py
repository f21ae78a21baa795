"""A game between one bot and the Python referee: the Python engine."""

import threading

from riflemen.errors import ToolError
from riflemen.host import system
from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot
from riflemen.judge.caps import GAME
from riflemen.kit.edition import AnyGame
from riflemen.kit.refereeing import BaseReferee, EndingT
from riflemen.kit.results import AnyCase, AnyResult, RefereeT, Result, Transcript


def rule_on(referee: BaseReferee[EndingT], transcript: Transcript) -> EndingT | None:
    """Put the transcript's next line, or its silence, to the referee."""
    if referee.lines_read < len(transcript.lines):
        return referee.judge(transcript.lines[referee.lines_read])
    if transcript.silence is None:
        raise ToolError("the referee asked for more lines than were read")
    limit_ms, begun, exit_status, cap = transcript.silence
    if cap:
        return referee.crash(GAME.excess(cap))
    if exit_status is not None:
        return referee.crash(system.describe_exit(exit_status), begun)
    return referee.time_out(limit_ms, begun)


def finish(case: AnyCase, referee: RefereeT, transcript: Transcript) -> Result[RefereeT]:
    """The result, once the referee has ruled on all that it needs."""
    while referee.outcome is None:
        rule_on(referee, transcript)
    return Result(case, transcript, referee)


def play(game: AnyGame, match: Match, cancel: threading.Event | None = None) -> AnyResult:
    def with_bot(bot: Bot) -> AnyResult:
        referee = game.referee(match.case.setup)
        with bot.running(referee.input_text, cancel) as process:
            result = finish(match.case, referee, process.listen(referee.expected_lines, bot.limits))
            if result.won and not match.needs_stderr:
                return result
            return result._replace(transcript=process.last_words(result.transcript))

    return match.bot.through(with_bot)
