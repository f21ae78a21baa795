"""The games of one `play`, as a page that needs no server."""

from collections.abc import Sequence

from riflemen.judge.bot import Bot
from riflemen.kit.game import Game
from riflemen.kit.results import AnyCase, AnyResult
from riflemen.pages.games.page import page_html
from riflemen.pages.games.report import Earlier, Recorded, Report, heading
from riflemen.text import counted

MOST_GAMES = 50


class SavedGames:
    """Hears of any number of games, and keeps the losses and the weakest wins."""

    def __init__(self, game: Game, recorded: Recorded) -> None:
        self._game, self._recorded = game, recorded
        self._kept: list[Report] = []  # in the order played
        self._played = self._won = 0

    def hear(self, _: object, result: AnyResult) -> None:
        self._played += 1
        self._won += result.won
        kept = self._kept
        kept.append(Report.of(self._game, result, self._recorded))
        if len(kept) > MOST_GAMES:
            del kept[max(range(len(kept)), key=lambda index: (kept[index].strength, index))]

    def html(
        self,
        bot: Bot,
        summary: Sequence[str],
        hints: Sequence[str],
        before_save: "SavedGames | None" = None,
    ) -> str:
        """`summary` follows the count of won games."""
        kept = self._kept
        if before_save:
            kept[:] = (one._replace(earlier=before_save.earlier(one.result.case)) for one in kept)
        listing = {
            "played": self._played,
            "won": self._won,
            "summary": summary,
            "hints": hints,
            "start": min(range(len(kept)), key=lambda index: kept[index].strength),
            "games": [heading(report.result.case) | report.entry() for report in kept],
        }
        games = {"listing": listing, "games": [report.in_full(bot) for report in kept]}
        return page_html(self._game, bot.title, games=games, notice=self._notice())

    def earlier(self, case: AnyCase) -> Earlier | None:
        return next((one.for_next_save for one in self._kept if one.result.case == case), None)

    def _notice(self) -> str:
        if len(self._kept) == self._played:
            return ""
        wins = sum(report.result.won for report in self._kept)
        losses = self._played - self._won
        kept = []
        if losses > MOST_GAMES:
            kept.append(f"the first {MOST_GAMES} of the {losses:,} losses")
        elif losses:
            kept.append("every loss")
        if any(report.result.won and report.result.score is not None for report in self._kept):
            has_best = any(report.best for report in self._kept)
            order = "by share of the best answer where there is one, then " * has_best + "by score"
            kept.append(f"the {counted(wins, 'weakest win')}, {order}")
        elif wins:
            kept.append(f"the first {counted(wins, 'win')}")
        return f"Of {self._played:,} games, this page keeps {' and '.join(kept)}."
