"""Show a bot's games on a page, and play them again each time you save the bot.

If Java and Maven are installed, the page also has the game's own viewer, in CodinGame's player.
With no case named, it plays the game's usual cases up to the first loss, and any that you pick.
Ctrl-C stops the server."""

import threading
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from functools import partial

from riflemen.bridge import maven
from riflemen.cli import flags
from riflemen.cli.choices import chosen_bot, chosen_cases, game_of, locate_bot
from riflemen.cli.flags import BotFlags, CaseFlags
from riflemen.errors import ToolError
from riflemen.host.browser import open_page
from riflemen.host.saves import saves
from riflemen.host.terminal import note
from riflemen.judge.sources import paths_to_watch
from riflemen.kit.game import Game
from riflemen.kit.viewer import Viewer
from riflemen.pages.games.live import LiveGames
from riflemen.pages.games.page import page_html
from riflemen.pages.games.server import FRONT_PAGE, Server
from riflemen.pages.games.session import Session
from riflemen.workbench.best_recorded import best_recorded

EXAMPLES = """
  riflemen watch bot.py
  riflemen watch reference --opening "A5 E2" --no-browser
  riflemen watch greedy --seeds 17 --engine python
  riflemen watch bot.py -e mygame.py
  riflemen watch bot.cpp -e 2048 --test 2"""


def configure(parser: ArgumentParser) -> None:
    flags.add(parser, *flags.ONE_BOT, *flags.CASES, flags.NO_BROWSER.but(help="only print the URL"))
    engines = "python leaves out the game's viewer (default: toolkit, if Java and Maven are there)"
    flags.add(parser, flags.ENGINE.but(help=engines))
    parser.set_defaults(engine=None)
    parser.add_argument(
        "--port",
        type=flags.whole_number(0, 65_535),
        default=0,
        metavar="P",
        help="serve the page on this port (default: a free one)",
    )


def run(*, how: BotFlags, named: CaseFlags, engine: str | None, port: int, no_browser: bool) -> int:
    game = game_of(named)
    games = LiveGames(chosen_cases(named, game), stops_at_loss=not named.cases)
    main = locate_bot(how.bot, game) if how.bot else None
    later = saves(partial(paths_to_watch, main)) if main else iter(())
    next(later, None)  # before the first build, so that a save during it counts
    name = main.name if main else how.command or ""
    with ExitStack() as stack:
        server = stack.enter_context(Server(port))
        recorded = stack.enter_context(best_recorded(game, games.cases))
        session = Session(game, games, recorded, partial(chosen_bot, how, game, named=named))
        session.load(may_wait=main is not None)
        game.prepare()
        viewer, notice = _chosen_viewer(game, engine, stack)
        session.begin(viewer, later)
        page = page_html(game, name, notice=notice, has_viewer=viewer is not None).encode()
        server.files = viewer.files if viewer else {}
        server.private = lambda path: page if path == FRONT_PAGE else games.answer(path)
        with suppress(KeyboardInterrupt), server.serving():
            again = f" Saving {name} plays it again." if main else ""
            note("\n".join(filter(None, [notice, f"Serving the page until Ctrl-C.{again}"])))
            print(server.url, flush=True)
            if not no_browser:
                threading.Thread(target=open_page, args=(server.url,), daemon=True).start()
            while True:
                session.go_on()
    return games.exit_status


def _chosen_viewer(game: Game, engine: str | None, stack: ExitStack) -> tuple[Viewer | None, str]:
    """The viewer, or else what to tell a user who might have expected one."""
    if engine == "python":
        return None, ""
    try:
        viewer = stack.enter_context(game.open_viewer())
    except ToolError as error:
        if engine == "toolkit":
            raise
        if isinstance(error, maven.MissingJava):
            return None, f"CodinGame's own viewer needs {maven.NEEDS}."
        return None, f"The game's viewer is left out: {error}"
    if viewer is None and engine == "toolkit":
        raise game.lacks("viewer for CodinGame's player", "leave out --engine to see its turns")
    return viewer, ""
