"""Playing a bot's validators as the site would, and finding why it loses only there."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from riflemen.errors import ToolError
from riflemen.judge.batch import Executor, Listener, Match, in_turns, play_batch, results_of
from riflemen.judge.bot import Bot, sandboxed_command
from riflemen.judge.bots import Announce
from riflemen.judge.report import stderr_lines
from riflemen.judge.sandbox import Sandbox, bubblewrap
from riflemen.judge.sources.neighbours import one_file_advice, paths_named
from riflemen.judge.submission import Submission
from riflemen.kit.refereeing import Verdict
from riflemen.kit.results import AnyCase, AnyResult


class Alone(NamedTuple):
    """A bot, cut off from this machine as far as it can be."""

    bot: Callable[[], AbstractContextManager[Bot]]
    is_sandboxed: bool


def cut_off(
    bot: Bot, submission: Submission | None, sandbox: Sandbox | None, announce: Announce
) -> Alone:
    """If `sandbox` does not work, a bot that has had the player's rights already does without."""
    if sandbox:
        try:
            bubblewrap.require()
            inside = (
                submission.in_sandbox(sandbox, announce)
                if submission
                else sandboxed_command(bot, sandbox)
            )
            return Alone(lambda: nullcontext(inside), True)
        except ToolError as error:
            if bot.sandbox:
                raise
            cause = str(error).partition("\n")[0].rstrip(".")
            announce(
                "Note: it was not checked whether the bot uses this machine's files by their full "
                f"paths, or the network, since {cause}."
            )
    if submission:
        return Alone(lambda: submission.in_empty_folder(announce), False)
    return Alone(lambda: nullcontext(bot), False)


class Validation:
    def __init__(
        self, executor: Executor, bot: Bot, submission: Submission | None, alone: Alone
    ) -> None:
        """`bot` is as it lies in its own folder."""
        self._executor, self._bot, self._submission, self._alone = executor, bot, submission, alone
        self._first_loss: AnyResult | None = None
        self._first_crash: AnyResult | None = None
        self._has_won = False

    def play(self, cases: Sequence[AnyCase], *listeners: Listener) -> None:
        with self._alone.bot() as bot:
            turns = in_turns([bot], cases, needs_stderr=False)
            play_batch(self._executor, turns, self._hear, *listeners)

    def _hear(self, _: Match, result: AnyResult) -> None:
        self._has_won |= result.won
        if not result.won:
            self._first_loss = self._first_loss or result
        if result.ending.verdict is Verdict.CRASHED:
            self._first_crash = self._first_crash or result

    def hints(self, test: AnyCase | None) -> list[str]:
        """What the bot prints is shown only from a case that is no secret, such as `test`."""
        if not (loss := self._first_crash or self._first_loss):
            return []
        if self._submission and (errors := self._submission.syntax_errors()):
            return errors
        bot, case = self._bot, loss.case
        paths = paths_named(bot.source) if bot.source else []
        if self._has_won and not (self._first_crash or paths):
            return []  # nothing points to this machine, and a second game may differ by luck
        if not self._result(bot, case).won:
            return one_file_advice(bot.source, loss.transcript.stderr) if bot.source else []
        shown = test if case.kind == "validator" else case
        with self._alone.bot() as alone:
            if self._result(alone, case).won:
                return [f'It passed "{case.name}" at a second try, so that loss was by chance.']
            evidence = list(self._evidence(alone, shown)) if shown else []
        one_file = self._submission and self._submission.in_own_folder()
        if one_file and not self._result(one_file, case).won:
            why = f"{bot.name} wins as it lies, but loses as one file, even in the same folder."
        elif loss.transcript.silence and loss.transcript.silence.cap:
            why = f"{bot.name} wins with no caps, but not in the sandbox: {loss.ending.message}"
        else:
            where = "the sandbox" if self._alone.is_sandboxed else "an empty one"
            why = (
                f"{bot.name} wins in its own folder, but loses alone in {where}. The site has none "
                "of this machine's files, so put into the bot whatever it reads or loads."
            )
            if paths:
                why += f"\nIt names {', '.join(paths)}."
        return ["\n".join([why, *evidence])]

    def _evidence(self, alone: Bot, case: AnyCase) -> Iterator[str]:
        if stderr := self._result(alone, case).transcript.stderr.strip():
            yield f'Alone on "{case.name}", its stderr was:'
            yield from (f"  {line}" for line in stderr_lines(stderr))

    def _result(self, bot: Bot, case: AnyCase) -> AnyResult:
        return results_of(self._executor, [Match(bot, case)])[0]
