"""One `watch`: it plays the games that are due, with the bot as it was last saved."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from riflemen.errors import BotError, InputError, ToolError
from riflemen.host.terminal import note
from riflemen.judge import report
from riflemen.judge.batch import Match, play_batch
from riflemen.judge.bot import Bot
from riflemen.judge.cores import on_cores
from riflemen.judge.diagnosis import Diagnosis
from riflemen.judge.process import Cancelled
from riflemen.judge.tally import AgainstBestKnown, Tally
from riflemen.kit.game import Game
from riflemen.kit.results import AnyResult
from riflemen.kit.viewer import Viewer
from riflemen.pages.games.live import LiveGames
from riflemen.pages.games.report import Recorded, Report


class Session:
    def __init__(
        self, game: Game, games: LiveGames, recorded: Recorded, load_bot: Callable[[], Bot]
    ) -> None:
        self._game, self._games, self._recorded, self._load_bot = game, games, recorded, load_bot
        self._viewer: Viewer | None = None
        self._saved, self._cancel = threading.Event(), threading.Event()

    def load(self, *, may_wait: bool) -> None:
        """The bot for the first time. If a save may mend it, its fault is shown on the page."""
        try:
            self._take(self._load_bot())
        except BotError as error:
            if not may_wait:
                raise
            self._refuse(error)

    def begin(self, viewer: Viewer | None, later_saves: Iterator[None]) -> None:
        """Play until there is a game to open on: the first loss, if games are quick to play."""
        games, self._viewer = self._games, viewer
        # A scored bot uses all its time, and a game with no drawing may have many turns.
        is_quick = self._game.drawing and not self._game.is_scored
        while (index := games.due()) is not None:
            self._play(index)
            games.wanted = index if games.first_loss is None else games.first_loss
            if not is_quick:
                break
        games.publish()
        if games.is_fresh(games.wanted):
            note(games.words(games.wanted))
        threading.Thread(target=self._wait_for, args=(later_saves,), daemon=True).start()

    def go_on(self) -> None:
        """Do the next thing that is due, or wait a while for one."""
        games = self._games
        games.has_work.clear()
        try:
            if self._saved.is_set():
                self._saved.clear()
                games.start_over()
                self._reload()
            if games.first_loss is not None:
                games.advise(self._diagnosis.hints())
            if (index := games.due()) is None:
                games.has_work.wait(1)  # on Windows, Ctrl-C does not end a wait
            elif self._play(index) and index in (games.wanted, games.first_loss):
                note(games.words(index))
        except InputError as error:  # the bot's fault, which the next save may mend
            self._refuse(error)

    def _take(self, bot: Bot) -> None:
        self._bot, self._diagnosis = bot, Diagnosis(self._game, bot)
        self._tally, self._known = Tally(), AgainstBestKnown(self._game)

    def _reload(self) -> None:
        try:
            self._take(self._load_bot())
        except ToolError as error:  # such as a source that the compiler never finishes
            raise InputError(str(error)) from None

    def _refuse(self, error: InputError) -> None:
        note(str(error))
        self._games.start_over(str(error))

    def _play(self, index: int) -> bool:
        """False if a save stopped it. A game of many turns may take a minute."""
        game, games = self._game, self._games

        def show(match: Match, result: AnyResult) -> None:
            told = Report.of(game, result, self._recorded, games.earlier(index))
            frames = self._viewer.frames(result) if self._viewer else ()
            summary = report.score_lines(game, self._tally, self._known) if self._tally.won else []
            games.record(index, told, told.in_full(match.bot, frames), summary)

        listeners = self._diagnosis.hear, self._tally.hear, self._known.hear, show
        self._cancel = threading.Event()
        with suppress(Cancelled):
            if not self._saved.is_set():
                executor = on_cores(game, 1, self._cancel)
                play_batch(executor, [Match(self._bot, games.cases[index])], *listeners)
        return games.is_fresh(index)

    def _wait_for(self, later_saves: Iterator[None]) -> None:
        for _ in later_saves:
            self._saved.set()
            self._cancel.set()
            self._games.has_work.set()
