"""Many games, told to a person."""

from collections import Counter
from collections.abc import Sequence

from riflemen.cli import report
from riflemen.cli.options import Bot
from riflemen.host.terminal import GREEN, RED, note, paint
from riflemen.results import AnyResult
from riflemen.text import counted, printable


def count(games: int, losses: Counter[str]) -> str:
    won = f"Won {games - losses.total():,} of {counted(games, 'game')}"
    if not losses:
        return paint(f"{won}.", GREEN)
    return paint(f"{won}; {', '.join(f'{n:,} {why}' for why, n in losses.most_common())}.", RED)


def first_loss(bot: Bot, game: AnyResult) -> str:
    return f"First loss, {report.one_line(game)}\n  {printable(bot.shell_command(game.case))}"


def warn_of_silence(hints: Sequence[str]) -> None:
    """Every timeout takes its whole limit, so the author should not wait for them all."""
    for hint in hints or ["It printed no line in time: it is too slow, or never answers."]:
        note(f"Hint: {hint}")
    note("The other games are still played; Ctrl-C stops them.")
