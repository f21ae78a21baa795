"""The page itself. It holds its games, or else asks the server that it came from."""

import base64
import gzip
import json
from pathlib import Path

from riflemen.kit.game import Game
from riflemen.pages import render
from riflemen.pages.games import boards


def page_html(
    game: Game, bot_name: str, *, games: object = None, notice: str = "", has_viewer: bool = False
) -> str:
    packed = games and base64.b64encode(gzip.compress(json.dumps(games).encode(), mtime=0)).decode()
    return render(
        "pages/games/page/page.html",
        game=game,
        bot=bot_name,
        files=[*(boards.files(game.drawing) if game.drawing else ()), Path(__file__).parent],
        games=packed,
        notice=notice,
        has_boards=game.drawing is not None,
        has_viewer=has_viewer,
    )
