"""Show a bot's games on a page, and play them again each time you save the bot.

If Java and Maven are installed, the page also has CodinGame's own viewer.
With no case named, it plays the shipped cases up to the first loss, and any other that you pick.
Ctrl-C stops the server."""

import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, suppress
from typing import NamedTuple

from riflemen.bridge import maven, viewer
from riflemen.bridge.engine import open_toolkit
from riflemen.cli import flags
from riflemen.cli.choices import chosen_bot, chosen_cases, game_of, locate_bot
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.errors import InputError, ToolError
from riflemen.home import find_home
from riflemen.host.browser import open_page
from riflemen.host.saves import saves
from riflemen.host.terminal import note
from riflemen.judge import report
from riflemen.judge.batch import Match
from riflemen.judge.bot import Bot
from riflemen.judge.cores import play_one_of
from riflemen.judge.diagnosis import Diagnosis
from riflemen.judge.sources import paths_to_watch
from riflemen.judge.tally import AgainstBestKnown, Tally
from riflemen.kit.edition import Edition
from riflemen.kit.game import Game
from riflemen.kit.results import AnyResult
from riflemen.pages.games.live import LiveGames
from riflemen.pages.games.page import page_html
from riflemen.pages.games.report import Recorded, Report
from riflemen.pages.games.server import FRONT_PAGE, Server
from riflemen.upload.sources import java_build
from riflemen.workbench.best_recorded import best_recorded

EXAMPLES = """
  riflemen watch bot.py
  riflemen watch reference --opening "A5 E2" --no-browser
  riflemen watch greedy --seeds 17 --engine python"""


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, *flags.ONE_BOT, *flags.CASES, flags.NO_BROWSER.but(help="only print the URL"))
    engines = "python leaves out CodinGame's viewer (default: toolkit, if Java and Maven are there)"
    flags.add(parser, flags.ENGINE.but(help=engines))
    parser.set_defaults(engine=None)
    parser.add_argument(
        "--port",
        type=flags.whole_number(0, 65_535),
        default=0,
        metavar="P",
        help="serve the page on this port (default: a free one)",
    )


def run(options: Namespace, how: BotFlags, named: CaseFlags, where: ExecutorFlags) -> int:
    options.how, options.named, options.where = how, named, where
    game = game_of(options.named)
    cases = chosen_cases(options.named, game)
    # Before the first build, so that a save during it counts.
    main = locate_bot(options.bot, game) if options.bot else None
    later = saves(lambda: paths_to_watch(main)) if main else iter(())
    next(later, None)
    bot = chosen_bot(options.how, game, named=options.named, where=options.where)
    name = bot.source.path.name if bot.source else bot.name
    games = LiveGames(cases, stops_at_loss=not options.cases)
    with ExitStack() as stack:
        server = stack.enter_context(Server(options.port))
        recorded = stack.enter_context(best_recorded(game, cases))
        engine = _open_engine(options, game, stack)
        session = _Session(options, game, engine, games, recorded)
        session.begin(bot, later)
        page = page_html(game, name, notice=engine.notice, has_viewer=bool(engine.viewer_files))
        server.files = engine.viewer_files
        server.private = lambda path: page.encode() if path == FRONT_PAGE else games.answer(path)
        with suppress(KeyboardInterrupt), server.serving():
            again = f" Saving {name} plays it again." if options.bot else ""
            note(report.one_line(games.result(games.wanted)))
            if engine.notice:
                note(engine.notice)
            note(f"Serving the page until Ctrl-C.{again}")
            print(server.url, flush=True)
            if not options.no_browser:
                threading.Thread(target=open_page, args=(server.url,), daemon=True).start()
            while True:
                session.go_on()
    return 1 if games.has_loss else 0


class _Engine(NamedTuple):
    play: Callable[[Match], tuple[AnyResult, object]]  # the game, and any replay for the viewer
    viewer_files: Mapping[str, bytes] = {}
    notice: str = ""  # why there is no viewer, unless the user asked for none


def _open_engine(options: Namespace, game: Game, stack: ExitStack) -> _Engine:
    def without_viewer(notice: str) -> _Engine:
        return _Engine(
            lambda match: (play_one_of(game)(match, threading.Event()), None), notice=notice
        )

    if options.engine == "python" or not isinstance(game, Edition):
        return without_viewer("")
    if options.time_scale > flags.MAX_TOOLKIT_SCALE:
        most = flags.MAX_TOOLKIT_SCALE
        return without_viewer(f"CodinGame's own viewer needs a --time-scale of at most {most}.")
    try:
        build = java_build(find_home().root, game, note)
    except maven.MissingJava:
        if options.engine == "toolkit":
            raise
        return without_viewer(f"CodinGame's own viewer needs {maven.NEEDS}.")
    toolkit = stack.enter_context(open_toolkit(build, game))

    def play(match: Match) -> tuple[AnyResult, object]:
        result, replay = toolkit.play(match)
        return result, viewer.for_the_page(replay, game)

    return _Engine(play, viewer.assemble_view(toolkit.jvm))


class _Session:
    """Plays the games that are due, with the bot as it was last saved."""

    def __init__(
        self,
        options: Namespace,
        game: Game,
        engine: _Engine,
        games: LiveGames,
        recorded: Recorded,
    ) -> None:
        self._options, self._game, self._engine = options, game, engine
        self._games, self._recorded = games, recorded
        self._saved = threading.Event()

    def begin(self, bot: Bot, later_saves: Iterator[None]) -> None:
        """Play until there is a game to open on. A scored bot uses all its time, so one will do."""
        self._take(bot)
        threading.Thread(target=self._wait_for, args=(later_saves,), daemon=True).start()
        games = self._games
        while (index := games.due()) is not None:
            self._play(index)
            games.wanted = index if games.first_loss is None else games.first_loss
            if self._game.is_scored:
                break
        games.publish()

    def go_on(self) -> None:
        games = self._games
        games.has_work.clear()
        try:
            if self._saved.is_set():
                self._saved.clear()
                games.start_over()
                self._reload()
            games.advise(self._diagnosis.hints() if games.first_loss is not None else ())
            if (index := games.due()) is None:
                games.has_work.wait(1)  # on Windows, Ctrl-C does not end a wait
                return
            self._play(index)
            if index in (games.wanted, games.first_loss):
                note(report.one_line(games.result(index)))
        except InputError as error:  # the bot's fault, which the next save may mend
            note(str(error))
            games.start_over(str(error))

    def _take(self, bot: Bot) -> None:
        self._bot, self._diagnosis = bot, Diagnosis(self._game, bot)
        self._tally, self._known = Tally(), AgainstBestKnown(self._game)

    def _reload(self) -> None:
        try:
            self._take(
                chosen_bot(
                    self._options.how,
                    self._game,
                    named=self._options.named,
                    where=self._options.where,
                )
            )
        except ToolError as error:  # such as a source that the compiler never finishes
            raise InputError(str(error)) from None

    def _play(self, index: int) -> None:
        match = Match(self._bot, self._games.cases[index])
        result, replay = self._engine.play(match)
        for listener in (self._diagnosis, self._tally, self._known):
            listener.hear(match, result)
        summary = (
            report.score_lines(self._game, self._tally, self._known) if self._tally.score else []
        )
        self._games.record(index, Report.of(self._game, result, self._recorded), replay, summary)

    def _wait_for(self, later_saves: Iterator[None]) -> None:
        for _ in later_saves:
            self._saved.set()
            self._games.has_work.set()
